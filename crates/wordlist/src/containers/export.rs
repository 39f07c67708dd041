//! The CSV that Parlour writes. Nothing in it is guessed at, so that it is read back as the very same list.

use parlour_core::spreadsheet::unguard_cell;

use crate::error::Result;
use crate::layouts::{Cut, delimited};
use crate::options::{Layout, Options};
use crate::separator::Separator;
use crate::table::Table;

/// The rows of an export, if the text is one and its owner has not asked for it to be cut in another way.
pub fn records(text: &str, options: &Options) -> Result<Option<Cut>> {
    let comma = Separator::of(",");
    let is_split_otherwise = options.layout.is_none() && options.separator.as_ref().is_some_and(|it| *it != comma);
    let is_allowed = options.allows(Layout::Export) && options.row_separator.is_none() && !is_split_otherwise;
    if !is_allowed || !text.starts_with("phrase,hint,category\n") {
        return Ok(None);
    }
    let mut table = Table::default();
    for (line, cells) in delimited::rows(text, &comma) {
        // A row of another length was typed by a person.
        if cells.len() != 3 {
            return Ok(None);
        }
        table.push(line, cells.iter().map(|cell| unguard_cell(&cell.text)))?;
    }
    Ok(Some(Cut { layout: Some(Layout::Export), separator: Some(comma), ..Cut::literal(table) }))
}
