//! Gives each of a table's rows its role: as the owner says, or else as it looks.

use super::header::{Confidence, Header};
use super::headings::{self, has_marker};
use crate::error::{Result, invalid_option};
use crate::layouts::Cut;
use crate::options::{Layout, Options, RowRole};
use crate::report::{Doubt, Reading, excerpt, note_on_lines};
use crate::style::{self, Case};
use crate::table::{Row, Table};

pub struct Outline {
    roles: Vec<RowRole>,
    /// Whether a row names the columns in words that are known.
    pub has_known_header: bool,
}

impl Outline {
    pub fn of(cut: &Cut, options: &Options, doubts: &mut Vec<Doubt>) -> Result<Self> {
        let table = &cut.table;
        let chosen = options.row_roles()?;
        if chosen.iter().any(|&(row, _)| row >= table.len()) {
            return Err(invalid_option(format!("The rows are numbered from 1 to {}.", table.len())));
        }
        let first_chosen = |wanted| chosen.iter().filter(|&&(_, role)| role == wanted).map(|&(row, _)| row).min();
        let end = first_chosen(RowRole::End).unwrap_or(table.len());
        let is_chosen = |index: usize| index >= end || chosen.iter().any(|&(row, _)| row == index);
        let found = Header::find(table, cut.is_sheet);
        let stated = options.header.or(cut.has_header);
        let is_taken = stated.unwrap_or(found.confidence >= Confidence::Likely);
        let guessed_row = if cut.has_header.is_some() { 0 } else { found.row };
        let guessed = Some(guessed_row).filter(|&row| is_taken && !is_chosen(row));
        let chosen_header = first_chosen(RowRole::Header);
        let is_settled = stated.is_some() || chosen_header.is_some() || is_chosen(found.row);
        // Nothing tells `Country, Capital` from `France, Paris`.
        let is_name = |cell: &str| Case::of(cell) > Case::Small && style::word_count(cell) <= 2;
        let has_only_names = table.row(found.row).is_some_and(|row| row.is_wide() && row.filled().all(is_name));
        let is_unsure = match found.confidence {
            Confidence::No => has_only_names && cut.layout == Some(Layout::Columns) && !cut.is_literal,
            confidence => confidence < Confidence::Sure,
        };
        if !is_settled && is_unsure {
            doubts.push(Doubt::Header);
        }

        let header = chosen_header.or(guessed).and_then(|index| table.row(index));
        let has_known_header = header.is_some() && found.confidence == Confidence::Sure;
        let mut outline = Self { roles: vec![RowRole::Phrase; table.len()], has_known_header };
        if let Some(header) = header {
            outline.roles[..header.index].fill(RowRole::Title);
            outline.roles[header.index] = RowRole::Header;
        }
        if !cut.is_literal {
            let guessed_rows = outline.sort_rows(table, header, options);
            if guessed_rows.into_iter().any(|row| !is_chosen(row)) {
                doubts.push(Doubt::Headings);
            }
        }
        outline.roles[end..].fill(RowRole::LeftOut);
        let (bare, doubt) = outline.bare_rows(table);
        let mut bare = bare.into_iter().filter(|&row| !is_chosen(row));
        match options.bare_rows {
            Some(role) => bare.for_each(|row| outline.roles[row] = role),
            None if cut.roles_are_open() && bare.next().is_some() => doubts.push(doubt),
            None => {}
        }
        for (row, role) in chosen {
            outline.roles[row] = role;
        }
        Ok(outline)
    }

    /// The phrases that lack what many others have, which is a hint or else a bullet, and the doubt that they raise.
    fn bare_rows(&self, table: &Table) -> (Vec<usize>, Doubt) {
        let rows = || self.rows(table, RowRole::Phrase);
        let margin = table.rows().filter_map(|row| row.cells().position(|cell| !cell.is_empty())).min().unwrap_or(0);
        let lacks_hint = |row: &Row| row.filled_width() <= margin + 1;
        if style::share(rows(), Row::is_wide) >= 0.3 && rows().any(|row| lacks_hint(&row)) {
            return (rows().filter(lacks_hint).map(|row| row.index).collect(), Doubt::NoHint);
        }
        if style::share(rows(), has_marker) < 0.3 {
            return (Vec::new(), Doubt::NoBullet);
        }
        (rows().filter(|&row| !has_marker(row)).map(|row| row.index).collect(), Doubt::NoBullet)
    }

    /// Finds the rows that are no phrases, and gives those of them that were known only by their look.
    fn sort_rows(&mut self, table: &Table, header: Option<Row>, options: &Options) -> Vec<usize> {
        for row in table.rows() {
            if row.filled().all(style::is_rule) {
                self.roles[row.index] = RowRole::LeftOut;
            } else if header.is_some_and(|header| header.is_wide() && header.filled().eq(row.filled())) {
                self.roles[row.index] = RowRole::Header;
            }
        }
        if options.headings == Some(false) || table.len() == 1 {
            return Vec::new();
        }
        let mut roles = self.roles.clone();
        let seeks_titles = header.is_none() && options.header != Some(false);
        let guessed = headings::find(table, &mut roles, seeks_titles);
        if roles.contains(&RowRole::Phrase) || header.is_some() {
            self.roles = roles;
        }
        guessed
    }

    pub fn roles<'a>(&self, table: &'a Table) -> impl Iterator<Item = (Row<'a>, RowRole)> + Clone {
        table.rows().zip(self.roles.iter().copied())
    }

    pub fn rows<'a>(&self, table: &'a Table, wanted: RowRole) -> impl Iterator<Item = Row<'a>> + Clone {
        self.roles(table).filter(move |&(_, role)| role == wanted).map(|(row, _)| row)
    }

    pub fn header<'a>(&self, table: &'a Table) -> Option<Row<'a>> {
        self.rows(table, RowRole::Header).next()
    }

    /// Names each row that gave no phrase.
    pub fn describe(&self, cut: &Cut, reading: &mut Reading) {
        // The names of JSON's fields are no row of the file.
        let rows = |role| self.rows(&cut.table, role).filter(|row| row.line() > 0 && !style::is_rule(row.first()));
        let text = |row: Row| Vec::from_iter(row.filled().take(6).map(|cell| excerpt(cell, 80))).join(", ");
        for (role, what) in [
            (RowRole::Title, "Taken as a title"),
            (RowRole::Header, "Taken as a header"),
            (RowRole::Heading, "Taken as the category of what follows"),
            (RowRole::End, "Taken as the end of the list"),
            (RowRole::LeftOut, "Left out"),
        ] {
            reading.notes.extend(note_on_lines(what, rows(role).map(|row| (row.line(), text(row)))));
        }
        reading.header = rows(RowRole::Header).next().is_some();
        if let Some(title) = rows(RowRole::Title).next().map(text) {
            reading.title = Some(style::marked_heading(&title).unwrap_or(&title).to_owned());
        }
    }
}
