//! Sorts a table's rows into items, and the headings, titles and remarks around them.

use super::doubt::Doubt;
use super::part::Part;
use super::unmarked;
use crate::markers::after_marker;
use crate::options::Options;
use crate::report::{Reading, cite, excerpt, some_of};
use crate::style::{self, share};
use crate::table::{Row, SAMPLE, Table};

/// The part that each row of a table plays.
pub struct Outline {
    parts: Vec<Part>,
}

impl Outline {
    /// One in which every row is an item, but for the header and the titles above it.
    pub fn bare(table: &Table, header: Option<usize>) -> Self {
        let mut parts = vec![Part::Item; table.len()];
        if let Some(header) = header {
            parts[..header].fill(Part::Title);
            parts[header] = Part::Header;
        }
        Self { parts }
    }

    /// One that goes by the rows' marks and looks, as far as the options let it.
    pub fn of(table: &Table, header: Option<usize>, options: &Options, doubts: &mut Vec<Doubt>) -> Self {
        let mut outline = Self::bare(table, header);
        let header = outline.header(table).filter(|header| header.is_wide());
        for row in table.rows() {
            if row.filled().all(style::is_rule) {
                outline.parts[row.index] = Part::Rule;
            } else if header.is_some_and(|header| header.filled().eq(row.filled())) {
                outline.parts[row.index] = Part::Header;
            }
        }
        if options.headings == Some(false) || table.len() == 1 {
            return outline;
        }
        outline.find_remarks(table);
        outline.find_marked_headings(table);
        let items: Vec<Row> = outline.rows(table, Part::Item).collect();
        let seeks_titles = header.is_none() && options.header != Some(false);
        let guesses = unmarked::find(&items, seeks_titles);
        // `Level 42` and `Class 95` have the form of `Week 1`.
        let is_name =
            |row: Row| style::starts_with_unit(row.first()) && !row.first().contains([':', '1']) && !row.follows_gap();
        let has_names = outline
            .rows(table, Part::Heading)
            .filter(|&row| is_name(row))
            .any(|row| row.first().ends_with(char::is_numeric));
        doubts.extend((!guesses.is_empty() || has_names).then_some(Doubt::Headings));
        guesses.into_iter().for_each(|(index, part)| outline.parts[index] = part);
        if outline.rows(table, Part::Item).next().is_none() && header.is_none() {
            return Self::bare(table, outline.header(table).map(|row| row.index));
        }
        outline
    }

    /// Each row with its part.
    pub fn parts<'a>(&self, table: &'a Table) -> impl Iterator<Item = (Row<'a>, Part)> + Clone {
        table.rows().zip(self.parts.iter().copied())
    }

    /// The rows that play one part.
    pub fn rows<'a>(&self, table: &'a Table, wanted: Part) -> impl Iterator<Item = Row<'a>> + Clone {
        self.parts(table).filter(move |&(_, part)| part == wanted).map(|(row, _)| row)
    }

    pub fn header<'a>(&self, table: &'a Table) -> Option<Row<'a>> {
        self.rows(table, Part::Header).next()
    }

    /// Names each row that gave no phrase.
    pub fn describe(&self, table: &Table, reading: &mut Reading) {
        let text = |row: Row| {
            let cells: Vec<String> = row.filled().take(6).map(|cell| excerpt(cell, 80)).collect();
            cells.join(if cells.len() > 1 { ", " } else { "" })
        };
        for (part, what) in [
            (Part::Title, "Taken as a title"),
            (Part::Header, "Taken as a header"),
            (Part::Heading, "Taken as the category of what follows"),
            (Part::Remark, "Left out as a remark"),
        ] {
            let cited = some_of(self.rows(table, part).map(|row| cite(row.line(), &text(row))));
            reading.notes.extend(cited.map(|cited| format!("{what}: {cited}.")));
        }
        let mut headings = self.rows(table, Part::Heading);
        let only_heading = headings.next().filter(|row| row.index == 0 && headings.next().is_none());
        let title = self.rows(table, Part::Title).next().or(only_heading).map(text);
        reading.title = title.map(|title| style::marked_heading(&title).unwrap_or(&title).to_owned());
    }

    /// Comments, and sentences that stand among items of another kind.
    fn find_remarks(&mut self, table: &Table) {
        let items = || self.rows(table, Part::Item).filter(|row| !style::is_scaffolding(row.first())).take(SAMPLE);
        let is_set_out = |row: Row| row.is_wide() || after_marker(row.first()).is_some();
        let are_items_distinct =
            share(items(), is_set_out) >= 0.5 || share(items(), |row| style::words(row.first()) <= 2) >= 0.75;
        let is_comment = |row: Option<Row>| row.is_some_and(|row| row.first().starts_with("# ") || row.first() == "#");
        let mut is_above_items = true;
        for row in table.rows() {
            let text = row.first();
            // Several `#` lines in a block are a comment, where one is a heading.
            let has_neighbour = |other: usize, lower: Option<Row>| {
                is_comment(table.row(other)) && lower.is_some_and(|it| !it.follows_gap())
            };
            let is_in_block = has_neighbour(row.index + 1, table.row(row.index + 1))
                || has_neighbour(row.index.wrapping_sub(1), Some(row));
            let is_hashed =
                style::after_hashes(text).is_some() && style::has_letter(text) || text == "#" && !row.is_wide();
            let is_no_heading =
                row.is_wide() || is_in_block && is_comment(Some(row)) || style::marked_heading(text).is_none();
            let is_blank_to_fill =
                is_above_items && style::has_gap(text) && (text.contains(':') || style::words(text) <= 4);
            let is_aside =
                text.starts_with("// ") || text.starts_with("> ") || text.starts_with("![") || is_blank_to_fill;
            let is_instruction = style::is_prose(text) && (row.follows_gap() || is_above_items);
            let is_remark =
                is_hashed && is_no_heading || are_items_distinct && !is_set_out(row) && (is_aside || is_instruction);
            if self.parts[row.index] == Part::Item && is_remark {
                self.parts[row.index] = Part::Remark;
            }
            is_above_items &= self.parts[row.index] != Part::Item || row.index < 3 && !is_set_out(row);
        }
    }

    /// A marked line is a heading if items follow it. If none do, it is a title or just a phrase with marks.
    fn find_marked_headings(&mut self, table: &Table) {
        let is_underlined = |row: Row| {
            let is_rule = |next: Row| self.parts[next.index] == Part::Rule && !next.follows_gap() && !next.is_wide();
            row.follows_gap() && table.row(row.index + 1).is_some_and(is_rule)
        };
        let is_marked =
            |row: Row| !row.is_wide() && (style::marked_heading(row.first()).is_some() || is_underlined(row));
        let marked: Vec<bool> = table.rows().map(is_marked).collect();
        let has_several = marked.iter().filter(|&&is_marked| is_marked).nth(1).is_some();
        let first_item = self.rows(table, Part::Item).find(|row| !marked[row.index]).map(|row| row.index);
        let mut has_items_below = false;
        for row in table.rows().rev() {
            let is_markdown = style::after_hashes(row.first()).is_some();
            let is_at_top = first_item.is_some_and(|first| row.index < first);
            let part = &mut self.parts[row.index];
            match *part {
                // The one line above a spreadsheet's header is its title, whatever it ends with.
                Part::Title if !has_several => {}
                Part::Item | Part::Title if marked[row.index] => {
                    // One marked line in the midst of a list, such as `Level 42`, is a phrase.
                    let is_one_of_kind =
                        is_at_top || has_several || is_markdown || row.follows_gap() || row.first().ends_with(':');
                    // A glossary's `A`, `B` and `C` would give away each phrase's first letter.
                    let is_initial = style::marked_heading(row.first())
                        .is_some_and(|name| name.len() == 1 && style::has_letter(name));
                    *part = match () {
                        () if is_initial && is_markdown
                            || is_at_top && !has_several && style::names_list(row.first()) =>
                        {
                            Part::Title
                        }
                        () if has_items_below && is_one_of_kind => Part::Heading,
                        () if is_markdown || is_at_top && row.index < 3 => Part::Title,
                        () => *part,
                    };
                    has_items_below &= *part == Part::Item;
                }
                Part::Item => has_items_below = true,
                _ => {}
            }
        }
    }
}
