//! Finds the row that names a table's columns, and tells it from an entry that merely looks like one.

use super::doubt::Doubt;
use crate::roles::Role;
use crate::style::{self, Case, share};
use crate::table::{Row, Table};

/// A header is among this many rows at the top.
const TOP: usize = 10;
/// How many rows below it are compared with it.
const BODY: usize = 200;
/// Names that make a header by themselves, where `question` or `group` may as well be vocabulary.
const PLAINEST: [&str; 6] = ["word", "phrase", "hint", "clue", "category", "definition"];

/// How sure it is that a row is a header.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Confidence {
    No,
    Perhaps,
    /// By its look, or by one of its names.
    Likely,
    /// By its names.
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
        (wanted.unwrap_or(was_taken) && self.row < table.len()).then_some(self.row)
    }

    fn of_one_column(table: &Table, is_sheet: bool) -> Self {
        let is_header = |row: &Row| {
            let is_placed = row.follows_gap() && row.index < 3 || row.index == 1 && Case::of(row.first()) > Case::Small;
            let is_name = Role::named(row.first()) == Some(Role::Phrase) && !row.first().eq_ignore_ascii_case("puzzle");
            let is_under_title = table.rows().take(row.index).all(|above| style::words(above.first()) > 1);
            is_placed && is_name && is_under_title && (is_sheet || row.index + 1 < table.len())
        };
        match table.rows().take(3).find(is_header) {
            Some(row) if table.row(row.index + 1).is_some_and(|next| is_like(row, next)) => Self {
                row: row.index,
                confidence: if is_plainest(row.first()) { Confidence::Likely } else { Confidence::Perhaps },
            },
            Some(row) => Self { row: row.index, confidence: Confidence::Sure },
            None => Self { row: 0, confidence: Confidence::No },
        }
    }
}

fn is_like(row: Row, other: Row) -> bool {
    Case::of(row.first()) == Case::of(other.first())
}

fn is_plainest(name: &str) -> bool {
    let name = name.to_lowercase();
    PLAINEST.contains(&name.trim_end_matches('s'))
}

fn judge(table: &Table, row: Row, is_sheet: bool) -> Confidence {
    let body = || table.rows().skip(row.index + 1).take(BODY).filter(|row| !style::is_rule(row.first()));
    let is_ruled_off = table.row(row.index + 1).is_some_and(|next| next.is_wide() && next.filled().all(style::is_rule));
    let names: Vec<&str> = row.filled().take(2 * TOP).collect();
    let roles: Vec<Role> = names.iter().filter_map(|name| Role::suggested(name)).collect();
    let is_language = |role: &Role| matches!(role, Role::Language(_));
    let lists_languages =
        share(body(), |row| row.filled().take(TOP).filter_map(Role::named).any(|it| is_language(&it))) >= 0.5
            || !is_sheet && body().next().is_none();
    let is_brief = names.iter().all(|name| style::words(name) <= 3);
    let differs = |test: &dyn Fn(&str, &str) -> bool, column: usize| {
        let cells = body().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
        share(cells, |cell| test(row.cell(column), cell)) >= 0.8
    };
    let named_columns = || (0..row.width().min(2 * TOP)).filter(|&column| style::has_letter(row.cell(column)));
    let tops_numbers = named_columns().any(|column| differs(&|_, cell| cell.parse::<f64>().is_ok(), column));
    let is_louder = |column| differs(&|name, cell| Case::of(name) > Case::of(cell), column);
    // `word, palabra` and `English, inglés` say one thing twice, as an entry in a list of vocabulary does.
    let is_one_translated = roles.len() == 2 && names.len() == 2 && roles[0] == roles[1];
    let is_all_named =
        roles.len() == names.len() && !is_one_translated && roles.iter().any(|role| *role != Role::Other);
    let is_mostly_named = roles.len() >= 2 && roles.len() * 2 >= names.len() && !is_one_translated;
    match () {
        () if is_ruled_off => Confidence::Sure,
        () if lists_languages
            && roles.iter().any(is_language)
            && !roles.contains(&Role::Phrase)
            && !roles.contains(&Role::Hint) =>
        {
            if roles.iter().all(is_language) {
                Confidence::No
            } else {
                Confidence::Likely
            }
        }
        // `reading room, study group` has a known word in each cell too.
        () if (is_all_named || is_mostly_named)
            && names.iter().any(|name| Role::named(name).is_some() || Case::of(name) > Case::Small) =>
        {
            Confidence::Sure
        }
        () if is_all_named && roles.contains(&Role::Phrase) => Confidence::Likely,
        () if !is_brief => Confidence::No,
        () if tops_numbers && !roles.is_empty() => Confidence::Sure,
        () if !roles.is_empty() && named_columns().any(is_louder) => Confidence::Likely,
        () if tops_numbers || named_columns().all(is_louder) && body().nth(1).is_some() => Confidence::Likely,
        () if names.iter().any(|name| is_plainest(name)) => Confidence::Likely,
        () if is_one_translated && roles[0] == Role::Phrase && names.iter().all(|name| style::words(name) > 1) => {
            Confidence::Likely
        }
        () if names.iter().any(|name| Role::named(name).is_some()) => Confidence::Perhaps,
        () => Confidence::No,
    }
}
