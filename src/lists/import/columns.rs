//! Works out which of a table's rows are its header and title, and what each column holds.

use std::collections::HashSet;

use super::row::Row;
use super::{Entry, Options, Reading, markers};
use crate::base::failure::{Failure, Result};
use crate::base::text;
use crate::games::hangman::Phrase;

/// What a column, or a key in JSON, holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// What is to be guessed.
    Phrase,
    /// Its clue.
    Hint,
    /// Its kind.
    Category,
}

const HEADINGS: [(Role, &str); 3] = [
    (
        Role::Hint,
        "hint clue definition meaning description comment explanation tip question hinweis tipp bedeutung indice \
         définition pista definición dica indizio ledtråd podpowiedź ipucu подсказка підказка",
    ),
    (
        Role::Category,
        "category categories topic theme group subject kategorie thema catégorie thème categoría categoria tema \
         categorie kategori kategoria категория категорія тема",
    ),
    (
        Role::Phrase,
        "phrase word term text answer vocabulary solution entry puzzle wort wörter begriff vokabel mot palabra frase \
         palavra parola woord ord słowo hasło kelime sana слово слова фраза",
    ),
];

impl Role {
    /// The role that a heading such as `Words` names.
    pub fn named(heading: &str) -> Option<Self> {
        let heading = text::tidy(heading.get(..heading.len().min(40))?).to_lowercase();
        let heading = heading.trim_end_matches(':');
        let names =
            |words: &str| words.split(' ').any(|word| word == heading || Some(word) == heading.strip_suffix('s'));
        HEADINGS.iter().find(|(_, words)| names(words)).map(|&(role, _)| role)
    }

    /// The same for a longer heading, such as `Spelling word` or `Hint (optional)`.
    pub fn suggested(heading: &str) -> Option<Self> {
        let words: Vec<&str> =
            heading.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).take(4).collect();
        let roles: Vec<Self> = words.iter().filter_map(|word| Self::named(word)).collect();
        HEADINGS.iter().map(|&(role, _)| role).find(|role| words.len() < 4 && roles.contains(role))
    }
}

/// The row that names the columns, if one near the top does.
pub fn find_header(rows: &[Row]) -> Option<usize> {
    let top = &rows[..rows.len().saturating_sub(1).min(10)];
    let names_two_roles = |row: &Row| {
        let roles: Vec<Role> = row.filled().filter_map(Role::suggested).collect();
        roles.iter().any(|role| *role != roles[0])
    };
    top.iter().position(names_two_roles).or_else(|| {
        // One heading could as well be a phrase, so it counts only where a header would stand.
        let first_wide = top.iter().position(|row| row.filled().count() > 1);
        let row = first_wide.or_else(|| top.iter().take(3).position(|row| row.width() > 1)).unwrap_or(0);
        let candidate = top.get(row)?;
        let is_brief = candidate.filled().all(|cell| cell.split_whitespace().count() <= 2);
        (is_brief && candidate.filled().any(|cell| Role::named(cell).is_some())).then_some(row)
    })
}

/// The entries of a table.
pub fn entries(mut rows: Vec<Row>, options: &Options, reading: &mut Reading) -> Result<Vec<Entry>> {
    let header = take_header(&mut rows, options, reading);
    let width = rows.iter().chain(&header).map(|row| row.width()).max().unwrap_or(0);
    let sample = &rows[..rows.len().min(1000)];
    let [phrase, hint, category] = assign(sample, header.as_ref(), width, options)?;

    let name = |column| header.iter().chain(&rows).map(|row| row.cell(column)).find(|cell| !cell.is_empty());
    reading.columns = (0..width).map(|column| name(column).unwrap_or("").chars().take(30).collect()).collect();
    [reading.phrase_column, reading.hint_column, reading.category_column] =
        [phrase, hint, category].map(|column| column.map(|column| column + 1));
    for column in (0..width).filter(|&column| ![phrase, hint, category].contains(&Some(column))) {
        if !reading.columns[column].is_empty() {
            reading.notes.push(format!("Column {} ({}) is not used.", column + 1, reading.columns[column]));
        }
    }
    let is_named =
        header.as_ref().zip(phrase).is_some_and(|(row, it)| Role::suggested(row.cell(it)) == Some(Role::Phrase));
    if !is_named && options.phrase_column.is_none() && width > 1 {
        reading.notes.push("No header names a column of phrases, so what each holds was guessed.".into());
    }

    let cell = |row: &Row, column: Option<usize>| column.map(|column| unguard(row.cell(column)).to_owned());
    let entry = |row: Row| {
        let row = &row;
        let (text, hint, category) = (cell(row, phrase).unwrap_or_default(), cell(row, hint), cell(row, category));
        Entry { line: row.line, phrase: Ok(Phrase { text, hint, category }) }
    };
    let mut entries: Vec<Entry> = rows.into_iter().map(entry).collect();
    markers::strip_markers(&mut entries);
    Ok(entries)
}

/// Removes the header and the title rows above it.
fn take_header(rows: &mut Vec<Row>, options: &Options, reading: &mut Reading) -> Option<Row> {
    let narrow = rows.iter().take_while(|row| row.filled().count() == 1).count();
    let below = &rows[narrow..];
    let is_title = narrow <= 3 && below.len() > narrow && below.iter().all(|row| row.filled().count() > 1);
    let (titles, has_header) = match (options.header, find_header(rows)) {
        (Some(false), _) => (0, false),
        (_, Some(row)) => (row, true),
        // Without a header, a lone cell may be a phrase that lacks its hint. A title stands apart, or looks like one.
        (wanted, None) if is_title && (wanted.is_some() || stands_apart(rows, narrow)) => (narrow, wanted.is_some()),
        (wanted, None) => (0, wanted.is_some() && !rows.is_empty()),
    };
    for title in rows.drain(..titles) {
        let words: String = title.filled().collect::<Vec<_>>().join(" ").chars().take(80).collect();
        reading.notes.push(format!("Line {} ({words}) was taken as a title.", title.line));
        reading.title.get_or_insert(words);
    }
    reading.header = has_header;
    has_header.then(|| rows.remove(0))
}

fn stands_apart(rows: &[Row], titles: usize) -> bool {
    let words = |row: &Row| row.filled().next().map_or(0, |cell| cell.split_whitespace().count());
    let Some(last) = titles.checked_sub(1).map(|last| &rows[last]) else { return false };
    rows[titles].line > last.line + 1 || words(last) > 1 && rows[titles..].iter().all(|row| words(row) < words(last))
}

/// The columns of the phrases, hints and categories: as asked, else as the header says, else as the cells suggest.
fn assign(rows: &[Row], header: Option<&Row>, width: usize, options: &Options) -> Result<[Option<usize>; 3]> {
    let asked = [options.phrase_column, options.hint_column, options.category_column];
    if !rows.is_empty() && (asked[0] == Some(0) || asked.iter().flatten().any(|&column| column > width)) {
        return Err(Failure::invalid(format!("The columns of this table are numbered from 1 to {width}.")));
    }
    let has_words = |column: usize| {
        let cells = || rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
        cells().filter(|cell| cell.contains(char::is_alphabetic)).count() * 2 > cells().count()
    };
    let mut free: Vec<usize> = (0..width).filter(|column| !asked.contains(&Some(column + 1))).collect();
    let mut chosen = asked.map(|column| column.and_then(|column| column.checked_sub(1)));
    for (slot, role) in [Role::Phrase, Role::Hint, Role::Category].into_iter().enumerate() {
        let by = |reads: fn(&str) -> Option<Role>| {
            free.iter().position(|&it| header.and_then(|row| reads(row.cell(it))) == Some(role))
        };
        if let Some(index) = by(Role::named).or_else(|| by(Role::suggested)) {
            let column = free.remove(index);
            chosen[slot] = chosen[slot].or(Some(column).filter(|_| asked[slot].is_none()));
        }
    }
    free.retain(|&column| has_words(column));
    let guesses_extras = header.is_none() || chosen == [None; 3];
    let spare = free.len() > usize::from(chosen[0].is_none());
    if asked[2].is_none() && guesses_extras && spare {
        chosen[2] = free.iter().position(|&column| repeats(rows, column)).map(|index| free.remove(index));
    }
    if chosen[0].is_none() {
        let length = |column: usize| mean_length(rows, column);
        let is_brief = |&column: &usize| free.iter().take(2).all(|&other| length(column) <= 2 * length(other) + 4);
        chosen[0] = Some(free.iter().position(is_brief).map_or(0, |index| free.remove(index)));
    }
    let phrases = chosen[0];
    chosen[1..].iter_mut().filter(|column| **column == phrases).for_each(|column| *column = None);
    if asked[1].is_none() && guesses_extras {
        chosen[1] = free.iter().copied().rev().max_by_key(|&column| mean_length(rows, column));
    }
    Ok(chosen)
}

fn repeats(rows: &[Row], column: usize) -> bool {
    let cells: Vec<&str> = rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).collect();
    let distinct = |cells: &[&str]| cells.iter().collect::<HashSet<_>>().len();
    let whole_rows = rows.iter().map(Row::contents).collect::<HashSet<_>>().len();
    distinct(&cells) * 4 <= cells.len().min(whole_rows) * 3
}

fn mean_length(rows: &[Row], column: usize) -> usize {
    let lengths = || rows.iter().map(|row| row.cell(column).chars().count()).filter(|&length| length > 0);
    lengths().sum::<usize>() / lengths().count().max(1)
}

/// Undoes the apostrophe that an export puts before what a spreadsheet would run.
fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| text::looks_like_formula(rest)).unwrap_or(cell)
}
