//! One way to read a file: a table, and what its rows and columns were taken for.

use std::rc::Rc;

use parlour_hangman::Phrase;

use crate::error::Result;
use crate::layouts::{Cut, Form};
use crate::limits::{MAX_CATEGORY_BYTES, truncate};
use crate::markers::Markers;
use crate::options::Options;
use crate::report::{Entry, Reading, list_some};
use crate::shape::{Columns, Doubt, Header, Outline, RowKind};
use crate::style;
use crate::table::Row;

/// An entry of a candidate, still in its table. A part that it lacks is empty.
#[derive(Clone, Copy)]
pub struct EntryRef<'a> {
    pub line: usize,
    pub text: &'a str,
    pub hint: &'a str,
    pub category: &'a str,
}

impl EntryRef<'_> {
    /// Copies the entry. A heading is copied for each of its entries, so a long part is cut, though never so short
    /// that it would pass as valid.
    pub fn to_phrase(self) -> Phrase {
        const MAX_PART_BYTES: usize = 8000;
        let optional = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        Phrase {
            text: truncate(self.text, MAX_PART_BYTES).to_owned(),
            hint: optional(truncate(self.hint, MAX_PART_BYTES)),
            category: optional(truncate(self.category, MAX_CATEGORY_BYTES)),
        }
    }
}

impl From<EntryRef<'_>> for Entry {
    fn from(found: EntryRef<'_>) -> Self {
        Self { line: found.line, phrase: Ok(found.to_phrase()) }
    }
}

/// A reading that can be scored, and made into phrases.
pub struct Candidate {
    pub cut: Rc<Cut>,
    /// The guesses that could well have gone the other way.
    pub doubts: Vec<Doubt>,
    outline: Outline,
    columns: Columns,
    phrase_markers: Markers,
    hint_markers: Markers,
}

impl Candidate {
    /// Works out whatever the cut and the options leave open. It fails if they ask for a column that is not there.
    pub fn of(cut: Rc<Cut>, options: &Options) -> Result<Self> {
        let table = &cut.table;
        let mut doubts = Vec::new();
        let header = match cut.form {
            Form::Open => Header::find(table, cut.is_sheet).choose(table, options.header, &mut doubts),
            Form::Listed => None,
            Form::Literal => Some(0),
        };
        let outline = match cut.form {
            Form::Literal => Outline::bare(table, header),
            _ => Outline::of(table, header, options, &mut doubts),
        };
        let columns = match cut.form {
            Form::Open => Columns::assign(table, &outline, &cut.declared_roles, options, &mut doubts)?,
            Form::Listed | Form::Literal => Columns::IN_ORDER,
        };
        let markers_in = |column| Markers::of(outline.rows(table, RowKind::Item).map(move |row| row.cell(column)));
        let phrase_markers = markers_in(columns.phrase);
        // Where a line begins with its hint, the line's number or bullet is in the hint's cell.
        let hint_markers = if columns.hint == Some(0) { markers_in(0) } else { Markers::None };
        Ok(Self { cut, doubts, outline, columns, phrase_markers, hint_markers })
    }

    /// Its entries, in the file's order.
    pub fn entries(&self) -> impl Iterator<Item = EntryRef<'_>> {
        let mut heading = "";
        self.outline.kinds(&self.cut.table).filter_map(move |(row, kind)| {
            if kind == RowKind::Heading {
                heading = style::marked_heading(row.first()).unwrap_or(row.first());
            }
            if kind != RowKind::Item {
                return None;
            }
            let mut found = self.entry(row);
            if self.columns.carries_category && !found.category.is_empty() {
                heading = found.category;
                if !row.is_wide() {
                    return None;
                }
            }
            if found.category.is_empty() {
                found.category = heading;
            }
            Some(found)
        })
    }

    /// Whether a row names its columns.
    pub fn has_header(&self) -> bool {
        self.outline.header(&self.cut.table).is_some()
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.cut.table.bytes()
    }

    /// Says how it understood the file, and names all that it leaves out.
    pub fn describe(&self, reading: &mut Reading) {
        let Cut { layout, table, separator, notes, form, .. } = &*self.cut;
        reading.layout = Some(*layout);
        reading.header = self.has_header();
        let separator = separator.clone().filter(|separator| !separator.is_none());
        let is_table = *form != Form::Listed && (separator.is_some() || table.width() > 1);
        reading.separator = separator.or_else(|| self.cut.row_separator.clone());
        reading.notes.extend(notes.iter().cloned());
        self.outline.describe(table, reading);
        let labelled = self.outline.rows(table, RowKind::Item).filter(|row| self.before_label(*row).is_some());
        if let Some(lines) = list_some(labelled.map(|row| format!("line {}", row.line()))) {
            reading.notes.push(format!("A part of speech in brackets is left out of its phrase: {lines}."));
        }
        if is_table {
            self.columns.describe(table, &self.outline, reading);
        }
        if reading.format.is_empty() {
            reading.format = if is_table { "table" } else { "text" };
        }
        reading.language = self.columns.language;
    }

    /// A glossary's phrase without the part of speech after it, if it has one.
    fn before_label<'a>(&self, row: Row<'a>) -> Option<&'a str> {
        let is_glossary = self.cut.form == Form::Open && self.columns.hint.is_some();
        style::before_part_of_speech(row.cell(self.columns.phrase)).filter(|_| is_glossary)
    }

    fn entry<'a>(&self, row: Row<'a>) -> EntryRef<'a> {
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
        let text = row.cell(self.columns.phrase);
        let hint = cell(self.columns.hint);
        let found = EntryRef { line: row.line(), text, hint, category: cell(self.columns.category) };
        if self.cut.form == Form::Literal {
            return found;
        }
        // Half of a separator, as in `otter<tab>- swims`.
        let hint = ["- ", "– ", "— ", ": ", "= "].iter().find_map(|mark| hint.strip_prefix(mark)).unwrap_or(hint);
        let hint = self.hint_markers.strip(hint);
        let text = self.before_label(row).unwrap_or(text);
        let text = self.phrase_markers.strip(text);
        let unbolded = text.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
        EntryRef { text: unbolded.unwrap_or(text), hint, ..found }
    }
}
