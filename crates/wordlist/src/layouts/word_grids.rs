//! Tables in which every cell is a phrase: a column for each category, or a week's words on each line.

use std::collections::HashSet;

use parlour_hangman::script_of;

use super::cut::Cut;
use crate::error::Result;
use crate::limits::{MAX_CATEGORY_BYTES, MAX_COLUMNS, truncate};
use crate::markers::{after_marker, without_marker};
use crate::options::Layout;
use crate::report::{list_some, note_on_lines};
use crate::roles::Role;
use crate::shape::{Confidence, Header};
use crate::style::{self, Case, mean, share};
use crate::table::{Row, SAMPLE, Table};

/// A column for each category, under its name.
pub fn categories(cut: &Cut, is_asked: bool) -> Result<Option<Cut>> {
    let top = || cut.table.rows().take(10).filter(|row| row.is_wide());
    let widest = top().map(|row| row.filled().count()).max().unwrap_or(0);
    let Some(names) = top().find(|row| row.filled().count() * 2 > widest) else { return Ok(None) };
    let body = || cut.table.rows().skip(names.index + 1).filter(|row| !style::is_rule(row.first()));
    let sample: Vec<Row> = body().take(SAMPLE).collect();
    let weight = categories_weight(cut, names, &sample);
    if weight == 0.0 && !is_asked {
        return Ok(None);
    }
    let mut table = Table::default();
    let has_words = |&column: &usize| body().any(|row| style::has_letter(row.cell(column)));
    let (columns, wordless): (Vec<usize>, Vec<usize>) = (0..cut.table.width()).partition(has_words);
    for &column in &columns {
        let name = style::marked_heading(names.cell(column)).unwrap_or(names.cell(column));
        for row in body().filter(|row| !row.cell(column).is_empty()) {
            table.push(row.line(), [row.cell(column), "", truncate(name, MAX_CATEGORY_BYTES)])?;
        }
    }
    let titles = cut.table.rows().take(names.index).map(|row| (row.line(), row.first()));
    let mut notes = Vec::from_iter(note_on_lines("Taken as a title", titles));
    notes.push(format!("Each column was taken as a category, with its name on line {}.", names.line()));
    let unused = wordless.into_iter().filter(|&column| cut.table.rows().any(|row| !row.cell(column).is_empty()));
    if let Some(columns) = list_some(unused.map(|column| (column + 1).to_string())) {
        notes.push(format!("These columns have no words, and are not used: {columns}."));
    }
    if cut.table.rows().any(|row| row.filled_width() > MAX_COLUMNS) {
        notes.push(format!("Columns after the first {MAX_COLUMNS} are not used."));
    }
    let base_fit = if cut.is_loose { 0.9 } else { cut.fit };
    let categories = Cut { notes, ..Cut::listed(Layout::Categories, table, base_fit * weight, None) };
    Ok(Some(cut.pass_on_to(categories)))
}

/// How much likelier it is that each column is a category than that the columns are phrases and hints.
fn categories_weight(cut: &Cut, names: Row, body: &[Row]) -> f64 {
    let columns: Vec<usize> =
        (0..names.width().min(MAX_COLUMNS)).filter(|&column| style::has_letter(names.cell(column))).collect();
    let cells =
        |column: usize| body.iter().map(move |row| without_marker(row.cell(column))).filter(|cell| !cell.is_empty());
    let are_units = columns.len() > 1 && columns.iter().all(|&column| style::starts_with_unit(names.cell(column)));
    if are_units {
        return 1.3;
    }
    let are_names = names.filled().all(|name| style::word_count(name) <= 4) && columns.len() > 1 && body.len() > 1;
    if !are_names || is_named_table(cut) || !are_all_words(body, 0) {
        return 0.0;
    }
    let stands_out =
        |&column: &usize| share(cells(column), |cell| Case::of(names.cell(column)) > Case::of(cell)) >= 0.8;
    let names_stand_out = columns.iter().all(stands_out);
    if cut.is_loose && !names_stand_out {
        return 0.0;
    }
    // A column of hints is never longer than the column of their phrases.
    let lengths: Vec<usize> = columns.iter().map(|&column| cells(column).count()).collect();
    if lengths.iter().any(|&length| length > lengths[0]) {
        return 1.1;
    }
    let are_plurals = names.filled().all(|name| name.ends_with('s'));
    let signs = [names_stand_out, are_plurals, columns.len() > 2];
    match signs.iter().filter(|&&holds| holds).count() {
        0 => 0.0,
        1 => 0.85,
        _ => 1.1,
    }
}

/// Several phrases on each line, which may begin with their category.
pub fn cells(cut: &Cut, is_asked: bool) -> Result<Option<Cut>> {
    let rows: Vec<Row> =
        cut.table.rows().take(SAMPLE).filter(|row| row.is_wide() || !style::is_heading_or_rule(row.first())).collect();
    let labels = Labels::of(&rows, cut.is_loose);
    let fit = cells_fit(cut, &rows, labels);
    if fit == 0.0 && !is_asked {
        return Ok(None);
    }
    let mut table = Table::default();
    for row in cut.table.rows() {
        let (label, first) = labels.split(row);
        for cell in std::iter::once(first).chain(row.filled().skip(1)) {
            let is_number = after_marker(cell).unwrap_or(cell).bytes().all(|byte| byte.is_ascii_digit());
            if cell.is_empty() || (is_number && row.is_wide()) {
                continue;
            }
            table.push(row.line(), [cell, "", truncate(label, MAX_CATEGORY_BYTES)])?;
        }
    }
    let note = "Each line was taken as several phrases.".to_owned();
    Ok(Some(cut.pass_on_to(Cut::listed(Layout::Cells, table, fit, Some(note)))))
}

fn cells_fit(cut: &Cut, rows: &[Row], labels: Labels) -> f64 {
    let has_labels = labels != Labels::None;
    if (rows.len() < 2 && !has_labels) || is_named_table(cut) {
        return 0.0;
    }
    let count = |row: &Row| row.filled().filter(|cell| style::has_letter(cell)).count();
    let lists = share(rows, |row| count(row) > 2 && style::mean_word_count(row.filled().skip(1)) <= 2.0);
    let are_numbered = share(rows, |row| row.filled().filter(|cell| after_marker(cell).is_some()).count() > 1) >= 0.5;
    let are_units = share(rows, |row| style::starts_with_unit(row.first()) && count(row) > 2) >= 0.5;
    let has_distinct_labels = rows.iter().map(|row| row.first()).collect::<HashSet<_>>().len() == rows.len();
    if are_numbered || (are_units && has_distinct_labels && lists >= 0.5) {
        return 1.15;
    }
    let first_word_column = if has_labels { 1 } else { 0 };
    if lists < 0.3 || !are_all_words(rows, first_word_column) {
        return 0.0;
    }
    if cut.separator.as_ref().is_some_and(|separator| separator.as_str() == " ") {
        return 0.5;
    }
    if cut.is_loose && labels == Labels::BeforeColon {
        let are_capitalised = share(rows, |row| Case::of(row.first()) > Case::Small) > 0.9;
        return if are_capitalised && lists > 0.9 { 0.97 } else { 0.8 };
    }
    let mean_count = mean(rows.iter().map(|row| count(row) as f64));
    if cut.is_loose {
        let are_sentences = !has_labels && share(rows, |row| Case::of(row.first()) > Case::of(row.cell(1))) > 0.5;
        let fit = 0.25 + 0.7 * lists;
        return if are_sentences && mean_count < 4.0 { fit * 0.6 } else { fit };
    }
    if labels == Labels::FirstCell || (lists > 0.9 && mean_count > 3.0) {
        return cut.fit * 1.05;
    }
    let is_ragged = rows.iter().filter(|row| row.is_wide()).map(count).collect::<HashSet<_>>().len() > 1;
    cut.fit * if is_ragged && lists < 0.5 { 0.6 } else { 0.8 }
}

/// Where each line has the name of its category.
#[derive(Clone, Copy, PartialEq)]
enum Labels {
    None,
    /// The name comes before a colon or a dash, as in `Week 1: knee, knot`.
    BeforeColon,
    FirstCell,
}

impl Labels {
    fn of(rows: &[Row], is_loose: bool) -> Self {
        let wide = || rows.iter().filter(|row| row.is_wide());
        let is_label = |row: &Row| {
            let has_more_capitals =
                !is_loose && row.filled().skip(1).all(|cell| Case::of(row.first()) > Case::of(cell));
            style::starts_with_unit(row.first()) || row.first().ends_with(':') || has_more_capitals
        };
        let has_label_before_colon = |row: &Row| {
            let (label, _) = Self::BeforeColon.split(*row);
            !label.is_empty()
        };
        if share(wide(), has_label_before_colon) >= 0.8 {
            Self::BeforeColon
        } else if share(wide(), is_label) >= 0.8 {
            Self::FirstCell
        } else {
            Self::None
        }
    }

    /// A row's label, and what is left of its first cell.
    fn split(self, row: Row<'_>) -> (&str, &str) {
        let first = row.first();
        match self {
            Self::BeforeColon if !first.ends_with(':') => {
                let halves = [":", "：", " - ", " – "].iter().find_map(|mark| without_marker(first).split_once(mark));
                halves.map_or(("", first), |(label, phrase)| (label.trim(), phrase.trim()))
            }
            Self::FirstCell if row.is_wide() => (first.trim_end_matches(':'), ""),
            _ => ("", first),
        }
    }
}

/// Whether a header or a directive says that some column holds something other than a category.
fn is_named_table(cut: &Cut) -> bool {
    let header = Header::find(&cut.table, cut.is_sheet);
    let has_role =
        |row: Row| row.filled().take(MAX_COLUMNS).filter_map(Role::suggested).any(|role| role != Role::Category);
    let is_named_by_header = header.confidence >= Confidence::Likely && cut.table.row(header.row).is_some_and(has_role);
    is_named_by_header || !cut.declared_roles.is_empty()
}

/// Whether the columns from `first` on are alike: brief, in one script, and with few repeats.
fn are_all_words(rows: &[Row], first: usize) -> bool {
    let column = |column: usize| -> Vec<&str> {
        rows.iter()
            .filter(|row| row.width() > 1)
            .map(|row| without_marker(row.cell(column)))
            .filter(|cell| style::has_letter(cell))
            .collect()
    };
    let columns: Vec<Vec<&str>> = (first..MAX_COLUMNS).map(column).filter(|cells| !cells.is_empty()).collect();
    let is_brief = |cells: &Vec<&str>| style::mean_word_count(cells.iter().copied()) <= 2.2;
    let is_varied = |cells: &Vec<&str>| cells.iter().collect::<HashSet<_>>().len() * 4 > cells.len() * 3;
    let scripts: HashSet<_> = columns.iter().map(|cells| cells[cells.len() - 1].chars().find_map(script_of)).collect();
    scripts.len() == 1 && columns.iter().all(|cells| is_brief(cells) && is_varied(cells))
}
