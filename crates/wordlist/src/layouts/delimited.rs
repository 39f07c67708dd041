//! Splits CSV and its relatives into cells.
//!
//! The `csv` crate would let one unclosed quote swallow the rest of the file. Here it is just a quote.

use std::borrow::Cow;

use crate::limits::MAX_ENTRIES;
use crate::separator::Separator;

/// A quote that is not closed within this many bytes is an ordinary character.
const LONGEST_QUOTE: usize = 16_000;

/// A cell as it was written.
pub struct Cell<'a> {
    pub text: Cow<'a, str>,
    /// Whether it has a space before it and no quotes, as a clause of a sentence has.
    pub is_spaced: bool,
}

/// Each row, with the line that it begins on. The last cell of an endless one has all the rest of its line.
pub fn rows<'a>(mut unread: &'a str, separator: &Separator) -> impl Iterator<Item = (usize, Vec<Cell<'a>>)> {
    let no_separator = Separator::none();
    let mut line = 1;
    std::iter::from_fn(move || {
        let mut text = unread.trim_start_matches('\n');
        if text.is_empty() {
            return None;
        }
        line += unread.len() - text.len();
        let first_line = line;
        let mut cells = Vec::new();
        // Seeking the end of the line afresh for each cell would take quadratic time.
        let mut line_end = end_of_line(text);
        loop {
            let separator = if cells.len() <= MAX_ENTRIES { separator } else { &no_separator };
            let rest = if let Some((cell, rest)) = quoted(text, separator) {
                line += cell.matches('\n').count();
                cells.push(Cell { text: cell.into(), is_spaced: false });
                rest
            } else {
                let end = separator.find(&text[..line_end]).map_or(line_end, |found| found.start);
                let cell = &text[..end];
                cells.push(Cell { text: cell.into(), is_spaced: cell.starts_with(' ') });
                &text[cell.len()..]
            };
            if rest.is_empty() || rest.starts_with('\n') {
                unread = rest;
                return Some((first_line, cells));
            }
            let next = separator.find(rest).map_or(rest, |found| &rest[found.end..]);
            let consumed = text.len() - next.len();
            line_end = line_end.checked_sub(consumed).unwrap_or_else(|| end_of_line(next));
            text = next;
        }
    })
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
