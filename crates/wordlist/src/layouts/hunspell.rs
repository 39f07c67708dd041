//! A Hunspell dictionary: a count, then a word on each line with its flags after a slash.

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::options::Layout;
use crate::table::Table;

const NOTE: &str =
    "This was read as a Hunspell dictionary. Its count, its comments and the flags after each word are left out.";

pub fn cut(text: &Text) -> Result<Option<Cut>> {
    let has_count = text.lines().next().is_some_and(|(_, line)| line.parse::<u32>().is_ok());
    let has_flags = text.sample().any(|line| line.split(' ').next().is_some_and(|word| word.contains('/')));
    if !(has_count && has_flags) && text.layout != Some(Layout::Hunspell) {
        return Ok(None);
    }
    let entries = text.lines().skip(usize::from(has_count)).filter(|(_, line)| !line.starts_with('#'));
    let table = Table::of(entries.map(|(number, line)| (number, [word_of(line)])))?;
    Ok(Some(Cut { notes: vec![NOTE.into()], ..Cut::listed(Layout::Hunspell, table, 0.97) }))
}

fn word_of(line: &str) -> String {
    // A line break, which no line holds, stands in for an escaped slash.
    let entry = line.replace("\\/", "\n");
    let before_flags = entry.split(['/', '\t']).next().unwrap_or_default();
    // A field such as `po:noun` may follow a space.
    let is_field = |part: &str| part.as_bytes().get(2) == Some(&b':');
    let words: Vec<&str> = before_flags.split(' ').take_while(|part| !is_field(part)).collect();
    words.join(" ").replace('\n', "/")
}
