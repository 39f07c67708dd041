//! A phrase on each line.

use super::cut::{Cut, Text};
use super::delimited;
use crate::error::Result;
use crate::options::Layout;
use crate::separator::Separator;
use crate::table::Table;

pub fn cut(text: &Text, whole: &Separator) -> Result<Option<Cut>> {
    // A spreadsheet with one column puts quotes around the cells that need them.
    let cell_of = |line: &str| match delimited::quoted(line, whole) {
        Some((cell, _)) if cell.contains([',', ';', '"']) => cell,
        _ => line.to_owned(),
    };
    let table = Table::of(text.lines().map(|(number, line)| (number, [cell_of(line)])))?;
    // This is the plainest reading, whose fit any other has to beat.
    Ok(Some(Cut::new(Layout::Lines, table, 0.6)))
}
