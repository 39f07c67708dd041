//! How large a list may be, and the refusals of one that is larger.

use parlour_core::budget::{Budget, Exhausted};

use crate::error::{ImportError, Result, too_large};

pub const MAX_FILE_BYTES: usize = 16 << 20;
pub const MAX_PHRASES: usize = 250_000;
/// The most entries in a file, counting repeats and others that are skipped.
pub const MAX_ENTRIES: usize = 2 * MAX_PHRASES;
pub const MAX_CELLS: usize = 8_000_000;
/// The most text in a table, or in all of a workbook's.
pub const MAX_TEXT_BYTES: usize = 2 * MAX_FILE_BYTES;
/// A table's columns past this many are not read.
pub const MAX_COLUMNS: usize = 30;
/// A category is copied for each of its entries, so no more than this is taken, which is still too long to be valid.
pub const MAX_CATEGORY_BYTES: usize = 1000;
const BYTES_PER_ENTRY: usize = 180;

/// The start of a text, in at most this many bytes.
pub fn truncate(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// Counts the memory that so much text, in so many entries, takes on its way to being stored.
pub fn charge(budget: &Budget, text_bytes: usize, entries: usize) -> Result<()> {
    Ok(budget.allocate(2 * text_bytes + BYTES_PER_ENTRY * entries)?)
}

/// Refuses a file with too many entries.
pub fn check_count(entries: usize) -> Result<()> {
    if entries > MAX_ENTRIES { Err(too_many()) } else { Ok(()) }
}

impl From<Exhausted> for ImportError {
    fn from(_: Exhausted) -> Self {
        too_large("This list takes too much memory to read. Split it, or save it as CSV.")
    }
}

pub fn too_much_text() -> ImportError {
    too_large("This file holds more text than a list can. Split it.")
}

pub fn too_many() -> ImportError {
    too_large(format!("A list can hold {MAX_PHRASES} phrases at most. Split it."))
}
