//! A phrase on each line.

use super::cut::{Cut, PLAIN_FIT, Text};
use super::delimited;
use crate::error::Result;
use crate::options::Layout;
use crate::separator::Separator;
use crate::table::Table;

fn in_single_quotes(line: &str) -> Option<&str> {
    line.trim_end_matches(',').strip_prefix('\'')?.strip_suffix('\'')
}

pub fn cut(text: &Text) -> Result<Option<Cut>> {
    let whole = &Separator::none();
    // A spreadsheet with one column quotes only the cells that need it, or else all of them.
    let are_all_quoted = text.sample().len() > 1 && text.sample().all(|line| line.starts_with('"'));
    let is_from_code = text.sample().len() > 1 && text.sample().all(|line| in_single_quotes(line).is_some());
    let mut table = Table::default();
    for (number, line) in text.lines() {
        match (delimited::quoted(line, whole), in_single_quotes(line)) {
            (Some((cell, _)), _) if are_all_quoted || cell.contains([',', ';', '"']) => table.push(number, [cell])?,
            (_, Some(inside)) if is_from_code => table.push(number, [inside])?,
            _ => table.push(number, [line])?,
        }
    }
    Ok(Some(Cut::new(Layout::Lines, table, PLAIN_FIT)))
}
