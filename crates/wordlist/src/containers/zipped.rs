//! The archives of XML that office programs save, unpacked within bounds.

use std::io::{BufReader, Cursor};

use parlour_core::budget::Budget;
use zip::ZipArchive;

use super::xml::{self, XmlEvent};
use crate::error::{ImportError, Result, damaged, too_large};

/// The most that an archive may unpack to.
pub const MAX_UNPACKED_BYTES: u64 = 100 << 20;

/// The refusal of an office program's file that unpacks to too much.
pub fn unpacks_too_far() -> ImportError {
    too_large(format!("This file unpacks to over {} MB. Save the list as CSV.", MAX_UNPACKED_BYTES >> 20))
}

pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Opens an archive, unless it unpacks to too much. The library holds each part to the size that is stated for it.
pub fn open<'a>(file: &'a [u8], budget: &Budget) -> Result<Archive<'a>> {
    const STEPS_PER_BYTE: usize = 10;
    charge_for_directory(file, budget)?;
    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
    let mut bytes_left = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let size = archive.by_index_raw(index).map_err(damaged)?.size();
        bytes_left = bytes_left.checked_sub(size).ok_or_else(unpacks_too_far)?;
    }
    let unpacked = (MAX_UNPACKED_BYTES - bytes_left) as usize;
    // The parser's buffer is doubled as it fills.
    budget.allocate(2 * unpacked.min(xml::MAX_EVENT_BYTES as usize))?;
    // Markup with little text takes time but no memory, so only its steps show that it is long work.
    budget.spend(STEPS_PER_BYTE * unpacked)?;
    Ok(archive)
}

/// Pays for an archive's list of its parts, which is read whole when it is opened.
fn charge_for_directory(file: &[u8], budget: &Budget) -> Result<()> {
    const ENTRY_MARK: &[u8] = b"PK\x01\x02";
    const BYTES_PER_ENTRY: usize = 600;
    /// How many times each entry's name, comment and other fields are copied.
    const COPIES: usize = 3;
    let mut entries = file.windows(ENTRY_MARK.len()).enumerate().filter(|&(_, bytes)| bytes == ENTRY_MARK);
    let Some((first, _)) = entries.next() else { return Ok(()) };
    let count = 1 + entries.count();
    let directory_bytes = file.len() - first;
    Ok(budget.allocate(BYTES_PER_ENTRY * count + COPIES * directory_bytes)?)
}

/// Goes through one XML part of an archive, passing over the elements named in `skipped`.
pub fn walk(zip: &mut Archive, part: &str, skipped: &[&str], visit: impl FnMut(XmlEvent) -> Result<()>) -> Result<()> {
    let part = zip.by_name(part).map_err(damaged)?;
    xml::walk(BufReader::new(part), skipped, visit)
}
