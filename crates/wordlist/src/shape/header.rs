//! Finds the row that names a table's columns, and tells it from an entry that merely looks like one.

use super::doubt::Doubt;
use crate::roles::Role;
use crate::style::{self, Case, share};
use crate::table::{Row, Table};

/// A header is among this many rows at the top.
const TOP: usize = 10;
/// A header is compared with this many rows below it.
const BODY: usize = 200;
/// No more of a header's cells than this are looked at.
const MAX_NAMES: usize = 20;
/// Names that make a header by themselves, where `question` or `group` may as well be vocabulary.
const UNAMBIGUOUS_NAMES: [&str; 6] = ["word", "phrase", "hint", "clue", "category", "definition"];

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

    /// The header's row, as the owner `wanted` or else as it looks.
    pub fn choose(self, table: &Table, wanted: Option<bool>, doubts: &mut Vec<Doubt>) -> Option<usize> {
        let was_taken = self.confidence >= Confidence::Likely;
        if wanted.is_none() && matches!(self.confidence, Confidence::Perhaps | Confidence::Likely) {
            doubts.push(Doubt::Header { was_taken });
        }
        let is_taken = wanted.unwrap_or(was_taken) && self.row < table.len();
        is_taken.then_some(self.row)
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
        let confidence = if !is_like_next {
            Confidence::Sure
        } else if is_unambiguous(row.first()) {
            Confidence::Likely
        } else {
            Confidence::Perhaps
        };
        Self { row: row.index, confidence }
    }
}

fn is_unambiguous(name: &str) -> bool {
    let name = name.to_lowercase();
    UNAMBIGUOUS_NAMES.contains(&name.trim_end_matches('s'))
}

/// The rows under a possible header.
fn body<'a>(table: &'a Table, header: Row) -> impl Iterator<Item = Row<'a>> + use<'a> {
    table.rows().skip(header.index + 1).take(BODY).filter(|row| !style::is_rule(row.first()))
}

fn is_language(role: &Role) -> bool {
    matches!(role, Role::Language(_))
}

/// Whether the names of languages are this table's entries, and so cannot be told for its header.
fn lists_languages(table: &Table, row: Row, is_sheet: bool) -> bool {
    let names_language = |row: Row| row.filled().take(TOP).filter_map(Role::named).any(|role| is_language(&role));
    let is_only_line = !is_sheet && body(table, row).next().is_none();
    is_only_line || share(body(table, row), names_language) >= 0.5
}

/// How sure it is that a row of several cells is the header. The first rule that applies decides.
fn judge(table: &Table, row: Row, is_sheet: bool) -> Confidence {
    let is_ruled_off = table.row(row.index + 1).is_some_and(|next| next.is_wide() && next.filled().all(style::is_rule));
    if is_ruled_off {
        return Confidence::Sure;
    }

    let names: Vec<&str> = row.filled().take(MAX_NAMES).collect();
    let roles: Vec<Role> = names.iter().filter_map(|name| Role::suggested(name)).collect();
    let names_phrase_or_hint = roles.contains(&Role::Phrase) || roles.contains(&Role::Hint);
    if roles.iter().any(is_language) && !names_phrase_or_hint && lists_languages(table, row, is_sheet) {
        return if roles.iter().all(is_language) { Confidence::No } else { Confidence::Likely };
    }

    // `word, palabra` and `English, inglés` say one thing twice, as an entry in a list of vocabulary does.
    let is_one_translated = roles.len() == 2 && names.len() == 2 && roles[0] == roles[1];
    let is_all_named =
        roles.len() == names.len() && !is_one_translated && roles.iter().any(|role| *role != Role::Other);
    let is_mostly_named = roles.len() >= 2 && roles.len() * 2 >= names.len() && !is_one_translated;
    // `reading room, study group` has a known word in each cell too, but no exact name and no capital.
    let has_exact_name = names.iter().any(|name| Role::named(name).is_some());
    let has_capital = names.iter().any(|name| Case::of(name) > Case::Small);
    if (is_all_named || is_mostly_named) && (has_exact_name || has_capital) {
        return Confidence::Sure;
    }
    if is_all_named && roles.contains(&Role::Phrase) {
        return Confidence::Likely;
    }
    if names.iter().any(|name| style::word_count(name) > 3) {
        return Confidence::No;
    }

    let named_columns = || (0..row.width().min(MAX_NAMES)).filter(|&column| style::has_letter(row.cell(column)));
    let cells = |column: usize| body(table, row).map(move |row| row.cell(column)).filter(|cell| !cell.is_empty());
    let is_above_numbers = |column| share(cells(column), |cell| cell.parse::<f64>().is_ok()) >= 0.8;
    if named_columns().any(is_above_numbers) {
        return if roles.is_empty() { Confidence::Likely } else { Confidence::Sure };
    }
    let has_more_capitals = |column| share(cells(column), |cell| Case::of(row.cell(column)) > Case::of(cell)) >= 0.8;
    let known_name_stands_out = !roles.is_empty() && named_columns().any(has_more_capitals);
    let all_stand_out = named_columns().all(has_more_capitals) && body(table, row).nth(1).is_some();
    let has_plain_name = names.iter().any(|name| is_unambiguous(name));
    let names_two_phrases =
        is_one_translated && roles[0] == Role::Phrase && names.iter().all(|name| style::word_count(name) > 1);
    if known_name_stands_out || all_stand_out || has_plain_name || names_two_phrases {
        Confidence::Likely
    } else if has_exact_name {
        Confidence::Perhaps
    } else {
        Confidence::No
    }
}
