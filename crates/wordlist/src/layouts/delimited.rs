//! Splits CSV and its relatives into cells.
//!
//! The `csv` crate would let one unclosed quote swallow the rest of the file. Here it is just a quote.

use std::borrow::Cow;

use crate::limits::MAX_ENTRIES;
use crate::separator::Separator;

/// A quote that is not closed within this many bytes is an ordinary character.
const LONGEST_QUOTE: usize = 16_000;
/// Room for a long list on each line.
const MAX_CELLS_IN_ROW: usize = MAX_ENTRIES / 10;

/// A cell as it was written.
pub struct Cell<'a> {
    pub text: Cow<'a, str>,
    /// Whether it has a space before it and no quotes, as a clause of a sentence has.
    pub is_spaced: bool,
}

/// Each row, with the line that it begins on. The last cell of an endless one has all the rest of its line.
pub fn rows<'a>(text: &'a str, separator: &Separator) -> impl Iterator<Item = (usize, Vec<Cell<'a>>)> {
    Rows { text, line: 1, separator, no_separator: Separator::none() }
}

struct Rows<'a, 'b> {
    /// What has not been read yet.
    text: &'a str,
    line: usize,
    separator: &'b Separator,
    no_separator: Separator,
}

impl<'a> Iterator for Rows<'a, '_> {
    type Item = (usize, Vec<Cell<'a>>);

    fn next(&mut self) -> Option<Self::Item> {
        let mut text = self.text.trim_start_matches('\n');
        if text.is_empty() {
            return None;
        }
        self.line += self.text.len() - text.len();
        let first_line = self.line;
        let mut cells = Vec::new();
        // Seeking the end of the line afresh for each cell would take quadratic time.
        let mut line_end = end_of_line(text);
        loop {
            let separator = if cells.len() < MAX_CELLS_IN_ROW { self.separator } else { &self.no_separator };
            let rest = if let Some((cell, rest)) = quoted(text, separator) {
                self.line += cell.matches('\n').count();
                cells.push(Cell { text: cell.into(), is_spaced: false });
                rest
            } else {
                let cell = before(separator, &text[..line_end]);
                cells.push(Cell { text: cell.into(), is_spaced: cell.starts_with(' ') });
                &text[cell.len()..]
            };
            if rest.is_empty() || rest.starts_with('\n') {
                self.text = rest;
                return Some((first_line, cells));
            }
            let next = after(separator, rest);
            let consumed = text.len() - next.len();
            line_end = line_end.checked_sub(consumed).unwrap_or_else(|| end_of_line(next));
            text = next;
        }
    }
}

/// The parts of a text between separators, whatever lines they are on. Blank ones are passed over.
pub fn pieces<'a>(mut text: &'a str, separator: &Separator) -> impl Iterator<Item = Cow<'a, str>> {
    let all = std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let (piece, rest) = match quoted(text, separator) {
            Some((piece, rest)) => (piece.into(), rest),
            None => {
                let piece = before(separator, text);
                (piece.into(), &text[piece.len()..])
            }
        };
        text = rest.strip_prefix('\n').unwrap_or_else(|| after(separator, rest));
        Some(piece)
    });
    all.filter(|piece: &Cow<str>| !piece.trim().is_empty())
}

/// The text before its first separator, or all of it if it has none.
fn before<'a>(separator: &Separator, text: &'a str) -> &'a str {
    separator.find(text).map_or(text, |found| &text[..found.start])
}

/// The text after its first separator, or all of it if it has none.
fn after<'a>(separator: &Separator, text: &'a str) -> &'a str {
    separator.find(text).map_or(text, |found| &text[found.end..])
}

/// A cell in quotes, and the text from the mark that ends it.
pub fn quoted<'a>(text: &'a str, separator: &Separator) -> Option<(String, &'a str)> {
    let is_padding = |mark| mark == ' ' && !separator.as_str().starts_with(' ');
    let inside = text.trim_start_matches(is_padding).strip_prefix('"')?;
    let mut quotes = inside.bytes().take(LONGEST_QUOTE).enumerate().filter(|&(_, byte)| byte == b'"');
    loop {
        let (end, _) = quotes.next()?;
        if inside[end + 1..].starts_with('"') {
            quotes.next();
            continue;
        }
        let rest = inside[end + 1..].trim_start_matches(is_padding);
        let is_closed = rest.is_empty() || rest.starts_with('\n') || rest.starts_with(separator.as_str());
        return is_closed.then(|| (inside[..end].replace("\"\"", "\""), rest));
    }
}

fn end_of_line(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}
