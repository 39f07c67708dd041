//! OpenDocument spreadsheets.
//!
//! calamine expands repeated rows and cells before a caller can bound them: a file of 1 KB can take gigabytes.

use std::rc::Rc;

use indexmap::IndexMap;
use parlour_core::budget::Budget;

use super::document_styles::Looks;
use super::sheets::{MAX_SHEETS, Sheets};
use super::xml::XmlEvent;
use super::zipped::{Archive, MAX_UNPACKED_BYTES, unpacks_too_far, walk};
use crate::error::{Result, damaged};
use crate::limits::MAX_COLUMNS;
use crate::report::excerpt;
use crate::table::Table;

/// Comments and drawings, whose paragraphs are no part of a cell.
const SKIPPED: [&str; 2] = ["annotation", "draw:"];
const BYTES_PER_SHEET: usize = 400;

pub fn sheets<'a>(mut archive: Archive, budget: &Budget) -> Result<Sheets<'a>> {
    let mut sheets = IndexMap::new();
    let mut looks = Looks::default();
    let mut place = Place::default();
    let mut bytes_left = MAX_UNPACKED_BYTES;
    walk(&mut archive, "content.xml", &SKIPPED, |event| {
        match event {
            XmlEvent::Open(name, tag) => {
                looks.open(name, &tag);
                match name {
                    "table" => place.sheet = tag.get("name").unwrap_or_default(),
                    "table-row" => place.row_repeats = tag.count("number-rows-repeated"),
                    "table-cell" | "covered-table-cell" => place.cell_repeats = tag.count("number-columns-repeated"),
                    "p" | "s" | "tab" | "line-break" => place.cell.push(' '),
                    _ => {}
                }
            }
            XmlEvent::Text(text) if place.cell_repeats > 0 => place.cell.push_str(text),
            XmlEvent::Text(_) => {}
            XmlEvent::Close(name) => {
                match name {
                    "table-cell" | "covered-table-cell" => place.end_cell(),
                    "table-row" => place.end_row(budget)?,
                    "table" => {
                        let Place { sheet, table, .. } = std::mem::take(&mut place);
                        budget.allocate(BYTES_PER_SHEET + table.bytes())?;
                        bytes_left = bytes_left.checked_sub(table.bytes() as u64).ok_or_else(unpacks_too_far)?;
                        if !looks.present().is_hidden {
                            sheets.entry(excerpt(&sheet, 80)).or_insert(table);
                        }
                    }
                    _ => {}
                }
                looks.close(name);
            }
        }
        // There must be room for a whole row of such cells, and for this one's buffer, which is doubled as it fills.
        Ok(budget.check_available((MAX_COLUMNS + 3) * place.cell.len())?)
    })?;
    let names = sheets.keys().take(MAX_SHEETS).cloned().collect();
    let read = move |name: &str| sheets.swap_remove(name).ok_or_else(|| damaged("a sheet is missing"));
    Ok(Sheets { names, read: Box::new(read) })
}

/// Where in the file the reader is.
#[derive(Default)]
struct Place {
    sheet: String,
    table: Table,
    row: usize,
    row_repeats: usize,
    /// The row so far. A cell that is repeated is not copied.
    cells: Vec<Rc<str>>,
    cell: String,
    /// It is 0 outside a cell, where a tracked change or a rule for input may have text of its own.
    cell_repeats: usize,
}

impl Place {
    fn end_cell(&mut self) {
        let text = std::mem::take(&mut self.cell);
        let width = (self.cells.len() + std::mem::take(&mut self.cell_repeats)).min(MAX_COLUMNS + 1);
        self.cells.resize(width, text.trim().into());
    }

    fn end_row(&mut self, budget: &Budget) -> Result<()> {
        let mut cells = std::mem::take(&mut self.cells);
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        let repeated_bytes: usize = cells.iter().map(|cell| cell.len()).sum();
        // A sheet usually ends with an empty row that is repeated a million times.
        let repeats = if cells.is_empty() { 0 } else { self.row_repeats };
        for row in self.row..self.row + repeats {
            budget.check_available(3 * (self.table.bytes() + repeated_bytes))?;
            self.table.push(row + 1, &cells)?;
        }
        self.row += self.row_repeats;
        Ok(())
    }
}
