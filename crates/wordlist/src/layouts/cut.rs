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
/// No guess needs more of a line than this, however long it is.
const SAMPLED_LINE_BYTES: usize = 2000;

/// A mark that ends rows in place of a line break.
pub struct RowEnd {
    pub separator: Separator,
    /// How likely that is to be right, where 1 is as likely as leaving the text as it is.
    pub likelihood: f64,
}

/// A text with a row on each line.
pub struct Text<'a> {
    pub source: &'a Source,
    pub content: Cow<'a, str>,
    /// What splits a row, if the owner or the file has said.
    pub separator: Option<Separator>,
    /// The layout that the owner has asked for.
    pub layout: Option<Layout>,
    /// What was made into line breaks.
    pub row_end: Option<RowEnd>,
    /// False where nearly every line looks like a heading, as in `Week 1 - knee`, `Week 1 - knot`.
    pub has_headings: bool,
    /// Lines from all through it that should be entries.
    sample: Vec<std::ops::Range<usize>>,
}

impl<'a> Text<'a> {
    pub fn new(source: &'a Source, content: Cow<'a, str>, row_end: Option<RowEnd>, options: &Options) -> Self {
        let lines = || content.lines().map(str::trim).filter(|line| !line.is_empty());
        let step = lines().count().div_ceil(SAMPLE).max(1);
        let spread = || lines().step_by(step);
        let has_headings = style::share(spread(), style::is_heading_or_rule) < 0.8;
        let spread = spread().filter(|line| !(has_headings && style::is_heading_or_rule(line)));
        let start = |line: &str| line.as_ptr().addr() - content.as_ptr().addr();
        let sample =
            spread.map(|line| start(line)..start(line) + line.floor_char_boundary(SAMPLED_LINE_BYTES)).collect();
        let given = options.separator.as_ref().or(source.separator.as_ref());
        let ends_rows = |given: &Separator| row_end.as_ref().is_some_and(|end| end.separator == *given);
        let separator = given.map(|given| if ends_rows(given) { Separator::none() } else { given.clone() });
        Self { source, separator, layout: options.layout, row_end, has_headings, sample, content }
    }

    /// The lines that hold anything, trimmed, each with its number.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        (1..).zip(self.content.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
    }

    /// Up to a thousand lines from all through the text, without headings and ruled lines.
    pub fn sample(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.sample.iter().map(|range| &self.content[range.clone()])
    }

    /// Whether to go on with a layout, given how much of the sample fits it.
    pub fn is_worth_trying(&self, layout: Layout, share: f64) -> bool {
        share >= 0.3 || self.layout == Some(layout)
    }

    /// Completes a cut with what is true of all cuts of this text.
    pub fn complete(&self, mut cut: Cut, separator: Separator) -> Cut {
        cut.is_sheet = self.source.is_sheet;
        cut.separator.get_or_insert(separator);
        if let Some(end) = &self.row_end {
            cut.fit *= end.likelihood;
            cut.row_separator = Some(end.separator.clone());
            if let Some(line) = self.source.only_line {
                cut.table.put_on_one_line(line);
            }
        }
        cut
    }
}

/// How much about a table is settled.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// It may have a header, and its columns may be in any order.
    Open,
    /// Its columns are the phrase, the hint and the category. It has no header, but may have headings.
    Listed,
    /// Its columns are the phrase, the hint and the category, under a header. Every cell is exactly what it says.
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
    /// A cut whose header and columns are still to be found.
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

    /// A cut whose columns are the phrase, the hint and the category, with a note on what it left out.
    pub fn listed(layout: Layout, table: Table, fit: f64, note: Option<String>) -> Self {
        Self { form: Form::Listed, notes: note.into_iter().collect(), ..Self::new(layout, table, fit) }
    }

    /// Gives a cut that was made from this one's table the same separators and notes.
    pub fn pass_on_to(&self, mut other: Self) -> Self {
        other.notes.extend(self.notes.iter().cloned());
        other.separator = self.separator.clone();
        other.row_separator = self.row_separator.clone();
        other.is_sheet = self.is_sheet;
        other
    }

    /// The options that give this cut and no other.
    pub fn settle(&self, options: &Options) -> Options {
        let separator = self.separator.clone();
        let row_separator = self.row_separator.clone();
        Options { layout: Some(self.layout), separator, row_separator, ..options.clone() }
    }

    pub fn label(&self) -> String {
        let shown =
            |separator: &Option<Separator>| separator.as_ref().filter(|mark| !mark.is_none()).map(Separator::in_words);
        let split = shown(&self.separator).map(|mark| format!(", split at each {mark}")).unwrap_or_default();
        match shown(&self.row_separator) {
            Some(end) if self.layout == Layout::Lines => format!("A phrase after each {end}"),
            Some(end) => format!("A row after each {end}{split}"),
            None => format!("{}{split}", self.layout.description()),
        }
    }
}
