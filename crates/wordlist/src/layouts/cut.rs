//! What a layout is given, and what it gives back.

use std::borrow::Cow;

use super::source::Source;
use crate::containers::ALL_SHEETS;
use crate::limits::truncate;
use crate::options::{LAYOUTS, Layout, Options};
use crate::report::note_on_lines;
use crate::roles::Role;
use crate::separator::Separator;
use crate::style;
use crate::table::{SAMPLE, Table};

/// The fit of the plainest reading, a phrase on each line, which any other has to beat.
pub const PLAIN_FIT: f64 = 0.6;
/// The fit of a reading that is offered beside the plainest, without putting it in doubt.
pub const OFFERED_FIT: f64 = 0.41;
/// No guess needs more of a line than this, however long it is.
const SAMPLED_LINE_BYTES: usize = 2000;

/// A text with a row on each line.
pub struct Text<'a> {
    pub source: &'a Source,
    pub content: Cow<'a, str>,
    /// What splits a row, if the owner or the file has said.
    pub separator: Option<Separator>,
    /// The layout that the owner has asked for.
    pub layout: Option<Layout>,
    /// What was made into line breaks.
    pub row_end: Option<Separator>,
    /// How likely that is to be right, where 1 is as likely as leaving the text as it is.
    pub likelihood: f64,
    /// False where nearly every line looks like a heading, as in `Week 1 - knee`, `Week 1 - knot`.
    pub has_headings: bool,
    /// Lines from all through it that should be entries.
    pub sample: Vec<String>,
}

impl<'a> Text<'a> {
    pub fn new(source: &'a Source, content: Cow<'a, str>, row_end: Option<Separator>, options: &Options) -> Self {
        let lines = || content.lines().map(str::trim).filter(|line| !line.is_empty());
        let step = lines().count().div_ceil(SAMPLE).max(1);
        let spread = || lines().step_by(step);
        let has_headings = style::share(spread(), style::is_heading_or_rule) < 0.8;
        let spread = spread().filter(|line| !(has_headings && style::is_heading_or_rule(line)));
        let sample = spread.map(|line| truncate(line, SAMPLED_LINE_BYTES).to_owned()).collect();
        let given = options.separator.as_ref().or(source.separator.as_ref());
        let separator =
            given.map(|given| if row_end.as_ref() == Some(given) { Separator::none() } else { given.clone() });
        Self { source, separator, layout: options.layout, row_end, likelihood: 1.0, has_headings, sample, content }
    }

    /// The lines that hold anything, trimmed, each with its number.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        (1..).zip(self.content.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
    }

    /// Up to a thousand lines from all through the text, without headings and ruled lines.
    pub fn sample(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.sample.iter().map(String::as_str)
    }

    /// Whether to go on with a layout, given how much of the sample fits it.
    pub fn is_worth_trying(&self, layout: Layout, share: f64) -> bool {
        share >= 0.3 || self.layout == Some(layout)
    }

    /// Completes a cut with what is true of all cuts of this text.
    pub fn complete(&self, mut cut: Cut, separator: Separator) -> Cut {
        cut.is_sheet = self.source.is_sheet;
        cut.separator.get_or_insert(separator);
        cut.fit *= self.likelihood;
        cut.notes.extend(self.source.notes.iter().cloned());
        cut.row_separator = self.row_end.clone();
        cut
    }
}

/// A file as a table.
#[derive(Default)]
pub struct Cut {
    /// JSON and kvtml have none.
    pub layout: Option<Layout>,
    pub table: Table,
    /// How well the layout explains the file.
    pub fit: f64,
    /// Whether its first row is a header, if that need not be guessed.
    pub has_header: Option<bool>,
    /// What the file or the layout says that some columns hold.
    pub roles: Vec<(usize, Role)>,
    /// Whether every cell is exactly what it says, with no bullets or headings among them.
    pub is_literal: bool,
    pub separator: Option<Separator>,
    pub row_separator: Option<Separator>,
    pub is_sheet: bool,
    /// Whether its commas are written as in a sentence.
    pub is_loose: bool,
    pub notes: Vec<String>,
    /// How many lines of the file are not in the table.
    pub left_out: usize,
}

impl Cut {
    /// A cut whose header and columns are still to be found.
    pub fn new(layout: Layout, table: Table, fit: f64) -> Self {
        Self { layout: Some(layout), table, fit, ..Self::default() }
    }

    /// A cut with no header, whose columns are the phrase, the hint and the category.
    pub fn listed(layout: Layout, table: Table, fit: f64) -> Self {
        let roles = vec![(0, Role::Phrase), (1, Role::Hint), (2, Role::Category)];
        Self { has_header: Some(false), roles, ..Self::new(layout, table, fit) }
    }

    /// The cut of records under their header.
    pub fn literal(table: Table) -> Self {
        Self { table, fit: 2.0, has_header: Some(true), is_literal: true, ..Self::default() }
    }

    /// Says which lines are not in the table, each with its number.
    pub fn leaving_out(mut self, lines: Vec<(usize, &str)>) -> Self {
        self.left_out += lines.len();
        self.notes.extend(note_on_lines("Left out, as they do not fit the layout", lines));
        self
    }

    /// Whether its columns stand as they do in the file.
    pub fn roles_are_open(&self) -> bool {
        self.has_header.is_none()
    }

    /// The options that give this cut and no other. Each sheet of a workbook has a cut of its own.
    pub fn settle(&self, options: &Options) -> Options {
        if options.sheet.as_deref() == Some(ALL_SHEETS) {
            return options.clone();
        }
        let separator = self.separator.clone();
        let row_separator = self.row_separator.clone();
        Options { layout: self.layout, separator, row_separator, ..options.clone() }
    }

    pub fn label(&self) -> String {
        let shown = |mark: &Option<Separator>| mark.as_ref().filter(|mark| !mark.is_none()).map(Separator::in_words);
        let split = shown(&self.separator).map(|mark| format!(", split at each {mark}")).unwrap_or_default();
        let (_, description) = LAYOUTS[self.layout.unwrap_or(Layout::Columns) as usize];
        match shown(&self.row_separator) {
            Some(end) if self.layout == Some(Layout::Lines) => format!("A phrase after each {end}"),
            Some(end) => format!("A row after each {end}{split}"),
            None => format!("{description}{split}"),
        }
    }
}
