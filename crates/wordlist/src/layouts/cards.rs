//! Each phrase on a line above its hint: a Markdown glossary, cards with blank lines between them, or lines in turn.

use super::cut::{Cut, Text};
use super::marks::{is_title, word_and_hint};
use crate::error::Result;
use crate::markers::{after_marker, without_marker};
use crate::options::Layout;
use crate::roles::Role;
use crate::style::{self, is_heading_or_rule};
use crate::table::{SAMPLE, Table};

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

fn is_above_sentence(line: Line, next: Line) -> bool {
    let words = style::word_count(without_marker(name(line.text)));
    let most_words = if is_heading_or_rule(line.text) { 6 } else { 4 };
    let is_term =
        words <= most_words && !line.text.ends_with(['.', '?', '!']) && !style::starts_with_unit(name(line.text));
    let is_sentence = !is_heading_or_rule(next.text) && style::word_count(without_marker(next.text)) >= words + 2;
    let is_list = next.text.matches([',', '\t', '|']).count() * 3 > style::word_count(next.text);
    let is_entry = word_and_hint(next.text).is_some_and(|(word, _)| style::word_count(word) <= 3);
    let is_hint = is_sentence && !is_list && !is_entry;
    is_term && is_hint && !is_title(line.text, next.text)
}

/// What follows the colon of `: Easy to snap` or of `Meaning: easy to snap`.
fn definition(line: &str) -> Option<&str> {
    let (label, hint) = line.split_once(':').filter(|(_, hint)| hint.starts_with([' ', '\t']))?;
    (label.is_empty() || Role::named(label) == Some(Role::Hint)).then_some(hint)
}

fn name(line: &str) -> &str {
    style::marked_heading(line).unwrap_or(line)
}

/// The lines as cards, each hint running on to the next blank line or phrase.
fn read(lines: &[Line], are_in_twos: bool) -> Result<Cut> {
    let is_card = |line: Line, next: Line| {
        let is_one_of_two = are_in_twos && next.number == line.number + 1 && !is_heading_or_rule(line.text);
        is_one_of_two || is_above_sentence(line, next) || (definition(next.text).is_some() && !line.text.contains(": "))
    };
    let is_term = |at: usize| lines.get(at + 1).is_some_and(|&next| is_card(lines[at], next));
    let mut table = Table::default();
    let mut left_out = Vec::new();
    let mut cards = 0;
    let mut at = 0;
    while let Some(&Line { number, text }) = lines.get(at) {
        let continues_hint = |&below: &usize| {
            let is_marked = is_heading_or_rule(lines[below].text) || after_marker(lines[below].text).is_some();
            lines[below].number == lines[below - 1].number + 1 && !is_term(below) && !is_marked
        };
        if is_term(at) {
            let end = (at + 2..lines.len()).find(|below| !continues_hint(below)).unwrap_or(lines.len());
            let hint = lines[at + 1..end].iter().map(|it| definition(it.text).unwrap_or(without_marker(it.text)));
            table.push(number, [name(text), &Vec::from_iter(hint).join(" ")])?;
            cards += 1;
            at = end - 1;
        } else if style::marked_heading(text).is_some() && (is_term(at + 1) || text.starts_with('#')) {
            table.push(number, [text])?;
        } else {
            left_out.push((number, text));
        }
        at += 1;
    }
    let strays = left_out.iter().filter(|(_, text)| !text.ends_with('.')).count();
    let explained = cards as f64 / (cards + strays + 1) as f64;
    Ok(Cut::listed(Layout::Cards, table, 0.9 * (1.4 * explained).min(1.0)).leaving_out(left_out))
}

pub fn cut(text: &Text) -> Result<Option<Cut>> {
    let lines = || text.lines().filter(|(_, text)| !style::is_rule(text)).map(|(number, text)| Line { number, text });
    let top: Vec<Line> = lines().take(SAMPLE).collect();
    let blocks = || top.chunk_by(|line, next| next.number == line.number + 1);
    let are_in_twos = blocks().count() > 1 && style::share(blocks(), |block| block.len() == 2) > 0.8;
    let look_like_cards = read(&top, are_in_twos)?.fit >= 0.5;
    if !look_like_cards && text.layout != Some(Layout::Cards) {
        return Ok(None);
    }
    // Only the owner can tell that the lines of `dog ⏎ perro ⏎ cat ⏎ gato` go in twos.
    read(&Vec::from_iter(lines()), are_in_twos || !look_like_cards).map(Some)
}
