//! A frequency list: each word with its count or its rank, after it or before it.

use std::collections::HashSet;

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::options::Layout;
use crate::report::cite;
use crate::separator::Separator;
use crate::style::{self, Case, share};
use crate::table::Table;

fn number(token: &str) -> Option<f64> {
    let digits = token.trim_matches(['(', ')', '%']);
    if !digits.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    digits.replace(',', "").parse().ok()
}

/// A line's word, and the outermost of the numbers around it.
fn split(line: &str) -> Option<(&str, f64)> {
    let mut word = line;
    let mut count = None;
    while let Some((rest, last)) = word.rsplit_once(' ')
        && let Some(value) = number(last)
    {
        word = rest.trim_end_matches([' ', ':', '=', '-']);
        count.get_or_insert(value);
    }
    // A number that ends with a stop or a bracket numbers an item of a list.
    while let Some((first, rest)) = word.split_once(' ')
        && !first.ends_with(['.', ')'])
        && let Some(value) = number(first)
    {
        word = rest.trim_start();
        count.get_or_insert(value);
    }
    Some((word, count?))
}

pub fn cut(text: &Text, _: &Separator) -> Result<Option<Cut>> {
    let counted: Vec<(&str, f64)> = text.sample().filter(|line| !line.contains('\t')).filter_map(split).collect();
    let with_count = counted.len() as f64 / text.sample().len().max(1) as f64;
    let is_too_short = counted.len() < 2 && text.layout.is_none();
    if !text.is_worth_trying(Layout::Counts, with_count - 0.4) || is_too_short {
        return Ok(None);
    }
    let mut table = Table::default();
    for (number, line) in text.lines() {
        match split(line) {
            Some((word, _)) if !style::is_heading_or_rule(line) => table.push(number, [word])?,
            _ => table.push(number, [line])?,
        }
    }
    let fit = if is_frequency_list(text, &counted, with_count) { 0.8 } else { 0.5 };
    let mut cut = Cut::new(Layout::Counts, table, fit);
    if let Some((number, line)) = text.lines().find(|(_, line)| split(line).is_some()) {
        cut.notes.push(format!("The numbers were taken as counts and left out, as on {}.", cite(number, line)));
    }
    Ok(Some(cut))
}

/// `Apollo 13` and `7 dwarfs` have numbers too. A frequency list has each word once, and is plain or long.
fn is_frequency_list(text: &Text, counted: &[(&str, f64)], with_count: f64) -> bool {
    let words = || counted.iter().map(|&(word, _)| word);
    let are_distinct = words().collect::<HashSet<_>>().len() * 5 >= counted.len() * 4;
    let are_brief = share(words(), |word| style::word_count(word) <= 2) > 0.8;
    let is_long = counted.len() >= 20 && with_count > 0.95 && are_brief;
    let are_plain = share(words(), |word| Case::of(word) != Case::Capitalised && style::word_count(word) == 1) >= 0.6;
    let is_sorted = counted.is_sorted_by(|(_, one), (_, next)| one >= next) || words().is_sorted();
    let are_counts_last = share(text.sample(), |line| line.rsplit(' ').next().and_then(number).is_some()) >= 0.7;
    let is_regular = are_counts_last || (is_sorted && with_count > 0.99);
    let is_plain = are_plain && counted.len() >= 3 && is_regular;
    are_distinct && (is_long || is_plain)
}
