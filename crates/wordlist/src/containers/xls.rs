//! Workbooks of Excel 95 to 2003.

use std::io::{Cursor, Read};

use calamine::{Reader, Xls, XlsError, XlsOptions};
use parlour_core::budget::Budget;

use super::number_formats::{self, XlsFormats};
use super::sheets::{Sheets, TableBuilder};
use super::xls_cost;
use super::xlsx::visible;
use crate::error::{ImportError, Result, damaged, too_large, unreadable};

pub fn sheets<'a>(file: &'a [u8], budget: &'a Budget) -> Result<Sheets<'a>> {
    let records = records(file, budget)?;
    let cost = xls_cost::of(&records).ok_or_else(|| damaged("its sheets overlap"))?;
    budget.allocate(file.len() + cost.bytes)?;
    let formats = XlsFormats::of(&records);
    drop(records);
    let mut limits = XlsOptions::default();
    limits.max_cells = cost.max_cells;
    // The library indexes by what the file says, so a damaged one can make it panic.
    let opened = std::panic::catch_unwind(|| Xls::new_with_options(Cursor::new(file), limits));
    let opened = opened.map_err(|_| damaged("a record is cut short"))?;
    let mut workbook = opened.map_err(|error| match error {
        XlsError::Password => locked(),
        XlsError::CellLimitExceeded { .. } => too_large("This workbook's cells are too far apart. Save it as .xlsx."),
        error => damaged(error),
    })?;
    let names = visible(workbook.sheets_metadata());
    let is_1904 = workbook.has_1904_epoch();
    let mut builder = TableBuilder::new(budget);
    let read = move |name: &str| {
        let range = workbook.worksheet_range(name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let sheet = workbook.sheets_metadata().iter().position(|sheet| sheet.name == name).unwrap_or_default();
        builder.begin();
        for (row, column, value) in range.used_cells() {
            let row = top as usize + row;
            let column = left as usize + column;
            let text = number_formats::display(value, formats.code(sheet, row, column), is_1904);
            builder.put(row, column, text)?;
        }
        builder.finish()
    };
    Ok(Sheets { names, read: Box::new(read) })
}

/// The stream that holds a workbook. Word's old files, and locked files of any age, are compound files too.
fn records(file: &[u8], budget: &Budget) -> Result<Vec<u8>> {
    budget.check_available(4 * file.len())?;
    let mut compound = cfb::CompoundFile::open(Cursor::new(file)).map_err(damaged)?;
    let Some(name) = ["Workbook", "Book"].into_iter().find(|name| compound.is_stream(name)) else {
        if compound.is_stream("EncryptedPackage") {
            return Err(locked());
        }
        if compound.is_stream("PowerPoint Document") {
            return Err(unreadable(super::sniff::SLIDES));
        }
        let advice = "This is an old Office file, such as .doc. Save it as .docx, or copy the words and paste them.";
        return Err(unreadable(advice));
    };
    let stream = compound.open_stream(name).map_err(damaged)?;
    let mut records = Vec::new();
    stream.take(file.len() as u64).read_to_end(&mut records).map_err(damaged)?;
    Ok(records)
}

fn locked() -> ImportError {
    unreadable("This file has a password. Save it without one.")
}
