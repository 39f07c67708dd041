//! Sentences in which the word to guess is marked: Anki's `{{c1::word}}`, or `[word]`. The sentence is its hint.

use super::cut::Cut;
use super::html;
use crate::error::Result;
use crate::markers::without_marker;
use crate::options::Layout;
use crate::style::{self, share};
use crate::table::{Row, SAMPLE, Table};

const MAX_GAPS: usize = 10;
const ANKI_MARK: &str = "{{c";

fn has_marked_word(cell: &str) -> bool {
    // Brackets just after the first word hold its pronunciation.
    let has_brackets = cell.split_once('[').is_some_and(|(before, _)| style::word_count(before) != 1);
    cell.contains(ANKI_MARK) || (has_brackets && cell.ends_with(['.', '?', '!']) && style::word_count(cell) > 3)
}

/// Each marked word of a sentence, with the sentence that has a gap in its place.
fn gaps(sentence: &str) -> Vec<[String; 2]> {
    let (open, close) = if sentence.contains(ANKI_MARK) { (ANKI_MARK, "}}") } else { ("[", "]") };
    // Every second part is a marked word.
    let mut parts = Vec::new();
    let mut rest = sentence;
    while let Some((before, inside)) = rest.split_once(open)
        && let Some((word, after)) = inside.split_once(close)
        && parts.len() < 2 * MAX_GAPS
    {
        parts.extend([before, word.split("::").nth(1).unwrap_or(word)]);
        rest = after;
    }
    parts.push(rest);
    let with_gap = |at: usize| [parts[at].to_owned(), [&parts[..at], &["____"], &parts[at + 1..]].concat().concat()];
    (1..parts.len()).step_by(2).map(with_gap).collect()
}

/// A marked word takes its sentence's cell, and the sentence the next one. Anki's other notes stay as they are.
pub fn recut(cut: &Cut, is_asked: bool) -> Result<Option<Cut>> {
    let marked_column = |row: Row| row.cells().position(|cell| has_marked_word(without_marker(cell)));
    let marked = share(cut.table.rows().take(SAMPLE), |row| marked_column(row).is_some());
    let is_from_anki = cut.table.rows().any(|row| row.cells().any(|cell| cell.contains(ANKI_MARK)));
    if marked < 0.5 && !is_from_anki && !is_asked {
        return Ok(None);
    }
    let mut table = Table::default();
    for row in cut.table.rows() {
        let column = marked_column(row).unwrap_or(0);
        let sentence = without_marker(row.cell(column));
        let sentence = if is_from_anki { html::to_text(sentence) } else { sentence.to_owned() };
        let gaps = if has_marked_word(&sentence) { gaps(&sentence) } else { Vec::new() };
        if gaps.is_empty() {
            table.push(row.line(), row.cells())?;
        }
        for [word, hint] in &gaps {
            let before = row.cells().take(column);
            table.push(row.line(), before.chain([word.as_str(), hint]).chain(row.cells().skip(column + 2)))?;
        }
    }
    Ok(Some(Cut { roles: cut.roles.clone(), ..Cut::new(Layout::Cloze, table, 1.5 * cut.fit) }))
}
