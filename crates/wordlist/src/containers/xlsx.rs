//! Excel workbooks, read a cell at a time.

use std::io::BufReader;

use calamine::{Reader, SheetType, SheetVisible, Xlsx};
use parlour_core::budget::Budget;

use super::number_formats;
use super::sheets::{MAX_SHEETS, Sheets, TableBuilder};
use super::xml::{self, XmlEvent};
use super::zipped::{Archive, MAX_UNPACKED_BYTES, unpacks_too_far};
use crate::error::{Result, damaged};

/// The parts that are read whole when a workbook is opened.
const KEPT: [&str; 4] = ["sharedstrings.xml", "styles.xml", "workbook.xml", ".rels"];

pub fn sheets<'a>(mut archive: Archive<'a>, budget: &'a Budget) -> Result<Sheets<'a>> {
    let largest_part = charge_for_parts(&mut archive, budget)?;
    let mut workbook = Xlsx::new(archive.into_inner()).map_err(damaged)?;
    let names = visible(workbook.sheets_metadata());
    // Every sheet can point at the largest part, so fewer are read if that is very large.
    let mut sheets_left = 2 * MAX_UNPACKED_BYTES as usize / largest_part.max(1);
    let is_1904 = workbook.has_1904_epoch();
    let mut builder = TableBuilder::new(budget);
    let read = move |name: &str| {
        sheets_left = sheets_left.checked_sub(1).ok_or_else(unpacks_too_far)?;
        let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        builder.begin();
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            let code = format.map(|format| number_formats::code(format.format_id, &format.format_code));
            let text = number_formats::display(&cell.get_value().clone().into(), code, is_1904);
            let (row, column) = cell.get_position();
            builder.put(row as usize, column as usize, text)?;
        }
        builder.finish()
    };
    Ok(Sheets { names, read: Box::new(read) })
}

/// Pays for what calamine may gather from any part, since it sets no bounds of its own. Gives the largest part's size.
fn charge_for_parts(archive: &mut Archive, budget: &Budget) -> Result<usize> {
    const BYTES_PER_ELEMENT: usize = 32;
    /// The parser's buffer, the text as it is gathered, and a copy of that.
    const COPIES: usize = 3;
    let mut largest = 0;
    let mut most_text = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = part.size() as usize;
        let name = part.name_raw().to_ascii_lowercase();
        let mut text_bytes = 0;
        let mut elements = 0;
        let walked = xml::walk(BufReader::new(part), &[], |event| {
            match event {
                XmlEvent::Text(text) => text_bytes += text.len(),
                XmlEvent::Open(..) => elements += 1,
                XmlEvent::Close(_) => {}
            }
            Ok(())
        });
        if walked.is_err() {
            // It is most likely a picture. But calamine may read on where we stopped, so the worst is assumed.
            text_bytes = 2 * size;
            elements = size / "<a>".len();
        }
        if KEPT.iter().any(|end| name.ends_with(end.as_bytes())) {
            budget.allocate(text_bytes.max(size / 2) + BYTES_PER_ELEMENT * elements)?;
        }
        most_text = most_text.max(text_bytes);
        largest = largest.max(size);
    }
    budget.check_available(COPIES * most_text)?;
    Ok(largest)
}

/// The names of the sheets that have cells and are not hidden.
pub fn visible(sheets: &[calamine::Sheet]) -> Vec<String> {
    let visible = sheets.iter().filter(|it| it.visible == SheetVisible::Visible && it.typ == SheetType::WorkSheet);
    visible.take(MAX_SHEETS).map(|sheet| sheet.name.clone()).collect()
}
