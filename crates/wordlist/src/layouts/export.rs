//! The CSV that Parlour writes. Nothing in it is guessed at, so that it is read back as the very same list.

use parlour_core::spreadsheet::unguard_cell;

use super::cut::{Cut, Text};
use super::delimited;
use crate::error::Result;
use crate::options::Layout;
use crate::separator::Separator;
use crate::table::Table;

pub fn cut(text: &Text, _: &Separator) -> Result<Option<Cut>> {
    let comma = Separator::of(",");
    let is_split_otherwise = text.layout.is_none() && text.separator.as_ref().is_some_and(|given| *given != comma);
    if !text.source.is_export || text.row_end.is_some() || is_split_otherwise {
        return Ok(None);
    }
    let mut table = Table::default();
    for (line, cells) in delimited::rows(&text.content, &comma) {
        // A row of another length was typed by a person.
        if cells.len() != 3 {
            return Ok(None);
        }
        table.push(line, cells.iter().map(|cell| unguard_cell(&cell.text)))?;
    }
    Ok(Some(Cut { layout: Some(Layout::Export), separator: Some(comma), ..Cut::literal(table) }))
}
