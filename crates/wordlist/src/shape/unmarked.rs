//! Headings and titles that have no mark, and are known only by how they stand out from the items.

use super::part::Part;
use crate::markers::{after_marker, unmarked};
use crate::style::{self, Case, names_list, share};
use crate::table::{Row, SAMPLE};

/// The most lines of title above a list.
const MAX_TITLES: usize = 3;

/// The index and the part of each of these rows that is no item after all.
pub fn find(items: &[Row], seeks_titles: bool) -> Vec<(usize, Part)> {
    let mut found = Vec::new();
    let headings = headings(items);
    let titles = match headings.first() {
        Some(&first) => first,
        None if seeks_titles => titles(items),
        None => 0,
    };
    found.extend(items[..titles].iter().map(|row| (row.index, Part::Title)));
    let is_title =
        |row: Row| headings.len() == 1 && (names_list(row.first()) || Case::of(row.first()) < Case::Capitals);
    found.extend(
        headings.iter().map(|&at| (items[at].index, if is_title(items[at]) { Part::Title } else { Part::Heading })),
    );
    found
}

/// The places of the headings among the items, by the first sign that holds for the whole list.
fn headings(items: &[Row]) -> Vec<usize> {
    let case = |row: Row| Case::of(unmarked(row.first()));
    let is_marked = |row: Row| after_marker(row.first()).is_some();
    let sample = || items.iter().copied().take(SAMPLE);
    let places = |stands_out: &dyn Fn(Row, Row) -> bool| -> Vec<usize> {
        let is_heading =
            |pair: &[Row]| !pair[0].is_wide() && stands_out(pair[0], pair[1]) && style::words(pair[0].first()) <= 6;
        let places: Vec<usize> =
            items.windows(2).enumerate().filter(|(_, pair)| is_heading(pair)).map(|(at, _)| at).collect();
        // Each list begins with a heading, under its titles, and has a few items for each.
        let is_title =
            |row: &Row| !row.is_wide() && !is_marked(*row) && case(*row) > Case::Small && style::words(row.first()) > 1;
        let is_set_off = |first: usize| items[first].follows_gap() || names_list(items[0].first()) || places.len() > 2;
        let begins_list = places
            .first()
            .is_some_and(|&first| first <= MAX_TITLES && is_set_off(first) && items[..first].iter().all(is_title));
        if begins_list && places.len() * 5 <= items.len() * 2 { places } else { Vec::new() }
    };
    let above_markers = || match share(sample(), is_marked) >= 0.5 {
        true => places(&|row, next| !is_marked(row) && is_marked(next)),
        false => Vec::new(),
    };
    let in_capitals = || {
        // A few capitals among the items, such as DNA, are an abbreviation.
        let is_long = |row: Row| row.follows_gap() && row.index > 0 || row.first().chars().nth(3).is_some();
        let found = places(&|row, next| case(row) == Case::Capitals && case(next) < Case::Capitals && is_long(row));
        let is_word = |text: &str| text.split(' ').any(|word| word.chars().filter(|it| it.is_alphabetic()).count() > 4);
        let is_abbreviation = matches!(found[..], [only] if !is_word(items[only].first()));
        if is_abbreviation || share(sample(), |row| case(row) == Case::Capitals) > 0.5 { Vec::new() } else { found }
    };
    let after_gaps = || {
        let is_tabular = share(sample(), Row::is_wide) >= 0.5;
        let are_gaps_telling = share(sample(), Row::follows_gap) <= 0.5;
        let stands_out = |row: Row, next: Row| {
            let is_apart = are_gaps_telling && row.follows_gap();
            let is_louder = case(row) > case(next);
            if is_tabular {
                next.is_wide() && (is_louder || is_apart && case(row) > Case::Small)
            } else {
                is_apart && is_louder
            }
        };
        Some(places(&stands_out)).filter(|found| found.len() > 1).unwrap_or_default()
    };
    let signs: [&dyn Fn() -> Vec<usize>; 3] = [&above_markers, &in_capitals, &after_gaps];
    signs.iter().map(|sign| sign()).find(|found| !found.is_empty()).unwrap_or_default()
}

/// How many of the first rows are titles. A lone cell may as well be a phrase that lacks its hint.
fn titles(items: &[Row]) -> usize {
    let words = |row: &Row| style::words(unmarked(row.first()));
    let are_titles = |&count: &usize| {
        let (top, below) = items.split_at(count);
        let body = || below.iter().take(SAMPLE);
        let is_apart = below[0].follows_gap() && share(body().skip(1), |row| row.follows_gap()) < 0.3;
        let is_longer = top.iter().any(|title| body().all(|row| words(row) < words(title)));
        let is_named = names_list(top[0].first()) && share(body(), |row| words(row) < words(&top[0])) >= 0.7;
        let is_tabular = share(body(), |row| row.is_wide()) >= 0.9 && below[0].is_wide();
        let is_one_of_kind = top.iter().all(|row| !row.is_wide() && (count == 1 || is_tabular || words(row) > 1));
        is_one_of_kind
            && if is_tabular {
                is_apart || is_longer || is_named
            } else {
                is_apart && is_longer || is_named && (is_apart || count == 1)
            }
    };
    (1..=MAX_TITLES).rev().filter(|count| items.len() > count + 1).find(are_titles).unwrap_or(0)
}
