//! Tables in which every cell is a phrase: a column for each category, or a week's words on each line.

use std::collections::HashSet;

use parlour_hangman::first_script;

use super::cut::Cut;
use crate::error::Result;
use crate::limits::MAX_COLUMNS;
use crate::markers::{after_marker, without_marker};
use crate::options::Layout;
use crate::roles::Role;
use crate::shape::{Confidence, Header};
use crate::style::{self, Case, share};
use crate::table::{Row, SAMPLE, Table};

/// A column for each category, under its name.
pub fn categories(cut: &Cut, is_asked: bool) -> Result<Option<Cut>> {
    let Some(names) = cut.table.rows().take(10).find(|row| row.is_wide()) else { return Ok(None) };
    let body = || cut.table.rows().skip(names.index + 1).filter(|row| !style::is_rule(row.first()));
    let sample: Vec<Row> = body().take(SAMPLE).collect();
    let names_stand_out = share(&sample, |row| Case::of(names.first()) > Case::of(row.first())) >= 0.8;
    let are_plurals = names.filled().all(|name| name.ends_with('s'));
    let signs = [names_stand_out, are_plurals, names.filled().count() > 2].into_iter().filter(|&holds| holds).count();
    let are_units = names.filled().all(style::starts_with_unit);
    let has_sign = if cut.is_loose { names_stand_out } else { signs > 0 };
    let is_likely = are_units || (has_sign && sample.len() > 1 && is_grid(cut, &sample, 0));
    if !is_likely && !is_asked {
        return Ok(None);
    }
    let mut table = Table::default();
    for column in 0..cut.table.width() {
        let name = style::marked_heading(names.cell(column)).unwrap_or(names.cell(column));
        for row in body().filter(|row| style::has_letter(row.cell(column))) {
            table.push(row.line(), [row.cell(column), "", name])?;
        }
    }
    let titles = cut.table.rows().take(names.index).map(|row| (row.line(), row.first())).collect();
    // One sign alone is as true of many a table of words with their hints, so that reading is only offered.
    let weight = if are_units || signs > 1 { 1.1 } else { 0.85 };
    let fit = weight * if cut.is_loose { 0.7 } else { cut.fit };
    Ok(Some(Cut::listed(Layout::Categories, table, fit).leaving_out(titles)))
}

/// Several phrases on each line, which may begin with their category.
pub fn cells(cut: &Cut, is_asked: bool) -> Result<Option<Cut>> {
    let rows: Vec<Row> = cut.table.rows().take(SAMPLE).filter(|row| !is_heading(*row)).collect();
    let has_labels = share(&rows, |row| label_of(*row, cut.is_loose).is_some()) >= 0.8;
    let fit = cells_fit(cut, &rows, has_labels);
    if fit == 0.0 && !is_asked {
        return Ok(None);
    }
    let mut table = Table::default();
    for row in cut.table.rows() {
        let labelled = label_of(row, cut.is_loose).filter(|_| has_labels && !is_heading(row));
        let (label, first) = labelled.unwrap_or(("", row.first()));
        for cell in std::iter::once(first).chain(row.filled().skip(1)).filter(|cell| style::has_letter(cell)) {
            table.push(row.line(), [cell, "", label])?;
        }
    }
    Ok(Some(Cut::listed(Layout::Cells, table, fit)))
}

fn is_heading(row: Row) -> bool {
    !row.is_wide() && style::is_heading_or_rule(row.first())
}

/// The name of a line's category, and what is left of its first cell, as in `Week 1: knee, knot`.
fn label_of(row: Row<'_>, is_loose: bool) -> Option<(&str, &str)> {
    let first = without_marker(row.first());
    if let Some((label, phrase)) = [":", "：", " - ", " – "].iter().find_map(|mark| first.split_once(mark)) {
        return Some((label.trim(), phrase.trim()));
    }
    let has_more_capitals = !is_loose && row.filled().skip(1).all(|cell| Case::of(first) > Case::of(cell));
    (style::starts_with_unit(first) || has_more_capitals).then_some((first, ""))
}

/// Whether it has a number, or a bullet and a word. A tick alone is a mark in a table, and `n.` is a part of speech.
fn begins_item(cell: &str) -> bool {
    let Some(rest) = after_marker(cell) else { return false };
    cell.starts_with(char::is_numeric) || (!cell.starts_with(char::is_alphabetic) && style::has_letter(rest))
}

fn cells_fit(cut: &Cut, rows: &[Row], has_labels: bool) -> f64 {
    let count = |row: &Row| row.filled().filter(|cell| style::has_letter(cell)).count();
    let lists = share(rows, |row| count(row) > 2 && style::mean_word_count(row.filled().skip(1)) <= 2.0);
    if share(rows, |row| row.filled().filter(|cell| begins_item(cell)).count() > 1) >= 0.5 {
        return 1.15;
    }
    if (rows.len() < 2 && !has_labels) || lists < 0.3 || !is_grid(cut, rows, usize::from(has_labels)) {
        return 0.0;
    }
    let are_capitalised = share(rows, |row| Case::of(row.first()) > Case::of(row.cell(1))) > 0.5;
    let is_long = share(rows, |row| count(row) > 3) >= 0.5;
    match (cut.is_loose, has_labels) {
        _ if cut.separator.as_ref().is_some_and(|separator| separator.as_str() == " ") => 0.5,
        // `otter - small, furry, swims` is a word and its hint, and `Ready, steady, go` is a saying.
        (true, true) => lists * if are_capitalised { 0.97 } else { 0.7 },
        (true, false) => lists * if are_capitalised && !is_long { 0.5 } else { 0.95 },
        (false, _) => cut.fit * if has_labels { 1.05 } else { 0.8 },
    }
}

/// Whether nothing names the columns, and those from `first` on are alike: brief, in one script, and with few repeats.
fn is_grid(cut: &Cut, rows: &[Row], first: usize) -> bool {
    let header = Header::find(&cut.table, cut.is_sheet);
    let has_role = |row: Row| row.filled().take(MAX_COLUMNS).filter_map(Role::suggested).any(|it| it != Role::Category);
    let is_named = header.confidence >= Confidence::Likely && cut.table.row(header.row).is_some_and(has_role);
    let column = |column: usize| -> Vec<&str> {
        let cells = rows.iter().filter(|row| row.width() > 1).map(|row| without_marker(row.cell(column)));
        cells.filter(|cell| style::has_letter(cell)).collect()
    };
    let columns: Vec<Vec<&str>> = (first..MAX_COLUMNS).map(column).filter(|cells| !cells.is_empty()).collect();
    let is_brief = |cells: &Vec<&str>| style::mean_word_count(cells.iter().copied()) <= 2.2;
    let is_varied = |cells: &Vec<&str>| cells.iter().collect::<HashSet<_>>().len() * 4 > cells.len() * 3;
    let scripts: HashSet<_> = columns.iter().map(|cells| first_script(cells[cells.len() - 1])).collect();
    let are_alike = scripts.len() == 1 && columns.iter().all(|cells| is_brief(cells) && is_varied(cells));
    are_alike && !is_named && cut.roles.is_empty()
}
