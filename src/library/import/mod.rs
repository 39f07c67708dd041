//! Reading a phrase list from a file, in whatever form its owner keeps it.
//!
//! Each reader turns one form into raw entries; `collect` then tidies and judges them all alike.

mod collect;
mod columns;
mod decode;
mod delimited;
mod json;
mod kvtml;
mod plain;
mod sniff;
#[cfg(test)]
mod tests;
mod workbook;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

pub use collect::{MAX_HINT_CHARS, Skipped};
pub use decode::ENCODINGS;
pub use delimited::Separator;

use crate::failure::{Failure, Kind, Result};
use crate::games::hangman::{Alphabet, Language, Phrase};

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 16 << 20;
/// The most phrases in a list.
pub const MAX_PHRASES: usize = 250_000;
/// The most entries in a file, counting repeats and others that are skipped.
const MAX_ENTRIES: usize = 2 * MAX_PHRASES;

/// Corrections to what would otherwise be worked out from the file.
#[derive(Clone, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Options {
    /// An ISO 639 code, such as `es`. It decides which accented letters have keys of their own.
    #[param(value_type = Option<String>)]
    pub language: Option<Language>,
    /// The text's encoding, such as `utf-8` or `windows-1251`.
    pub encoding: Option<String>,
    /// `none`, `comma`, `semicolon`, `tab`, `pipe`, `space`, or any one character.
    #[param(value_type = Option<String>)]
    pub separator: Option<Separator>,
    /// Whether the first row names the columns.
    pub header: Option<bool>,
    /// The column of the phrases, counting from 1.
    pub phrase_column: Option<usize>,
    /// The column of the hints, or 0 for none.
    pub hint_column: Option<usize>,
    /// The column of the categories, or 0 for none.
    pub category_column: Option<usize>,
    /// The name of a workbook's sheet.
    pub sheet: Option<String>,
}

/// How a file was understood.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct Reading {
    /// `text`, `table`, `xlsx`, `json` or `kvtml`.
    pub format: &'static str,
    /// The text's encoding.
    pub encoding: Option<&'static str>,
    /// What split its lines.
    #[schema(value_type = Option<String>)]
    pub separator: Option<Separator>,
    /// Whether a row named the columns.
    pub header: bool,
    /// A table's columns, each by its name or its first cell.
    pub columns: Vec<String>,
    /// The column of the phrases, counting from 1.
    pub phrase_column: Option<usize>,
    /// The column of the hints.
    pub hint_column: Option<usize>,
    /// The column of the categories.
    pub category_column: Option<usize>,
    /// A workbook's sheets.
    pub sheets: Vec<String>,
    /// Whatever was guessed or left out, for the owner to check.
    pub notes: Vec<String>,
    /// The name that the file gives itself.
    pub title: Option<String>,
    #[serde(skip)]
    language: Option<Language>,
}

/// A list, ready to save or play.
#[derive(Debug)]
pub struct Import {
    /// The distinct phrases, in the file's order. There is at least one.
    pub phrases: Vec<Phrase>,
    /// Their language and keyboard.
    pub alphabet: Alphabet,
    /// The first thousand entries that were left out.
    pub skipped: Vec<Skipped>,
    /// How many were left out in all.
    pub skipped_count: usize,
    /// How the file was understood.
    pub reading: Reading,
}

/// What a reader found, before it is judged.
struct Entry {
    line: usize,
    phrase: Result<Phrase, &'static str>,
}

/// The cells of a row, and the line that it starts on.
#[derive(Clone, Debug)]
struct Row {
    line: usize,
    cells: Vec<String>,
}

/// Reads a file.
pub fn read(file: &[u8], options: &Options) -> Result<Import> {
    if file.len() > MAX_FILE_BYTES {
        return Err(Failure::too_large(format!("A list can be {} MB at most. Split it.", MAX_FILE_BYTES >> 20)));
    }
    let mut reading = Reading::default();
    let entries = if sniff::is_workbook(file)? {
        columns::entries(workbook::rows(file, options, &mut reading)?, options, &mut reading)?
    } else {
        read_text(&decode::text(file, options, &mut reading)?, options, &mut reading)?
    };
    collect::judge(entries, options.language.or(reading.language), reading)
}

/// Judges phrases that did not come from a file as it would a file's, numbering them from 1.
pub fn accept(phrases: Vec<Phrase>, language: Option<Language>) -> Result<Import> {
    let entries = phrases.into_iter().zip(1..).map(|(phrase, line)| Entry { line, phrase: Ok(phrase) });
    collect::judge(bounded(entries)?, language, Reading { format: "json", ..Reading::default() })
}

/// Any text file's text, with its encoding worked out as a list's is.
pub fn plain_text(file: &[u8]) -> Result<String> {
    sniff::is_workbook(file)?;
    decode::text(file, &Options::default(), &mut Reading::default())
}

fn read_text(text: &str, options: &Options, reading: &mut Reading) -> Result<Vec<Entry>> {
    let text = &blank_lines(text, "```");
    if options.separator.is_none() {
        let uncommented = blank_lines(text, "//");
        if json::is_json(&uncommented) {
            return json::entries(&uncommented, reading);
        }
        if kvtml::is_kvtml(text) {
            return kvtml::entries(text, reading);
        }
    }
    sniff::refuse_markup(text)?;
    match delimited::table(text, options, reading)? {
        Some(rows) => columns::entries(rows, options, reading),
        None => plain::entries(text, options, reading),
    }
}

/// Empties the lines that begin with a mark, such as the fence around a list that was copied from a chat.
fn blank_lines(text: &str, mark: &str) -> String {
    text.split_inclusive('\n').map(|line| if line.trim_start().starts_with(mark) { "\n" } else { line }).collect()
}

/// Collects, but gives up as soon as there are too many.
fn bounded<T>(items: impl Iterator<Item = T>) -> Result<Vec<T>> {
    let items: Vec<T> = items.take(MAX_ENTRIES + 1).collect();
    check_count(items.len())?;
    Ok(items)
}

fn check_count(entries: usize) -> Result<()> {
    if entries > MAX_ENTRIES { Err(too_many()) } else { Ok(()) }
}

fn too_many() -> Failure {
    Failure::too_large(format!("A list can hold {MAX_PHRASES} phrases at most. Split it."))
}

fn unreadable(detail: impl Into<String>) -> Failure {
    Failure::new(Kind::Invalid, "unreadable_list", detail)
}

/// Finds the line of a place in a text.
struct LineIndex(Vec<usize>);

impl LineIndex {
    fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(offset, _)| offset).collect())
    }

    fn line(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset) + 1
    }
}
