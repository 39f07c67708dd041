//! Each phrase on a line above its hint: a Markdown glossary, cards with blank lines between them, or lines in turn.

use super::cut::{Cut, Text};
use super::marks::is_title;
use crate::error::Result;
use crate::markers::{after_marker, without_marker};
use crate::options::Layout;
use crate::report::note_on_lines;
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
        let words = style::word_count(name(line.text));
        let is_sentence =
            !style::is_heading_or_rule(next.text) && style::word_count(without_marker(next.text)) >= (words + 2).max(3);
        let is_term = words <= MAX_TERM_WORDS && !style::starts_with_unit(name(line.text));
        match self {
            Self::Colon => {
                definition(next.text).is_some() && definition(line.text).is_none() && (line.follows_gap || is_term)
            }
            Self::Heading => {
                let is_document_title = line.number == 1 && line.text.starts_with("# ");
                style::marked_heading(line.text).is_some() && !is_document_title && is_term && is_sentence
            }
            Self::Brevity => {
                is_term
                    && is_sentence
                    && !is_title(line.text, next.text)
                    && !style::is_heading_or_rule(line.text)
                    && !line.text.ends_with(['.', '?', '!'])
            }
            Self::Block => {
                let is_block = line.follows_gap && !next.follows_gap && after.is_none_or(|after| after.follows_gap);
                is_block && !style::is_heading_or_rule(line.text) && !style::is_heading_or_rule(next.text)
            }
        }
    }

    /// The positions of the lines that it shows to be phrases, in order.
    fn terms(self, lines: &[Line]) -> Vec<usize> {
        let last = lines.len().saturating_sub(1);
        (0..last).filter(|&at| self.marks(lines[at], lines[at + 1], lines.get(at + 2))).collect()
    }

    /// Whether a line looks enough like an entry to count against this sign if it is left over.
    fn should_explain(self, line: &str) -> bool {
        if style::is_heading_or_rule(line) || !style::has_letter(line) {
            return false;
        }
        let is_short = style::word_count(without_marker(line)) <= MAX_TERM_WORDS && !line.ends_with(['.', '?', '!']);
        match self {
            Self::Block => true,
            Self::Brevity => is_short || (!style::is_prose(line) && !line.ends_with('?')),
            Self::Colon | Self::Heading => is_short,
        }
    }

    /// The share of the phrase-like lines that it explains, as a fit.
    fn fit(self, lines: &[Line]) -> f64 {
        let terms = self.terms(lines);
        let is_term = |at: usize| terms.binary_search(&at).is_ok();
        let is_covered = |at: usize| is_term(at) || (at > 0 && is_term(at - 1));
        let strays = (0..lines.len()).filter(|&at| !is_covered(at) && self.should_explain(lines[at].text)).count();
        let explained = terms.len() as f64 / (terms.len() + strays).max(1) as f64;
        let cards = || terms.iter().map(|&at| (lines[at].text, lines[at + 1].text));
        let both_marked = share(cards(), |(term, hint)| after_marker(term).is_some() && after_marker(hint).is_some());
        let above_lists = share(cards(), |(term, hint)| {
            let separators = hint.matches([',', '\t', '|']).count();
            Case::of(term) > Case::Small && separators * 3 > style::word_count(hint)
        });
        match self {
            Self::Colon if !terms.is_empty() => 0.7 + 0.3 * explained,
            _ if terms.len() < 2 || both_marked > 0.5 || above_lists > 0.5 => 0.0,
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

fn lines_of<'a>(text: &'a Text) -> impl Iterator<Item = Line<'a>> {
    let mut previous = None;
    text.lines().filter(|(_, text)| !style::is_rule(text)).map(move |(number, text)| {
        let follows_gap = previous != Some(number - 1);
        previous = Some(number);
        Line { number, text, follows_gap }
    })
}

pub fn cut(text: &Text, _: &Separator) -> Result<Option<Cut>> {
    let top: Vec<Line> = lines_of(text).take(SAMPLE).collect();
    // Of two signs that fit alike, the later is taken.
    let fits = [Sign::Block, Sign::Brevity, Sign::Heading, Sign::Colon].map(|sign| (sign, sign.fit(&top)));
    let best = fits.into_iter().max_by(|(_, one), (_, other)| one.total_cmp(other));
    let Some((sign, fit)) = best else { return Ok(None) };
    if !text.is_worth_trying(Layout::Cards, fit) {
        return Ok(None);
    }
    let lines: Vec<Line> = lines_of(text).collect();
    let terms = sign.terms(&lines);
    let is_term = |at: usize| terms.binary_search(&at).is_ok();
    let continues_hint = |at: usize| {
        let line = lines[at];
        !line.follows_gap && !is_term(at) && !style::is_heading_or_rule(line.text) && after_marker(line.text).is_none()
    };
    let mut table = Table::default();
    let mut left_out = Vec::new();
    let mut at = 0;
    while let Some(&line) = lines.get(at) {
        if is_term(at) {
            let end = (at + 2..lines.len()).find(|&below| !continues_hint(below)).unwrap_or(lines.len());
            let hint: Vec<&str> = lines[at + 1..end]
                .iter()
                .map(|line| definition(line.text).unwrap_or(without_marker(line.text)))
                .collect();
            table.push(line.number, [name(line.text), &hint.join(" ")])?;
            at = end;
            continue;
        }
        if style::marked_heading(line.text).is_some() {
            table.push(line.number, [line.text])?;
        } else {
            left_out.push((line.number, line.text));
        }
        at += 1;
    }
    let note = note_on_lines("Left out, as neither a phrase nor its hint", left_out);
    Ok(Some(Cut::listed(Layout::Cards, table, sign.fit(&lines), note)))
}
