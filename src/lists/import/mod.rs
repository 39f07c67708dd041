//! Reading a phrase list from a file, in whatever form its owner keeps it.
//!
//! Each reader turns one form into raw entries; `collect` then tidies and judges them all alike.

mod collect;
mod columns;

mod delimited;
mod json;
mod kvtml;
mod markers;
mod plain;
mod row;
mod sniff;
#[cfg(test)]
mod tests;
mod workbook;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

pub use collect::{MAX_HINT_CHARS, Skipped};

pub use delimited::Separator;

use crate::base::encoding::{self, Clues};
use crate::base::failure::{Failure, Kind, Result};
use crate::games::budget::{Budget, Exhausted};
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

/// Reads a file.
pub fn read(file: &[u8], options: &Options, budget: &Budget) -> Result<Import> {
    if file.len() > MAX_FILE_BYTES {
        return Err(Failure::too_large(format!("A list can be {} MB at most. Split it.", MAX_FILE_BYTES >> 20)));
    }
    let mut reading = Reading::default();
    let entries = if sniff::is_workbook(file)? {
        columns::entries(workbook::rows(file, options, &mut reading, budget)?, options, &mut reading)?
    } else {
        // A byte of an old encoding can become three, and its line endings take a second copy.
        budget.make_sure_of(6 * file.len()).map_err(too_heavy)?;
        read_text(decode(file, options, &mut reading)?, options, &mut reading, budget)?
    };
    collect::judge(entries, options.language.or(reading.language), reading)
}

/// Counts the memory that so much text, in so many entries, takes on its way to being stored.
pub fn charge(budget: &Budget, text_bytes: usize, entries: usize) -> Result<()> {
    const BYTES_PER_ENTRY: usize = 180;
    budget.allocate(2 * text_bytes + BYTES_PER_ENTRY * entries).map_err(too_heavy)
}

/// Judges phrases that did not come from a file as it would a file's. Each comes with the number that it goes by.
pub fn accept(phrases: impl Iterator<Item = (Phrase, usize)>, language: Option<Language>) -> Result<Import> {
    let entries = phrases.map(|(phrase, line)| Entry { line, phrase: Ok(phrase) });
    collect::judge(bounded(entries)?, language, Reading { format: "json", ..Reading::default() })
}

fn decode(file: &[u8], options: &Options, reading: &mut Reading) -> Result<String> {
    let clues = Clues { encoding: options.encoding.as_deref(), language: options.language.map(Language::code) };
    let encoding::Decoded { text, encoding, is_guess } = encoding::decode(file, clues)?;
    reading.encoding = Some(encoding);
    reading
        .notes
        .extend(is_guess.then(|| format!("The encoding was guessed to be {encoding}. Check the accented letters.")));
    text.ok_or_else(|| {
        unreadable(match options.encoding {
            Some(_) => format!("Read as {encoding}, this file is not text. Choose another encoding."),
            None => "This is not a text file. Give plain text, CSV, .xlsx, JSON or kvtml, or paste the words.".into(),
        })
    })
}

fn read_text(mut text: String, options: &Options, reading: &mut Reading, budget: &Budget) -> Result<Vec<Entry>> {
    let dividers = text.chars().filter(|c| !c.is_alphanumeric()).take(MAX_ENTRIES).count();
    let lines = text.lines().filter(|line| !line.is_empty()).take(MAX_ENTRIES).count();
    // A text of many lines has an entry on each at most, unless it is JSON or kvtml, which are charged as they go.
    let paid_for = if lines > 1 { lines } else { dividers };
    charge(budget, text.len(), paid_for)?;
    if let Cow::Owned(unfenced) = blank_lines(&text, "```") {
        text = unfenced;
    }
    let text = &text;
    if options.separator.is_none() {
        let uncommented = blank_lines(text, "//");
        if json::is_json(&uncommented) {
            return json::entries(&uncommented, reading, Tally { budget, paid_for });
        }
        if kvtml::is_kvtml(text) {
            return kvtml::entries(text, reading, Tally { budget, paid_for });
        }
    }
    sniff::refuse_markup(text)?;
    match delimited::table(text, options, reading)? {
        Some(rows) => columns::entries(rows, options, reading),
        None => plain::entries(text, options, reading),
    }
}

/// Empties the lines that begin with a mark, such as the fence around a list that was copied from a chat.
fn blank_lines<'a>(text: &'a str, mark: &str) -> Cow<'a, str> {
    if !text.lines().any(|line| line.trim_start().starts_with(mark)) {
        return text.into();
    }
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

/// Counts the entries of a reader whose lines say nothing of how many there will be.
struct Tally<'a> {
    budget: &'a Budget,
    paid_for: usize,
}

impl Tally<'_> {
    /// Refuses a reader that has come to too many entries.
    fn reach(&mut self, entries: usize) -> Result<()> {
        check_count(entries)?;
        charge(self.budget, 0, entries.saturating_sub(self.paid_for))?;
        self.paid_for = self.paid_for.max(entries);
        Ok(())
    }
}

fn too_heavy(_: Exhausted) -> Failure {
    Failure::too_large("This list takes too much memory to read. Split it, or save it as CSV.")
}

/// The refusal of a list with too many phrases.
pub fn too_many() -> Failure {
    Failure::too_large(format!("A list can hold {MAX_PHRASES} phrases at most. Split it."))
}

fn unreadable(detail: impl Into<String>) -> Failure {
    Failure::new(Kind::Invalid, "unreadable_list", detail)
}

/// Finds the line of a place in a text.
struct LineIndex<'a> {
    text: &'a [u8],
    /// The line on which each block begins. A note of every line would outweigh a text of empty ones.
    first_lines: Vec<usize>,
}

impl<'a> LineIndex<'a> {
    const BLOCK: usize = 128;

    fn of(text: &'a str) -> Self {
        let later = text.as_bytes().chunks(Self::BLOCK).scan(1, |line, block| {
            *line += Self::breaks(block);
            Some(*line)
        });
        Self { text: text.as_bytes(), first_lines: std::iter::once(1).chain(later).collect() }
    }

    fn breaks(text: &[u8]) -> usize {
        text.iter().filter(|&&byte| byte == b'\n').count()
    }

    fn line(&self, offset: usize) -> usize {
        let offset = offset.min(self.text.len());
        let block = offset / Self::BLOCK;
        self.first_lines[block] + Self::breaks(&self.text[block * Self::BLOCK..offset])
    }
}
