//! Sentences in which the word to guess is marked: Anki's `{{c1::word}}`, or `[word]`. The sentence is its hint.

use super::cut::{Cut, Text};
use super::html;
use crate::error::Result;
use crate::markers::without_marker;
use crate::options::Layout;
use crate::report::note_on_lines;
use crate::separator::Separator;
use crate::style::{self, share};
use crate::table::Table;

const MAX_GAPS: usize = 10;
const ANKI_MARK: &str = "{{c";

/// A sentence as its plain parts, with a marked word after each but the last.
struct Sentence<'a> {
    plain: Vec<&'a str>,
    words: Vec<&'a str>,
}

impl<'a> Sentence<'a> {
    fn parse(text: &'a str) -> Self {
        let (open, close) = if text.contains(ANKI_MARK) { (ANKI_MARK, "}}") } else { ("[", "]") };
        let mut plain = Vec::new();
        let mut words = Vec::new();
        let mut rest = text;
        while words.len() < MAX_GAPS {
            let Some((before, inside)) = rest.split_once(open) else { break };
            let Some((word, after)) = inside.split_once(close) else { break };
            plain.push(before);
            words.push(word.split("::").nth(1).unwrap_or(word));
            rest = after;
        }
        plain.push(rest);
        Self { plain, words }
    }

    /// The sentence with a gap in place of one of its marked words.
    fn with_gap(&self, gap: usize) -> String {
        let mut hint = String::new();
        for (index, plain) in self.plain.iter().enumerate() {
            hint.push_str(plain);
            if let Some(word) = self.words.get(index) {
                hint.push_str(if index == gap { "____" } else { word });
            }
        }
        hint
    }
}

fn has_marked_word(field: &str) -> bool {
    if field.contains(ANKI_MARK) {
        return true;
    }
    let Some((before, _)) = field.split_once('[') else { return false };
    // Brackets just after the first word hold its pronunciation.
    field.ends_with(['.', '?', '!']) && style::word_count(field) > 3 && style::word_count(before) != 1
}

fn marked_field(line: &str) -> Option<&str> {
    without_marker(line).split('\t').find(|field| has_marked_word(field))
}

pub fn cut(text: &Text, _: &Separator) -> Result<Option<Cut>> {
    let marked = share(text.sample(), |line| marked_field(line).is_some());
    if !text.is_worth_trying(Layout::Cloze, marked - 0.2) {
        return Ok(None);
    }
    let mut table = Table::default();
    let mut left_out = Vec::new();
    for (number, line) in text.lines() {
        let field = marked_field(line).unwrap_or_default();
        let field = if field.contains(ANKI_MARK) { html::to_text(field) } else { field.to_owned() };
        let sentence = Sentence::parse(&field);
        if !sentence.words.is_empty() {
            for (gap, &word) in sentence.words.iter().enumerate() {
                table.push(number, [word, &sentence.with_gap(gap)])?;
            }
        } else if style::is_heading_or_rule(line) {
            table.push(number, [line])?;
        } else {
            left_out.push((number, line));
        }
    }
    let note = note_on_lines("Left out, with no marked word", left_out);
    let mut cut = Cut::listed(Layout::Cloze, table, 0.3 + 0.75 * marked, note);
    if text.content.contains('\t') {
        cut.notes.push("Only the column with the marked words is used.".into());
    }
    Ok(Some(cut))
}
