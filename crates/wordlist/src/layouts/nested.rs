//! An indented list: phrases under their categories, or hints under their phrases.

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::markers::unmarked;
use crate::options::Layout;
use crate::separator::Separator;
use crate::style::{self, mean, share};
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
    if !text.is_worth(Layout::Nested, share(lines(), |(_, line)| is_inner(line))) {
        return Ok(None);
    }
    let mut branches: Vec<Branch> = Vec::new();
    for (number, line) in lines() {
        match branches.last_mut().filter(|_| is_inner(line)) {
            Some(branch) => branch.leaves.push((number, unmarked(line.trim()))),
            None => branches.push(Branch { line: number, text: unmarked(line.trim()), leaves: Vec::new() }),
        }
    }
    let leaves = || branches.iter().flat_map(|branch| &branch.leaves);
    let are_hints =
        branches.iter().all(|it| it.leaves.len() < 2) || mean(leaves().map(|it| style::words(it.1) as f64)) > 3.5;
    let mut table = Table::default();
    for Branch { line, text, leaves } in &branches {
        let name = style::marked_heading(text).unwrap_or(text);
        match () {
            () if leaves.is_empty() => table.push(*line, [text])?,
            () if are_hints => {
                table.push(*line, [name, &leaves.iter().map(|it| it.1).collect::<Vec<_>>().join(" ")])?
            }
            () => leaves
                .iter()
                .try_for_each(|&(line, leaf)| table.push(line, [leaf, "", &name[..name.floor_char_boundary(1000)]]))?,
        }
    }
    let entries = branches.iter().filter(|it| !it.leaves.is_empty() || !style::is_scaffolding(it.text));
    let fit = 0.85 * share(entries, |it| !it.leaves.is_empty()) * if branches.len() > 1 { 1.0 } else { 0.6 };
    let note = if are_hints {
        "Each indented line was taken as a hint."
    } else {
        "Each line above indented ones was taken as their category."
    };
    Ok(Some(Cut::listed(Layout::Nested, table, fit, Some(note.into()))))
}
