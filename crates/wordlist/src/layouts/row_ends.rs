//! Rows that end in something other than a line break: a list on one line, or Quizlet's `word,hint;word,hint`.

use std::borrow::Cow;

use parlour_hangman::MAX_PHRASE_CHARS;

use super::cut::{RowEnd, Text};
use super::source::Source;
use super::{delimited, marks};
use crate::limits::{MAX_ENTRIES, truncate};
use crate::options::Options;
use crate::roles::Role;
use crate::separator::Separator;
use crate::style::{self, Case, share};

/// The marks that usually end rows, the most trusted first.
const USUAL: [&str; 8] = [";", "\t", "|", ",", "、", "，", "；", "،"];
/// How much likelier it is that such a mark divides a line than that the line is one phrase.
const LIKELIER: f64 = 1.2;
const SAMPLE_BYTES: usize = 1 << 16;
const LARGE_FILE_BYTES: usize = 1 << 20;

/// The text as it is, and with line breaks for each mark that may end its rows.
pub fn texts<'a>(source: &'a Source, options: &'a Options) -> impl Iterator<Item = Text<'a>> {
    let first = RowEnd { separator: options.row_separator.clone().unwrap_or_else(Separator::none), likelihood: 1.0 };
    let mut ends = vec![first];
    if !source.is_export && !are_rows_settled(options) {
        ends.extend(likely(source, options.separator.as_ref()));
    }
    ends.into_iter().map(move |end| {
        if end.separator.is_none() {
            return Text::new(source, source.text.as_str().into(), None, options);
        }
        let mut content = String::with_capacity(source.text.len());
        for row in delimited::pieces(source.text.trim(), &end.separator).take(MAX_ENTRIES + 1) {
            content.extend([&row.replace('\n', " "), "\n"]);
        }
        Text::new(source, content.into(), Some(end), options)
    })
}

/// Whether the owner has said enough that there is no guessing at what ends a row.
fn are_rows_settled(options: &Options) -> bool {
    let names_one_cut = options.layout.is_some() && options.separator.is_some();
    let keeps_lines_whole = options.separator.as_ref().is_some_and(Separator::is_none);
    options.row_separator.is_some() || options.phrase_column.is_some() || names_one_cut || keeps_lines_whole
}

/// The marks that may end a text's rows. `given` is the separator that the owner has named.
fn likely(source: &Source, given: Option<&Separator>) -> Vec<RowEnd> {
    let text = source.text.trim();
    let start = truncate(text, SAMPLE_BYTES);
    let mut candidates = Vec::from_iter(given.cloned());
    candidates.extend(USUAL.map(Separator::of));
    candidates.extend(marks::long_runs(start));
    let mut splits: Vec<Split> =
        candidates.into_iter().map(|end| Split { rows: delimited::pieces(start, &end).collect(), end }).collect();
    splits.retain(|split| split.rows.len() > 1);
    if source.only_line.is_none() {
        return match splits.into_iter().find(|split| split.is_from_quizlet(start)) {
            Some(split) => vec![RowEnd { separator: split.end, likelihood: LIKELIER }],
            None => Vec::new(),
        };
    }
    if splits.iter().any(Split::is_header) {
        return Vec::new();
    }
    // One comma in a long run of words is not what divides them.
    let row_bytes = |split: &Split| start.len() / split.rows.len();
    let is_long = text.chars().nth(MAX_PHRASE_CHARS).is_some();
    let is_one_run = is_long && splits.iter().all(|split| row_bytes(split) > MAX_PHRASE_CHARS);
    splits.retain(|split| Some(&split.end) == given || row_bytes(split) <= 8 * MAX_PHRASE_CHARS);
    // Each is a whole reading, which in a large file takes a second.
    splits.truncate(if text.len() > LARGE_FILE_BYTES { 1 } else { 3 });
    let mut ends = Vec::new();
    for (rank, split) in splits.into_iter().enumerate() {
        let likelihood = split.likelihood(given) - 0.01 * rank as f64;
        ends.push(RowEnd { separator: split.end, likelihood });
    }
    if is_one_run {
        ends.push(RowEnd { separator: Separator::of(" "), likelihood: 0.8 });
    }
    ends
}

/// The start of a text, divided at one mark.
struct Split<'a> {
    end: Separator,
    rows: Vec<Cow<'a, str>>,
}

impl Split<'_> {
    /// Whether the text is Quizlet's export on one line, which the line breaks in its hints have made into several.
    fn is_from_quizlet(&self, text: &str) -> bool {
        let has_one_tab_each = share(&self.rows, |row| row.matches('\t').count() == 1) >= 0.98;
        let has_rows_in_a_line = text.lines().any(|line| line.matches('\t').count() > 1);
        let begins_with_term = |row: &Cow<str>| {
            row.split_once(',').is_some_and(|(term, hint)| !term.contains('\n') && !hint.starts_with(' '))
        };
        let is_of_commas =
            self.end.as_str() == ";" && self.rows.len() > 2 && share(&self.rows, begins_with_term) >= 0.98;
        (has_one_tab_each && has_rows_in_a_line) || is_of_commas
    }

    fn is_header(&self) -> bool {
        let roles: Option<Vec<Role>> = self.rows.iter().map(|name| Role::suggested(name)).collect();
        roles.is_some_and(|roles| roles.contains(&Role::Phrase) && roles.iter().any(|role| *role != Role::Phrase))
    }

    /// Whether the line reads as one saying with a comma in it, such as `Easy come, easy go`.
    fn is_saying(&self) -> bool {
        let [first, second] = &self.rows[..] else { return false };
        let is_at_comma = self.end.as_str() == "," && second.starts_with(' ');
        let is_one_sentence = Case::of(first) == Case::Capitalised && Case::of(second) == Case::Small;
        is_at_comma && is_one_sentence && style::word_count(second) > 1
    }

    fn likelihood(&self, given: Option<&Separator>) -> f64 {
        let end = self.end.as_str();
        let is_usual = end == " " || USUAL.contains(&end);
        let likelihood = if is_usual && Some(&self.end) == given {
            1.8
        } else if self.is_saying() {
            0.9
        } else {
            LIKELIER
        };
        likelihood * share(&self.rows, |row| style::has_letter(row)).max(0.8)
    }
}
