//! Headings and titles that have no mark, and are known only by how they stand out from the items.

use super::row_kind::RowKind;
use crate::markers::{after_marker, without_marker};
use crate::style::{self, Case, names_list, share};
use crate::table::{Row, SAMPLE};

/// The most lines of title above a list.
pub const MAX_TITLES: usize = 3;

/// The index and the kind of each of these rows that is no item after all.
pub fn find(items: &[Row], seeks_titles: bool) -> Vec<(usize, RowKind)> {
    let headings = headings(items);
    let titles = match headings.first() {
        Some(&first) => first,
        None if seeks_titles => title_count(items),
        None => 0,
    };
    let mut found: Vec<(usize, RowKind)> = items[..titles].iter().map(|row| (row.index, RowKind::Title)).collect();
    for &at in &headings {
        let row = items[at];
        let is_title = headings.len() == 1 && (names_list(row.first()) || Case::of(row.first()) < Case::Capitals);
        found.push((row.index, if is_title { RowKind::Title } else { RowKind::Heading }));
    }
    found
}

fn case(row: Row) -> Case {
    Case::of(without_marker(row.first()))
}

fn has_marker(row: Row) -> bool {
    after_marker(row.first()).is_some()
}

fn sampled_share<'a>(items: &[Row<'a>], test: impl Fn(Row<'a>) -> bool) -> f64 {
    share(items.iter().copied().take(SAMPLE), test)
}

/// The positions of the headings among the items, by the first sign that holds for the whole list.
fn headings(items: &[Row]) -> Vec<usize> {
    above_markers(items).or_else(|| in_capitals(items)).or_else(|| after_gaps(items)).unwrap_or_default()
}

/// The positions of the rows that stand out from the next, if together they look like a list's headings.
fn positions(items: &[Row], stands_out: impl Fn(Row, Row) -> bool) -> Option<Vec<usize>> {
    let is_heading =
        |row: Row, next: Row| !row.is_wide() && stands_out(row, next) && style::word_count(row.first()) <= 6;
    let last = items.len().saturating_sub(1);
    let found: Vec<usize> = (0..last).filter(|&at| is_heading(items[at], items[at + 1])).collect();
    // A list begins with a heading, under its titles, and has a few items for each.
    let first = *found.first()?;
    let is_title = |&row: &Row| {
        !row.is_wide() && !has_marker(row) && case(row) > Case::Small && style::word_count(row.first()) > 1
    };
    let is_under_titles = first <= MAX_TITLES && items[..first].iter().all(is_title);
    let is_set_off = items[first].follows_gap() || names_list(items[0].first()) || found.len() > 2;
    let are_few = found.len() * 5 <= items.len() * 2;
    (is_under_titles && is_set_off && are_few).then_some(found)
}

fn above_markers(items: &[Row]) -> Option<Vec<usize>> {
    if sampled_share(items, has_marker) < 0.5 {
        return None;
    }
    positions(items, |row, next| !has_marker(row) && has_marker(next))
}

fn in_capitals(items: &[Row]) -> Option<Vec<usize>> {
    if sampled_share(items, |row| case(row) == Case::Capitals) > 0.5 {
        return None;
    }
    // A few capitals among the items, such as DNA, are an abbreviation.
    let is_apart_or_long = |row: Row| (row.follows_gap() && row.index > 0) || row.first().chars().nth(3).is_some();
    let found = positions(items, |row, next| {
        case(row) == Case::Capitals && case(next) < Case::Capitals && is_apart_or_long(row)
    })?;
    let is_long_word = |word: &str| word.chars().filter(|letter| letter.is_alphabetic()).count() > 4;
    let is_abbreviation = found.len() == 1 && !items[found[0]].first().split(' ').any(is_long_word);
    if is_abbreviation { None } else { Some(found) }
}

fn after_gaps(items: &[Row]) -> Option<Vec<usize>> {
    let is_tabular = sampled_share(items, Row::is_wide) >= 0.5;
    let are_gaps_rare = sampled_share(items, Row::follows_gap) <= 0.5;
    let found = positions(items, |row, next| {
        let is_apart = are_gaps_rare && row.follows_gap();
        let has_more_capitals = case(row) > case(next);
        if is_tabular {
            next.is_wide() && (has_more_capitals || (is_apart && case(row) > Case::Small))
        } else {
            is_apart && has_more_capitals
        }
    })?;
    (found.len() > 1).then_some(found)
}

/// How many of the first rows are titles. At least two items must be left under them.
fn title_count(items: &[Row]) -> usize {
    let most = MAX_TITLES.min(items.len().saturating_sub(2));
    (1..=most).rev().find(|&count| are_titles(&items[..count], &items[count..])).unwrap_or(0)
}

/// A lone cell may as well be a phrase that lacks its hint, so a title must stand out in some other way too.
fn are_titles(top: &[Row], below: &[Row]) -> bool {
    let words = |row: &Row| style::word_count(without_marker(row.first()));
    let body = || below.iter().take(SAMPLE);
    let is_tabular = share(body(), |row| row.is_wide()) >= 0.9 && below[0].is_wide();
    let is_alone = top.len() == 1;
    let can_be_title = |row: &Row| !row.is_wide() && (is_alone || is_tabular || words(row) > 1);
    if !top.iter().all(can_be_title) {
        return false;
    }
    let is_apart = below[0].follows_gap() && share(body().skip(1), |row| row.follows_gap()) < 0.3;
    let is_longer = top.iter().any(|title| body().all(|row| words(row) < words(title)));
    let is_named = names_list(top[0].first()) && share(body(), |row| words(row) < words(&top[0])) >= 0.7;
    if is_tabular {
        is_apart || is_longer || is_named
    } else if is_apart {
        is_longer || is_named
    } else {
        is_named && is_alone
    }
}
