//! A workbook of any format, as its sheets.

use parlour_core::budget::Budget;

use crate::error::Result;
use crate::limits::{MAX_COLUMNS, too_much_text};
use crate::table::Table;

/// Stands for every sheet. A spreadsheet allows it in no sheet's name.
pub const ALL_SHEETS: &str = "*";
pub const MAX_SHEETS: usize = 100;

/// Reads the sheet of a name. Each can be read once.
type SheetReader<'a> = Box<dyn FnMut(&str) -> Result<Table> + 'a>;

pub struct Sheets<'a> {
    /// The names of the sheets that are not hidden.
    pub names: Vec<String>,
    pub read: SheetReader<'a>,
}

/// A cell of a sheet. Rows and columns count from 0.
pub struct SheetCell {
    pub row: usize,
    pub column: usize,
    pub text: String,
}

/// The table of a sheet's cells, which come row by row.
///
/// Cells can all point at one long string, so `text_left` counts the text of all sheets as it is copied.
pub fn table(cells: impl Iterator<Item = Result<SheetCell>>, text_left: &mut usize, budget: &Budget) -> Result<Table> {
    let mut table = Table::default();
    let mut line = 1;
    let mut texts = Vec::new();
    for cell in cells {
        let SheetCell { row, column, text } = cell?;
        *text_left = text_left.checked_sub(text.len()).ok_or_else(too_much_text)?;
        if text.trim().is_empty() {
            continue;
        }
        if row + 1 != line {
            table.push(line, texts.drain(..))?;
            line = row + 1;
        }
        // Whatever is past the last column shares one more, so that it is named as unused.
        let column = column.min(MAX_COLUMNS);
        texts.resize(texts.len().max(column + 1), String::new());
        texts[column] = text;
        let row_bytes: usize = texts.iter().map(String::len).sum();
        budget.check_available(3 * (table.bytes() + row_bytes))?;
    }
    table.push(line, texts)?;
    Ok(table)
}
