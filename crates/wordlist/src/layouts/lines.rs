//! A phrase on each line.

use super::cut::{Cut, PLAIN_FIT, Text};
use super::delimited;
use crate::error::Result;
use crate::options::Layout;
use crate::separator::Separator;
use crate::table::Table;

pub fn cut(text: &Text) -> Result<Option<Cut>> {
    let whole = &Separator::none();
    // A spreadsheet with one column quotes only the cells that need it, or else all of them.
    let are_all_quoted = text.sample().len() > 1 && text.sample().all(|line| line.starts_with('"'));
    let mut table = Table::default();
    for (number, line) in text.lines() {
        let quoted = delimited::quoted(line, whole).map(|(cell, _)| cell);
        let cell = quoted.filter(|cell| are_all_quoted || cell.contains([',', ';', '"']));
        table.push(number, [cell.as_deref().unwrap_or(line)])?;
    }
    Ok(Some(Cut::new(Layout::Lines, table, PLAIN_FIT)))
}
