//! Tables in which every cell is a phrase: a column for each category, or a week's words on each line.

use std::collections::HashSet;

use parlour_hangman::script_of;

use super::cut::Cut;
use crate::error::Result;
use crate::limits::MAX_COLUMNS;
use crate::markers::{after_marker, unmarked};
use crate::options::Layout;
use crate::report::{cite, some_of};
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
    let weight = categories_weight(cut, names, &body().take(SAMPLE).collect::<Vec<_>>());
    if weight == 0.0 && !is_asked {
        return Ok(None);
    }
    let mut table = Table::default();
    let has_words = |&column: &usize| body().any(|row| style::has_letter(row.cell(column)));
    let columns: Vec<usize> = (0..cut.table.width()).filter(has_words).collect();
    for &column in &columns {
        let name = style::marked_heading(names.cell(column)).unwrap_or(names.cell(column));
        for row in body().filter(|row| !row.cell(column).is_empty()) {
            table.push(row.line(), [row.cell(column), "", &name[..name.floor_char_boundary(1000)]])?;
        }
    }
    let titles = some_of(cut.table.rows().take(names.index).map(|row| cite(row.line(), row.first())));
    let unused = some_of(
        (0..cut.table.width())
            .filter(|it| !columns.contains(it) && cut.table.rows().any(|row| !row.cell(*it).is_empty()))
            .map(|it| (it + 1).to_string()),
    );
    let is_cut_off = cut.table.rows().any(|row| row.filled_width() > MAX_COLUMNS);
    let notes = [
        titles.map(|titles| format!("Taken as a title: {titles}.")),
        Some(format!("Each column was taken as a category, with its name on line {}.", names.line())),
        unused.map(|columns| format!("These columns have no words, and are not used: {columns}.")),
        is_cut_off.then(|| format!("Columns after the first {MAX_COLUMNS} are not used.")),
    ];
    let fit = if cut.is_loose { 0.9 } else { cut.fit } * weight;
    Ok(Some(cut.leads_to(Cut {
        notes: notes.into_iter().flatten().collect(),
        ..Cut::listed(Layout::Categories, table, fit, None)
    })))
}

/// How much likelier that is than columns of phrases and hints.
fn categories_weight(cut: &Cut, names: Row, body: &[Row]) -> f64 {
    let columns: Vec<usize> =
        (0..names.width().min(MAX_COLUMNS)).filter(|&column| style::has_letter(names.cell(column))).collect();
    let cells = |column: usize| body.iter().map(move |row| unmarked(row.cell(column))).filter(|cell| !cell.is_empty());
    let are_units = columns.len() > 1 && columns.iter().all(|&column| style::starts_with_unit(names.cell(column)));
    let are_names = names.filled().all(|name| style::words(name) <= 4) && columns.len() > 1 && body.len() > 1;
    if !are_units && (!are_names || is_named_table(cut) || !are_all_words(body, 0)) {
        return 0.0;
    }
    let is_apart =
        columns.iter().all(|&column| share(cells(column), |cell| Case::of(names.cell(column)) > Case::of(cell)) >= 0.8);
    let lengths: Vec<usize> = columns.iter().map(|&column| cells(column).count()).collect();
    let outruns_first = lengths.iter().any(|&length| length > lengths[0]);
    let are_plurals = names.filled().all(|name| name.ends_with('s'));
    match () {
        () if are_units => 1.3,
        () if cut.is_loose && !is_apart => 0.0,
        () if outruns_first || is_apart && (columns.len() > 2 || are_plurals) || are_plurals && columns.len() > 2 => {
            1.1
        }
        () if is_apart || columns.len() > 2 || are_plurals => 0.85,
        () => 0.0,
    }
}

/// Several phrases on each line, which may begin with their category.
pub fn cells(cut: &Cut, is_asked: bool) -> Result<Option<Cut>> {
    let rows: Vec<Row> =
        cut.table.rows().take(SAMPLE).filter(|row| row.is_wide() || !style::is_scaffolding(row.first())).collect();
    let labels = Labels::of(&rows, cut.is_loose);
    let fit = cells_fit(cut, &rows, labels);
    if fit == 0.0 && !is_asked {
        return Ok(None);
    }
    let mut table = Table::default();
    for row in cut.table.rows() {
        let (label, first) = labels.split(row);
        let phrases = [first].into_iter().chain(row.filled().skip(1)).filter(|cell| !cell.is_empty());
        let is_own_number =
            |cell: &&str| row.is_wide() && after_marker(cell).unwrap_or(cell).bytes().all(|it| it.is_ascii_digit());
        for phrase in phrases.filter(|cell| !is_own_number(cell)) {
            table.push(row.line(), [phrase, "", &label[..label.floor_char_boundary(1000)]])?;
        }
    }
    Ok(Some(cut.leads_to(Cut::listed(
        Layout::Cells,
        table,
        fit,
        Some("Each line was taken as several phrases.".into()),
    ))))
}

fn cells_fit(cut: &Cut, rows: &[Row], labels: Labels) -> f64 {
    let count = |row: &Row| row.filled().filter(|cell| style::has_letter(cell)).count();
    let are_numbered = |row: &&Row| row.filled().filter(|cell| after_marker(cell).is_some()).count() > 1;
    let are_units = share(rows, |row| style::starts_with_unit(row.first()) && count(row) > 2) >= 0.5;
    let has_distinct_labels = rows.iter().map(|row| row.first()).collect::<HashSet<_>>().len() == rows.len();
    let lists =
        share(rows, |row| count(row) > 2 && mean(row.filled().skip(1).map(|cell| style::words(cell) as f64)) <= 2.0);
    let is_in_sentences =
        share(rows, |row| Case::of(row.first()) > Case::of(row.cell(1))) > 0.5 && labels == Labels::None;
    let is_ragged = rows.iter().filter(|row| row.is_wide()).map(count).collect::<HashSet<_>>().len() > 1;
    let is_spaced = cut.separator.as_ref().is_some_and(|it| it.as_str() == " ");
    match () {
        () if rows.len() < 2 && labels == Labels::None || is_named_table(cut) => 0.0,
        () if share(rows, |row| are_numbered(&row)) >= 0.5 || are_units && has_distinct_labels && lists >= 0.5 => 1.15,
        () if lists < 0.3 || !are_all_words(rows, usize::from(labels != Labels::None)) => 0.0,
        () if is_spaced => 0.5,
        () if cut.is_loose && labels == Labels::BeforeColon => {
            if share(rows, |row| Case::of(row.first()) > Case::Small) > 0.9 && lists > 0.9 { 0.97 } else { 0.8 }
        }
        () if cut.is_loose => {
            (0.25 + 0.7 * lists)
                * if is_in_sentences && mean(rows.iter().map(|row| count(row) as f64)) < 4.0 { 0.6 } else { 1.0 }
        }
        () if labels == Labels::FirstCell || lists > 0.9 && (mean(rows.iter().map(|row| count(row) as f64)) > 3.0) => {
            cut.fit * 1.05
        }
        () => cut.fit * if is_ragged && lists < 0.5 { 0.6 } else { 0.8 },
    }
}

/// Where each line has the name of its category.
#[derive(Clone, Copy, PartialEq)]
enum Labels {
    None,
    /// As in `Week 1: knee, knot`.
    BeforeColon,
    FirstCell,
}

impl Labels {
    fn of(rows: &[Row], is_loose: bool) -> Self {
        let wide = || rows.iter().filter(|row| row.is_wide());
        let is_label = |row: &Row| {
            let is_louder = !is_loose && row.filled().skip(1).all(|cell| Case::of(row.first()) > Case::of(cell));
            style::starts_with_unit(row.first()) || row.first().ends_with(':') || is_louder
        };
        match () {
            () if share(wide(), |row| !Self::BeforeColon.split(*row).0.is_empty()) >= 0.8 => Self::BeforeColon,
            () if share(wide(), is_label) >= 0.8 => Self::FirstCell,
            () => Self::None,
        }
    }

    /// A row's label, and what is left of its first cell.
    fn split(self, row: Row<'_>) -> (&str, &str) {
        let first = row.first();
        match self {
            Self::BeforeColon if !first.ends_with(':') => {
                let halves = [":", "：", " - ", " – "].iter().find_map(|mark| unmarked(first).split_once(mark));
                halves.map_or(("", first), |(label, phrase)| (label.trim(), phrase.trim()))
            }
            Self::FirstCell if row.is_wide() => (first.trim_end_matches(':'), ""),
            _ => ("", first),
        }
    }
}

fn is_named_table(cut: &Cut) -> bool {
    let header = Header::find(&cut.table, cut.is_sheet);
    let has_role =
        |row: Row| row.filled().take(MAX_COLUMNS).filter_map(Role::suggested).any(|role| role != Role::Category);
    !cut.declared_roles.is_empty()
        || header.confidence >= Confidence::Likely && cut.table.row(header.row).is_some_and(has_role)
}

/// Whether the columns from `first` on are alike: brief, in one script, and with few repeats.
fn are_all_words(rows: &[Row], first: usize) -> bool {
    let column = |column: usize| -> Vec<&str> {
        rows.iter()
            .filter(|row| row.width() > 1)
            .map(|row| unmarked(row.cell(column)))
            .filter(|cell| style::has_letter(cell))
            .collect()
    };
    let columns: Vec<Vec<&str>> = (first..MAX_COLUMNS).map(column).filter(|cells| !cells.is_empty()).collect();
    let is_brief = |cells: &Vec<&str>| mean(cells.iter().map(|cell| style::words(cell) as f64)) <= 2.2;
    let is_varied = |cells: &Vec<&str>| cells.iter().collect::<HashSet<_>>().len() * 4 > cells.len() * 3;
    let scripts: HashSet<_> = columns.iter().map(|cells| cells[cells.len() - 1].chars().find_map(script_of)).collect();
    scripts.len() == 1 && columns.iter().all(|cells| is_brief(cells) && is_varied(cells))
}
