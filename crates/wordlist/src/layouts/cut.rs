//! What a layout is given, and what it gives back.

use std::borrow::Cow;

use super::source::Source;
use crate::options::{Layout, Options};
use crate::roles::Role;
use crate::separator::Separator;
use crate::style;
use crate::table::{SAMPLE, Table};

/// The fit of the plainest reading, a phrase on each line, which any other has to beat.
pub const PLAIN_FIT: f64 = 0.6;

/// A text with a row on each line.
pub struct Text<'a> {
    pub source: &'a Source,
    pub content: Cow<'a, str>,
    /// What splits a row, if the owner or the file has said.
    pub separator: Option<Separator>,
    /// The layout that the owner has asked for.
    pub layout: Option<Layout>,
    /// What was made into line breaks, and how likely that is to be right, where 1 is as likely as leaving it.
    pub row_end: Option<(Separator, f64)>,
    /// False where every line looks like one, as in `Week 1 - knee`, `Week 1 - knot`.
    pub has_headings: bool,
    /// Lines from all through it that should be entries.
    sample: Vec<std::ops::Range<usize>>,
}

impl<'a> Text<'a> {
    pub fn new(
        source: &'a Source,
        content: Cow<'a, str>,
        row_end: Option<(Separator, f64)>,
        options: &Options,
    ) -> Self {
        let lines = || content.lines().map(str::trim).filter(|line| !line.is_empty());
        let step = lines().count().div_ceil(SAMPLE).max(1);
        let spread = || lines().step_by(step);
        let has_headings = style::share(spread(), style::is_scaffolding) < 0.8;
        let spread = spread().filter(|line| !(has_headings && style::is_scaffolding(line)));
        let start = |line: &str| line.as_ptr().addr() - content.as_ptr().addr();
        // No guess needs more of a line than this, however long it is.
        let sample = spread.map(|line| start(line)..start(line) + line.floor_char_boundary(2000)).collect();
        let given = options.separator.as_ref().or(source.separator.as_ref());
        let ends_rows = |given: &Separator| row_end.as_ref().is_some_and(|(end, _)| end == given);
        let separator = given.map(|given| if ends_rows(given) { Separator::none() } else { given.clone() });
        Self { source, separator, layout: options.layout, row_end, has_headings, sample, content }
    }

    /// The lines that hold anything, trimmed, each with its number.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        (1..).zip(self.content.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
    }

    /// Up to a thousand of those, without headings and ruled lines.
    pub fn sample(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.sample.iter().map(|range| &self.content[range.clone()])
    }

    /// Whether to go on with a layout, given how much of the sample fits it.
    pub fn is_worth(&self, layout: Layout, share: f64) -> bool {
        share >= 0.3 || self.layout == Some(layout)
    }

    /// Completes a cut with what is true of all cuts of this text.
    pub fn sign(&self, mut cut: Cut, separator: Separator) -> Cut {
        cut.fit *= self.row_end.as_ref().map_or(1.0, |(_, likelihood)| *likelihood);
        cut.row_separator = self.row_end.as_ref().map(|(end, _)| end.clone());
        cut.is_sheet = self.source.is_sheet;
        if let (Some(line), Some(_)) = (self.source.only_line, &cut.row_separator) {
            cut.table.put_on_one_line(line);
        }
        Cut { separator: cut.separator.or(Some(separator)), ..cut }
    }
}

/// How much about a table is settled.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Nothing: it may have a header, and its columns may be in any order.
    Open,
    /// Its columns are the phrase, the hint and the category. It has no header, but may have headings.
    Listed,
    /// The same under a header, and every cell is exactly what it says.
    Literal,
}

/// A file as a table.
pub struct Cut {
    pub layout: Layout,
    pub table: Table,
    /// How well the layout explains the file.
    pub fit: f64,
    pub form: Form,
    pub separator: Option<Separator>,
    pub row_separator: Option<Separator>,
    pub is_sheet: bool,
    /// Whether its commas are written as in a sentence.
    pub is_loose: bool,
    /// What the file says that some columns hold, where it has no header.
    pub declared_roles: Vec<(usize, Role)>,
    /// What the layout left out.
    pub notes: Vec<String>,
}

impl Cut {
    /// An open table.
    pub fn new(layout: Layout, table: Table, fit: f64) -> Self {
        Self {
            layout,
            table,
            fit,
            form: Form::Open,
            separator: None,
            row_separator: None,
            is_sheet: false,
            is_loose: false,
            declared_roles: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// A table that is in order, and what it left out.
    pub fn listed(layout: Layout, table: Table, fit: f64, note: Option<String>) -> Self {
        Self { form: Form::Listed, notes: note.into_iter().collect(), ..Self::new(layout, table, fit) }
    }

    /// Another cut that was made from this one's table.
    pub fn leads_to(&self, mut other: Self) -> Self {
        other.notes.extend(self.notes.iter().cloned());
        Self {
            separator: self.separator.clone(),
            row_separator: self.row_separator.clone(),
            is_sheet: self.is_sheet,
            ..other
        }
    }

    /// The options that give this cut and no other.
    pub fn settle(&self, options: &Options) -> Options {
        let (separator, row_separator) = (self.separator.clone(), self.row_separator.clone());
        Options { layout: Some(self.layout), separator, row_separator, ..options.clone() }
    }

    /// What to call it.
    pub fn label(&self) -> String {
        let shown =
            |separator: &Option<Separator>| separator.as_ref().filter(|it| !it.is_none()).map(Separator::in_words);
        let split = shown(&self.separator).map(|it| format!(", split at each {it}")).unwrap_or_default();
        match shown(&self.row_separator) {
            Some(end) if self.layout == Layout::Lines => format!("A phrase after each {end}"),
            Some(end) => format!("A row after each {end}{split}"),
            None => format!("{}{split}", self.layout.description()),
        }
    }
}
