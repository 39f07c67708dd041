//! CSV and its relatives: whether a text is a table, and splitting it into rows.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::row::Row;
use super::{Options, Reading, bounded, columns};
use crate::base::failure::Result;

/// A table's columns past this many are not kept.
pub const MAX_COLUMNS: usize = 30;
/// A quote that is not closed within this many bytes is an ordinary character.
const LONGEST_QUOTE: usize = 4000;
const NAMES: [(&str, char); 6] =
    [("none", '\n'), ("comma", ','), ("semicolon", ';'), ("tab", '\t'), ("pipe", '|'), ("space", ' ')];

/// What splits a line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Separator(pub char);

impl Separator {
    /// Each line is one phrase.
    pub const NONE: Self = Self('\n');
}

impl TryFrom<String> for Separator {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let named = NAMES.iter().find(|(known, _)| *known == name).map(|&(_, c)| c);
        let itself = name.parse().ok().filter(|&c: &char| c != '"' && !c.is_alphanumeric());
        named.or(itself).map(Self).ok_or("use none, comma, semicolon, tab, pipe, space, or one punctuation mark")
    }
}

impl fmt::Display for Separator {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMES.iter().find(|&&(_, c)| c == self.0) {
            Some((name, _)) => out.write_str(name),
            None => self.0.fmt(out),
        }
    }
}

impl From<Separator> for String {
    fn from(separator: Separator) -> Self {
        separator.to_string()
    }
}

/// The text's rows, if it is a table.
pub fn table(text: &str, options: &Options, reading: &mut Reading) -> Result<Option<Vec<Row>>> {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    let declared = first.trim_matches('"').strip_prefix("sep=").and_then(|mark| mark.parse().ok()).map(Separator);
    let (body, first_line) = if declared.is_some() { (rest, 2) } else { (text, 1) };
    let has_columns = declared.is_some() || options.phrase_column.is_some();
    if !has_columns && body.lines().filter(|line| !line.trim().is_empty()).nth(1).is_none() {
        return Ok(None);
    }
    let separator = options.separator.or(declared).or_else(|| detect(body, has_columns));
    let Some(separator) = separator.filter(|&separator| separator != Separator::NONE) else { return Ok(None) };
    (reading.format, reading.separator) = ("table", Some(separator));
    bounded(rows(body, separator.0, first_line, MAX_COLUMNS)).map(Some)
}

fn detect(text: &str, has_columns: bool) -> Option<Separator> {
    let evidence = |separator: char| {
        let sample: Vec<Row> = rows(text, separator, 1, MAX_COLUMNS).take(500).collect();
        let has_header = columns::find_header(&sample).is_some_and(|row| sample[row].width() > 1);
        let is_split = |row: &&Row| match row.cells().take(2).collect::<Vec<_>>()[..] {
            // People put a space after a comma, or a thousand; spreadsheets do not.
            [before, after, ..] if separator == ',' && !has_columns => {
                !after.starts_with(' ') && !is_thousands(before, after)
            }
            ref cells => cells.len() > 1,
        };
        let split = sample.iter().filter(is_split).count();
        let is_likely = separator != ':' && split * 2 > sample.len();
        let has_letters = |cell: &&str| cell.contains(char::is_alphabetic);
        let is_tabbed = separator == '\t' && sample.iter().any(|row| row.filled().filter(has_letters).count() > 1);
        (has_header || is_likely || is_tabbed).then_some(((has_header, is_likely, split), separator))
    };
    // Of equals, the last wins: the mark that prose is least likely to hold.
    [':', ',', '|', ';', '\t'].into_iter().filter_map(evidence).max_by_key(|&(rank, _)| rank).map(|(_, c)| Separator(c))
}

fn is_thousands(before: &str, after: &str) -> bool {
    before.ends_with(|c: char| c.is_ascii_digit()) && after.bytes().take_while(u8::is_ascii_digit).count() == 3
}

/// The rows that hold anything, each cut to `width` cells.
///
/// The `csv` crate would let one unclosed quote swallow the rest of the file. Here it is just a quote.
pub fn rows(mut text: &str, separator: char, mut line: usize, width: usize) -> impl Iterator<Item = Row> {
    let all = std::iter::from_fn(move || {
        let mut row = Row::on(line);
        while !text.is_empty() {
            let (cell, rest) = quoted(text, separator).unwrap_or_else(|| {
                let (cell, rest) = text.split_at(text.find([separator, '\n']).unwrap_or(text.len()));
                (cell.to_owned(), rest)
            });
            line += cell.matches('\n').count();
            if row.width() < width {
                row.push(&cell);
            }
            let mut after = rest.chars();
            let ending = after.next();
            text = after.as_str();
            if ending == Some('\n') {
                line += 1;
                break;
            }
        }
        Some(row).filter(|row| row.width() > 0)
    });
    all.filter(|row| row.filled().next().is_some())
}

/// A cell in quotes, and the text from the mark that ends it.
pub fn quoted(text: &str, separator: char) -> Option<(String, &str)> {
    let is_padding = |c| c == ' ' && separator != ' ';
    let inside = text.trim_start_matches(is_padding).strip_prefix('"')?;
    let mut quotes = inside.bytes().take(LONGEST_QUOTE).enumerate().filter(|&(_, byte)| byte == b'"');
    loop {
        let (end, _) = quotes.next()?;
        if inside[end + 1..].starts_with('"') {
            quotes.next();
            continue;
        }
        let rest = inside[end + 1..].trim_start_matches(is_padding);
        let is_closed = rest.is_empty() || rest.starts_with([separator, '\n']);
        return is_closed.then(|| (inside[..end].replace("\"\"", "\""), rest));
    }
}
