//! An indented list: phrases under their categories, or hints under their phrases.

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::markers::without_marker;
use crate::options::Layout;
use crate::separator::Separator;
use crate::style::{self, share};
use crate::table::Table;

/// An outer line, with the lines that are indented under it.
struct Branch<'a> {
    line: usize,
    text: &'a str,
    leaves: Vec<(usize, &'a str)>,
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

pub fn cut(text: &Text, _: &Separator) -> Result<Option<Cut>> {
    let lines = || (1..).zip(text.content.lines()).filter(|(_, line)| !line.trim().is_empty());
    let margin = lines().next().map_or(0, |(_, line)| indent(line));
    // One space is a slip of the thumb.
    let is_inner = |line: &str| indent(line) > margin + usize::from(!line.starts_with('\t'));
    if !text.is_worth_trying(Layout::Nested, share(lines(), |(_, line)| is_inner(line))) {
        return Ok(None);
    }
    let mut branches: Vec<Branch> = Vec::new();
    for (number, line) in lines() {
        let text = without_marker(line.trim());
        match branches.last_mut() {
            Some(branch) if is_inner(line) => branch.leaves.push((number, text)),
            _ => branches.push(Branch { line: number, text, leaves: Vec::new() }),
        }
    }
    let inner_lines = branches.iter().flat_map(|branch| &branch.leaves).map(|&(_, leaf)| leaf);
    let are_hints = branches.iter().all(|branch| branch.leaves.len() < 2) || style::mean_word_count(inner_lines) > 3.5;
    let mut table = Table::default();
    for Branch { line, text, leaves } in &branches {
        let name = style::marked_heading(text).unwrap_or(text);
        if leaves.is_empty() {
            table.push(*line, [text])?;
        } else if are_hints {
            let hint: Vec<&str> = leaves.iter().map(|&(_, leaf)| leaf).collect();
            table.push(*line, [name, &hint.join(" ")])?;
        } else {
            for &(line, leaf) in leaves {
                table.push(line, [leaf, "", name])?;
            }
        }
    }
    let entries = branches.iter().filter(|branch| !branch.leaves.is_empty() || !style::is_heading_or_rule(branch.text));
    let mut fit = 0.85 * share(entries, |branch| !branch.leaves.is_empty());
    if branches.len() <= 1 {
        fit *= 0.6;
    }
    Ok(Some(Cut::listed(Layout::Nested, table, fit)))
}
