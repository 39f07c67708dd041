//! One way to read a file: a table, and what its rows and columns were taken for.

use std::rc::Rc;

use parlour_hangman::Phrase;

use crate::error::Result;
use crate::layouts::Cut;
use crate::limits::{MAX_CATEGORY_BYTES, truncate};
use crate::markers::Markers;
use crate::options::{Options, RowRole};
use crate::report::Doubt;
use crate::shape::{Columns, Outline};
use crate::style;
use crate::table::Row;

/// A longer phrase or hint is cut to this, which is still too long to pass as valid.
const MAX_PART_BYTES: usize = 8000;

/// An entry of a candidate, still in its table. A part that it lacks is empty.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub row: Row<'a>,
    pub text: &'a str,
    pub hint: &'a str,
    pub category: &'a str,
}

pub struct Candidate {
    pub cut: Rc<Cut>,
    /// The options that give this reading and no other.
    pub options: Options,
    pub doubts: Vec<Doubt>,
    pub outline: Outline,
    pub columns: Columns,
    /// The category of any entry that has none of its own.
    pub outer_category: String,
    phrase_markers: Markers,
    hint_markers: Markers,
}

impl Candidate {
    /// Works out whatever the cut and the options leave open. It fails if they ask for something that is not there.
    pub fn of(cut: Rc<Cut>, options: Options) -> Result<Self> {
        let mut doubts = Vec::new();
        let outline = Outline::of(&cut, &options, &mut doubts)?;
        let columns = Columns::assign(&cut, &outline, &options, &mut doubts)?;
        let markers_in = |column| Markers::of(outline.rows(&cut.table, RowRole::Phrase).map(|row| row.cell(column)));
        let phrase_markers = markers_in(columns.phrase);
        // Where a line begins with its hint, the line's number or bullet is in the hint's cell.
        let hint_markers = if columns.hint == Some(0) { markers_in(0) } else { Markers::None };
        Ok(Self { cut, options, doubts, outline, columns, outer_category: String::new(), phrase_markers, hint_markers })
    }

    /// Its entries, in the file's order.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let mut heading = self.outer_category.as_str();
        self.outline.roles(&self.cut.table).filter_map(move |(row, role)| {
            if role == RowRole::Heading {
                heading = style::marked_heading(row.first()).unwrap_or(row.first());
            } else if role == RowRole::Title && style::marked_heading(row.first()).is_some() {
                heading = &self.outer_category;
            }
            if role != RowRole::Phrase {
                return None;
            }
            let entry = self.entry(row);
            if entry.category.is_empty() {
                return Some(Entry { category: heading, ..entry });
            }
            if self.columns.carries_category {
                heading = entry.category;
            }
            (row.is_wide() || !self.columns.carries_category).then_some(entry)
        })
    }

    /// Copies of its entries, each with its line.
    pub fn phrases(&self) -> impl Iterator<Item = (Phrase, usize)> {
        let optional = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        self.entries().map(move |entry| {
            let text = truncate(entry.text, MAX_PART_BYTES);
            let phrase = Phrase {
                text: if self.options.drop_endings == Some(true) { style::without_endings(text) } else { text.into() },
                hint: optional(truncate(entry.hint, MAX_PART_BYTES)),
                category: optional(truncate(Markers::None.strip(entry.category), MAX_CATEGORY_BYTES)),
            };
            (phrase, entry.row.line())
        })
    }

    fn entry<'a>(&self, row: Row<'a>) -> Entry<'a> {
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
        let text = row.cell(self.columns.phrase);
        let hint = cell(self.columns.hint);
        let entry = Entry { row, text, hint, category: cell(self.columns.category) };
        if self.cut.is_literal {
            return entry;
        }
        // Half of a separator, as in `otter<tab>- swims`.
        let hint = ["- ", "– ", "— ", ": ", "= ", "→ "].iter().find_map(|mark| hint.strip_prefix(mark)).unwrap_or(hint);
        let text = self.phrase_markers.strip(text);
        let text = text.strip_prefix("**").and_then(|rest| rest.strip_suffix("**")).unwrap_or(text);
        // A mark with nothing after it is the hint itself, as in `▲, triangle`.
        let unmarked_hint = self.hint_markers.strip(hint);
        let hint = if unmarked_hint.is_empty() { hint } else { unmarked_hint };
        Entry { text: text.trim_end_matches(','), hint, ..entry }
    }
}
