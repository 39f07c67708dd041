//! Reading a phrase list from a file, as its owner meant it, and knowing when to ask them.
//!
//! There is one way through. `containers` turn bytes into text or sheets. `layouts` cut those into tables, in each way
//! that could be right. `shape` says what a table's rows and columns are, which makes it a `candidate`. `ranking`
//! picks the best candidate, `proofreading` looks over its entries, `preview` says how it was read and what is in
//! doubt, and `collect` makes phrases of it.

mod candidate;
mod collect;
mod containers;
mod error;
mod layouts;
mod limits;
mod markers;
mod options;
mod preview;
mod proofreading;
mod ranking;
pub mod register;
mod report;
mod roles;
mod separator;
mod shape;
mod sheet_choice;
mod style;
mod table;

pub use collect::{MAX_HINT_CHARS, accept};
pub use containers::ALL_SHEETS;
pub use error::{ErrorKind, ImportError};
pub use layouts::word_and_hint;
pub use limits::{MAX_ENTRIES, MAX_FILE_BYTES, MAX_PHRASES, charge, too_many};
pub use options::{LAYOUTS, Layout, Options, RowRole};
pub use report::{Alternative, Doubt, Import, Reading, Skipped};
pub use separator::Separator;

use parlour_core::budget::Budget;

use containers::Content;
use error::{Result, too_large};
use layouts::Source;

pub fn read(file: &[u8], options: &Options, budget: &Budget) -> Result<Import> {
    if file.len() > MAX_FILE_BYTES {
        return Err(too_large(format!("A list can be {} MB at most. Split it.", MAX_FILE_BYTES >> 20)));
    }
    let mut reading = Reading::default();
    let choice = match containers::open(file, options, &mut reading, budget)? {
        Content::Text(text) => ranking::choose_for_text(Source::prepare(text, true, budget)?, options, budget)?,
        Content::Document(text) => ranking::choose_for_text(Source::prepare(text, false, budget)?, options, budget)?,
        Content::Records(cut) => ranking::choose([Ok(cut.into())].into_iter(), options, budget)?,
        Content::Sheets(sheets) => {
            let candidates = sheet_choice::choose(sheets, options, &mut reading, budget)?;
            return collect::import(&candidates, reading, options.language, budget);
        }
    };
    let best = preview::describe(choice, &mut reading);
    collect::import(&[best], reading, options.language, budget)
}
