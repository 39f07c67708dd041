//! A frequency list: each word with its count or its rank, after it or before it.

use std::collections::HashSet;

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::markers::Markers;
use crate::options::Layout;
use crate::report::note_on_lines;
use crate::style::{self, Case, share};
use crate::table::Table;

const GAPS: [char; 2] = [' ', '\t'];

/// A line without the numbers around it, if it has any. A number that ends with a stop numbers an item of a list.
fn word_of(line: &str) -> Option<&str> {
    let is_count = |token: &str| token.replace([',', '%'], "").parse::<f64>().is_ok() && !style::has_letter(token);
    let mut word = line;
    while let Some((rest, _)) = word.rsplit_once(GAPS).filter(|(_, last)| is_count(last.trim_matches(['(', ')']))) {
        word = rest.trim_end();
    }
    while let Some((_, rest)) = word.split_once(GAPS).filter(|(first, _)| is_count(first) && !first.ends_with('.')) {
        word = rest.trim_start();
    }
    (word != line && !style::is_heading_or_rule(line)).then(|| word.trim_end_matches([' ', ':', '=', '-']))
}

pub fn cut(text: &Text) -> Result<Option<Cut>> {
    let words: Vec<&str> = text.sample().filter(|line| !line.contains('\t')).filter_map(word_of).collect();
    let with_count = words.len() as f64 / text.sample().len().max(1) as f64;
    let are_numbered = Markers::of(text.sample()) == Markers::Counted;
    if !text.is_worth_trying(Layout::Counts, if words.len() > 1 && !are_numbered { with_count - 0.6 } else { 0.0 }) {
        return Ok(None);
    }
    let table = Table::of(text.lines().map(|(number, line)| (number, [word_of(line).unwrap_or(line)])))?;
    // `Apollo 13` and `room 1` have numbers too. A frequency list has each word once, and is plain or long.
    let are_distinct = words.iter().collect::<HashSet<_>>().len() * 5 >= words.len() * 4;
    let are_plain = share(&words, |word| Case::of(word) != Case::Capitalised && style::word_count(word) == 1) >= 0.9;
    let is_likely = are_distinct && ((are_plain && words.len() > 2) || words.len() >= 20);
    let mut cut = Cut::new(Layout::Counts, table, if is_likely { 0.8 } else { 0.5 });
    let first = text.lines().find(|(_, line)| word_of(line).is_some());
    cut.notes.extend(note_on_lines("The numbers were taken as counts and left out, as on", first));
    Ok(Some(cut))
}
