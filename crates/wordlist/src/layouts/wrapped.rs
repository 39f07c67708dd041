//! Hints that run on to the next line, as in a list that Quizlet has exported or that was pasted from a PDF.

use super::cut::Cut;
use super::grid::is_of_spreadsheets;
use crate::error::Result;
use crate::markers::after_marker;
use crate::options::Layout;
use crate::report::{cite, some_of};
use crate::style::{self, Case, mean};
use crate::table::{Row, SAMPLE, Table};

/// Joins each line that has no separator to the last cell above it.
pub fn recut(cut: &Cut, is_asked: bool) -> Result<Option<Cut>> {
    // One separator has one wrapped reading, so that a query names it.
    let is_its_own = cut.separator.as_ref().is_some_and(|it| is_of_spreadsheets(it) == (cut.layout == Layout::Columns));
    let Some(first) = cut.table.rows().find(|row| row.is_wide()).filter(|_| is_its_own) else { return Ok(None) };
    let is_numbered = after_marker(first.first()).is_some();
    let mut can_run_on = false;
    let mut runs_on = |row: Row| {
        let is_new_item = is_numbered && after_marker(row.first()).is_some();
        let is_rest =
            can_run_on && row.width() == 1 && !row.follows_gap() && !is_new_item && !style::is_scaffolding(row.first());
        can_run_on = is_rest || row.is_wide();
        is_rest
    };
    let is_joined: Vec<bool> = cut.table.rows().map(&mut runs_on).collect();
    let joined = || cut.table.rows().filter(|row| is_joined[row.index]);
    if cut.is_sheet || joined().next().is_none() && !is_asked {
        return Ok(None);
    }
    let mut table = Table::default();
    for row in cut.table.rows().filter(|row| !is_joined[row.index]) {
        let mut cells: Vec<String> =
            row.cells().take(row.filled_width().max(row.width().min(2))).map(str::to_owned).collect();
        let rests = (row.index + 1..cut.table.len())
            .take_while(|&index| is_joined[index])
            .filter_map(|index| cut.table.row(index));
        if let Some(last) = cells.last_mut() {
            rests.for_each(|rest| last.extend([" ", rest.first()]));
        }
        table.push(row.line(), cells)?;
    }
    // A line is the rest of a hint if it is unlike the phrases: longer than they are, or in another case.
    let phrases = || cut.table.rows().filter(|row| row.is_wide()).take(SAMPLE).map(Row::first);
    let usual_words = mean(phrases().map(|phrase| style::words(phrase) as f64));
    let usual_case = phrases().map(Case::of).min().unwrap_or(Case::Small);
    let is_unlike = |row: Row| {
        let text = row.first();
        style::words(text) as f64 >= usual_words + 1.0
            || text.ends_with(['.', ')', ','])
            || Case::of(text) < usual_case
            || is_numbered
    };
    let unlike = style::share(joined(), is_unlike);
    let fit = if unlike > 0.5 {
        (cut.fit * 1.15).max(if cut.fit > 0.5 { 0.8 } else { 0.0 })
    } else {
        cut.fit * if cut.layout == Layout::Pairs && unlike == 0.0 { 0.7 } else { 0.8 }
    };
    let notes =
        some_of(joined().map(|row| cite(row.line(), row.first()))).map(|it| format!("Joined to the hint above: {it}."));
    let wrapped = Cut {
        notes: notes.into_iter().collect(),
        declared_roles: cut.declared_roles.clone(),
        ..Cut::new(Layout::Wrapped, table, fit)
    };
    Ok(Some(cut.leads_to(wrapped)))
}
