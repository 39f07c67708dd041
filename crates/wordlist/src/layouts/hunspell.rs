//! A Hunspell dictionary: a count, then a word on each line with its flags after a slash.

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::options::Layout;
use crate::separator::Separator;
use crate::style::share;
use crate::table::Table;

const NOTE: &str =
    "This was read as a Hunspell dictionary. Its count, its comments and the flags after each word are left out.";

pub fn cut(text: &Text, _: &Separator) -> Result<Option<Cut>> {
    let has_count = text.lines().next().is_some_and(|(_, line)| line.parse::<u32>().is_ok());
    let flagged = share(text.sample(), |line| has_flags(line, has_count));
    let evidence = if has_count { 10.0 * flagged } else { flagged };
    let is_too_short = text.sample().len() < 3 && text.layout.is_none();
    if !text.is_worth_trying(Layout::Hunspell, evidence) || is_too_short {
        return Ok(None);
    }
    let mut table = Table::default();
    for (number, line) in text.lines().skip(usize::from(has_count)) {
        if !line.starts_with('#') {
            table.push(number, [word_of(line)])?;
        }
    }
    let fit = if has_count { 0.97 } else { 0.8 };
    Ok(Some(Cut::listed(Layout::Hunspell, table, fit, Some(NOTE.into()))))
}

/// Without the count, only flags in capitals after a word in small letters tell `bridge/SM` from `AC/DC`.
fn has_flags(line: &str, has_count: bool) -> bool {
    let entry = line.split(['\t', ' ']).next().unwrap_or_default();
    let Some((word, flags)) = entry.split_once('/') else { return false };
    let is_flag = |mark: char| mark.is_ascii_uppercase() || mark.is_ascii_digit() || mark == ',';
    has_count || (word.contains(char::is_lowercase) && flags.chars().all(is_flag))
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
