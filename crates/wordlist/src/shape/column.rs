//! What the header and the cells show of one column.

use std::collections::HashMap;

use crate::markers::without_marker;
use crate::roles::Role;
use crate::style::{self, share};
use crate::table::Row;

pub struct Column {
    pub index: usize,
    pub role: Option<Role>,
    /// Whether the role is the whole of its name.
    pub is_exact: bool,
    /// The share of the rows in which it holds anything.
    pub filled: f64,
    /// Whether it holds words, and not numbers, addresses, pronunciations, articles or parts of speech.
    pub has_words: bool,
    /// Whether it holds numbers that count the rows, or fall as frequencies do.
    pub is_count: bool,
    /// Whether it is the first, and has no letters, as a column of the rows' numbers or bullets has none.
    pub may_be_markers: bool,
    /// Whether its cells are short enough to be played, and have no gap to fill.
    pub is_brief: bool,
    /// Whether most of its cells stand in it more than once, as categories do.
    pub repeats: bool,
    /// Whether it is filled only where each run of rows begins.
    pub is_sparse: bool,
}

impl Column {
    pub fn of(index: usize, rows: &[Row], name: &str, declared: Option<Role>) -> Self {
        let cells: Vec<&str> = rows.iter().map(|row| row.cell(index)).filter(|cell| !cell.is_empty()).collect();
        let mut counts = HashMap::<&str, usize>::new();
        for cell in &cells {
            *counts.entry(cell).or_default() += 1;
        }
        let repeats = counts.len() * 4 <= cells.len() * 3 && share(&cells, |cell| counts[cell] > 1) >= 0.6;
        let is_word = |cell: &&str| style::has_letter(cell) && !cell.contains("://") && !style::is_label(cell);
        // Two bytes hold one letter of an alphabet, such as `Ø` or `ж`, but no Chinese word.
        let is_tiny = |cell: &&str| cell.len() <= 2 || (cell.is_ascii() && cell.len() == 3);
        let numbers: Vec<f64> = cells.iter().filter_map(|cell| cell.trim_end_matches('.').parse().ok()).collect();
        let are_steps = numbers.is_sorted_by(|one, next| next - one == 1.0);
        let begins_runs = rows.first().is_some_and(|row| !row.cell(index).is_empty()) && counts.len() == cells.len();
        let mean_words = style::mean_word_count(cells.iter().copied().map(without_marker));
        Self {
            index,
            role: declared.or(Role::suggested(name)),
            is_exact: declared.or(Role::named(name)).is_some(),
            filled: cells.len() as f64 / rows.len().max(1) as f64,
            has_words: share(&cells, is_word) > 0.3 && !(repeats && share(&cells, is_tiny) > 0.8),
            is_count: numbers.len() == cells.len() && (are_steps || numbers.is_sorted_by(|one, next| one >= next)),
            may_be_markers: index == 0 && !cells.is_empty() && !cells.iter().any(|cell| style::has_letter(cell)),
            is_brief: mean_words < 3.5 && share(&cells, |cell| style::has_gap(cell)) <= 0.5,
            repeats,
            is_sparse: begins_runs && cells.len() * 2 <= rows.len(),
        }
    }

    pub fn names_language(&self) -> bool {
        matches!(self.role, Some(Role::Language(_)))
    }

    pub fn could_be_hints(&self) -> bool {
        self.has_words && !self.repeats && self.role == Some(Role::Other)
    }

    /// Whether it has words in most rows, and no name that gives it another use than the phrases.
    pub fn is_unnamed(&self) -> bool {
        self.has_words && self.filled >= 0.5 && self.role.is_none_or(|role| role == Role::Phrase)
    }
}
