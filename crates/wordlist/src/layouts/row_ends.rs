//! Rows that end in something other than a line break: a list on one line, or Quizlet's `word,hint;word,hint`.

use parlour_hangman::MAX_PHRASE_CHARS;

use super::cut::Text;
use super::source::Source;
use super::{delimited, marks};
use crate::limits::truncate;
use crate::options::Options;
use crate::roles::Role;
use crate::separator::Separator;
use crate::style::{self, Case, share};

/// The marks that usually end rows, the most trusted first.
const USUAL: [&str; 8] = [";", "\t", "|", ",", "、", "，", "；", "،"];
const SAMPLE_BYTES: usize = 1 << 16;
/// Stands in for a line break inside a row. No text has one, once it is decoded.
const OLD_BREAK: &str = "\r";

/// The text as it is, and with line breaks for each mark that may end its rows.
pub fn texts<'a>(source: &'a Source, options: &'a Options) -> impl Iterator<Item = Text<'a>> {
    let names_one_cut = options.layout.is_some() && options.separator.is_some();
    let keeps_lines_whole = options.separator.as_ref().is_some_and(Separator::is_none);
    let is_settled = options.row_separator.is_some() || options.phrase_column.is_some() || names_one_cut;
    let mut ends = vec![(options.row_separator.clone().unwrap_or_else(Separator::none), 1.0)];
    if !is_settled && !keeps_lines_whole {
        ends.extend(likely(source.text.trim(), options.separator.as_ref()));
    }
    ends.into_iter().map(move |(end, likelihood)| {
        if end.is_none() {
            return Text::new(source, source.text.as_str().into(), None, options);
        }
        let content = with_line_breaks(&source.text, &end).replace(OLD_BREAK, " ");
        Text { likelihood, ..Text::new(source, content.into(), Some(end), options) }
    })
}

/// A text with a line break in place of each mark that ends a row.
fn with_line_breaks(text: &str, end: &Separator) -> String {
    let line = text.trim().replace('\n', OLD_BREAK);
    let rows = delimited::rows(&line, end).flat_map(|(_, cells)| cells).filter(|row| !row.text.trim().is_empty());
    rows.map(|row| row.text.into_owned() + "\n").collect()
}

/// The marks that may end a text's rows, each with its likelihood. `given` is the separator that the owner has named.
fn likely(text: &str, given: Option<&Separator>) -> Vec<(Separator, f64)> {
    let start = truncate(text, SAMPLE_BYTES);
    let is_one_line = !text.contains('\n');
    let mut found = Vec::new();
    for end in given.cloned().into_iter().chain(USUAL.map(Separator::of)).chain(marks::long_runs(start)) {
        let content = with_line_breaks(start, &end);
        let rows: Vec<&str> = content.lines().collect();
        let roles: Vec<Role> = rows.iter().map_while(|name| Role::suggested(name)).collect();
        if roles.len() == rows.len() && roles.contains(&Role::Phrase) && roles.iter().any(|it| *it != Role::Phrase) {
            return Vec::new();
        }
        // One comma in a long run of words is not what divides them.
        let divides_line = is_one_line && start.len() <= rows.len() * MAX_PHRASE_CHARS;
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
    if found.is_empty() && is_one_line && text.chars().nth(MAX_PHRASE_CHARS).is_some() {
        found.push((Separator::of(" "), 0.8));
    }
    // Each is a whole reading, which in a large file takes a second.
    found.truncate(if text.len() > 1 << 20 { 1 } else { 3 });
    found
}

/// Whether the text is Quizlet's export on one line, which the line breaks in its hints have made into several.
fn is_from_quizlet(text: &str, end: &Separator, rows: &[&str]) -> bool {
    let between = if text.contains('\t') { '\t' } else { ',' };
    let is_card = |row: &&str| {
        let Some((term, hint)) = row.trim().split_once(between) else { return false };
        !term.contains(OLD_BREAK) && !hint.starts_with(' ') && !hint.contains('\t')
    };
    // An ordinary CSV with a few semicolons in its cells has more lines than it has such rows.
    let is_likely_end = between == '\t' || (end.as_str() == ";" && rows.len() > 2);
    is_likely_end && rows.len() > text.lines().count() && share(rows, is_card) >= 0.98
}
