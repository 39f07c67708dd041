//! Markdown's tables.

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::options::Layout;
use crate::report::{cite, some_of};
use crate::separator::Separator;
use crate::style;
use crate::table::Table;

fn is_table_rule(line: &str) -> bool {
    style::is_rule(line) && line.contains('|') && line.contains('-')
}

/// The pipe, if the text has a table with a ruled line under its header.
pub fn separators(text: &Text) -> Vec<Separator> {
    text.lines().find(|(_, line)| is_table_rule(line)).map(|_| Separator::of("|")).into_iter().collect()
}

/// A document's tables with the headings above them.
pub fn cut(text: &Text, separator: &Separator) -> Result<Option<Cut>> {
    if separator.as_str() != "|" || separators(text).is_empty() {
        return Ok(None);
    }
    let (mut table, mut left_out, mut headings, mut rows) = (Table::default(), Vec::new(), Vec::new(), 0);
    let mut lines = text.lines().peekable();
    while let Some((number, line)) = lines.next() {
        if !line.contains('|') {
            let is_heading = style::after_hashes(line).is_some() || line.starts_with("**");
            if is_heading { &mut headings } else { &mut left_out }.push((number, line));
            continue;
        }
        // Only the heading just above a table is its category, and only the first table's header names the columns.
        let heading = headings.pop();
        left_out.append(&mut headings);
        heading.into_iter().try_for_each(|(number, heading)| table.push(number, [heading]))?;
        if rows > 0 && lines.next_if(|(_, next)| is_table_rule(next)).is_some() {
            left_out.push((number, line));
            continue;
        }
        let inside = line.replace("\\|", "\n");
        let cells = inside
            .strip_prefix('|')
            .unwrap_or(&inside)
            .split('|')
            .map(|cell| without_emphasis(cell).replace('\n', "|").replace("<br>", " "));
        table.push(number, cells)?;
        rows += 1;
    }
    left_out.append(&mut headings);
    left_out.retain(|(_, line)| !style::is_rule(line));
    left_out.sort_unstable();
    let glossed = left_out
        .iter()
        .filter(|(_, line)| line.starts_with(": ") || line.starts_with("- ") && !style::is_prose(line))
        .count();
    let fit = if glossed > rows { 0.65 } else { 1.01 };
    let note = some_of(left_out.into_iter().map(|(number, line)| cite(number, line)));
    let notes = note.map(|cited| format!("Left out, as no entry of a table: {cited}.")).into_iter().collect();
    Ok(Some(Cut { notes, ..Cut::new(Layout::Columns, table, fit) }))
}

fn without_emphasis(cell: &str) -> &str {
    let cell = cell.trim();
    let inside = |mark: char| {
        cell.strip_prefix(mark)?.strip_suffix(mark).filter(|inside| !inside.contains(mark) && !inside.is_empty())
    };
    ['*', '_', '`'].into_iter().find_map(inside).unwrap_or(cell)
}
