//! A workbook of any format, as its sheets.

use parlour_core::budget::Budget;

use crate::error::Result;
use crate::limits::{MAX_COLUMNS, MAX_TEXT_BYTES, too_much_text};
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

/// Makes tables of a workbook's cells, which come row by row.
pub struct TableBuilder<'a> {
    budget: &'a Budget,
    /// Cells can all point at one long string, so the text of all sheets is counted as it is copied.
    text_left: usize,
    table: Table,
    row: usize,
    cells: Vec<String>,
}

impl<'a> TableBuilder<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, text_left: MAX_TEXT_BYTES, table: Table::default(), row: 0, cells: Vec::new() }
    }

    /// Starts a sheet.
    pub fn begin(&mut self) {
        self.table = Table::default();
        self.cells = Vec::new();
    }

    /// Rows and columns count from 0. Whatever is past the last column shares one more, so that it is named as unused.
    pub fn put(&mut self, row: usize, column: usize, text: String) -> Result<()> {
        self.text_left = self.text_left.checked_sub(text.len()).ok_or_else(too_much_text)?;
        if text.trim().is_empty() {
            return Ok(());
        }
        if row != self.row {
            self.end_row()?;
        }
        let column = column.min(MAX_COLUMNS);
        self.cells.resize(self.cells.len().max(column + 1), String::new());
        let row_bytes: usize = self.cells.iter().map(String::len).sum();
        self.budget.check_available(3 * (self.table.bytes() + row_bytes + text.len()))?;
        self.row = row;
        self.cells[column] = text;
        Ok(())
    }

    pub fn finish(&mut self) -> Result<Table> {
        self.end_row()?;
        Ok(std::mem::take(&mut self.table))
    }

    fn end_row(&mut self) -> Result<()> {
        self.table.push(self.row.saturating_add(1), self.cells.drain(..))
    }
}
