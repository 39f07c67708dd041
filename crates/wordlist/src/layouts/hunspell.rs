//! A Hunspell dictionary: a count, then a word on each line with its flags after a slash.

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::options::Layout;
use crate::separator::Separator;
use crate::table::Table;

const NOTE: &str =
    "This was read as a Hunspell dictionary. Its count, its comments and the flags after each word are left out.";

pub fn cut(text: &Text, _: &Separator) -> Result<Option<Cut>> {
    let has_count = text.lines().next().is_some_and(|(_, line)| line.parse::<u32>().is_ok());
    let has_flags = text.sample().any(|line| line.split(' ').next().is_some_and(|word| word.contains('/')));
    if !(has_count && has_flags) && text.layout != Some(Layout::Hunspell) {
        return Ok(None);
    }
    let entries = text.lines().skip(usize::from(has_count)).filter(|(_, line)| !line.starts_with('#'));
    let table = Table::of(entries.map(|(number, line)| (number, [word_of(line)])))?;
    Ok(Some(Cut { notes: vec![NOTE.into()], ..Cut::listed(Layout::Hunspell, table, 0.97) }))
}

/// What stands before the flags, and before any field such as `po:noun`.
fn word_of(line: &str) -> &str {
    let entry = line.split(['/', '\t']).next().unwrap_or_default();
    let before_field = entry.split_once(':').and_then(|(start, _)| start.rsplit_once(' '));
    before_field.map_or(entry, |(word, _)| word)
}
