//! Markdown's tables.

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::options::Layout;
use crate::separator::Separator;
use crate::style;
use crate::table::Table;

pub fn is_table_rule(line: &str) -> bool {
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
    let mut heading = None;
    let mut header = "";
    let mut lines = text.lines().peekable();
    while let Some((number, line)) = lines.next() {
        if style::after_hashes(line).is_some() || (line.starts_with("**") && !line.contains('|')) {
            heading = Some((number, line));
            continue;
        } else if !line.contains('|') {
            left_out.push((number, line));
            continue;
        }
        // Only the heading just above a table is its category, and only the first table's header names the columns.
        if let Some((number, heading)) = heading.take() {
            table.push(number, [heading])?;
        }
        if header.is_empty() {
            header = line;
        } else if lines.next_if(|(_, next)| is_table_rule(next)).is_some() {
            left_out.extend((line != header).then_some((number, line)));
            continue;
        }
        // A line break, which no line holds, stands in for an escaped pipe.
        let row = line.replace("\\|", "\n");
        let row = row.strip_prefix('|').unwrap_or(&row);
        let cells = row.split('|').map(|cell| cell.replace('\n', "|").replace("<br>", " "));
        table.push(number, cells)?;
    }
    left_out.retain(|(_, line)| !style::is_rule(line));
    let fit = if left_out.len() > 2 * table.len() { 0.65 } else { 1.01 };
    Ok(Some(Cut::new(Layout::Columns, table, fit).leaving_out(left_out)))
}
