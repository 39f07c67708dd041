//! Works out which column holds the phrases, the hints and the categories.

use std::collections::{HashMap, HashSet};

use parlour_hangman::Language;

use super::doubt::Doubt;
use super::outline::Outline;
use super::row_kind::RowKind;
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
    /// Whether most of its cells stand in it more than once, as categories do.
    repeats: bool,
    /// Whether it is filled only where each run of rows begins.
    is_sparse: bool,
    /// Whether its cells are a word or two with a capital.
    is_like_names: bool,
    mean_chars: f64,
    mean_words: f64,
}

impl Column {
    fn of(index: usize, rows: &[Row], name: &str, declared: Option<Role>) -> Self {
        let cells: Vec<&str> = rows.iter().map(|row| row.cell(index)).filter(|cell| !cell.is_empty()).collect();
        let mut counts = HashMap::<&str, usize>::new();
        for cell in &cells {
            *counts.entry(cell).or_default() += 1;
        }
        let distinct = counts.len();
        let distinct_rows: HashSet<Vec<&str>> =
            rows.iter().map(|row| row.cells().take(MAX_COLUMNS).collect()).collect();
        let has_few_values = distinct * 4 <= cells.len().min(distinct_rows.len()) * 3;
        let begins_runs = rows.first().is_some_and(|row| !row.cell(index).is_empty()) && distinct == cells.len();
        Self {
            index,
            role: declared.or(Role::suggested(name)),
            is_exact: declared.or(Role::named(name)).is_some(),
            has_words: share(&cells, |cell| style::has_letter(cell) && !cell.contains("://")) > 0.5,
            has_gaps: share(&cells, |cell| style::has_gap(cell)) > 0.5,
            repeats: has_few_values && share(&cells, |cell| counts[cell] > 1) >= 0.6,
            is_sparse: begins_runs && cells.len() * 2 <= rows.len(),
            is_like_names: share(&cells, |cell| style::word_count(cell) <= 2 && Case::of(cell) > Case::Small) > 0.9,
            mean_chars: mean(cells.iter().map(|cell| cell.chars().take(200).count() as f64)),
            mean_words: style::mean_word_count(cells.iter().copied()),
        }
    }
}

/// The columns that have not been given a use yet.
struct FreeColumns(Vec<Column>);

impl FreeColumns {
    fn take(&mut self, test: impl Fn(&Column) -> bool) -> Option<usize> {
        let position = self.0.iter().position(test)?;
        Some(self.0.remove(position).index)
    }

    fn take_named(&mut self, role: Role) -> Option<usize> {
        self.take(|column| column.role == Some(role) && column.is_exact)
            .or_else(|| self.take(|column| column.role == Some(role) && column.has_words))
    }

    fn take_language(&mut self) -> Option<usize> {
        self.take(|column| matches!(column.role, Some(Role::Language(_))))
    }

    /// The columns that have words, and no name that says what they are.
    fn unnamed(&self) -> impl DoubleEndedIterator<Item = &Column> {
        self.0.iter().filter(|column| column.has_words && column.role.is_none_or(|role| role == Role::Phrase))
    }

    /// The column with the most words, or the first of equals. A part of speech such as `n.` comes last.
    fn take_wordiest(&mut self) -> Option<usize> {
        let wordiness = |column: &&Column| (column.mean_words.round() as usize, column.mean_chars > 3.0);
        let wordiest = self.unnamed().rev().max_by_key(wordiness)?.index;
        self.take(|column| column.index == wordiest)
    }

    /// The first column that is not sentences far longer than its neighbour.
    fn take_brief(&mut self) -> Option<usize> {
        let candidates = || self.unnamed().filter(|column| !column.has_gaps);
        let is_brief = |column: &&Column| {
            let is_comparable = candidates().take(2).all(|other| column.mean_chars <= 2.0 * other.mean_chars + 4.0);
            column.mean_words < 3.5 || is_comparable
        };
        let brief = candidates().find(is_brief)?.index;
        self.take(|column| column.index == brief)
    }

    /// The column that is named as the categories', or else one that looks so, if the phrases can spare it.
    fn take_category(&mut self, has_phrases: bool) -> Option<usize> {
        if let Some(named) = self.take_named(Role::Category) {
            return Some(named);
        }
        let reserved = if has_phrases { 0 } else { 1 };
        if self.unnamed().filter(|column| !column.has_gaps).count() <= reserved {
            return None;
        }
        self.take(|column| {
            let is_like_categories = column.repeats || (column.is_sparse && column.index == 0);
            column.has_words && column.role.is_none() && is_like_categories
        })
    }

    fn take_hint(&mut self) -> Option<usize> {
        self.take_named(Role::Hint)
            .or_else(|| self.take_named(Role::Translation))
            .or_else(|| self.take_language())
            .or_else(|| self.take_named(Role::Sentence))
            .or_else(|| self.take_wordiest())
    }
}

impl Columns {
    /// The columns of a table that has been put in order.
    pub const IN_ORDER: Self =
        Self { phrase: 0, hint: Some(1), category: Some(2), carries_category: false, language: None, is_guess: false };

    /// Gives each column its use: as the owner asks, or else as the header says, or else as the cells suggest.
    pub fn assign(
        table: &Table,
        outline: &Outline,
        declared: &[(usize, Role)],
        options: &Options,
        doubts: &mut Vec<Doubt>,
    ) -> Result<Self> {
        let rows: Vec<Row> = outline.rows(table, RowKind::Item).take(SAMPLE).collect();
        let asked = options.columns();
        let header = outline.header(table);
        let width = table.rows().map(Row::width).max().unwrap_or(0).min(MAX_COLUMNS);
        let is_out_of_range = options.phrase_column == Some(0) || asked.iter().flatten().any(|&column| column > width);
        if is_out_of_range && !rows.is_empty() {
            let detail = format!("The columns of this table are numbered from 1 to {width}.");
            return Err(ImportError::invalid_option(detail));
        }
        let name = |index| header.map_or("", |header| header.cell(index));
        let declared = |index| declared.iter().find(|(column, _)| *column == index).map(|&(_, role)| role);
        let unasked = (0..width).filter(|index| !asked.contains(&Some(index + 1)));
        let mut free =
            FreeColumns(unasked.map(|index| Column::of(index, &rows, name(index), declared(index))).collect());
        let sparse: Vec<usize> = free.0.iter().filter(|column| column.is_sparse).map(|column| column.index).collect();
        let first_with_words =
            free.unnamed().find(|column| !column.has_gaps && !column.is_sparse).map(|column| column.index);
        let has_clues = free.0.iter().any(|column| column.index == 1 && column.mean_words >= 2.0);

        // The options count columns from 1, and 0 asks for none.
        let index_of = |number: usize| number.checked_sub(1);
        let named_phrase = options
            .phrase_column
            .and_then(index_of)
            .or_else(|| free.take_named(Role::Phrase))
            .or_else(|| free.take_language());
        let mut category = match options.category_column {
            Some(number) => index_of(number),
            None => free.take_category(named_phrase.is_some()),
        };
        let phrase =
            named_phrase.or_else(|| free.take_brief()).or_else(|| free.take(|column| column.has_words)).unwrap_or(0);
        let hint = match options.hint_column {
            Some(number) => index_of(number),
            None => free.take_hint(),
        };
        // With no header, names after a word and its clue are categories, even if none repeats.
        let is_word_then_clue = header.is_none() && has_clues && hint == Some(1);
        if is_word_then_clue && category.is_none() && options.category_column.is_none() {
            category = free.take(|column| column.index == 2 && column.is_like_names);
        }
        if named_phrase.is_none()
            && let Some(first) = first_with_words
            && first != phrase
        {
            doubts.push(Doubt::PhraseColumn(first));
        }
        let hint = hint.filter(|&column| column != phrase);
        let category = category.filter(|&column| column != phrase);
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
        let rows = || outline.header(table).into_iter().chain(outline.rows(table, RowKind::Item));
        let name = |column| rows().map(|row| row.cell(column)).find(|cell| !cell.is_empty()).unwrap_or_default();
        reading.columns = (0..table.width()).map(|column| excerpt(name(column), 30)).collect();
        reading.phrase_column = Some(self.phrase + 1);
        reading.hint_column = self.hint.map(|column| column + 1);
        reading.category_column = self.category.map(|column| column + 1);
        let used = [Some(self.phrase), self.hint, self.category];
        for (column, name) in reading.columns.iter().enumerate() {
            if !name.is_empty() && !used.contains(&Some(column)) {
                reading.notes.push(format!("Column {} ({name}) is not used.", column + 1));
            }
        }
        if table.rows().any(|row| row.filled_width() > MAX_COLUMNS) {
            reading.notes.push(format!("Columns after the first {MAX_COLUMNS} are not used."));
        }
        if self.carries_category {
            reading.notes.push("Each category was carried down to the rows below it.".into());
        }
        if self.is_guess {
            reading.notes.push("No header names a column of phrases, so what each holds was guessed.".into());
        }
    }
}
