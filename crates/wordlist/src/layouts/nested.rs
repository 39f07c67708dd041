//! An indented list: phrases under their categories, or hints under their phrases.

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::markers::without_marker;
use crate::options::Layout;
use crate::style::{self, share};
use crate::table::Table;

struct Line<'a> {
    number: usize,
    text: &'a str,
    is_inner: bool,
}

pub fn cut(text: &Text) -> Result<Option<Cut>> {
    let lines = || (1..).zip(text.content.lines()).filter(|(_, line)| !line.trim().is_empty());
    let indent = |line: &str| line.len() - line.trim_start().len();
    let margin = lines().next().map_or(0, |(_, line)| indent(line));
    // One space is a slip of the thumb.
    let is_inner = |line: &str| indent(line) > margin + usize::from(!line.starts_with('\t'));
    if !text.is_worth_trying(Layout::Nested, share(lines(), |(_, line)| is_inner(line))) {
        return Ok(None);
    }
    let parse = |(number, line)| Line { number, is_inner: is_inner(line), text: without_marker(line.trim()) };
    let lines: Vec<Line> = lines().map(parse).collect();
    // Each branch is an outer line, and the lines that are indented under it.
    let branches = || lines.chunk_by(|_, next| next.is_inner).filter_map(|branch| branch.split_first());
    let inner_words = style::mean_word_count(lines.iter().filter(|line| line.is_inner).map(|line| line.text));
    let are_hints = inner_words > 3.5 || branches().all(|(_, leaves)| leaves.len() < 2);
    let mut table = Table::default();
    for (outer, leaves) in branches() {
        let name = style::marked_heading(outer.text).unwrap_or(outer.text);
        if leaves.is_empty() {
            table.push(outer.number, [outer.text])?;
        } else if are_hints {
            let hint: Vec<&str> = leaves.iter().map(|leaf| leaf.text).collect();
            table.push(outer.number, [name, &hint.join(" ")])?;
        } else {
            leaves.iter().try_for_each(|leaf| table.push(leaf.number, [leaf.text, "", name]))?;
        }
    }
    let entries = branches().filter(|(outer, leaves)| !leaves.is_empty() || !style::is_heading_or_rule(outer.text));
    let best_fit = if branches().count() > 1 { 0.85 } else { 0.5 };
    Ok(Some(Cut::listed(Layout::Nested, table, best_fit * share(entries, |(_, leaves)| !leaves.is_empty()))))
}
