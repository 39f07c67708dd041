//! Reading a phrase list from a file, as its owner meant it.
//!
//! There is one way through. `containers` turn bytes into text or sheets. `layouts` cut those into tables, in each way
//! that could be right. `shape` says what a table's rows and columns are, which makes it a `candidate`. `ranking`
//! scores each candidate on the whole file, and `collect` makes phrases of the best.

mod candidate;
mod collect;
mod containers;
mod error;
mod layouts;
mod limits;
mod markers;
mod options;
mod ranking;
pub mod register;
mod report;
mod roles;
mod separator;
mod shape;
mod sheet_choice;
mod style;
mod table;
#[cfg(test)]
mod tests;

pub use collect::MAX_HINT_CHARS;
pub use containers::ALL_SHEETS;
pub use error::{ErrorKind, ImportError};
pub use limits::{MAX_FILE_BYTES, MAX_PHRASES, charge, too_many};
pub use options::{Layout, Options};
pub use report::{Import, Reading, Skipped};
pub use separator::Separator;

use parlour_core::budget::{Allowance, Budget};
use parlour_hangman::{Language, Phrase};

use collect::{Collector, LongParts};
use containers::Content;
use error::Result;
use report::Entry;

pub fn read(file: &[u8], options: &Options, budget: &Budget) -> Result<Import> {
    if file.len() > MAX_FILE_BYTES {
        return Err(ImportError::too_large(format!("A list can be {} MB at most. Split it.", MAX_FILE_BYTES >> 20)));
    }
    let mut reading = Reading::default();
    let collector = Collector::new(options.language, LongParts::Shortened, budget);
    let choice = match containers::open(file, options, &mut reading, budget)? {
        Content::Entries(entries) => return collector.collect(entries, reading),
        Content::Text(text) => ranking::choose_for_text(text, options, budget)?,
        Content::Sheets(sheets) => sheet_choice::choose(sheets, options, budget)?,
    };
    let best = choice.report(&mut reading);
    budget.allocate(best.bytes()).map_err(limits::over_budget)?;
    collector.collect(best.entries().map(Entry::from), reading)
}

/// Checks phrases that did not come from a file, each with the number to report it by. The caller has already charged
/// its budget for them.
pub fn accept(phrases: impl Iterator<Item = (Phrase, usize)>, language: Option<Language>) -> Result<Import> {
    let entries = phrases.map(|(phrase, line)| Entry { line, phrase: Ok(phrase) });
    let reading = Reading { format: "json", ..Reading::default() };
    let budget = Budget::new(Allowance::UNLIMITED);
    Collector::new(language, LongParts::Refused, &budget).collect(entries, reading)
}
