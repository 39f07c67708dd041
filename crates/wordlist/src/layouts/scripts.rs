//! A word and its translation with only a space between them, told apart by their scripts: `bridge מעבר`.

use indexmap::IndexSet;
use parlour_hangman::{Script, first_script, script_of};

use super::cut::{Cut, Text};
use super::pairs::unquoted;
use crate::error::Result;
use crate::markers::without_marker;
use crate::options::Layout;
use crate::style::{self, share};
use crate::table::Table;

/// How a pronunciation or a part of speech begins. As in `bridge [brɪdʒ] n. 桥`, it goes with the hint.
const ASIDES: [&str; 10] = [" [", " /", " (", "（", " n.", " v.", " vt.", " vi.", " adj.", " adv."];
/// The marks that begin a quotation, which belong to the hint.
const OPENING_QUOTES: [char; 5] = ['"', '“', '„', '‘', '«'];

fn script_of_line(line: &str) -> Option<Script> {
    first_script(without_marker(line))
}

/// A line's word and hint, if it begins in this script and goes on in another.
fn split(line: &str, script: Script) -> Option<[&str; 2]> {
    if line.is_ascii() || script_of_line(line) != Some(script) || style::is_heading_or_rule(line) {
        return None;
    }
    let item = without_marker(line);
    let is_other_script = |letter| script_of(letter).is_some_and(|other| other != script);
    let change = line.len() - item.len() + item.find(is_other_script)?;
    let before = line[..change].trim_end_matches(OPENING_QUOTES);
    let aside = ASIDES.iter().filter_map(|start| before.find(start)).min();
    let aside = aside.filter(|&at| style::has_letter(&line[..at]));
    let (word, hint) = line.split_at(aside.unwrap_or(before.len()));
    Some([word.trim_end_matches([' ', '-', '–', '—', ':', '=']), unquoted(hint)])
}

pub fn cut(text: &Text) -> Result<Option<Cut>> {
    // The words' script is the one that most entries begin with. A line in the other is a remark, or ends a hint.
    let scripts: IndexSet<Script> = text.sample().filter_map(script_of_line).collect();
    let share_of_entries = |script| share(text.sample(), |line| split(line, script).is_some());
    let shares = scripts.into_iter().map(|script| (script, share_of_entries(script)));
    let Some((script, mixed)) = shares.max_by(|(_, one), (_, other)| one.total_cmp(other)) else { return Ok(None) };
    if !text.is_worth_trying(Layout::Scripts, mixed - 0.2) {
        return Ok(None);
    }
    let cells = |line| split(line, script).map_or_else(|| vec![line], Vec::from);
    let table = Table::of(text.lines().map(|(number, line)| (number, cells(line))))?;
    let fit = if text.sample().len() > 1 { 0.25 + 0.5 * mixed } else { 0.5 };
    Ok(Some(Cut::new(Layout::Scripts, table, fit)))
}
