//! Excel workbooks, read a cell at a time.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetVisible, Xlsx};
use parlour_core::budget::Budget;

use super::number_formats;
use super::sheets::{Sheets, TableBuilder};
use super::zipped::{MAX_UNPACKED_BYTES, measure};
use crate::error::Result;
use crate::limits::damaged;
use crate::options::Options;

/// The parts that are read whole when a workbook is opened.
const KEPT: [&str; 4] = ["sharedstrings.xml", "styles.xml", "workbook.xml", ".rels"];

pub fn sheets<'a>(file: &'a [u8], options: &Options, budget: &'a Budget) -> Result<Sheets<'a>> {
    // Every sheet can point at the largest part, so fewer are read if that is very large.
    let largest_part = measure(file, &KEPT, budget)?;
    let most = 2 * MAX_UNPACKED_BYTES / largest_part.max(1);
    let mut workbook = Xlsx::new(Cursor::new(file)).map_err(damaged)?;
    let names = visible(workbook.sheets_metadata());
    let is_1904 = workbook.has_1904_epoch();
    let mut builder = TableBuilder::new(budget);
    Sheets::of(names, most as usize, options, move |name| {
        let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        builder.begin();
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            let code = format.map(|format| number_formats::code(format.format_id, &format.format_code));
            let displayed = |number| number_formats::display(number, code, is_1904);
            let text = match cell.get_value() {
                DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
                DataRef::SharedString(text) => (*text).to_owned(),
                DataRef::Int(number) => displayed(*number as f64),
                DataRef::Float(number) => displayed(*number),
                DataRef::DateTime(date) => displayed(date.as_f64()),
                // A spreadsheet turns the words "true" and "false" into these.
                DataRef::Bool(truth) => truth.to_string(),
                DataRef::Error(_) | DataRef::Empty => continue,
            };
            let (row, column) = cell.get_position();
            builder.put(row as usize, column as usize, text)?;
        }
        builder.finish()
    })
}

/// The names of the sheets that are not hidden.
pub fn visible(sheets: &[calamine::Sheet]) -> impl Iterator<Item = String> + use<> {
    let visible = sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    visible.map(|sheet| sheet.name.clone()).collect::<Vec<_>>().into_iter()
}
