//! A glossary in which each word is in bold or is a heading, and what follows it is its hint.

use super::cut::{Cut, OFFERED_FIT, Text};
use crate::error::Result;
use crate::markers::after_marker;
use crate::options::Layout;
use crate::style::{self, share};
use crate::table::{SAMPLE, Table};

/// What may stand between a word and its hint.
const MARKS: [char; 8] = [' ', '\t', ':', '：', '-', '–', '—', '='];

struct Line<'a> {
    number: usize,
    text: &'a str,
    /// The word that it begins with, and the rest of it.
    term: Option<(&'a str, &'a str)>,
}

fn lines<'a>(text: &'a Text) -> impl Iterator<Item = Line<'a>> {
    let bold_start = |number, line: &'a str| line.split_at_checked(*text.source.bold_lengths.get(&number)?);
    // Unless the first word has a bullet, a line with one is a part of a hint.
    let first_bold = text.lines().find(|&(number, line)| bold_start(number, line).is_some());
    let are_bulleted = first_bold.is_some_and(|(_, line)| after_marker(line).is_some());
    let parse = move |(number, line)| {
        let bold = bold_start(number, line).filter(|_| are_bulleted || after_marker(line).is_none());
        let heading = style::marked_heading(line).filter(|_| line.starts_with('#') || line.starts_with("**"));
        Line { number, text: line, term: heading.map(|name| (name, "")).or(bold) }
    };
    text.lines().filter(|(_, line)| !style::is_rule(line)).map(parse)
}

pub fn cut(text: &Text) -> Result<Option<Cut>> {
    let terms = share(lines(text).take(SAMPLE), |line| line.term.is_some());
    if text.row_end.is_some() || !text.is_worth_trying(Layout::Bold, 2.0 * terms) {
        return Ok(None);
    }
    let lines: Vec<Line> = lines(text).collect();
    let mut table = Table::default();
    let mut left_out = Vec::new();
    // A hint runs on to the next word, or to a blank line.
    let continues = |line: &Line, next: &Line| {
        let lacks_hint = line.term.is_some_and(|(_, rest)| !style::has_letter(rest));
        next.term.is_none() && (lacks_hint || next.number == line.number + 1)
    };
    for (first, below) in lines.chunk_by(continues).filter_map(<[Line]>::split_first) {
        let is_title = |&(word, rest): &(&str, &str)| table.len() == 0 && rest.is_empty() && style::names_list(word);
        let Some((word, rest)) = first.term.filter(|term| !is_title(term)) else {
            left_out.extend([first].into_iter().chain(below).map(|line| (line.number, line.text)));
            continue;
        };
        let mut hint = rest.trim_start_matches(MARKS).to_owned();
        hint.extend(below.iter().flat_map(|line| [" ", line.text]));
        // A heading with nothing but words below it keeps its marks, and is their category.
        let word = if hint.is_empty() { first.text } else { word.trim_end_matches(MARKS) };
        table.push(first.number, [word, &hint])?;
    }
    // Short categories look just like words that are set as headings, so that reading is only offered.
    let run_in = share(&lines, |line| line.term.is_some_and(|(_, rest)| style::word_count(rest) > 2));
    let fit = if run_in >= 0.4 { 0.65 } else { OFFERED_FIT };
    Ok(Some(Cut::listed(Layout::Bold, table, fit).leaving_out(left_out)))
}
