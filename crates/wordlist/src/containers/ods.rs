//! OpenDocument spreadsheets.
//!
//! calamine expands repeated rows and cells before a caller can bound them: a file of 1 KB can take gigabytes.

use std::ops::Range;

use parlour_core::budget::Budget;

use super::sheets::Sheets;
use super::table_builder::TableBuilder;
use super::zipped::{XmlEvent, damaged, measure, too_large, walk};
use crate::error::Result;
use crate::limits::{MAX_COLUMNS, MAX_FILE_BYTES, check_count, over_budget};
use crate::options::Options;
use crate::table::Table;

/// Comments and drawings, whose paragraphs are no part of a cell.
const SKIPPED: [&str; 3] = ["annotation", "frame", "shapes"];

pub fn sheets<'a>(file: &[u8], options: &Options, budget: &Budget) -> Result<Sheets<'a>> {
    measure(file, &[], budget)?;
    let mut book = Book {
        budget,
        builder: TableBuilder::new(budget),
        sheets: Vec::new(),
        hidden_styles: Vec::new(),
        place: Place::default(),
    };
    walk(file, "content.xml", &SKIPPED, |event| book.take(event))?;
    let mut sheets = book.sheets;
    let names: Vec<String> = sheets.iter().map(|(name, _)| name.clone()).collect();
    Sheets::of(names.into_iter(), usize::MAX, options, move |wanted| {
        let at = sheets.iter().position(|(name, _)| name == wanted).ok_or_else(|| damaged("a sheet is missing"))?;
        Ok(sheets.remove(at).1)
    })
}

struct Book<'a> {
    budget: &'a Budget,
    builder: TableBuilder<'a>,
    sheets: Vec<(String, Table)>,
    hidden_styles: Vec<String>,
    place: Place,
}

/// Where in the file the reader is.
#[derive(Default)]
struct Place {
    style: String,
    /// The name of the sheet, unless it is hidden.
    sheet: Option<String>,
    row: usize,
    row_repeats: usize,
    /// The cells of the row that have any text, each with the columns that it stands in.
    cells: Vec<(Range<usize>, String)>,
    column: usize,
    /// What the budget has been charged for the row's cells, including the present one.
    row_bytes: usize,
    cell: String,
    cell_repeats: usize,
    is_in_paragraph: bool,
}

impl Book<'_> {
    fn take(&mut self, event: XmlEvent) -> Result<()> {
        const BYTES_PER_NAME: usize = 400;
        let place = &mut self.place;
        let name_in = |value: Option<String>| value.unwrap_or_default().chars().take(80).collect::<String>();
        match event {
            XmlEvent::Open("style", tag) => place.style = name_in(tag.get("name")),
            XmlEvent::Open("table-properties", tag)
                if tag.get("display").as_deref() == Some("false") && self.hidden_styles.len() < 100 =>
            {
                self.hidden_styles.push(place.style.clone());
            }
            XmlEvent::Open("table", tag) => {
                let is_shown = !self.hidden_styles.contains(&name_in(tag.get("style-name")));
                *place = Place { sheet: is_shown.then(|| name_in(tag.get("name"))), ..Place::default() };
                self.builder.begin();
            }
            XmlEvent::Open("table-row", tag) => place.row_repeats = tag.count("number-rows-repeated"),
            XmlEvent::Open("table-cell" | "covered-table-cell", tag) => {
                place.cell_repeats = tag.count("number-columns-repeated")
            }
            XmlEvent::Open("p", _) => place.is_in_paragraph = true,
            XmlEvent::Open("s" | "tab" | "line-break", _) => self.add_text(" ")?,
            XmlEvent::Text(text) if place.is_in_paragraph => self.add_text(text)?,
            XmlEvent::Close("p") => {
                place.is_in_paragraph = false;
                self.add_text(" ")?;
            }
            XmlEvent::Close("table-cell" | "covered-table-cell") => place.end_cell(),
            XmlEvent::Close("table-row") => self.end_row()?,
            XmlEvent::Close("table") => {
                let table = self.builder.finish()?;
                self.budget.allocate(BYTES_PER_NAME + table.bytes()).map_err(over_budget)?;
                if let Some(name) = place.sheet.take() {
                    self.sheets.push((name, table));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str) -> Result<()> {
        /// The cell's buffer is doubled as it fills, and the table takes a copy.
        const COPIES: usize = 3;
        if self.place.cell.len() + text.len() > MAX_FILE_BYTES {
            return Err(too_large());
        }
        self.budget.allocate(COPIES * text.len()).map_err(over_budget)?;
        self.place.row_bytes += COPIES * text.len();
        self.place.cell.push_str(text);
        Ok(())
    }

    fn end_row(&mut self) -> Result<()> {
        let place = &mut self.place;
        let cells = std::mem::take(&mut place.cells);
        // A sheet usually ends with an empty row that is repeated a million times.
        let repeats = if cells.is_empty() { 0 } else { place.row_repeats };
        check_count(repeats)?;
        for repeat in 0..repeats {
            for (columns, text) in &cells {
                for column in columns.clone() {
                    self.builder.put(place.row.saturating_add(repeat), column, text.clone())?;
                }
            }
        }
        place.row = place.row.saturating_add(place.row_repeats);
        place.column = 0;
        self.budget.release(std::mem::take(&mut place.row_bytes));
        Ok(())
    }
}

impl Place {
    fn end_cell(&mut self) {
        let text = std::mem::take(&mut self.cell);
        let columns = self.column..(self.column + self.cell_repeats).min(MAX_COLUMNS + 1);
        self.column = columns.end;
        if !columns.is_empty() && !text.trim().is_empty() {
            self.cells.push((columns, text));
        }
    }
}
