//! Excel workbooks, read a cell at a time.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetVisible, Xlsx};
use parlour_core::budget::Budget;

use super::sheets::Sheets;
use super::table_builder::TableBuilder;
use super::zipped::{MAX_UNPACKED_BYTES, damaged, measure};
use crate::error::Result;
use crate::options::Options;

/// The parts that are read whole when a workbook is opened.
const KEPT: [&str; 4] = ["sharedstrings.xml", "styles.xml", "workbook.xml", ".rels"];

pub fn sheets<'a>(file: &'a [u8], options: &Options, budget: &'a Budget) -> Result<Sheets<'a>> {
    // Every sheet can point at the largest part, so fewer are read if that is very large.
    let largest_part = measure(file, &KEPT, budget)?;
    let most = 2 * MAX_UNPACKED_BYTES / largest_part.max(1);
    let mut workbook = Xlsx::new(Cursor::new(file)).map_err(damaged)?;
    let names = visible(workbook.sheets_metadata());
    let mut builder = TableBuilder::new(budget);
    Sheets::of(names, most as usize, options, move |name| {
        let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        builder.begin();
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            builder.put(row as usize, column as usize, text_of(cell.get_value()))?;
        }
        builder.finish()
    })
}

/// The names of the sheets that are not hidden.
pub fn visible(sheets: &[calamine::Sheet]) -> impl Iterator<Item = String> + use<> {
    let visible = sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    visible.map(|sheet| sheet.name.clone()).collect::<Vec<_>>().into_iter()
}

fn text_of(value: &DataRef) -> String {
    match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::DateTime(date) => date.as_f64().to_string(),
        // A spreadsheet turns the words "true" and "false" into these.
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::Error(_) | DataRef::Empty => String::new(),
    }
}
