//! OpenDocument spreadsheets.
//!
//! calamine expands repeated rows and cells before a caller can bound them: a file of 1 KB can take gigabytes.

use indexmap::IndexMap;
use parlour_core::budget::Budget;

use super::document_styles::Looks;
use super::sheets::{MAX_SHEETS, Sheets, TableBuilder};
use super::xml::XmlEvent;
use super::zipped::{Archive, walk};
use crate::error::{Result, damaged};
use crate::limits::{MAX_COLUMNS, check_count};
use crate::report::excerpt;

/// Comments and drawings, whose paragraphs are no part of a cell.
const SKIPPED: [&str; 2] = ["annotation", "draw:"];
const BYTES_PER_SHEET: usize = 400;

pub fn sheets<'a>(mut archive: Archive, budget: &Budget) -> Result<Sheets<'a>> {
    let mut sheets = IndexMap::new();
    let mut builder = TableBuilder::new(budget);
    let mut looks = Looks::default();
    let mut place = Place::default();
    walk(&mut archive, "content.xml", &SKIPPED, |event| {
        match event {
            XmlEvent::Open(name, tag) => {
                looks.open(name, &tag);
                match name {
                    "table" => place = Place { sheet: tag.get("name").unwrap_or_default(), ..Place::default() },
                    "table-row" => place.row_repeats = tag.count("number-rows-repeated"),
                    "table-cell" | "covered-table-cell" => place.cell_repeats = tag.count("number-columns-repeated"),
                    "p" | "s" | "tab" | "line-break" => place.cell.push(' '),
                    _ => {}
                }
            }
            XmlEvent::Text(text) => place.cell.push_str(text),
            XmlEvent::Close(name) => {
                match name {
                    "table-cell" | "covered-table-cell" => place.end_cell(),
                    "table-row" => place.end_row(&mut builder)?,
                    "table" => {
                        let table = builder.finish()?;
                        budget.allocate(BYTES_PER_SHEET + table.bytes())?;
                        if !looks.present().is_hidden {
                            sheets.entry(excerpt(&place.sheet, 80)).or_insert(table);
                        }
                    }
                    _ => {}
                }
                looks.close(name);
            }
        }
        // The cell's buffer is doubled as it fills, and the table takes a copy.
        Ok(budget.check_available(3 * (place.row_bytes + place.cell.len()))?)
    })?;
    let names = sheets.keys().take(MAX_SHEETS).cloned().collect();
    let read = move |name: &str| sheets.swap_remove(name).ok_or_else(|| damaged("a sheet is missing"));
    Ok(Sheets { names, read: Box::new(read) })
}

/// Where in the file the reader is.
#[derive(Default)]
struct Place {
    sheet: String,
    row: usize,
    row_repeats: usize,
    /// The cells of the row that have any text, each with the columns that it stands in.
    cells: Vec<(std::ops::Range<usize>, String)>,
    row_bytes: usize,
    column: usize,
    cell: String,
    cell_repeats: usize,
}

impl Place {
    fn end_cell(&mut self) {
        let text = std::mem::take(&mut self.cell);
        let columns = self.column..(self.column + self.cell_repeats).min(MAX_COLUMNS + 1);
        self.column = columns.end;
        if !columns.is_empty() && !text.trim().is_empty() {
            self.row_bytes += text.len();
            self.cells.push((columns, text));
        }
    }

    fn end_row(&mut self, builder: &mut TableBuilder) -> Result<()> {
        // A sheet usually ends with an empty row that is repeated a million times.
        let repeats = if self.cells.is_empty() { 0 } else { self.row_repeats };
        check_count(repeats)?;
        for row in self.row..self.row + repeats {
            for (columns, text) in &self.cells {
                columns.clone().try_for_each(|column| builder.put(row, column, text.clone()))?;
            }
        }
        *self = Self { sheet: std::mem::take(&mut self.sheet), row: self.row + self.row_repeats, ..Self::default() };
        Ok(())
    }
}
