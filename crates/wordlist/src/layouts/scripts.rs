//! A word and its translation with only a space between them, told apart by their scripts: `bridge מעבר`.

use parlour_hangman::script_of;

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::markers::without_marker;
use crate::options::Layout;
use crate::separator::Separator;
use crate::style::{self, share};
use crate::table::Table;

/// How a pronunciation or a part of speech begins. As in `bridge [brɪdʒ] n. 桥`, it goes with the hint.
const ASIDES: [&str; 10] = [" [", " /", " (", "（", " n.", " v.", " vt.", " vi.", " adj.", " adv."];

fn split(line: &str) -> Option<[&str; 2]> {
    let item = without_marker(line);
    if item.is_ascii() || style::is_heading_or_rule(line) {
        return None;
    }
    let first = item.chars().find_map(script_of)?;
    let is_other_script = |letter| script_of(letter).is_some_and(|script| script != first);
    let marker_bytes = line.len() - item.len();
    let change = marker_bytes + item.find(is_other_script)?;
    let aside = ASIDES.iter().filter_map(|start| line[..change].find(start)).min();
    let aside = aside.filter(|&at| style::has_letter(&line[..at]));
    let (word, hint) = line.split_at(aside.unwrap_or(change));
    Some([word.trim_end_matches([' ', '-', '–', '—', ':', '=']), hint])
}

pub fn cut(text: &Text, _: &Separator) -> Result<Option<Cut>> {
    let mixed = share(text.sample(), |line| split(line).is_some());
    if !text.is_worth_trying(Layout::Scripts, mixed - 0.2) {
        return Ok(None);
    }
    let cells = |line| split(line).map_or_else(|| vec![line], Vec::from);
    let table = Table::of(text.lines().map(|(number, line)| (number, cells(line))))?;
    let fit = if text.sample().len() > 1 { 0.25 + 0.5 * mixed } else { 0.5 };
    Ok(Some(Cut::new(Layout::Scripts, table, fit)))
}
