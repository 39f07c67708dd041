//! A Hunspell dictionary: a count, then a word on each line with its flags after a slash.

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::options::Layout;
use crate::separator::Separator;
use crate::style::share;
use crate::table::Table;

pub fn cut(text: &Text, _: &Separator) -> Result<Option<Cut>> {
    let has_count = text.lines().next().is_some_and(|(_, line)| line.parse::<u32>().is_ok());
    // Without the count, only flags in capitals after a word in small letters tell `bridge/SM` from `AC/DC`.
    let is_flagged = |line: &str| match line.split(['\t', ' ']).next().and_then(|entry| entry.split_once('/')) {
        Some((word, flags)) => {
            has_count
                || word.contains(char::is_lowercase)
                    && flags.chars().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit() || it == ',')
        }
        None => false,
    };
    let flagged = share(text.sample(), is_flagged);
    if !text.is_worth(Layout::Hunspell, if has_count { 10.0 * flagged } else { flagged })
        || text.sample().len() < 3 && text.layout.is_none()
    {
        return Ok(None);
    }
    let mut table = Table::default();
    for (number, line) in text.lines().skip(usize::from(has_count)).filter(|(_, line)| !line.starts_with('#')) {
        let entry = line.replace("\\/", "\n");
        let word = entry.split(['/', '\t']).next().unwrap_or_default();
        // A field such as `po:noun` may follow a space.
        let words = word.split(' ').take_while(|part| part.as_bytes().get(2) != Some(&b':'));
        table.push(number, [words.collect::<Vec<_>>().join(" ").replace('\n', "/")])?;
    }
    let note =
        "This was read as a Hunspell dictionary. Its count, its comments and the flags after each word are left out.";
    Ok(Some(Cut::listed(Layout::Hunspell, table, if has_count { 0.97 } else { 0.8 }, Some(note.into()))))
}
