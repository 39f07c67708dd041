//! A frequency list: each word with its count or its rank, after it or before it.

use std::collections::HashSet;

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::options::Layout;
use crate::report::{cite, some_of};
use crate::separator::Separator;
use crate::style::{self, Case, share};
use crate::table::Table;

fn number(token: &str) -> Option<f64> {
    let digits = token.trim_matches(['(', ')', '%']);
    digits.starts_with(|it: char| it.is_ascii_digit()).then(|| digits.replace(',', "").parse().ok()).flatten()
}

/// A line's word, and the outermost of the numbers around it.
fn split(line: &str) -> Option<(&str, f64)> {
    let (mut word, mut count) = (line, None);
    while let Some((rest, value)) = word.rsplit_once(' ').and_then(|(rest, last)| Some((rest, number(last)?))) {
        (word, count) = (rest.trim_end_matches([' ', ':', '=', '-']), count.or(Some(value)));
    }
    while let Some((value, rest)) = word
        .split_once(' ')
        .and_then(|(first, rest)| Some((number(first).filter(|_| !first.ends_with(['.', ')']))?, rest)))
    {
        (word, count) = (rest.trim_start(), count.or(Some(value)));
    }
    Some((word, count?))
}

pub fn cut(text: &Text, _: &Separator) -> Result<Option<Cut>> {
    let counted: Vec<(&str, f64)> = text.sample().filter(|line| !line.contains('\t')).filter_map(split).collect();
    let with_count = counted.len() as f64 / text.sample().len().max(1) as f64;
    if !text.is_worth(Layout::Counts, with_count - 0.4) || counted.len() < 2 && text.layout.is_none() {
        return Ok(None);
    }
    // `Apollo 13` and `7 dwarfs` have numbers too. A frequency list has each word once, and is plain or long.
    let is_sorted = counted.is_sorted_by(|one, next| one.1 >= next.1) || counted.is_sorted_by_key(|(word, _)| *word);
    let are_plain = share(&counted, |(word, _)| Case::of(word) != Case::Capitalised && style::words(word) == 1) >= 0.6;
    let is_last = share(text.sample(), |line| line.rsplit(' ').next().and_then(number).is_some()) >= 0.7;
    let are_distinct = counted.iter().map(|(word, _)| word).collect::<HashSet<_>>().len() * 5 >= counted.len() * 4;
    let is_long =
        counted.len() >= 20 && with_count > 0.95 && share(&counted, |(word, _)| style::words(word) <= 2) > 0.8;
    let is_sure =
        are_distinct && (is_long || are_plain && counted.len() >= 3 && (is_last || is_sorted && with_count > 0.99));
    let mut table = Table::default();
    for (number, line) in text.lines() {
        table.push(number, [split(line).filter(|_| !style::is_scaffolding(line)).map_or(line, |(word, _)| word)])?;
    }
    let example = some_of(
        text.lines().find(|(_, line)| split(line).is_some()).map(|(number, line)| cite(number, line)).into_iter(),
    );
    let note = example.map(|example| format!("The numbers were taken as counts and left out, as on {example}."));
    Ok(Some(Cut {
        notes: note.into_iter().collect(),
        ..Cut::new(Layout::Counts, table, if is_sure { 0.8 } else { 0.5 })
    }))
}
