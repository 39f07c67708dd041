//! Hints that run on to the next line, as in a list that Quizlet has exported or that was pasted from a PDF.

use super::columns::SPREADSHEETS;
use super::cut::Cut;
use crate::error::Result;
use crate::markers::after_marker;
use crate::options::Layout;
use crate::report::note_on_lines;
use crate::style::{self, Case};
use crate::table::{Row, SAMPLE, Table};

/// Joins each line that has no separator to the last cell above it.
pub fn recut(cut: &Cut, is_asked: bool) -> Result<Option<Cut>> {
    // A separator has only one wrapped reading, so that a query can name it.
    let base = match &cut.separator {
        Some(separator) if SPREADSHEETS.contains(&separator.as_str()) => Layout::Columns,
        Some(separator) if !separator.is_none() => Layout::Pairs,
        _ => Layout::Scripts,
    };
    if cut.layout != Some(base) || cut.is_sheet {
        return Ok(None);
    }
    let continues_hint = |row: &Row| {
        let is_new_item = after_marker(row.first()).is_some() || style::is_heading_or_rule(row.first());
        let ends_sentence = Case::of(row.first()) == Case::Small && row.first().ends_with('.');
        row.width() == 1 && !is_new_item && (!row.follows_gap() || ends_sentence)
    };
    if !cut.table.rows().any(|row| continues_hint(&row)) && !is_asked {
        return Ok(None);
    }
    let mut table = Table::default();
    let mut joined = Vec::new();
    let mut rows = cut.table.rows().peekable();
    while let Some(row) = rows.next() {
        let mut cells: Vec<String> = row.cells().take(row.filled_width()).map(str::to_owned).collect();
        while let Some(rest) = rows.next_if(|next| row.is_wide() && continues_hint(next)) {
            cells[row.filled_width() - 1].extend([" ", rest.first()]);
            joined.push((rest.line(), rest.first()));
        }
        table.push(row.line(), cells)?;
    }
    // A line is the rest of a hint if it is longer than the phrases, and does not begin as a heading would.
    let usual_words = style::mean_word_count(cut.table.rows().filter(|row| row.is_wide()).take(SAMPLE).map(Row::first));
    let is_longer = |text: &str| style::word_count(text) as f64 >= usual_words + 1.0 && Case::of(text) == Case::Small;
    let unlike = style::share(&joined, |&(_, text)| is_longer(text) || text.ends_with(['.', ')', ',']));
    let fit = if unlike > 0.5 && cut.fit > 0.5 { (cut.fit * 1.15).max(0.8) } else { cut.fit * 0.7 };
    let notes = Vec::from_iter(note_on_lines("Joined to the hint above", joined));
    Ok(Some(Cut { roles: cut.roles.clone(), notes, ..Cut::new(Layout::Wrapped, table, fit) }))
}
