//! Rows that end in something other than a line break: a list on one line, or Quizlet's `word,hint;word,hint`.

use std::borrow::Cow;

use parlour_hangman::MAX_PHRASE_CHARS;

use super::cut::Text;
use super::source::Source;
use super::{delimited, marks};
use crate::limits::{MAX_ENTRIES, truncate};
use crate::options::Options;
use crate::roles::Role;
use crate::separator::Separator;
use crate::style::{self, Case, share};

/// The marks that usually end rows, the most trusted first.
const USUAL: [&str; 8] = [";", "\t", "|", ",", "、", "，", "；", "،"];
const SAMPLE_BYTES: usize = 1 << 16;

/// The text as it is, and with line breaks for each mark that may end its rows.
pub fn texts<'a>(source: &'a Source, options: &'a Options) -> impl Iterator<Item = Text<'a>> {
    let names_one_cut = options.layout.is_some() && options.separator.is_some();
    let keeps_lines_whole = options.separator.as_ref().is_some_and(Separator::is_none);
    let is_settled = options.row_separator.is_some() || options.phrase_column.is_some() || names_one_cut;
    let mut ends = vec![(options.row_separator.clone().unwrap_or_else(Separator::none), 1.0)];
    if !source.is_export && !is_settled && !keeps_lines_whole {
        ends.extend(likely(source, options.separator.as_ref()));
    }
    ends.into_iter().map(move |(end, likelihood)| {
        if end.is_none() {
            return Text::new(source, source.text.as_str().into(), None, options);
        }
        let mut content = String::with_capacity(source.text.len());
        for row in delimited::pieces(source.text.trim(), &end).take(MAX_ENTRIES + 1) {
            content.extend([&row.replace('\n', " "), "\n"]);
        }
        Text { likelihood, ..Text::new(source, content.into(), Some(end), options) }
    })
}

/// The marks that may end a text's rows, each with its likelihood. `given` is the separator that the owner has named.
fn likely(source: &Source, given: Option<&Separator>) -> Vec<(Separator, f64)> {
    let text = source.text.trim();
    let start = truncate(text, SAMPLE_BYTES);
    let mut found = Vec::new();
    for end in given.cloned().into_iter().chain(USUAL.map(Separator::of)).chain(marks::long_runs(start)) {
        let rows: Vec<Cow<str>> = delimited::pieces(start, &end).collect();
        let roles: Vec<Role> = rows.iter().map_while(|name| Role::suggested(name)).collect();
        if roles.len() == rows.len() && roles.contains(&Role::Phrase) && roles.iter().any(|it| *it != Role::Phrase) {
            return Vec::new();
        }
        // One comma in a long run of words is not what divides them.
        let divides_line = source.only_line.is_some() && start.len() <= rows.len() * MAX_PHRASE_CHARS;
        let likelihood = match &rows[..] {
            [] | [_] => continue,
            _ if !divides_line && !is_from_quizlet(start, &end, &rows) => continue,
            _ if Some(&end) == given && (end.as_str() == " " || USUAL.contains(&end.as_str())) => 2.5,
            // `Easy come, easy go` is one saying.
            [first, second] if end.as_str() == "," && Case::of(first) > Case::of(second) => 0.9,
            _ if rows.len() > 2 && share(&rows, |row| style::word_count(row) <= 3) > 0.7 => 1.5,
            _ => 1.2,
        };
        found.push((end, likelihood - 0.01 * found.len() as f64));
    }
    if found.is_empty() && source.only_line.is_some() && text.chars().nth(MAX_PHRASE_CHARS).is_some() {
        found.push((Separator::of(" "), 0.8));
    }
    // Each is a whole reading, which in a large file takes a second.
    found.truncate(if text.len() > 1 << 20 { 1 } else { 3 });
    found
}

/// Whether the text is Quizlet's export on one line, which the line breaks in its hints have made into several.
fn is_from_quizlet(text: &str, end: &Separator, rows: &[Cow<str>]) -> bool {
    let between = if text.contains('\t') { '\t' } else { ',' };
    let is_card = |row: &Cow<str>| {
        let Some((term, hint)) = row.trim().split_once(between) else { return false };
        !term.contains('\n') && !hint.starts_with(' ') && !hint.contains('\t')
    };
    // An ordinary CSV with a few semicolons in its cells has more lines than it has such rows.
    let is_likely_end = between == '\t' || (end.as_str() == ";" && rows.len() > 2);
    is_likely_end && rows.len() > text.lines().count() && share(rows, is_card) >= 0.98
}
