//! Which of a register's columns hold the names.

use std::collections::HashSet;

use super::{MAX_WIDTH, Row};

/// What registers call their columns, in lower case and with only the letters kept.
const FORENAME: &str = "forename firstname givenname christianname first prénom prenom vorname rufname \
    nombres الاسمالأول";
const SURNAME: &str = "surname lastname familyname last nomdefamille nachname familienname apellido primerapellido \
    اسمالعائلة اللقب";
const WHOLE_NAME: &str = "name fullname pupil student child surnameforename lastnamefirstname lastfirst nom élève \
    nomprénom nometprénom schüler schülerin nombre nombrecompleto alumno alumna estudiante الاسم اسمالطالب الطالب";
/// What may stand before a title, as in "Legal surname".
const QUALIFIERS: [&str; 8] = ["pupils", "pupil", "students", "student", "childs", "child", "legal", "preferred"];
/// Titles of the whole name that mean the surname beside a forename.
const SURNAME_BESIDE_FORENAME: &str = "name nom";
/// Titles that are surnames too.
const SURNAMES_TOO: &str = "child last";

/// What separates a register's cells.
#[derive(Clone, Copy, PartialEq)]
pub enum CellBreak {
    /// A tab, a semicolon or a table's own columns
    Column,
    /// A comma with no space, as a program writes it
    Comma,
    /// A comma and a space, as in "Smith, Oliver"
    CommaAndSpace,
}

/// Where each row has its name. Columns count from 0.
#[derive(Clone, Copy)]
pub enum Columns {
    One(usize),
    Two {
        forename: usize,
        surname: usize,
    },
    /// Each cell is a pupil.
    All,
}

impl Columns {
    pub fn names_in(self, row: &Row) -> Vec<String> {
        let cell = |column: usize| row.get(column).map_or("", String::as_str);
        let mut names = match self {
            Self::One(column) => vec![forename_first(cell(column))],
            Self::Two { forename, surname } => vec![join(cell(forename), cell(surname))],
            Self::All => row.iter().map(|cell| forename_first(cell)).collect(),
        };
        // A colon shows a note above or below the names, such as "Total: 30".
        names.retain(|name| name.contains(char::is_alphabetic) && !name.contains(':'));
        names
    }

    /// `header` is empty if the register has none.
    pub fn describe(self, header: &[String], has_columns: bool) -> String {
        let title = |column: usize| match header.get(column) {
            Some(title) if !title.is_empty() => format!("the column “{title}”"),
            _ => format!("column {}", column + 1),
        };
        match self {
            Self::One(_) | Self::All if !has_columns => "each line".to_owned(),
            Self::One(column) => title(column),
            Self::Two { forename, surname } => format!("{}, and then {}", title(forename), title(surname)),
            Self::All => "every cell, as a pupil each".to_owned(),
        }
    }
}

/// The readings that a row gives, if it is a header.
pub fn named_in(row: &Row) -> Option<Vec<Columns>> {
    let find = |titles: &str| row.iter().position(|cell| is_among(cell, titles));
    let forename = find(FORENAME);
    let surname = find(SURNAME).or(forename.and(find(SURNAME_BESIDE_FORENAME)));
    match (forename, surname, find(WHOLE_NAME)) {
        // "Nombre" is the forename beside a surname.
        (Some(forename), Some(surname), _) | (None, Some(surname), Some(forename)) => Some(pair(forename, surname)),
        (_, None, Some(column)) | (Some(column), None, None) | (None, Some(column), None) => {
            let is_a_pupil = row.len() > 1 && is_among(&row[column], SURNAMES_TOO);
            (!is_a_pupil).then(|| vec![Columns::One(column)])
        }
        (None, None, None) => None,
    }
}

fn pair(forename: usize, surname: usize) -> Vec<Columns> {
    vec![Columns::Two { forename, surname }, Columns::One(forename)]
}

fn is_among(cell: &str, titles: &str) -> bool {
    let letters: String = cell.to_lowercase().chars().filter(|sign| sign.is_alphabetic()).collect();
    let unqualified = QUALIFIERS.iter().filter_map(|qualifier| letters.strip_prefix(qualifier));
    let forms: Vec<&str> = unqualified.chain([letters.as_str()]).collect();
    let is_title = |title| forms.iter().any(|&form| form == title || form.strip_suffix('s') == Some(title));
    // "Pupil 1" is somebody's name.
    !cell.contains(char::is_numeric) && titles.split(' ').any(is_title)
}

/// The readings that the cells themselves suggest, the likeliest first.
pub fn guessed(rows: &[Row], cell_break: CellBreak) -> Vec<Columns> {
    let named: Vec<usize> = (0..MAX_WIDTH).filter(|&column| holds_names(rows, column)).collect();
    let mut choices = Vec::new();
    if rows.len() == 1 && named.len() > 2 {
        choices.push(Columns::All);
    }
    if let [left, right, ..] = named[..] {
        let as_written = Columns::Two { forename: left, surname: right };
        let turned_round = Columns::Two { forename: right, surname: left };
        let are_whole_names = |column| most(&cells(rows, column), |cell| cell.contains([' ', ',']));
        if are_whole_names(left) && cell_break != CellBreak::CommaAndSpace {
            choices.push(Columns::One(left));
        }
        choices.extend(if cell_break == CellBreak::Column {
            [as_written, turned_round]
        } else {
            [turned_round, as_written]
        });
    }
    choices.extend(named.into_iter().map(Columns::One));
    choices.push(Columns::All);
    choices
}

fn cells(rows: &[Row], column: usize) -> Vec<&str> {
    rows.iter().filter_map(|row| row.get(column)).map(String::as_str).filter(|cell| !cell.is_empty()).collect()
}

fn most(cells: &[&str], test: impl Fn(&str) -> bool) -> bool {
    cells.iter().filter(|cell| test(cell)).count() * 2 > cells.len()
}

/// Names are words, and few pupils share one. That leaves out numbers, dates, addresses, forms and sexes.
fn holds_names(rows: &[Row], column: usize) -> bool {
    let cells = cells(rows, column);
    let is_name = |cell: &str| cell.chars().filter(|sign| sign.is_alphabetic()).count() > 1 && !cell.contains('@');
    let distinct: HashSet<_> = cells.iter().collect();
    let is_varied = cells.len() < 4 || distinct.len() * 2 > cells.len();
    is_varied && most(&cells, |cell| is_name(cell) && !cell.starts_with(char::is_numeric))
}

/// Turns "Smith, Oliver" into "Oliver Smith".
fn forename_first(name: &str) -> String {
    match name.split_once([',', '،']) {
        Some((surname, forename)) => join(forename, surname),
        None => name.to_owned(),
    }
}

fn join(forename: &str, surname: &str) -> String {
    format!("{} {}", forename.trim(), surname.trim()).trim().to_owned()
}
