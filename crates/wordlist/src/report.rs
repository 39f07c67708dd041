//! What reading a file gives: its phrases, and an account of how it was understood.

use parlour_core::text::tidy;
use parlour_hangman::{Alphabet, Language, Phrase};
use schemars::JsonSchema;
use serde::Serialize;

use crate::options::Layout;
use crate::separator::Separator;

/// How a file was understood.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Reading {
    /// `text`, `table`, `xlsx`, `xls`, `ods`, `docx`, `odt`, `json` or `kvtml`.
    pub format: &'static str,
    /// The text's encoding.
    pub encoding: Option<&'static str>,
    /// How the list is laid out, unless it is JSON or kvtml.
    pub layout: Option<Layout>,
    /// What split its lines.
    #[schemars(with = "Option<String>")]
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
    /// Other readings that are nearly as likely, the likeliest first.
    pub alternatives: Vec<Alternative>,
    /// The language that the file says it is in.
    #[serde(skip)]
    pub(super) language: Option<Language>,
}

/// Another way to read the same file.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Alternative {
    /// What it is, in a few words.
    pub label: String,
    /// The query string that gives it, with the corrections that were already made.
    pub query: String,
    /// Its first few phrases.
    pub sample: Vec<Phrase>,
}

/// A list, ready to save or play.
#[derive(Debug)]
pub struct Import {
    /// The distinct phrases, in the file's order. There is at least one.
    pub phrases: Vec<Phrase>,
    pub alphabet: Alphabet,
    /// The first thousand entries that were left out.
    pub skipped: Vec<Skipped>,
    /// How many entries were left out in all.
    pub skipped_count: usize,
    pub reading: Reading,
}

/// An entry that was left out.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Skipped {
    /// Its line in the file, or its row in the sheet.
    pub line: usize,
    /// Why.
    pub reason: String,
    /// How it begins.
    pub text: String,
}

/// What a reader found, before it is judged.
pub(super) struct Entry {
    pub line: usize,
    pub phrase: Result<Phrase, &'static str>,
}

/// The start of some of a file's text, fit to be shown in a note.
pub(super) fn excerpt(text: &str, chars: usize) -> String {
    let start: String = text.chars().take(chars).collect();
    tidy(&start).replace(char::is_control, "\u{fffd}")
}

/// The first few of some things in a sentence, and how many more there are. `None` if there are none.
pub(super) fn list_some(mut things: impl Iterator<Item = String>) -> Option<String> {
    const NAMED: usize = 12;
    let named = things.by_ref().take(NAMED).collect::<Vec<_>>().join(", ");
    match things.count() {
        0 => Some(named).filter(|named| !named.is_empty()),
        more => Some(format!("{named} and {more} more")),
    }
}

/// A line's number and how it begins.
pub(super) fn cite(line: usize, text: &str) -> String {
    format!("line {line} (“{}”)", excerpt(text, 40))
}

/// A note that says what became of some lines, and cites them. `None` if there are none.
pub(super) fn note_on_lines<'a>(what: &str, lines: impl IntoIterator<Item = (usize, &'a str)>) -> Option<String> {
    let cited = list_some(lines.into_iter().map(|(line, text)| cite(line, text)))?;
    Some(format!("{what}: {cited}."))
}
