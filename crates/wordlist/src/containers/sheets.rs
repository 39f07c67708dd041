//! A workbook of any format, as its sheets.

use crate::error::{ImportError, Result};
use crate::options::Options;
use crate::table::Table;

/// Stands for every sheet. A spreadsheet allows it in no sheet's name.
pub const ALL_SHEETS: &str = "*";
const MAX_SHEETS: usize = 100;

pub struct Sheets<'a> {
    /// The names of all sheets that are not hidden.
    pub names: Vec<String>,
    /// The sheets that the options ask for. Each is read when it is reached.
    pub wanted: Box<dyn Iterator<Item = Sheet> + 'a>,
}

pub struct Sheet {
    pub name: String,
    pub table: Result<Table>,
}

impl Sheet {
    pub fn is_empty(&self) -> bool {
        self.table.as_ref().is_ok_and(|table| table.len() == 0)
    }
}

impl<'a> Sheets<'a> {
    /// `read` gives the sheet of a name. No more than `most` are read.
    pub(super) fn of(
        names: impl Iterator<Item = String>,
        most: usize,
        options: &Options,
        mut read: impl FnMut(&str) -> Result<Table> + 'a,
    ) -> Result<Self> {
        let names: Vec<String> = names.take(MAX_SHEETS).collect();
        let wanted = match options.sheet.as_ref().filter(|sheet| *sheet != ALL_SHEETS) {
            None => names.iter().take(most).cloned().collect(),
            Some(sheet) if names.contains(sheet) => vec![sheet.clone()],
            Some(_) => {
                let detail = format!("The sheets of this workbook are: {}.", names.join(", "));
                return Err(ImportError::invalid_option(detail));
            }
        };
        let wanted = wanted.into_iter().map(move |name| Sheet { table: read(&name), name });
        Ok(Self { names, wanted: Box::new(wanted) })
    }
}
