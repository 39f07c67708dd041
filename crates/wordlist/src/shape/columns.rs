//! Works out which column holds the phrases, the hints and the categories.

use std::collections::{HashMap, HashSet};

use parlour_hangman::Language;

use super::doubt::Doubt;
use super::outline::Outline;
use super::part::Part;
use crate::error::{ImportError, Result};
use crate::limits::MAX_COLUMNS;
use crate::options::Options;
use crate::report::{Reading, excerpt};
use crate::roles::Role;
use crate::style::{self, Case, mean, share};
use crate::table::{Row, SAMPLE, Table};

/// What each column is used for. They count from 0.
pub struct Columns {
    pub phrase: usize,
    pub hint: Option<usize>,
    pub category: Option<usize>,
    /// Whether a category is written once for a run of rows, as in merged cells.
    pub carries_category: bool,
    /// The language that the header gives the phrases.
    pub language: Option<Language>,
    is_guess: bool,
}

/// What the header and the cells show of one column.
struct Column {
    index: usize,
    role: Option<Role>,
    /// Whether the role is the whole of its name.
    is_exact: bool,
    has_words: bool,
    has_gaps: bool,
    repeats: bool,
    /// Whether it is filled only where each run of rows begins.
    is_sparse: bool,
    /// Whether its cells are a word or two with a capital.
    is_like_names: bool,
    length: f64,
    words: f64,
}

impl Column {
    fn of(index: usize, rows: &[Row], name: &str, declared: Option<Role>) -> Self {
        let cells: Vec<&str> = rows.iter().map(|row| row.cell(index)).filter(|cell| !cell.is_empty()).collect();
        let mut counts = HashMap::<&str, usize>::new();
        cells.iter().for_each(|cell| *counts.entry(cell).or_default() += 1);
        let distinct = counts.len();
        let distinct_rows =
            rows.iter().map(|row| row.cells().take(MAX_COLUMNS).collect::<Vec<_>>()).collect::<HashSet<_>>().len();
        let begins_runs = rows.first().is_some_and(|row| !row.cell(index).is_empty()) && distinct == cells.len();
        Self {
            index,
            role: declared.or(Role::suggested(name)),
            is_exact: declared.or(Role::named(name)).is_some(),
            has_words: share(&cells, |cell| style::has_letter(cell) && !cell.contains("://")) > 0.5,
            has_gaps: share(&cells, |cell| style::has_gap(cell)) > 0.5,
            repeats: distinct * 4 <= cells.len().min(distinct_rows) * 3
                && share(&cells, |cell| counts[cell] > 1) >= 0.6,
            is_sparse: begins_runs && cells.len() * 2 <= rows.len(),
            words: mean(cells.iter().map(|cell| style::words(cell) as f64)),
            is_like_names: share(&cells, |cell| style::words(cell) <= 2 && Case::of(cell) > Case::Small) > 0.9,
            length: mean(cells.iter().map(|cell| cell.chars().take(200).count() as f64)),
        }
    }
}

/// The columns that have not been given a use yet.
struct Free(Vec<Column>);

impl Free {
    fn take(&mut self, test: impl Fn(&Column) -> bool) -> Option<usize> {
        self.0.iter().position(test).map(|at| self.0.remove(at).index)
    }

    fn take_named(&mut self, role: Role) -> Option<usize> {
        self.take(|it| it.role == Some(role) && it.is_exact)
            .or_else(|| self.take(|it| it.role == Some(role) && it.has_words))
    }

    fn take_language(&mut self) -> Option<usize> {
        self.take(|it| matches!(it.role, Some(Role::Language(_))))
    }

    /// Those that have words, and no name that says what they are.
    fn unnamed(&self) -> impl DoubleEndedIterator<Item = &Column> {
        self.0.iter().filter(|it| it.has_words && it.role.is_none_or(|role| role == Role::Phrase))
    }

    /// The one with the most words, or the first of equals. A part of speech such as `n.` comes last.
    fn take_wordiest(&mut self) -> Option<usize> {
        let wordiest = self.unnamed().rev().max_by_key(|it| (it.words.round() as usize, it.length > 3.0))?.index;
        self.take(|it| it.index == wordiest)
    }

    /// The first that is not sentences far longer than its neighbour.
    fn take_brief(&mut self) -> Option<usize> {
        let whole = || self.unnamed().filter(|it| !it.has_gaps);
        let brief = whole()
            .find(|it| it.words < 3.5 || whole().take(2).all(|other| it.length <= 2.0 * other.length + 4.0))?
            .index;
        self.take(|it| it.index == brief)
    }
}

impl Columns {
    /// Those of a table that has been put in order.
    pub const IN_ORDER: Self =
        Self { phrase: 0, hint: Some(1), category: Some(2), carries_category: false, language: None, is_guess: false };

    /// As asked, or else as the header says, or else as the cells suggest.
    pub fn assign(
        table: &Table,
        outline: &Outline,
        declared: &[(usize, Role)],
        options: &Options,
        doubts: &mut Vec<Doubt>,
    ) -> Result<Self> {
        let rows: Vec<Row> = outline.rows(table, Part::Item).take(SAMPLE).collect();
        let (asked, header) = (options.columns(), outline.header(table));
        let width = table.rows().map(Row::width).max().unwrap_or(0).min(MAX_COLUMNS);
        if !rows.is_empty() && (asked[0] == Some(0) || asked.iter().flatten().any(|&column| column > width)) {
            return Err(ImportError::invalid_option(format!(
                "The columns of this table are numbered from 1 to {width}."
            )));
        }
        let name = |index| header.map_or("", |header| header.cell(index));
        let declared = |index| declared.iter().find(|(column, _)| *column == index).map(|&(_, role)| role);
        let unasked = (0..width).filter(|index| !asked.contains(&Some(index + 1)));
        let mut free = Free(unasked.map(|index| Column::of(index, &rows, name(index), declared(index))).collect());
        let sparse: Vec<usize> = free.0.iter().filter(|it| it.is_sparse).map(|it| it.index).collect();
        let first_with_words = free.unnamed().find(|it| !it.has_gaps && !it.is_sparse).map(|it| it.index);
        let has_clues = free.0.iter().any(|it| it.index == 1 && it.words >= 2.0);
        let [phrase, hint, category] = asked.map(|column| column.map(|column| column.checked_sub(1)));

        let named_phrase = phrase.flatten().or_else(|| free.take_named(Role::Phrase)).or_else(|| free.take_language());
        let category = category.unwrap_or_else(|| {
            let others = free.unnamed().filter(|it| !it.has_gaps).count();
            let has_spare = others > usize::from(named_phrase.is_none());
            let is_category =
                |it: &Column| it.has_words && it.role.is_none() && (it.repeats || it.is_sparse && it.index == 0);
            free.take_named(Role::Category).or_else(|| free.take(|it| has_spare && is_category(it)))
        });
        let phrase = named_phrase.or_else(|| free.take_brief()).or_else(|| free.take(|it| it.has_words)).unwrap_or(0);
        let hint = hint.unwrap_or_else(|| {
            let named = free.take_named(Role::Hint).or_else(|| free.take_named(Role::Translation));
            named
                .or_else(|| free.take_language())
                .or_else(|| free.take_named(Role::Sentence))
                .or_else(|| free.take_wordiest())
        });
        let follows_hint =
            |it: &Column| header.is_none() && hint == it.index.checked_sub(1) && it.is_like_names && it.index == 2;
        let category = category.or_else(|| free.take(|it| asked[2].is_none() && has_clues && follows_hint(it)));
        doubts.extend(
            first_with_words.filter(|&first| named_phrase.is_none() && first != phrase).map(Doubt::PhraseColumn),
        );
        let [hint, category] = [hint, category].map(|column| column.filter(|&column| column != phrase));
        Ok(Self {
            phrase,
            hint,
            category,
            carries_category: category.is_some_and(|column| column < phrase && sparse.contains(&column)),
            language: Role::language_in(name(phrase)),
            is_guess: named_phrase.is_none() && table.width() > 1,
        })
    }

    /// Says what each column was used for, and names those that were not.
    pub fn describe(&self, table: &Table, outline: &Outline, reading: &mut Reading) {
        let rows = || outline.header(table).into_iter().chain(outline.rows(table, Part::Item));
        let name = |column| rows().map(|row| row.cell(column)).find(|cell| !cell.is_empty()).unwrap_or_default();
        reading.columns = (0..table.width()).map(|column| excerpt(name(column), 30)).collect();
        let used = [Some(self.phrase), self.hint, self.category];
        [reading.phrase_column, reading.hint_column, reading.category_column] = used.map(|column| Some(column? + 1));
        for (column, name) in reading.columns.iter().enumerate() {
            if !name.is_empty() && !used.contains(&Some(column)) {
                reading.notes.push(format!("Column {} ({name}) is not used.", column + 1));
            }
        }
        let remarks = [
            (
                table.rows().any(|row| row.filled_width() > MAX_COLUMNS),
                format!("Columns after the first {MAX_COLUMNS} are not used."),
            ),
            (self.carries_category, "Each category was carried down to the rows below it.".into()),
            (self.is_guess, "No header names a column of phrases, so what each holds was guessed.".into()),
        ];
        reading.notes.extend(remarks.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note));
    }
}
