//! Finds the row that names a table's columns, and tells it from an entry that merely looks like one.

use parlour_hangman::first_script;

use crate::roles::Role;
use crate::style::{self, Case, share};
use crate::table::{Row, Table};

/// A header is among this many rows at the top.
const TOP: usize = 10;
/// A header is compared with this many rows below it.
const BODY: usize = 200;
/// No more of a header's cells than this are looked at.
const MAX_NAMES: usize = 20;

/// How sure it is that a row is a header.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Confidence {
    No,
    Perhaps,
    /// It looks like a header, or one of its names says so.
    Likely,
    /// Its names say so.
    Sure,
}

/// The row that is the header, if any is.
pub struct Header {
    pub row: usize,
    pub confidence: Confidence,
}

impl Header {
    /// A sheet may hold a header and nothing else, whereas a text of the one word `answer` is a list.
    pub fn find(table: &Table, is_sheet: bool) -> Self {
        let top = || table.rows().take(TOP).filter(|row| !style::is_rule(row.first()));
        let Some(first_wide) = top().find(|row| row.is_wide()) else { return Self::of_one_column(table, is_sheet) };
        let is_under_titles = |row: Row| {
            let is_title = |above: Row| above.filled().count() < row.filled().count() || above.first().contains(':');
            row.follows_gap() || top().take_while(|above| above.index < row.index).all(is_title)
        };
        let is_named =
            |&row: &Row| row.is_wide() && judge(table, row, is_sheet) == Confidence::Sure && is_under_titles(row);
        match top().find(is_named) {
            Some(row) => Self { row: row.index, confidence: Confidence::Sure },
            None => Self { row: first_wide.index, confidence: judge(table, first_wide, is_sheet) },
        }
    }

    fn of_one_column(table: &Table, is_sheet: bool) -> Self {
        let is_header = |row: &Row| {
            let is_placed = row.follows_gap() || (row.index == 1 && Case::of(row.first()) > Case::Small);
            let is_name = Role::named(row.first()) == Some(Role::Phrase) && !row.first().eq_ignore_ascii_case("puzzle");
            let is_under_title = table.rows().take(row.index).all(|above| style::word_count(above.first()) > 1);
            is_placed && is_name && is_under_title && (is_sheet || row.index + 1 < table.len())
        };
        let Some(row) = table.rows().take(3).find(is_header) else {
            return Self { row: 0, confidence: Confidence::No };
        };
        let is_like_next = table.row(row.index + 1).is_some_and(|next| Case::of(next.first()) == Case::of(row.first()));
        let confidence = match row.first().to_lowercase().trim_end_matches('s') {
            _ if !is_like_next => Confidence::Sure,
            "word" | "phrase" => Confidence::Likely,
            // `answer` may as well be the first word to learn.
            _ => Confidence::Perhaps,
        };
        Self { row: row.index, confidence }
    }
}

/// How sure it is that a row of several cells is the header. The first rule that applies decides.
fn judge(table: &Table, row: Row, is_sheet: bool) -> Confidence {
    let body = || table.rows().skip(row.index + 1).take(BODY);
    if body().next().is_some_and(|next| next.is_wide() && next.filled().all(style::is_rule)) {
        return Confidence::Sure;
    }
    let names: Vec<&str> = row.filled().take(MAX_NAMES).collect();
    let roles: Vec<Role> = names.iter().filter_map(|name| Role::suggested(name)).collect();
    // The names of languages may be this table's entries.
    let is_language = |role: Role| matches!(role, Role::Language(_));
    let names_language = |row: Row| row.filled().take(TOP).filter_map(Role::named).any(is_language);
    let is_only_line = !is_sheet && body().next().is_none();
    if roles.iter().copied().all(is_language) && (is_only_line || share(body(), names_language) >= 0.5) {
        return Confidence::No;
    }

    // `word, palabra` and `English, inglés` say one thing twice, as an entry in a list of vocabulary does.
    let are_different = roles.iter().any(|role| *role != roles[0]);
    let names_both_sides = roles.contains(&Role::Phrase) && roles.contains(&Role::Hint);
    // `reading room, study group` has a known word in each cell too, but no exact name and no capital.
    let has_exact_name = names.iter().any(|name| Role::named(name).is_some());
    let has_capital = names.iter().any(|name| Case::of(name) > Case::Small);
    if are_different && (roles.len() * 2 >= names.len() || names_both_sides) && (has_exact_name || has_capital) {
        return Confidence::Sure;
    }
    if share(&names, |name| style::word_count(name) > 3 || name.ends_with(['.', '?', '!'])) >= 0.3 {
        return Confidence::No;
    }

    let stands_out = |column: usize| {
        let name = row.cell(column);
        let is_unlike = |cell: &str| {
            let is_far_longer = style::word_count(cell) > 2 * style::word_count(name) + 1;
            Case::of(name) != Case::of(cell) || first_script(name) != first_script(cell) || is_far_longer
        };
        share(body().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()), is_unlike) >= 0.8
    };
    let named_columns = (0..row.width().min(MAX_NAMES)).filter(|&column| style::has_letter(row.cell(column)));
    let standing_out = share(named_columns, stands_out);
    let needed = if has_exact_name || names.len() > 2 { 0.5 } else { 1.0 };
    let are_all_known = roles.len() == names.len() && names.iter().all(|name| style::word_count(name) > 1);
    if standing_out >= needed && body().nth(1).is_some() {
        Confidence::Likely
    } else if has_exact_name || are_all_known || standing_out > 0.0 || (is_sheet && has_capital) {
        Confidence::Perhaps
    } else {
        Confidence::No
    }
}
