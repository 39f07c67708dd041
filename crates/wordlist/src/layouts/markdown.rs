//! Markdown's tables.

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::options::Layout;
use crate::report::note_on_lines;
use crate::separator::Separator;
use crate::style;
use crate::table::Table;

fn is_table_rule(line: &str) -> bool {
    style::is_rule(line) && line.contains('|') && line.contains('-')
}

/// The pipe, if the text has a table with a ruled line under its header.
pub fn separators(text: &Text) -> Vec<Separator> {
    let has_table = text.lines().any(|(_, line)| is_table_rule(line));
    if has_table { vec![Separator::of("|")] } else { Vec::new() }
}

/// A document's tables with the headings above them.
pub fn cut(text: &Text, separator: &Separator) -> Result<Option<Cut>> {
    if separator.as_str() != "|" || separators(text).is_empty() {
        return Ok(None);
    }
    let mut table = Table::default();
    let mut left_out = Vec::new();
    let mut headings = Vec::new();
    let mut rows = 0;
    let mut lines = text.lines().peekable();
    while let Some((number, line)) = lines.next() {
        if !line.contains('|') {
            let is_heading = style::after_hashes(line).is_some() || line.starts_with("**");
            if is_heading {
                headings.push((number, line));
            } else {
                left_out.push((number, line));
            }
            continue;
        }
        // Only the heading just above a table is its category, and only the first table's header names the columns.
        if let Some((number, heading)) = headings.pop() {
            table.push(number, [heading])?;
        }
        left_out.append(&mut headings);
        if rows > 0 && lines.next_if(|(_, next)| is_table_rule(next)).is_some() {
            left_out.push((number, line));
            continue;
        }
        // A line break, which no line holds, stands in for an escaped pipe.
        let row = line.replace("\\|", "\n");
        let row = row.strip_prefix('|').unwrap_or(&row);
        let cells = row.split('|').map(|cell| without_emphasis(cell).replace('\n', "|").replace("<br>", " "));
        table.push(number, cells)?;
        rows += 1;
    }
    left_out.append(&mut headings);
    left_out.retain(|(_, line)| !style::is_rule(line));
    left_out.sort_unstable();
    let is_list_item = |line: &str| line.starts_with(": ") || (line.starts_with("- ") && !style::is_prose(line));
    let list_items = left_out.iter().filter(|(_, line)| is_list_item(line)).count();
    let fit = if list_items > rows { 0.65 } else { 1.01 };
    let mut cut = Cut::new(Layout::Columns, table, fit);
    cut.notes.extend(note_on_lines("Left out, as no entry of a table", left_out));
    Ok(Some(cut))
}

fn without_emphasis(cell: &str) -> &str {
    let cell = cell.trim();
    let inside = |mark: char| {
        cell.strip_prefix(mark)?.strip_suffix(mark).filter(|inside| !inside.contains(mark) && !inside.is_empty())
    };
    ['*', '_', '`'].into_iter().find_map(inside).unwrap_or(cell)
}
