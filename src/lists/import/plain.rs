//! Plain text: a phrase on each line, or all of them on one.

use super::columns::Role;
use super::delimited::{self, Separator};
use super::markers::strip_markers;
use super::{Entry, MAX_ENTRIES, Options, Reading, bounded, unreadable};
use crate::base::failure::Result;
use crate::games::hangman::{MAX_PHRASE_CHARS, Phrase};

/// The entries of a text that is not a table.
pub fn entries(text: &str, options: &Options, reading: &mut Reading) -> Result<Vec<Entry>> {
    reading.format = "text";
    let numbered = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    let mut lines: Vec<(&str, usize)> = bounded(numbered)?;
    let entry = |text: String, line| Entry { line, phrase: Ok(Phrase::plain(text)) };
    let mut entries = if let [(only, line)] = lines[..] {
        let pieces = split(only, options, reading);
        if pieces.len() > 1 && options.header != Some(false) && pieces.iter().all(|it| Role::named(it).is_some()) {
            return Err(unreadable("This has a header, but no phrases under it."));
        }
        bounded(pieces.into_iter().map(|text| entry(text, line)))?
    } else {
        let is_heading = |&(line, _): &(&str, usize)| {
            Role::named(line.trim_matches('"')) == Some(Role::Phrase) && !line.eq_ignore_ascii_case("puzzle")
        };
        if !lines.is_empty() && options.header.unwrap_or_else(|| is_heading(&lines[0])) {
            reading.header = true;
            reading.notes.push(format!("Line {} was taken as a heading.", lines.remove(0).1));
        }
        if options.separator.is_none() && lines.len() > 2 && lines.iter().all(|(line, _)| line.contains(", ")) {
            reading.notes.push("Commas were kept in the phrases. If they divide columns, set the separator.".into());
        }
        let all_quoted = lines.iter().all(|(line, _)| line.starts_with('"'));
        lines.into_iter().map(|(text, line)| entry(unquote(text, all_quoted), line)).collect()
    };
    strip_markers(&mut entries);
    Ok(entries)
}

fn split(line: &str, options: &Options, reading: &mut Reading) -> Vec<String> {
    let pieces = |mark| {
        delimited::rows(line, mark, 1, MAX_ENTRIES + 1)
            .flat_map(|row| row.cells().map(str::to_owned).collect::<Vec<_>>())
    };
    let is_long = |text: &str| text.chars().count() > MAX_PHRASE_CHARS;
    // One comma in a long run of words is not what divides them.
    let divides = |&mark: &char| line.contains(mark) && line.len() / line.split(mark).count() <= 2 * MAX_PHRASE_CHARS;
    let found = || ['\t', ';', ',', '、', '，', '،'].into_iter().find(divides).or(is_long(line).then_some(' '));
    let Some(mark) = options.separator.map(|separator| separator.0).or_else(found).filter(|&mark| mark != '\n') else {
        return vec![line.to_owned()];
    };
    reading.separator = Some(Separator(mark));
    pieces(mark).filter(|piece| !piece.trim().is_empty()).collect()
}

/// A spreadsheet with one column quotes only the cells that need it, or else all of them.
fn unquote(line: &str, all_quoted: bool) -> String {
    let cell = delimited::quoted(line, '\n').map(|(cell, _)| cell);
    cell.filter(|cell| all_quoted || cell.contains([',', ';', '"'])).unwrap_or_else(|| line.to_owned())
}
