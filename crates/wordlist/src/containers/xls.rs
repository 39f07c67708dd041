//! Workbooks of Excel 95 to 2003.

use std::io::{Cursor, Read};

use calamine::{Reader, Xls, XlsError, XlsOptions};
use parlour_core::budget::Budget;

use super::sheets::Sheets;
use super::table_builder::TableBuilder;
use super::xls_cost;
use super::xlsx::visible;
use super::zipped::damaged;
use crate::error::{ImportError, Result};
use crate::limits::{over_budget, unreadable};
use crate::options::Options;

pub fn sheets<'a>(file: &'a [u8], options: &Options, budget: &'a Budget) -> Result<Sheets<'a>> {
    let records = records(file, budget)?;
    let cost = xls_cost::of(&records).ok_or_else(|| damaged("its sheets overlap"))?;
    drop(records);
    budget.allocate(file.len() + cost.bytes).map_err(over_budget)?;
    let mut limits = XlsOptions::default();
    limits.max_cells = cost.max_cells;
    // The library indexes by what the file says, so a damaged one can make it panic.
    let opened = std::panic::catch_unwind(|| Xls::new_with_options(Cursor::new(file), limits));
    let opened = opened.map_err(|_| damaged("a record is cut short"))?;
    let mut workbook = opened.map_err(|error| match error {
        XlsError::Password => locked(),
        XlsError::CellLimitExceeded { .. } => {
            ImportError::too_large("This workbook's cells are too far apart. Save it as .xlsx.")
        }
        error => damaged(error),
    })?;
    let mut builder = TableBuilder::new(budget);
    Sheets::of(visible(workbook.sheets_metadata()), usize::MAX, options, move |name| {
        let range = workbook.worksheet_range(name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        builder.begin();
        for (row, column, value) in range.used_cells() {
            if !matches!(value, calamine::Data::Error(_)) {
                builder.put(top as usize + row, left as usize + column, value.to_string())?;
            }
        }
        builder.finish()
    })
}

/// The stream that holds a workbook. Word's old files, and locked files of any age, are compound files too.
fn records(file: &[u8], budget: &Budget) -> Result<Vec<u8>> {
    budget.check_available(4 * file.len()).map_err(over_budget)?;
    let mut compound = cfb::CompoundFile::open(Cursor::new(file)).map_err(damaged)?;
    let Some(name) = ["Workbook", "Book"].into_iter().find(|name| compound.is_stream(name)) else {
        if compound.is_stream("EncryptedPackage") {
            return Err(locked());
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
