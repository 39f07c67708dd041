//! Sorts a table's rows into items, and the headings, titles and remarks around them.

use super::doubt::Doubt;
use super::row_kind::RowKind;
use super::unmarked_headings::{self, MAX_TITLES};
use crate::markers::after_marker;
use crate::options::Options;
use crate::report::{Reading, cite, excerpt, list_some};
use crate::style::{self, share};
use crate::table::{Row, SAMPLE, Table};

/// The kind of each row of a table.
pub struct Outline {
    kinds: Vec<RowKind>,
}

impl Outline {
    /// An outline in which every row is an item, but for the header and the titles above it.
    pub fn bare(table: &Table, header: Option<usize>) -> Self {
        let mut kinds = vec![RowKind::Item; table.len()];
        if let Some(header) = header {
            kinds[..header].fill(RowKind::Title);
            kinds[header] = RowKind::Header;
        }
        Self { kinds }
    }

    /// An outline that goes by the rows' marks and looks, as far as the options let it.
    pub fn of(table: &Table, header: Option<usize>, options: &Options, doubts: &mut Vec<Doubt>) -> Self {
        let mut outline = Self::bare(table, header);
        let header = outline.header(table).filter(|header| header.is_wide());
        for row in table.rows() {
            if row.filled().all(style::is_rule) {
                outline.kinds[row.index] = RowKind::Rule;
            } else if header.is_some_and(|header| header.filled().eq(row.filled())) {
                outline.kinds[row.index] = RowKind::Header;
            }
        }
        if options.headings == Some(false) || table.len() == 1 {
            return outline;
        }
        outline.find_remarks(table);
        outline.find_marked_headings(table);
        let items: Vec<Row> = outline.rows(table, RowKind::Item).collect();
        let seeks_titles = header.is_none() && options.header != Some(false);
        let guesses = unmarked_headings::find(&items, seeks_titles);
        if !guesses.is_empty() || outline.rows(table, RowKind::Heading).any(may_be_name) {
            doubts.push(Doubt::Headings);
        }
        for (index, kind) in guesses {
            outline.kinds[index] = kind;
        }
        if outline.rows(table, RowKind::Item).next().is_none() && header.is_none() {
            return Self::bare(table, outline.header(table).map(|row| row.index));
        }
        outline
    }

    pub fn kinds<'a>(&self, table: &'a Table) -> impl Iterator<Item = (Row<'a>, RowKind)> + Clone {
        table.rows().zip(self.kinds.iter().copied())
    }

    pub fn rows<'a>(&self, table: &'a Table, wanted: RowKind) -> impl Iterator<Item = Row<'a>> + Clone {
        self.kinds(table).filter(move |&(_, kind)| kind == wanted).map(|(row, _)| row)
    }

    pub fn header<'a>(&self, table: &'a Table) -> Option<Row<'a>> {
        self.rows(table, RowKind::Header).next()
    }

    /// Names each row that gave no phrase.
    pub fn describe(&self, table: &Table, reading: &mut Reading) {
        let text = |row: Row| {
            let cells: Vec<String> = row.filled().take(6).map(|cell| excerpt(cell, 80)).collect();
            cells.join(", ")
        };
        for (kind, what) in [
            (RowKind::Title, "Taken as a title"),
            (RowKind::Header, "Taken as a header"),
            (RowKind::Heading, "Taken as the category of what follows"),
            (RowKind::Remark, "Left out as a remark"),
        ] {
            if let Some(cited) = list_some(self.rows(table, kind).map(|row| cite(row.line(), &text(row)))) {
                reading.notes.push(format!("{what}: {cited}."));
            }
        }
        let mut headings = self.rows(table, RowKind::Heading);
        let only_heading = headings.next().filter(|row| row.index == 0 && headings.next().is_none());
        let title = self.rows(table, RowKind::Title).next().or(only_heading).map(text);
        reading.title = title.map(|title| style::marked_heading(&title).unwrap_or(&title).to_owned());
    }

    /// Comments, and sentences that stand among items of another kind.
    fn find_remarks(&mut self, table: &Table) {
        let items =
            || self.rows(table, RowKind::Item).filter(|row| !style::is_heading_or_rule(row.first())).take(SAMPLE);
        let are_items_distinct =
            share(items(), is_set_out) >= 0.5 || share(items(), |row| style::word_count(row.first()) <= 2) >= 0.75;
        let mut is_above_items = true;
        for row in table.rows() {
            if self.kinds[row.index] != RowKind::Item {
                continue;
            }
            let stands_out = are_items_distinct && !is_set_out(row);
            if is_comment(table, row) || (stands_out && is_aside(row, is_above_items)) {
                self.kinds[row.index] = RowKind::Remark;
            } else if row.index >= MAX_TITLES || is_set_out(row) {
                is_above_items = false;
            }
        }
    }

    /// A marked line is a heading if items follow it. If none do, it is a title or just a phrase with marks.
    fn find_marked_headings(&mut self, table: &Table) {
        let is_underlined = |row: Row| {
            let is_rule = |next: Row| self.kinds[next.index] == RowKind::Rule && !next.follows_gap() && !next.is_wide();
            row.follows_gap() && table.row(row.index + 1).is_some_and(is_rule)
        };
        let is_marked =
            |row: Row| !row.is_wide() && (style::marked_heading(row.first()).is_some() || is_underlined(row));
        let marked: Vec<bool> = table.rows().map(is_marked).collect();
        let has_several = marked.iter().filter(|&&is_marked| is_marked).count() > 1;
        let first_item = self.rows(table, RowKind::Item).find(|row| !marked[row.index]).map(|row| row.index);
        let mut has_items_below = false;
        for row in table.rows().rev() {
            let is_markdown = style::after_hashes(row.first()).is_some();
            let is_at_top = first_item.is_some_and(|first| row.index < first);
            let kind = &mut self.kinds[row.index];
            match *kind {
                // The one line above a spreadsheet's header is its title, whatever it ends with.
                RowKind::Title if !has_several => {}
                RowKind::Item | RowKind::Title if marked[row.index] => {
                    // One marked line in the midst of a list, such as `Level 42`, is a phrase.
                    let is_set_off =
                        is_at_top || has_several || is_markdown || row.follows_gap() || row.first().ends_with(':');
                    // A glossary's `A`, `B` and `C` would give away each phrase's first letter.
                    let name = style::marked_heading(row.first()).unwrap_or_default();
                    let is_initial = is_markdown && name.len() == 1 && style::has_letter(name);
                    let names_list = is_at_top && !has_several && style::names_list(row.first());
                    if is_initial || names_list {
                        *kind = RowKind::Title;
                    } else if has_items_below && is_set_off {
                        *kind = RowKind::Heading;
                    } else if is_markdown || (is_at_top && row.index < MAX_TITLES) {
                        *kind = RowKind::Title;
                    }
                    if *kind != RowKind::Item {
                        has_items_below = false;
                    }
                }
                RowKind::Item => has_items_below = true,
                _ => {}
            }
        }
    }
}

/// Whether a heading may as well be a name, since `Level 42` and `Class 95` have the form of `Week 1`.
fn may_be_name(row: Row) -> bool {
    let text = row.first();
    style::starts_with_unit(text)
        && text.ends_with(char::is_numeric)
        && !text.contains([':', '1'])
        && !row.follows_gap()
}

/// Whether a row has several cells, a number or a bullet.
fn is_set_out(row: Row) -> bool {
    row.is_wide() || after_marker(row.first()).is_some()
}

/// Whether a row begins with `#` and is no heading.
fn is_comment(table: &Table, row: Row) -> bool {
    let text = row.first();
    let has_hash_and_words = style::after_hashes(text).is_some() && style::has_letter(text);
    let is_lone_hash = text == "#" && !row.is_wide();
    if !has_hash_and_words && !is_lone_hash {
        return false;
    }
    // Several `#` lines in a block are a comment, where one is a heading.
    let has_one_hash = |row: Row| row.first().starts_with("# ") || row.first() == "#";
    let joins_above = !row.follows_gap() && table.row(row.index - 1).is_some_and(has_one_hash);
    let joins_below = table.row(row.index + 1).is_some_and(|next| has_one_hash(next) && !next.follows_gap());
    let is_in_block = has_one_hash(row) && (joins_above || joins_below);
    row.is_wide() || is_in_block || style::marked_heading(text).is_none()
}

/// Whether a row is a quotation, a picture, a blank for a pupil's name, or a sentence of instructions.
fn is_aside(row: Row, is_above_items: bool) -> bool {
    let text = row.first();
    let is_marked = ["// ", "> ", "!["].iter().any(|mark| text.starts_with(mark));
    let is_blank_to_fill =
        is_above_items && style::has_gap(text) && (text.contains(':') || style::word_count(text) <= 4);
    let is_instruction = style::is_prose(text) && (row.follows_gap() || is_above_items);
    is_marked || is_blank_to_fill || is_instruction
}
