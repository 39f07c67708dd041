//! Workbooks of Excel 95 to 2003.

use std::io::{Cursor, Read};

use calamine::{Reader, Xls, XlsError, XlsOptions};
use parlour_core::budget::Budget;

use super::filler::Filler;
use super::sheets::Sheets;
use super::xls_cost;
use super::xlsx::visible;
use super::zipped::damaged;
use crate::error::{ImportError, Result};
use crate::limits::{too_heavy, unreadable};
use crate::options::Options;

/// The sheets of a workbook.
pub fn sheets<'a>(file: &'a [u8], options: &Options, budget: &'a Budget) -> Result<Sheets<'a>> {
    let cost = xls_cost::of(&records(file, budget)?).ok_or_else(|| damaged("its sheets overlap"))?;
    budget.allocate(file.len() + cost.bytes).map_err(too_heavy)?;
    let mut limits = XlsOptions::default();
    limits.max_cells = cost.max_cells;
    // The library indexes by what the file says, so a damaged one can make it panic.
    let opened = std::panic::catch_unwind(|| Xls::new_with_options(Cursor::new(file), limits));
    let mut workbook = opened.map_err(|_| damaged("a record is cut short"))?.map_err(|error| match error {
        XlsError::Password => locked(),
        XlsError::CellLimitExceeded { .. } => {
            ImportError::too_large("This workbook's cells are too far apart. Save it as .xlsx.")
        }
        error => damaged(error),
    })?;
    let mut filler = Filler::new(budget);
    Sheets::of(visible(workbook.sheets_metadata()), usize::MAX, options, move |name| {
        let range = workbook.worksheet_range(name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        filler.begin();
        for (row, column, value) in range.used_cells().filter(|(.., value)| !matches!(value, calamine::Data::Error(_)))
        {
            filler.put(top as usize + row, left as usize + column, value.to_string())?;
        }
        filler.finish()
    })
}

/// The stream that holds a workbook. Word's old files, and locked files of any age, are in the same wrapping.
fn records(file: &[u8], budget: &Budget) -> Result<Vec<u8>> {
    budget.make_sure_of(4 * file.len()).map_err(too_heavy)?;
    let mut wrapping = cfb::CompoundFile::open(Cursor::new(file)).map_err(damaged)?;
    let Some(name) = ["Workbook", "Book"].into_iter().find(|name| wrapping.is_stream(name)) else {
        return Err(match wrapping.is_stream("EncryptedPackage") {
            true => locked(),
            false => unreadable(
                "This is an old Office file, such as .doc. Save it as .docx, or copy the words and paste them.",
            ),
        });
    };
    let mut records = Vec::new();
    wrapping.open_stream(name).map_err(damaged)?.take(file.len() as u64).read_to_end(&mut records).map_err(damaged)?;
    Ok(records)
}

fn locked() -> ImportError {
    unreadable("This file has a password. Save it without one.")
}
