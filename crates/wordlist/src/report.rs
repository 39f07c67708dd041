//! What reading a file gives: its phrases, and an account of how it was understood.

use parlour_core::text::tidy;
use parlour_hangman::{Alphabet, Language, Phrase};
use schemars::JsonSchema;
use serde::Serialize;

use crate::options::{Layout, Options, RowRole};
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
    /// False when the owner should be asked to confirm the reading.
    pub certain: bool,
    /// What to ask them then.
    pub question: Option<&'static str>,
    /// Other likely readings, and each correction that applies to this file. Answers to the question come first.
    pub alternatives: Vec<Alternative>,
    /// The file's first 100 rows, as arrays of cells, before any column has a role.
    pub table: Vec<Vec<String>>,
    /// What each of those rows was taken for.
    pub table_roles: Vec<RowRole>,
    /// The query that gives that table. Add `phrase_column`, `header`, `rows` and the like to say what it holds.
    pub table_query: String,
    /// The options that give this very reading.
    #[serde(skip)]
    pub options: Options,
    /// What the question is about.
    #[serde(skip)]
    pub doubt: Option<Doubt>,
    /// The language that the file says it is in.
    #[serde(skip)]
    pub(super) language: Option<Language>,
}

impl Reading {
    /// Notes a doubt. Only the most pressing is put to the owner.
    pub(super) fn ask(&mut self, doubt: Doubt) {
        self.doubt = Some(self.doubt.map_or(doubt, |earlier| earlier.min(doubt)));
    }
}

/// Something that the importer is unsure of, from the most pressing to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    Encoding,
    Sheet,
    PhraseColumn,
    Header,
    OtherColumns,
    NoHint,
    NoBullet,
    Headings,
    Endings,
    Layout,
    MuchLeftOut,
    OddPhrases,
}

impl Doubt {
    pub fn question(self) -> &'static str {
        match self {
            Self::Encoding => "Do the accented letters look right?",
            Self::Sheet => "Which sheet has the words to learn?",
            Self::Layout => "Has the list been split up rightly?",
            Self::PhraseColumn => "Which column has the words to learn?",
            Self::Header => "Is the first row a header, or a word to learn?",
            Self::OtherColumns => "Which column has the hints, and which the categories?",
            Self::NoHint => "Are the lines with no hint words to learn, or headings?",
            Self::NoBullet => "Are the lines with no number or bullet words to learn, or headings?",
            Self::Headings => "Have the right lines been taken as titles and headings?",
            Self::Endings => "Is what follows the words part of what pupils must learn?",
            Self::MuchLeftOut => "Much of this list was left out. Are all of your words here?",
            Self::OddPhrases => "Is every one of these a word to learn?",
        }
    }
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
    /// The doubt that it would settle.
    #[serde(skip)]
    pub answers: Doubt,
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
    /// Its line in the file, or its row in the sheet. In a list on one line, it is its place in that line.
    pub line: usize,
    /// Why.
    pub reason: String,
    /// How it begins.
    pub text: String,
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

/// A note that says what became of some lines, and cites them. `None` if there are none.
pub(super) fn note_on_lines(what: &str, lines: impl IntoIterator<Item = (usize, impl AsRef<str>)>) -> Option<String> {
    let cited = list_some(lines.into_iter().map(|(line, text)| format!("line {line} ({})", quoted(text.as_ref()))))?;
    Some(format!("{what}: {cited}."))
}

/// The start of a text, in quotation marks.
pub(super) fn quoted(text: &str) -> String {
    format!("“{}”", excerpt(text, 40))
}
