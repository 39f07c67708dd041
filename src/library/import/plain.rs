//! Plain text: a phrase on each line, or all of them on one.

use super::columns::Role;
use super::{Entry, MAX_ENTRIES, Options, Reading, Separator, bounded, delimited, unreadable};
use crate::failure::Result;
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
    let pieces = |mark| delimited::rows(line, mark, 1, MAX_ENTRIES + 1).flat_map(|row| row.cells);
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

/// Removes numbers and bullets, if at least half of the entries have them.
pub fn strip_markers(entries: &mut [Entry]) {
    let texts = || entries.iter().filter_map(|entry| Some(entry.phrase.as_ref().ok()?.text.as_str()));
    let marked = texts().filter(|text| after_marker(text).is_some()).count();
    // A bare number is a marker only in a list that counts up: "7 dwarfs" is a phrase.
    let counts_up = entries.len() > 2 && texts().zip(1..).all(|(text, n)| text.starts_with(&format!("{n} ")));
    let is_marked = marked * 2 >= entries.len();
    for phrase in entries.iter_mut().filter_map(|entry| entry.phrase.as_mut().ok()) {
        let rest = match after_marker(&phrase.text) {
            Some(rest) if is_marked || phrase.text.trim_start().starts_with('•') => rest,
            _ if counts_up => phrase.text.trim_start_matches(|c: char| c.is_ascii_digit()),
            _ => continue,
        };
        phrase.text = rest.to_owned();
    }
}

fn after_marker(text: &str) -> Option<&str> {
    let text = text.trim_start();
    if let Some(rest) =
        text.strip_prefix(['•', '◦', '▪', '‣', '·', '●', '○', '■', '☐', '✓', '➢', '\u{f0b7}', '\u{f0a7}'])
    {
        return Some(rest);
    }
    if let Some(rest) =
        text.strip_prefix(['-', '*', '+', '–', '—']).filter(|rest| rest.starts_with(char::is_whitespace))
    {
        return Some(rest.trim_start().strip_prefix("[ ]").unwrap_or(rest));
    }
    let label = text.strip_prefix(['(', '#']).unwrap_or(text);
    let rest = label.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() == label.len() {
        let rest = label.strip_prefix(|c: char| c.is_ascii_lowercase())?;
        return rest.strip_prefix(") ").or(rest.strip_prefix(". "));
    }
    let after = rest.strip_prefix(".)").or(rest.strip_prefix(['.', ')', ':'])).or(rest.strip_prefix(" - "))?;
    (!after.starts_with(|c: char| c.is_ascii_digit())).then_some(after)
}
