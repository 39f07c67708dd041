//! Columns with a separator between them: CSV, cells pasted from a spreadsheet, Quizlet's and Anki's exports.

use std::collections::HashSet;

use parlour_core::spreadsheet::unguard_cell;

use super::cut::{Cut, Text};
use super::delimited::{self, Cell};
use super::{html, markdown};
use crate::error::Result;
use crate::options::Layout;
use crate::separator::Separator;
use crate::shape::{Confidence, Header};
use crate::style::{self, share};
use crate::table::{Row, SAMPLE, Table};

/// The separators that spreadsheets write.
pub const SPREADSHEETS: [&str; 4] = ["\t", ";", "|", ","];

/// The usual separators that the text has enough of.
pub fn separators(text: &Text) -> Vec<Separator> {
    let is_common = |mark: &&str| {
        let is_in_first_line = text.sample().next().is_some_and(|line| line.contains(mark));
        let least = if matches!(*mark, "\t" | "|") { 0.0 } else { 0.2 };
        is_in_first_line || share(text.sample(), |line| line.contains(mark)) > least
    };
    // A mark between a word and its hint makes a table only if every row has several.
    let is_repeated = |mark: &&str| share(text.sample(), |line| line.matches(mark).count() > 1) > 0.9;
    let usual = SPREADSHEETS.into_iter().chain(["、", "，", "،", "  "]).filter(is_common);
    usual.chain([":", " - ", " – ", " / "].into_iter().filter(is_repeated)).map(Separator::of).collect()
}

/// Whether a text has a separator with no space after it, as a spreadsheet writes one.
pub fn has_tight_separator(text: &str) -> bool {
    text.match_indices([',', ';', '|']).any(|(at, mark)| mark == "|" || is_tight(&text[..at], &text[at + 1..]))
}

/// Whether the separator between two texts is neither a sentence's nor a number's.
fn is_tight(before: &str, after: &str) -> bool {
    let is_thousands = before.ends_with(char::is_numeric) && after.bytes().take_while(u8::is_ascii_digit).count() == 3;
    !after.starts_with(' ') && !is_thousands
}

pub fn cut(text: &Text, separator: &Separator) -> Result<Option<Cut>> {
    if separator.as_str() == "|" && markdown::has_table(&text.content) {
        return markdown::cut(text).map(Some);
    }
    let usage = Usage::of(text, separator)?;
    let is_html =
        text.source.is_html.unwrap_or_else(|| separator.as_str() == "\t" && html::is_from_anki(&text.content));
    let plain = |cell: Cell<'_>| {
        let cell = if is_html { html::to_text(&cell.text).into() } else { cell.text };
        unguard_cell(cell.trim()).into_owned()
    };
    let mut table = Table::default();
    for (line, mut cells) in delimited::rows(&text.content, separator) {
        let width = if cells[0].text.starts_with("## ") { 1 } else { usage.width };
        rejoin(&mut cells, width, separator);
        cells.retain(|cell| !usage.is_lined_up || !cell.text.trim().is_empty());
        table.push(line, cells.into_iter().map(plain))?;
    }
    let cut = Cut::new(Layout::Columns, table, usage.fit);
    Ok(Some(Cut { is_loose: usage.is_loose, roles: text.source.roles.clone(), ..cut }))
}

/// In a row with too many cells, a separator that has a space after it is part of a sentence.
fn rejoin(cells: &mut Vec<Cell>, width: usize, separator: &Separator) {
    const MOST_JOINED: usize = 100;
    for index in (1..cells.len().min(MOST_JOINED)).rev() {
        if cells.len() > width && cells[index].is_spaced && matches!(separator.as_str(), "," | ";") {
            let rest = cells.remove(index);
            cells[index - 1].text.to_mut().extend([separator.as_str(), &rest.text]);
        }
    }
}

/// How a text uses a separator, from its first rows.
struct Usage {
    fit: f64,
    /// Whether the separator is written as in a sentence.
    is_loose: bool,
    /// Whether each hint has as many tabs before it as it takes to stand under the others.
    is_lined_up: bool,
    /// How many cells a row is meant to have.
    width: usize,
}

impl Usage {
    fn of(text: &Text, separator: &Separator) -> Result<Self> {
        let mark = separator.as_str();
        let mut table = Table::default();
        // How many cells each entry has, not counting those that follow a space.
        let mut widths = Vec::new();
        for (line, cells) in delimited::rows(&text.content, separator).take(SAMPLE) {
            let is_tight = |pair: &&[Cell]| !pair[1].is_spaced && is_tight(&pair[0].text, pair[1].text.trim_start());
            widths.push(1 + cells.windows(2).filter(is_tight).count());
            table.push(line, cells.iter().map(|cell| &cell.text))?;
        }
        widths.retain(|&width| width > 1);
        widths.sort_unstable();
        let entries = || table.rows().filter(|row| row.width() > 1 || !style::is_heading_or_rule(row.first()));
        let divided = share(entries(), |row| row.width() > 1);
        let is_spaced = widths.len() * 2 < table.rows().filter(|row| row.width() > 1).count();
        let is_loose = mark == " " || (is_spaced && matches!(mark, "," | "،" | ":"));
        let found = Header::find(&table, false);
        let header = table.row(found.row).filter(|row| row.is_wide() && found.confidence == Confidence::Sure);
        let usual_width = widths.get(widths.len() / 2).copied().filter(|_| !is_spaced);
        let width = header.map(Row::width).or(usual_width).unwrap_or(usize::MAX);

        let wide_widths: HashSet<usize> = table.rows().filter(|row| row.is_wide()).map(Row::filled_width).collect();
        let are_pairs = table.rows().all(|row| row.filled().count() <= 2 && !row.cell(0).is_empty());
        let is_lined_up = mark == "\t" && are_pairs && wide_widths.len() > 1 && text.source.roles.is_empty();
        let is_usual = SPREADSHEETS.contains(&mark);
        let fit = match mark {
            _ if text.separator.is_some() && (is_usual || wide_widths.len() == 1) => 1.0,
            _ if text.separator.is_some() => 0.9,
            _ if header.is_some() => 0.97,
            "\t" if table.len() == 1 && wide_widths.contains(&2) => 0.55,
            _ if table.len() == 1 || wide_widths.is_empty() => 0.0,
            _ if is_loose => 0.4,
            "\t" => (0.25 + 0.7 * divided).max(0.7),
            _ if is_usual || mark == "  " => 0.25 + 0.7 * divided,
            // The third part is better kept as the end of the hint, so this is only offered.
            _ => 0.9 * divided,
        };
        Ok(Self { fit, is_loose, is_lined_up, width })
    }
}
