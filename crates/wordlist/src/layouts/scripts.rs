//! A word and its translation with only a space between them, told apart by their scripts: `bridge מעבר`.

use parlour_hangman::script_of;

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::markers::unmarked;
use crate::options::Layout;
use crate::separator::Separator;
use crate::style::{self, share};
use crate::table::Table;

fn split(line: &str) -> Option<(&str, &str)> {
    let item = Some(unmarked(line)).filter(|item| !item.is_ascii() && !style::is_scaffolding(line))?;
    let first = item.chars().find_map(script_of)?;
    let change =
        line.len() - item.len() + item.find(|letter| script_of(letter).is_some_and(|script| script != first))?;
    // A pronunciation or a part of speech, as in `bridge [brɪdʒ] n. 桥`, goes with the hint.
    let aside = [" [", " /", " (", "（", " n.", " v.", " vt.", " vi.", " adj.", " adv."]
        .iter()
        .filter_map(|it| line[..change].find(it))
        .min();
    Some(line.split_at(aside.filter(|&at| style::has_letter(&line[..at])).unwrap_or(change)))
}

pub fn cut(text: &Text, _: &Separator) -> Result<Option<Cut>> {
    let mixed = share(text.sample(), |line| split(line).is_some());
    if !text.is_worth(Layout::Scripts, mixed - 0.2) {
        return Ok(None);
    }
    let mut table = Table::default();
    for (number, line) in text.lines() {
        let (word, hint) = split(line).unwrap_or((line, ""));
        table.push(number, [word, hint].into_iter().filter(|half| !half.is_empty()))?;
    }
    let fit = if text.sample().len() > 1 { 0.25 + 0.5 * mixed } else { 0.5 };
    Ok(Some(Cut::new(Layout::Scripts, table, fit)))
}
