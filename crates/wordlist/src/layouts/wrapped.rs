//! Hints that run on to the next line, as in a list that Quizlet has exported or that was pasted from a PDF.

use super::columns::is_spreadsheet_separator;
use super::cut::Cut;
use crate::error::Result;
use crate::markers::after_marker;
use crate::options::Layout;
use crate::report::note_on_lines;
use crate::style::{self, Case};
use crate::table::{Row, SAMPLE, Table};

/// Joins each line that has no separator to the last cell above it.
pub fn recut(cut: &Cut, is_asked: bool) -> Result<Option<Cut>> {
    // A separator has only one wrapped reading, so that a query can name it. It starts from columns for a
    // spreadsheet's separators, and from pairs for any other.
    let Some(separator) = &cut.separator else { return Ok(None) };
    let base = if is_spreadsheet_separator(separator) { Layout::Columns } else { Layout::Pairs };
    if cut.layout != base || cut.is_sheet {
        return Ok(None);
    }
    let Some(first) = cut.table.rows().find(|row| row.is_wide()) else { return Ok(None) };
    let is_numbered = after_marker(first.first()).is_some();
    let is_joined = continuations(&cut.table, is_numbered);
    if !is_joined.contains(&true) && !is_asked {
        return Ok(None);
    }
    let table = join(&cut.table, &is_joined)?;
    let joined = cut.table.rows().filter(|row| is_joined[row.index]);
    let mut wrapped = Cut::new(Layout::Wrapped, table, fit(cut, joined.clone(), is_numbered));
    wrapped.notes.extend(note_on_lines("Joined to the hint above", joined.map(|row| (row.line(), row.first()))));
    wrapped.declared_roles = cut.declared_roles.clone();
    Ok(Some(cut.pass_on_to(wrapped)))
}

/// For each row, whether it continues the hint above it.
fn continuations(table: &Table, is_numbered: bool) -> Vec<bool> {
    let mut is_joined = Vec::with_capacity(table.len());
    let mut is_under_hint = false;
    for row in table.rows() {
        let is_new_item = is_numbered && after_marker(row.first()).is_some();
        let can_continue = is_under_hint && row.width() == 1 && !row.follows_gap();
        let continues = can_continue && !is_new_item && !style::is_heading_or_rule(row.first());
        is_joined.push(continues);
        is_under_hint = continues || row.is_wide();
    }
    is_joined
}

fn join(table: &Table, is_joined: &[bool]) -> Result<Table> {
    let mut joined = Table::default();
    let mut rows = table.rows().peekable();
    while let Some(row) = rows.next() {
        // An empty cell at the end is dropped, unless it is the hint's.
        let width = row.filled_width().max(2);
        let mut cells: Vec<String> = row.cells().take(width).map(str::to_owned).collect();
        while let Some(rest) = rows.next_if(|next| is_joined[next.index]) {
            if let Some(last) = cells.last_mut() {
                last.extend([" ", rest.first()]);
            }
        }
        joined.push(row.line(), cells)?;
    }
    Ok(joined)
}

/// A line is the rest of a hint if it is unlike the phrases: longer than they are, or in another case.
fn fit<'a>(cut: &Cut, joined: impl Iterator<Item = Row<'a>>, is_numbered: bool) -> f64 {
    let phrases = || cut.table.rows().filter(|row| row.is_wide()).take(SAMPLE).map(Row::first);
    let usual_words = style::mean_word_count(phrases());
    let usual_case = phrases().map(Case::of).min().unwrap_or(Case::Small);
    let unlike = style::share(joined, |row| {
        let text = row.first();
        let is_longer = style::word_count(text) as f64 >= usual_words + 1.0;
        is_longer || text.ends_with(['.', ')', ',']) || Case::of(text) < usual_case || is_numbered
    });
    if unlike > 0.5 {
        let raised = cut.fit * 1.15;
        if cut.fit > 0.5 { raised.max(0.8) } else { raised }
    } else if unlike == 0.0 && cut.layout == Layout::Pairs {
        cut.fit * 0.7
    } else {
        cut.fit * 0.8
    }
}
