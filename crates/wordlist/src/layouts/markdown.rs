//! Markdown's tables.

use super::cut::{Cut, Text};
use crate::error::Result;
use crate::options::Layout;
use crate::style;
use crate::table::Table;

fn is_table_rule(line: &str) -> bool {
    style::is_rule(line) && line.contains('|') && line.contains('-')
}

pub fn has_table(text: &str) -> bool {
    text.lines().any(is_table_rule)
}

/// A document's tables with the headings above them.
pub fn cut(text: &Text) -> Result<Cut> {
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
        let row = line.strip_prefix('|').unwrap_or(line).replace("\\|", "\n");
        let cells = row.split('|').map(|cell| cell.replace('\n', "|").replace("<br>", " "));
        table.push(number, cells)?;
    }
    left_out.retain(|(_, line)| !style::is_rule(line));
    let fit = if left_out.len() > 2 * table.len() { 0.65 } else { 1.01 };
    Ok(Cut::new(Layout::Columns, table, fit).leaving_out(left_out))
}
