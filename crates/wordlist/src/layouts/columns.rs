//! Columns with a separator between them: CSV, cells pasted from a spreadsheet, Quizlet's and Anki's exports.

use std::collections::HashSet;

use parlour_core::spreadsheet::unguard_cell;

use super::cut::{Cut, Text};
use super::delimited::{self, Cell};
use super::{html, markdown};
use crate::error::Result;
use crate::options::Layout;
use crate::roles::Role;
use crate::separator::Separator;
use crate::shape::{Confidence, Header};
use crate::style::{self, Case, share};
use crate::table::{Row, SAMPLE, Table};

/// The marks that prose is least likely to hold come first.
const USUAL: [&str; 8] = ["\t", ";", "|", ",", "、", "，", "،", "  "];
/// Marks between a word and its hint, which make a table only if every row has several.
const PAIR_SEPARATORS: [&str; 4] = [":", " - ", " – ", " / "];

/// The usual separators that the text has enough of.
pub fn separators(text: &Text) -> Vec<Separator> {
    let is_common = |mark: &str| {
        if mark == "\t" {
            text.content.contains('\t')
        } else if PAIR_SEPARATORS.contains(&mark) {
            share(text.sample(), |line| line.matches(mark).count() > 1) > 0.9
        } else {
            let is_in_first_line = text.sample().next().is_some_and(|line| line.contains(mark));
            is_in_first_line || share(text.sample(), |line| line.contains(mark)) >= 0.2
        }
    };
    let mut separators: Vec<Separator> =
        USUAL.into_iter().chain(PAIR_SEPARATORS).filter(|mark| is_common(mark)).map(Separator::of).collect();
    let has_runs_of_words =
        share(text.sample(), |line| style::word_count(line) >= 6 && Case::of(line) == Case::Small) > 0.9;
    if has_runs_of_words {
        separators.push(Separator::of(" "));
    }
    separators
}

/// Whether it is one that spreadsheets write.
pub fn is_spreadsheet_separator(separator: &Separator) -> bool {
    matches!(separator.as_str(), "\t" | ";" | "|" | ",")
}

/// Whether a text has a separator with no space after it, as a spreadsheet writes one.
pub fn has_tight_separator(text: &str) -> bool {
    let is_tight = |(at, mark): (usize, &str)| {
        let before = &text[..at];
        let after = &text[at + 1..];
        let is_in_prose = after.starts_with([' ', '"']) || is_thousands(before, after);
        mark == "|" || !is_in_prose
    };
    text.match_indices([',', ';', '|']).any(is_tight)
}

fn is_thousands(before: &str, after: &str) -> bool {
    before.ends_with(|digit: char| digit.is_ascii_digit()) && after.bytes().take_while(u8::is_ascii_digit).count() == 3
}

pub fn cut(text: &Text, separator: &Separator) -> Result<Option<Cut>> {
    if markdown::separators(text).contains(separator) {
        return Ok(None);
    }
    let usage = Usage::of(text, separator)?;
    let is_html =
        text.source.is_html.unwrap_or_else(|| separator.as_str() == "\t" && html::is_from_anki(&text.content));
    let mut table = Table::default();
    for (line, mut cells) in delimited::rows(&text.content, separator) {
        let width = if cells[0].text.starts_with("## ") { 1 } else { usage.width };
        rejoin(&mut cells, width, separator);
        let plain = |cell: Cell<'_>| -> String {
            let cell = if is_html { html::to_text(&cell.text).into() } else { cell.text };
            unguard_cell(cell.trim()).into_owned()
        };
        table.push(line, cells.into_iter().map(plain))?;
    }
    let fit = usage.fit(&table, text, separator);
    let declared_roles = text.source.roles.clone();
    Ok(Some(Cut { is_loose: usage.is_loose, declared_roles, ..Cut::new(Layout::Columns, table, fit) }))
}

/// In a row with too many cells, a separator that has a space after it is part of a sentence.
fn rejoin(cells: &mut Vec<Cell>, width: usize, separator: &Separator) {
    let mut excess = cells.len().saturating_sub(width);
    if excess == 0 || !matches!(separator.as_str(), "," | ";") {
        return;
    }
    let mut is_joined = vec![false; cells.len()];
    for index in (1..cells.len()).rev() {
        if excess > 0 && cells[index].is_spaced {
            is_joined[index] = true;
            excess -= 1;
        }
    }
    for (cell, is_joined) in std::mem::take(cells).into_iter().zip(is_joined) {
        match cells.last_mut() {
            Some(last) if is_joined => last.text.to_mut().extend([separator.as_str(), &cell.text]),
            _ => cells.push(cell),
        }
    }
}

/// How many cells a row has.
struct Width {
    all: usize,
    /// This leaves out the cells that follow a space, or the comma in a number.
    tight: usize,
}

/// How a text uses a separator, from its first rows.
struct Usage {
    header: Confidence,
    /// Whether each of the header's names is one known word.
    is_header_exact: bool,
    /// The share of the rows that it divides, as a program would have written it.
    divided: f64,
    /// Whether the separator is written as in a sentence.
    is_loose: bool,
    /// How many cells a row is meant to have.
    width: usize,
}

impl Usage {
    fn of(text: &Text, separator: &Separator) -> Result<Self> {
        let mut table = Table::default();
        let mut widths = Vec::new();
        for (line, cells) in delimited::rows(&text.content, separator).take(SAMPLE) {
            let is_tight = |pair: &&[Cell]| !pair[1].is_spaced && !is_thousands(&pair[0].text, &pair[1].text);
            let is_entry = cells.iter().any(|cell| !cell.text.trim().is_empty());
            if is_entry && (cells.len() > 1 || !style::is_heading_or_rule(cells[0].text.trim())) {
                widths.push(Width { all: cells.len(), tight: 1 + cells.windows(2).filter(is_tight).count() });
            }
            table.push(line, cells.iter().map(|cell| &cell.text))?;
        }
        let header = Header::find(&table, false);
        let header_width = table.row(header.row).filter(|row| row.is_wide()).map(Row::width);
        let is_header_exact =
            table.row(header.row).is_some_and(|row| row.filled().all(|name| Role::named(name).is_some()));
        let any = share(&widths, |width| width.all > 1);
        let tight = share(&widths, |width| width.tight > 1);
        let is_spaced = tight * 2.0 < any;
        let is_prose_mark = matches!(separator.as_str(), "," | "،" | " " | ":");
        let mut widths: Vec<usize> = widths.iter().map(|width| width.tight).filter(|&width| width > 1).collect();
        widths.sort_unstable();
        let width = match header_width.filter(|_| header.confidence == Confidence::Sure) {
            Some(width) => width,
            None if is_spaced => usize::MAX,
            None => widths.get(widths.len() / 2).copied().unwrap_or(usize::MAX),
        };
        let is_loose = is_prose_mark && (is_spaced || separator.as_str() == " ");
        let header = if header_width.is_some() { header.confidence } else { Confidence::No };
        let divided = if is_prose_mark && !is_loose { tight } else { any };
        Ok(Self { header, is_header_exact, divided, is_loose, width })
    }

    fn fit(&self, table: &Table, text: &Text, separator: &Separator) -> f64 {
        let mark = separator.as_str();
        let wide = || table.rows().filter(|row| row.is_wide());
        let width = wide().next().map_or(0, Row::width);
        let is_even = wide().all(|row| row.width() == width);
        let is_usual = is_spreadsheet_separator(separator);
        let has_header = self.header == Confidence::Sure;
        if text.separator.is_some() {
            let is_from_spreadsheet = is_usual && (!self.is_loose || has_header);
            return if is_even || is_from_spreadsheet { 1.0 } else { 0.9 };
        }
        let is_header_borne_out = self.divided > 0.3 || self.is_header_exact;
        if has_header && is_header_borne_out && mark != " " {
            return 0.97;
        }
        if table.len() == 1 {
            return if mark == "\t" && width == 2 { 0.55 } else { 0.0 };
        }
        if self.is_loose {
            let begins_with_word =
                |row: Row| style::word_count(row.first()) == 1 && Case::of(row.first()) == Case::Small;
            let is_table = is_even && width > 2 && table.len() > 2 && share(table.rows(), begins_with_word) >= 0.9;
            return if is_table && mark != " " { 0.74 } else { 0.3 };
        }
        let by_rows = 0.25 + 0.7 * self.divided;
        let has_two_texts = |row: Row| row.filled().filter(|cell| style::has_letter(cell)).nth(1).is_some();
        if mark == "\t" && wide().any(has_two_texts) {
            return by_rows.max(0.7);
        }
        let repeats = |column| {
            let cells = || wide().take(SAMPLE).map(|row| row.cell(column));
            cells().collect::<HashSet<_>>().len() * 4 <= cells().count() * 3
        };
        // Unless one part is a category, the third is better kept as the end of the hint.
        if PAIR_SEPARATORS.contains(&mark) && !(0..width.min(3)).any(repeats) {
            return 0.9 * by_rows;
        }
        if is_usual || is_even { by_rows } else { 0.9 * by_rows }
    }
}
