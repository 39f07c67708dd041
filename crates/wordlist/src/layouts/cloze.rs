//! Sentences in which the word to guess is marked: Anki's `{{c1::word}}`, or `[word]`. The sentence is its hint.

use super::cut::{Cut, Text};
use super::html;
use crate::error::Result;
use crate::markers::unmarked;
use crate::options::Layout;
use crate::report::{cite, some_of};
use crate::separator::Separator;
use crate::style::{self, share};
use crate::table::Table;

const MAX_GAPS: usize = 10;

/// A sentence as its plain parts, with a marked word after each but the last.
fn parts(sentence: &str) -> (Vec<&str>, Vec<&str>) {
    let (open, close) = if sentence.contains("{{c") { ("{{c", "}}") } else { ("[", "]") };
    let (mut plain, mut marked, mut rest) = (Vec::new(), Vec::new(), sentence);
    while let Some((before, (word, after))) = rest
        .split_once(open)
        .and_then(|(before, inside)| Some((before, inside.split_once(close)?)))
        .filter(|_| marked.len() < MAX_GAPS)
    {
        plain.push(before);
        marked.push(word.split("::").nth(1).unwrap_or(word));
        rest = after;
    }
    plain.push(rest);
    (plain, marked)
}

/// The field of a line that has a marked word. A word in brackets before a hint is a pronunciation.
fn sentence(line: &str) -> Option<&str> {
    let is_marked = |field: &&str| {
        field.contains("{{c")
            || field.contains('[')
                && field.ends_with(['.', '?', '!'])
                && style::words(field) > 3
                && Some(1) != field.split_once('[').map(|(before, _)| style::words(before))
    };
    unmarked(line).split('\t').find(is_marked)
}

pub fn cut(text: &Text, _: &Separator) -> Result<Option<Cut>> {
    let marked = share(text.sample(), |line| sentence(line).is_some());
    if !text.is_worth(Layout::Cloze, marked - 0.2) {
        return Ok(None);
    }
    let (mut table, mut left_out) = (Table::default(), Vec::new());
    for (number, line) in text.lines() {
        let field = sentence(line)
            .map(|field| if field.contains("{{c") { html::to_text(field) } else { field.into() })
            .unwrap_or_default();
        let (plain, words) = parts(&field);
        for (gap, word) in words.iter().enumerate() {
            let filled =
                words.iter().enumerate().map(|(other, word)| if other == gap { "____" } else { word }).chain([""]);
            table.push(
                number,
                [word, plain.iter().zip(filled).flat_map(|(plain, word)| [*plain, word]).collect::<String>().as_str()],
            )?;
        }
        match words.is_empty() {
            true if style::is_scaffolding(line) => table.push(number, [line])?,
            true => left_out.push((number, line)),
            false => {}
        }
    }
    let cited = some_of(left_out.into_iter().map(|(number, line)| cite(number, line)));
    let mut cut = Cut::listed(
        Layout::Cloze,
        table,
        0.3 + 0.75 * marked,
        cited.map(|cited| format!("Left out, with no marked word: {cited}.")),
    );
    cut.notes.extend(text.content.contains('\t').then(|| "Only the column with the marked words is used.".into()));
    Ok(Some(cut))
}
