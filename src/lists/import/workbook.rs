//! Excel workbooks, read a cell at a time and within bounds.

use std::io::{BufRead, BufReader, Cursor};

use calamine::{DataRef, Reader, SheetVisible, Xlsx};

use super::delimited::MAX_COLUMNS;
use super::row::Row;
use super::{MAX_FILE_BYTES, Options, Reading, charge, check_count, too_heavy, unreadable};
use crate::base::failure::{Failure, Result};
use crate::games::budget::Budget;

/// The most that a workbook may unpack to.
const MAX_UNPACKED_BYTES: u64 = 100 << 20;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// The rows of the chosen sheet, or of the first that holds anything.
pub fn rows(file: &[u8], options: &Options, reading: &mut Reading, budget: &Budget) -> Result<Vec<Row>> {
    reading.format = "xlsx";
    weigh(file, budget)?;
    let mut workbook: Workbook = Xlsx::new(Cursor::new(file)).map_err(damaged)?;
    let visible = workbook.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    reading.sheets = visible.take(100).map(|sheet| sheet.name.clone()).collect();
    if options.sheet.as_ref().is_some_and(|sheet| !reading.sheets.contains(sheet)) {
        return Err(Failure::invalid(format!("The sheets of this workbook are: {}.", reading.sheets.join(", "))));
    }
    for name in reading.sheets.iter().filter(|name| options.sheet.as_ref().is_none_or(|sheet| sheet == *name)) {
        let rows = read_sheet(&mut workbook, name, budget)?;
        if !rows.is_empty() {
            if reading.sheets.len() > 1 {
                reading.notes.push(format!("Only the sheet “{name}” was read."));
            }
            return Ok(rows);
        }
    }
    Ok(Vec::new())
}

fn damaged(cause: impl std::fmt::Display) -> Failure {
    unreadable(format!("This workbook cannot be read ({cause}). Save it again, as .xlsx or CSV."))
}

fn too_large() -> Failure {
    Failure::too_large(format!("This workbook unpacks to over {} MB. Save the list as CSV.", MAX_UNPACKED_BYTES >> 20))
}

/// Charges for what opening the workbook will keep. An archive can lie about its sizes, so each part is unpacked.
fn weigh(file: &[u8], budget: &Budget) -> Result<()> {
    const STEPS_PER_BYTE: usize = 10;
    const BYTES_PER_TAG: usize = 16;
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
    let mut left = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        if part.size() > left {
            return Err(too_large());
        }
        // These are read whole. A sheet is read a cell at a time, and the rest is never opened.
        let name = part.name_raw().to_ascii_lowercase();
        let is_kept = ["sharedstrings.xml", "styles.xml", "workbook.xml", ".rels"]
            .iter()
            .any(|end| name.ends_with(end.as_bytes()));
        let (mut part, mut run) = (BufReader::new(part), 0);
        while let chunk @ [_, ..] = part.fill_buf().map_err(damaged)? {
            let (length, tags) = (chunk.len(), chunk.iter().filter(|&&byte| byte == b'<').count());
            left = left.checked_sub(length as u64).ok_or_else(too_large)?;
            // The text between two tags is gathered in one buffer, and then copied.
            run = if tags == 0 { run + length } else { 0 };
            let kept = if is_kept { length / 2 + BYTES_PER_TAG * tags } else { 0 };
            let charged = budget.spend(STEPS_PER_BYTE * length).and(budget.allocate(kept));
            charged.and(budget.make_sure_of(4 * run)).map_err(too_heavy)?;
            part.consume(length);
        }
    }
    Ok(())
}

fn read_sheet(workbook: &mut Workbook, name: &str, budget: &Budget) -> Result<Vec<Row>> {
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let mut rows: Vec<Row> = Vec::new();
    // Cells can all point at one long shared string, so the text is counted as it is copied.
    let mut text_left = 2 * MAX_FILE_BYTES;
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let (line, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
        let text = text_of(cell.get_value());
        text_left = text_left.checked_sub(text.len()).ok_or_else(too_large)?;
        if text.trim().is_empty() || column >= MAX_COLUMNS {
            continue;
        }
        if rows.last().is_none_or(|row| row.line != line) {
            charge(budget, 0, 1)?;
            rows.push(Row::on(line));
            check_count(rows.len())?;
        }
        if let Some(row) = rows.last_mut() {
            charge(budget, text.len(), 0)?;
            row.set(column, &text);
        }
    }
    Ok(rows)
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
