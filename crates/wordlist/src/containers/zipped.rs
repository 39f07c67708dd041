//! The archives of XML that office programs save, unpacked within bounds.

use std::io::{BufRead, BufReader, Cursor};

use parlour_core::budget::Budget;
use zip::ZipArchive;

use super::xml::{self, XmlEvent};
use super::xml_cost::XmlCost;
use crate::error::{ImportError, Result};
use crate::limits::{damaged, over_budget};

/// The most that an archive may unpack to.
pub const MAX_UNPACKED_BYTES: u64 = 100 << 20;

/// The refusal of an office program's file that unpacks to too much.
pub fn too_large() -> ImportError {
    ImportError::too_large(format!("This file unpacks to over {} MB. Save the list as CSV.", MAX_UNPACKED_BYTES >> 20))
}

/// Pays for an archive's list of its parts, which is read whole when it is opened.
pub fn charge_for_directory(file: &[u8], budget: &Budget) -> Result<()> {
    const ENTRY_MARK: &[u8] = b"PK\x01\x02";
    const BYTES_PER_ENTRY: usize = 600;
    /// How many times each entry's name, comment and other fields are copied.
    const COPIES: usize = 3;
    let mut entries = file.windows(ENTRY_MARK.len()).enumerate().filter(|&(_, bytes)| bytes == ENTRY_MARK);
    let Some((first, _)) = entries.next() else { return Ok(()) };
    let count = 1 + entries.count();
    let directory_bytes = file.len() - first;
    budget.allocate(BYTES_PER_ENTRY * count + COPIES * directory_bytes).map_err(over_budget)
}

/// Unpacks each part, since an archive can lie about its sizes, and gives the size of the largest.
/// The parts whose names end in one of `kept` will be held in memory whole, and are charged for.
pub fn measure(file: &[u8], kept: &[&str], budget: &Budget) -> Result<u64> {
    const STEPS_PER_BYTE: usize = 10;

    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
    let mut left = MAX_UNPACKED_BYTES;
    let mut largest = 0;
    let mut peak = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        if part.size() > left {
            return Err(too_large());
        }
        let name = part.name_raw().to_ascii_lowercase();
        let is_kept = kept.iter().any(|end| name.ends_with(end.as_bytes()));
        let mut part = BufReader::new(part);
        let mut cost = XmlCost::default();
        let before = left;
        while let chunk @ [_, ..] = part.fill_buf().map_err(damaged)? {
            let length = chunk.len();
            left = left.checked_sub(length as u64).ok_or_else(too_large)?;
            budget.spend(STEPS_PER_BYTE * length).map_err(over_budget)?;
            cost.add(chunk);
            part.consume(length);
        }
        if is_kept {
            budget.allocate(cost.kept_bytes()).map_err(over_budget)?;
        }
        peak = peak.max(cost.peak_bytes());
        largest = largest.max(before - left);
    }
    budget.check_available(peak).map_err(over_budget)?;
    Ok(largest)
}

/// Goes through one XML part of an archive that has been measured, passing over the elements named in `skipped`.
pub fn walk(file: &[u8], part: &str, skipped: &[&str], visit: impl FnMut(XmlEvent) -> Result<()>) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
    let part = archive.by_name(part).map_err(damaged)?;
    xml::walk(BufReader::new(part), skipped, visit)
}
