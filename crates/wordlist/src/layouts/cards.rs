//! Each phrase on a line above its hint: a Markdown glossary, cards with blank lines between them, or lines in turn.

use super::cut::{Cut, Text};
use super::marks::is_title;
use crate::error::Result;
use crate::markers::{after_marker, unmarked};
use crate::options::Layout;
use crate::report::{cite, some_of};
use crate::separator::Separator;
use crate::style::{self, Case, share};
use crate::table::{SAMPLE, Table};

const MAX_TERM_WORDS: usize = 4;

/// A line, and whether there is a blank one above it.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
    follows_gap: bool,
}

/// What shows a line to be a phrase with its hint below.
#[derive(Clone, Copy, PartialEq)]
enum Sign {
    /// The next line begins with a colon.
    Colon,
    /// It is a heading, and a sentence follows.
    Heading,
    /// It is brief, and a sentence follows.
    Brevity,
    /// It is the first of two lines with blank ones around them.
    Block,
}

impl Sign {
    fn marks(self, line: Line, next: Line, after: Option<&Line>) -> bool {
        let words = style::words(name(line.text));
        let is_sentence = !style::is_scaffolding(next.text) && style::words(unmarked(next.text)) >= (words + 2).max(3);
        let is_term = words <= MAX_TERM_WORDS && !style::starts_with_unit(name(line.text));
        match self {
            Self::Colon => {
                definition(next.text).is_some() && definition(line.text).is_none() && (line.follows_gap || is_term)
            }
            Self::Heading => {
                style::marked_heading(line.text).is_some()
                    && !(line.number == 1 && line.text.starts_with("# "))
                    && is_term
                    && is_sentence
            }
            Self::Brevity => {
                is_term
                    && is_sentence
                    && !is_title(line.text, next.text)
                    && !style::is_scaffolding(line.text)
                    && !line.text.ends_with(['.', '?', '!'])
            }
            Self::Block => {
                let is_block = line.follows_gap && !next.follows_gap && after.is_none_or(|after| after.follows_gap);
                is_block && !style::is_scaffolding(line.text) && !style::is_scaffolding(next.text)
            }
        }
    }

    fn terms(self, lines: &[Line]) -> impl Iterator<Item = usize> {
        (1..lines.len()).filter(move |&at| self.marks(lines[at - 1], lines[at], lines.get(at + 1))).map(|at| at - 1)
    }

    /// The share of the phrase-like lines that it explains, as a fit.
    fn fit(self, lines: &[Line]) -> f64 {
        let terms: Vec<usize> = self.terms(lines).collect();
        let is_covered =
            |at: usize| terms.binary_search(&at).is_ok() || at > 0 && terms.binary_search(&(at - 1)).is_ok();
        let is_entry = |line: &Line| {
            let is_short = style::words(unmarked(line.text)) <= MAX_TERM_WORDS && !line.text.ends_with(['.', '?', '!']);
            !style::is_scaffolding(line.text)
                && style::has_letter(line.text)
                && (is_short
                    || self == Self::Block
                    || self == Self::Brevity && !style::is_prose(line.text) && !line.text.ends_with('?'))
        };
        let strays = lines.iter().enumerate().filter(|(at, line)| !is_covered(*at) && is_entry(line)).count();
        let explained = terms.len() as f64 / (terms.len() + strays).max(1) as f64;
        let are_hints_marked =
            share(&terms, |&at| after_marker(lines[at].text).is_some() && after_marker(lines[at + 1].text).is_some());
        let are_hints_pairs = share(&terms, |&at| {
            Case::of(lines[at].text) > Case::Small
                && lines[at + 1].text.matches([',', '\t', '|']).count() * 3 > style::words(lines[at + 1].text)
        });
        match self {
            Self::Colon if !terms.is_empty() => 0.7 + 0.3 * explained,
            _ if terms.len() < 2 || are_hints_marked > 0.5 || are_hints_pairs > 0.5 => 0.0,
            Self::Heading => 0.85 * explained,
            Self::Brevity if terms.len() > 2 => 0.8 * explained,
            Self::Block if explained > 0.8 => 0.72 * explained,
            _ => 0.5 * explained,
        }
    }
}

fn definition(line: &str) -> Option<&str> {
    line.strip_prefix(':').filter(|rest| rest.starts_with([' ', '\t']))
}

fn name(line: &str) -> &str {
    style::marked_heading(line).unwrap_or(line)
}

pub fn cut(text: &Text, _: &Separator) -> Result<Option<Cut>> {
    let lines = || {
        let numbered = text.lines().filter(|(_, text)| !style::is_rule(text));
        numbered.scan(0, |last, (number, text)| {
            Some(Line { number, text, follows_gap: *last == 0 || number > std::mem::replace(last, number) + 1 })
                .inspect(|_| *last = number)
        })
    };
    let top: Vec<Line> = lines().take(SAMPLE).collect();
    let fits = [Sign::Block, Sign::Brevity, Sign::Heading, Sign::Colon].map(|sign| (sign, sign.fit(&top)));
    let Some((sign, _)) =
        fits.into_iter().max_by(|one, other| one.1.total_cmp(&other.1)).filter(|it| text.is_worth(Layout::Cards, it.1))
    else {
        return Ok(None);
    };
    let lines: Vec<Line> = lines().collect();
    let terms: Vec<usize> = sign.terms(&lines).collect();
    let is_term = |at: usize| terms.binary_search(&at).is_ok();
    let (mut table, mut left_out, mut at) = (Table::default(), Vec::new(), 0);
    while let Some(&line) = lines.get(at) {
        at += 1;
        if is_term(at - 1) {
            let runs_on = |&below: &usize| {
                !lines[below].follows_gap
                    && !is_term(below)
                    && !style::is_scaffolding(lines[below].text)
                    && after_marker(lines[below].text).is_none()
            };
            let end = (at + 1..lines.len()).find(|below| !runs_on(below)).unwrap_or(lines.len());
            let hint: Vec<&str> =
                lines[at..end].iter().map(|line| definition(line.text).unwrap_or(unmarked(line.text))).collect();
            table.push(line.number, [name(line.text), &hint.join(" ")])?;
            at = end;
        } else if style::marked_heading(line.text).is_some() {
            table.push(line.number, [line.text])?;
        } else {
            left_out.push(line);
        }
    }
    let note = some_of(left_out.iter().map(|line| cite(line.number, line.text)));
    let note = note.map(|cited| format!("Left out, as neither a phrase nor its hint: {cited}."));
    Ok(Some(Cut::listed(Layout::Cards, table, sign.fit(&lines), note)))
}
