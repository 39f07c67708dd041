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
pub fn rows<'a>(mut text: &'a str, separator: &Separator) -> impl Iterator<Item = (usize, Vec<Cell<'a>>)> {
    let (mut line, whole) = (1, Separator::none());
    std::iter::from_fn(move || {
        let content = text.trim_start_matches('\n');
        line += text.len() - content.len();
        text = Some(content).filter(|content| !content.is_empty())?;
        let (first_line, mut cells, mut line_end) = (line, Vec::new(), end_of_line(text));
        loop {
            let separator = if cells.len() < MAX_CELLS_IN_ROW { separator } else { &whole };
            let (cell, rest) = match quoted(text, separator) {
                Some((cell, rest)) => {
                    line += cell.matches('\n').count();
                    (Cell { text: cell.into(), is_spaced: false }, rest)
                }
                None => {
                    let (cell, rest) = text.split_at(separator.find(&text[..line_end]).map_or(line_end, |it| it.start));
                    (Cell { text: cell.into(), is_spaced: cell.starts_with(' ') }, rest)
                }
            };
            cells.push(cell);
            if rest.is_empty() || rest.starts_with('\n') {
                text = rest;
                return Some((first_line, cells));
            }
            let after = &rest[separator.find(rest).map_or(0, |it| it.end)..];
            line_end = line_end.checked_sub(text.len() - after.len()).unwrap_or_else(|| end_of_line(after));
            text = after;
        }
    })
}

/// The parts of a text between separators, whatever lines they are on. Blank ones are passed over.
pub fn pieces<'a>(mut text: &'a str, separator: &Separator) -> impl Iterator<Item = Cow<'a, str>> {
    let all = std::iter::from_fn(move || {
        let (piece, rest) = match quoted(Some(text).filter(|text| !text.is_empty())?, separator) {
            Some((piece, rest)) => (piece.into(), rest),
            None => {
                let (piece, rest) = text.split_at(separator.find(text).map_or(text.len(), |it| it.start));
                (piece.into(), rest)
            }
        };
        text = rest.strip_prefix('\n').unwrap_or_else(|| &rest[separator.find(rest).map_or(0, |it| it.end)..]);
        Some(piece)
    });
    all.filter(|piece: &Cow<str>| !piece.trim().is_empty())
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
