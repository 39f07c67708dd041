//! Finds the headings, titles and remarks among a table's rows, by their marks or by how they stand out.

use crate::markers::{after_marker, without_marker};
use crate::options::RowRole;
use crate::style::{self, Case, names_list, share};
use crate::table::{Row, SAMPLE, Table};

/// The most lines of title above a list.
const MAX_TITLES: usize = 3;
/// What a worksheet asks its pupil to fill in.
const NAME_LABELS: [&str; 6] = ["name", "nom", "prénom", "nombre", "nome", "naam"];
const OTHER_LABELS: [&str; 9] = ["date", "class", "teacher", "score", "classe", "datum", "klasse", "fecha", "data"];

/// Gives such rows their roles, and says which of them could as well be phrases.
pub fn find(table: &Table, roles: &mut [RowRole], seeks_titles: bool) -> Vec<usize> {
    let mut guessed = find_remarks(table, roles);
    guessed.extend(find_blanks(table, roles));
    guessed.extend(find_marked(table, roles));
    let items: Vec<Row> = table.rows().filter(|row| roles[row.index] == RowRole::Phrase).collect();
    let headings = unmarked(&items);
    let titles = match headings.first() {
        Some(&first) => first,
        None if seeks_titles => title_count(&items),
        None => 0,
    };
    for at in (0..titles).chain(headings.iter().copied()) {
        let is_title = at < titles || (headings.len() == 1 && names_list(items[at].first()));
        roles[items[at].index] = if is_title { RowRole::Title } else { RowRole::Heading };
        guessed.push(items[at].index);
    }
    guessed
}

fn case(row: Row) -> Case {
    Case::of(without_marker(row.first()))
}

pub fn has_marker(row: Row) -> bool {
    after_marker(row.first()).is_some()
}

fn words(row: &Row) -> usize {
    style::word_count(without_marker(row.first()))
}

/// Comments, and sentences that stand among items of another kind. Those sentences are the guesses.
fn find_remarks(table: &Table, roles: &mut [RowRole]) -> Vec<usize> {
    let is_set_out = |row: Row| row.is_wide() || has_marker(row);
    let items = table.rows().filter(|row| !style::is_heading_or_rule(row.first())).take(SAMPLE);
    let are_items_distinct = share(items.clone(), is_set_out) >= 0.5 || share(items, |row| words(&row) <= 2) >= 0.7;
    let mut guessed = Vec::new();
    for row in table.rows() {
        let text = row.first();
        let is_near_top = row.index < MAX_TITLES;
        let is_blank_to_fill = is_near_top && style::has_gap(text) && (text.contains(':') || words(&row) <= 4);
        let is_instruction = words(&row) > 5 && (row.follows_gap() || (is_near_top && style::is_prose(text)));
        let is_aside = is_blank_to_fill || is_instruction || ["// ", "> ", "!["].iter().any(|it| text.starts_with(it));
        let may_be_left_out = roles[row.index] == RowRole::Phrase && are_items_distinct && !is_set_out(row);
        if roles[row.index] != RowRole::Header && is_comment(table, row) {
            roles[row.index] = RowRole::LeftOut;
        } else if is_aside && may_be_left_out && style::marked_heading(text).is_none() {
            roles[row.index] = RowRole::LeftOut;
            guessed.push(row.index);
        }
    }
    guessed
}

/// The lines at the top of a worksheet on which its pupil is to write, such as `Name:  Date:`.
fn find_blanks(table: &Table, roles: &mut [RowRole]) -> Vec<usize> {
    let has_only_labels = |row: &Row| {
        let is_label = |label: String| NAME_LABELS.contains(&label.as_str()) || OTHER_LABELS.contains(&label.as_str());
        let is_unfilled = row.filled().all(|cell| cell.trim_end_matches(['_', ' ']).ends_with(':'));
        is_unfilled && roles[row.index] == RowRole::Phrase && labels(*row).all(is_label)
    };
    let blanks: Vec<Row> = table.rows().take(MAX_TITLES).filter(has_only_labels).collect();
    // With no name beside it, `Date:` may as well be a heading.
    if !blanks.iter().copied().flat_map(labels).any(|label| NAME_LABELS.contains(&label.as_str())) {
        return Vec::new();
    }
    for row in &blanks {
        roles[row.index] = RowRole::LeftOut;
    }
    blanks.iter().map(|row| row.index).collect()
}

fn labels(row: Row<'_>) -> impl Iterator<Item = String> {
    let parts = row.filled().flat_map(|cell| cell.split([':', '_', ' ']));
    parts.filter(|part| !part.is_empty()).map(str::to_lowercase)
}

/// Whether a row begins with `#` and is no heading. Several such lines in a block are a comment.
fn is_comment(table: &Table, row: Row) -> bool {
    let has_one_hash = |row: Row| row.first().starts_with("# ") || (row.first() == "#" && !row.is_wide());
    if !has_one_hash(row) {
        return false;
    }
    let joins_above = !row.follows_gap() && table.row(row.index - 1).is_some_and(has_one_hash);
    let joins_below = table.row(row.index + 1).is_some_and(|next| has_one_hash(next) && !next.follows_gap());
    row.is_wide() || joins_above || joins_below || style::marked_heading(row.first()).is_none()
}

/// A marked line is a heading if items follow it. If none do, it is a title or just a phrase with marks.
fn find_marked(table: &Table, roles: &mut [RowRole]) -> Vec<usize> {
    let is_underlined = |row: Row| {
        let is_rule = |next: Row| style::is_rule(next.first()) && !next.follows_gap() && !next.is_wide();
        row.follows_gap() && table.row(row.index + 1).is_some_and(is_rule)
    };
    let is_marked = |row: Row| !row.is_wide() && (style::marked_heading(row.first()).is_some() || is_underlined(row));
    let marked: Vec<bool> = table.rows().map(is_marked).collect();
    let has_several = marked.iter().filter(|&&is_marked| is_marked).count() > 1;
    let first_item = (0..roles.len()).find(|&index| roles[index] == RowRole::Phrase && !marked[index]);
    let mut guessed = Vec::new();
    let mut has_items_below = false;
    for row in table.rows().rev() {
        let text = row.first();
        // The one line above a spreadsheet's header is its title, whatever it ends with.
        let is_open = roles[row.index] == RowRole::Phrase || (roles[row.index] == RowRole::Title && has_several);
        if !is_open || !marked[row.index] {
            has_items_below |= roles[row.index] == RowRole::Phrase;
            continue;
        }
        let is_markdown = style::after_hashes(text).is_some();
        let is_at_top = first_item.is_some_and(|first| row.index < first);
        // A glossary's `A`, `B` and `C` would give away each phrase's first letter.
        let is_initial = style::marked_heading(text).is_some_and(|name| name.len() == 1 && style::has_letter(name));
        // One marked line in the midst of a list, such as `Level 42`, is a phrase.
        let is_set_off = is_at_top || has_several || is_markdown || row.follows_gap() || text.ends_with([':', '*']);
        let is_title = is_initial || (is_at_top && !has_several && names_list(text));
        roles[row.index] = match (has_items_below && is_set_off && !is_title, is_markdown || is_at_top || is_title) {
            (true, _) => RowRole::Heading,
            (false, true) => RowRole::Title,
            (false, false) => continue,
        };
        has_items_below = false;
        // A word may be bold for being hard, and `Class 95` has the form of `Week 1`.
        let may_be_name = style::starts_with_unit(text) && !text.contains([':', '1']) && !row.follows_gap();
        if may_be_name || text.starts_with("**") {
            guessed.push(row.index);
        }
    }
    guessed
}

/// The positions of the headings that have no mark, and lack what the items have: a bullet, a hint or small letters.
fn unmarked(items: &[Row]) -> Vec<usize> {
    let usual = |test: fn(Row) -> bool| share(items.iter().copied().take(SAMPLE), test) >= 0.5;
    let are_marked = usual(has_marker);
    let are_capitals = usual(|row| case(row) == Case::Capitals);
    let are_wide = usual(|row| row.is_wide());
    let are_spaced = usual(|row| row.follows_gap());
    let stands_out = |row: Row, next: Row| match case(row) {
        _ if are_marked => !has_marker(row) && has_marker(next),
        Case::Small => false,
        _ if are_wide => next.is_wide(),
        // A few capitals, such as NASA, are an abbreviation.
        Case::Capitals => !are_capitals && row.first().len() > 4 && case(next) < Case::Capitals,
        Case::Capitalised => !are_spaced && row.follows_gap() && case(next) == Case::Small,
    };
    let is_heading = |row: Row, next: Row| !row.is_wide() && stands_out(row, next) && words(&row) <= 6;
    let above_last = 0..items.len().saturating_sub(1);
    let found: Vec<usize> = above_last.filter(|&at| is_heading(items[at], items[at + 1])).collect();
    // A list begins with a heading, under its titles, and has a few items for each.
    let Some(&first) = found.first() else { return found };
    let is_title = |row: &Row| !row.is_wide() && !has_marker(*row) && case(*row) > Case::Small && words(row) > 1;
    let is_under_titles = first <= MAX_TITLES && items[..first].iter().all(is_title);
    let is_set_off = items[first].follows_gap() || names_list(items[0].first()) || found.len() > 2;
    let are_enough = found.len() > 1 || are_marked || (!are_capitals && case(items[first]) == Case::Capitals);
    if is_under_titles && is_set_off && are_enough && found.len() * 5 <= items.len() * 2 { found } else { Vec::new() }
}

/// How many of the first rows are titles. A lone cell may be a phrase that lacks its hint, so a title must be longer.
fn title_count(items: &[Row]) -> usize {
    let are_titles = |count: &usize| {
        let (top, below) = items.split_at(*count);
        let below = &below[..below.len().min(SAMPLE)];
        let is_apart = below[0].follows_gap() && share(&below[1..], |row| row.follows_gap()) < 0.3;
        let is_tabular = below[0].is_wide() && share(below, |row| row.is_wide()) >= 0.9;
        let is_longer = top.iter().any(|title| below.iter().all(|row| words(row) < words(title)));
        let is_named = names_list(top[0].first()) && share(below, |row| words(row) < words(&top[0])) >= 0.7;
        let signs = [is_apart, is_tabular, is_longer || is_named, is_named && *count == 1];
        top.iter().all(|&row| !row.is_wide() && !has_marker(row)) && signs.iter().filter(|&&holds| holds).count() >= 2
    };
    (1..=MAX_TITLES.min(items.len().saturating_sub(2))).rev().find(are_titles).unwrap_or(0)
}
