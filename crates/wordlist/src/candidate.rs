//! One way to read a file: a table, and what its rows and columns were taken for.

use std::rc::Rc;

use parlour_hangman::Phrase;

use crate::error::Result;
use crate::layouts::{Cut, Form};
use crate::markers::Markers;
use crate::options::Options;
use crate::report::{Entry, Reading, some_of};
use crate::shape::{Columns, Doubt, Header, Outline, Part};
use crate::style;
use crate::table::Row;

/// An entry of a candidate, still in its table. A part that it lacks is empty.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub line: usize,
    pub text: &'a str,
    pub hint: &'a str,
    pub category: &'a str,
}

impl Found<'_> {
    /// A copy. A heading is copied for each of its entries, so no more is taken than shows that a part is too long.
    pub fn to_phrase(self) -> Phrase {
        let part = |text: &str, bytes| text[..text.floor_char_boundary(bytes)].to_owned();
        let optional = |text: &str, bytes| Some(part(text, bytes)).filter(|text| !text.is_empty());
        Phrase { text: part(self.text, 8000), hint: optional(self.hint, 8000), category: optional(self.category, 1000) }
    }
}

impl From<Found<'_>> for Entry {
    fn from(found: Found<'_>) -> Self {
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
    /// Those of the phrases, and of the hints.
    markers: [Markers; 2],
}

impl Candidate {
    /// Works out whatever the cut and the options leave open. It fails if they ask for a column that is not there.
    pub fn of(cut: Rc<Cut>, options: &Options) -> Result<Self> {
        let (table, mut doubts) = (&cut.table, Vec::new());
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
        let markers_in = |column| Markers::of(outline.rows(table, Part::Item).map(move |row| row.cell(column)));
        // Where a line begins with its hint, its number does too.
        let markers = [markers_in(columns.phrase), if columns.hint == Some(0) { markers_in(0) } else { Markers::None }];
        Ok(Self { cut, doubts, outline, columns, markers })
    }

    /// Its entries, in the file's order.
    pub fn entries(&self) -> impl Iterator<Item = Found<'_>> {
        let mut heading = "";
        self.outline.parts(&self.cut.table).filter_map(move |(row, part)| {
            if part == Part::Heading {
                heading = style::marked_heading(row.first()).unwrap_or(row.first());
            }
            let found = (part == Part::Item).then(|| self.entry(row))?;
            if self.columns.carries_category && !found.category.is_empty() {
                heading = found.category;
                if !row.is_wide() {
                    return None;
                }
            }
            Some(Found { category: if found.category.is_empty() { heading } else { found.category }, ..found })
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
        (reading.layout, reading.header) = (Some(*layout), self.has_header());
        let separator = separator.clone().filter(|separator| !separator.is_none());
        let is_table = *form != Form::Listed && (separator.is_some() || table.width() > 1);
        reading.separator = separator.or_else(|| self.cut.row_separator.clone());
        reading.notes.extend(notes.iter().cloned());
        self.outline.describe(table, reading);
        let labelled = self.outline.rows(table, Part::Item).filter(|row| self.before_label(*row).is_some());
        let lines = some_of(labelled.map(|row| format!("line {}", row.line())));
        reading.notes.extend(lines.map(|at| format!("A part of speech in brackets is left out of its phrase: {at}.")));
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

    fn entry<'a>(&self, row: Row<'a>) -> Found<'a> {
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
        let (text, hint) = (row.cell(self.columns.phrase), cell(self.columns.hint));
        let found = Found { line: row.line(), text, hint, category: cell(self.columns.category) };
        if self.cut.form == Form::Literal {
            return found;
        }
        // Half of a separator, as in `otter<tab>- swims`.
        let hint = ["- ", "– ", "— ", ": ", "= "].iter().find_map(|mark| hint.strip_prefix(mark)).unwrap_or(hint);
        let (text, hint) = (self.markers[0].strip(self.before_label(row).unwrap_or(text)), self.markers[1].strip(hint));
        let unbolded = text.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
        Found { text: unbolded.unwrap_or(text), hint, ..found }
    }
}
