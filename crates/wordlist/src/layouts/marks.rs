//! Finds the marks that people put between a word and its hint.

use indexmap::{IndexMap, IndexSet};

use super::cut::Text;
use crate::markers::without_marker;
use crate::separator::Separator;
use crate::style::{self, Case};

/// The marks that mean "is", as they are usually spaced. One list may have several of them.
const DEFINING: [&str; 8] = [" - ", " – ", " — ", " = ", ": ", "：", " -- ", "→"];
/// Punctuation that belongs to the words beside it.
const CLINGING: &str = "\"'“”‘’«»„)[]{}_?!¿¡&…";
/// The separators that are left to the reader of columns.
pub const COLUMN_SEPARATORS: [&str; 3] = [";", "|", "\t"];
pub const DASHES: [&str; 3] = ["-", "–", "—"];
const MAX_TRIED: usize = 3;

/// The marks that stand inside the most lines.
pub fn likely(text: &Text) -> Vec<Separator> {
    let mut counts = IndexMap::<&str, usize>::new();
    for line in text.sample() {
        for mark in runs(without_marker(line)).take(12).collect::<IndexSet<_>>() {
            *counts.entry(mark).or_default() += 1;
        }
    }
    let mut marks: Vec<(&str, usize)> = counts.into_iter().collect();
    marks.retain(|&(mark, count)| {
        let one_line_in = if is_defining(mark) { 30 } else { 3 };
        let is_common = count * one_line_in >= text.sample().len();
        let opens_tag = matches!(mark, "<" | "</");
        is_common && !opens_tag && !COLUMN_SEPARATORS.contains(&mark)
    });
    marks.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    marks.into_iter().take(MAX_TRIED).map(|(mark, _)| Separator::of(mark)).collect()
}

/// The first two runs of several marks, either of which may be what ends the rows of a text on one line.
pub fn long_runs(text: &str) -> impl Iterator<Item = Separator> {
    let found: IndexSet<&str> = runs(text).filter(|run| run.chars().nth(1).is_some()).take(20).collect();
    found.into_iter().take(2).map(Separator::of)
}

/// Each run of marks that has text on both sides, without the spaces and the punctuation that cling to that text.
fn runs(line: &str) -> impl Iterator<Item = &str> {
    let inside = line.trim_matches(|mark| !is_text(mark));
    let gaps = inside.split(is_text);
    let marks = gaps.flat_map(|gap| gap.split_whitespace().map(move |piece| mark_in(piece, gap)));
    marks.filter(|mark| !mark.is_empty() && !mark.contains('"'))
}

fn is_text(c: char) -> bool {
    c.is_alphanumeric() || (!c.is_ascii() && unicode_normalization::char::is_combining_mark(c))
}

/// The mark in one piece of the gap between two words.
fn mark_in<'a>(piece: &'a str, gap: &str) -> &'a str {
    let is_leader = gap.len() > 1 && gap.bytes().all(|mark| mark == b'_');
    let bare = if is_leader { piece } else { piece.trim_matches(|mark| CLINGING.contains(mark)) };
    match bare.strip_prefix('.') {
        // Leaders vary in length, and the shortest finds them all.
        Some(rest) if rest.starts_with("..") => "...",
        // The stop of an abbreviation, as in `(adj.):`.
        Some(rest) if !rest.starts_with('.') && gap != ". " => rest.trim_start_matches(')'),
        _ => bare,
    }
}

/// Whether this is one of the marks that mean "is".
pub fn is_defining(mark: &str) -> bool {
    DEFINING.iter().any(|spaced| spaced.trim() == mark.trim())
}

/// A line's word and hint, if it has a mark that means "is" and does not look like a title.
pub fn word_and_hint(line: &str) -> Option<(&str, &str)> {
    at_defining_mark(line).filter(|(word, hint)| !is_title(word, hint))
}

/// The words on each side of the first mark that means "is".
pub fn at_defining_mark(line: &str) -> Option<(&str, &str)> {
    if !line.contains(['-', '–', '—', '=', ':', '：', '→']) {
        return None;
    }
    let (word, hint) = DEFINING.iter().filter_map(|mark| line.split_once(mark)).min_by_key(|(word, _)| word.len())?;
    (style::has_letter(word) && style::has_letter(hint)).then_some((word, hint))
}

/// Whether two halves look like one title, as those of `Mission: Impossible` do.
pub fn is_title(left: &str, right: &str) -> bool {
    let right = right.trim();
    let (_, later_words) = right.split_once(' ').unwrap_or_default();
    let is_sentence = style::has_letter(later_words) && !later_words.contains(char::is_uppercase);
    let has_small_word = right.split(' ').any(|word| word.len() > 4 && word.starts_with(char::is_lowercase));
    let is_title_case = Case::of(right) == Case::Capitalised && !right.ends_with('.') && !has_small_word;
    Case::of(left) > Case::Small && is_title_case && !is_sentence
}

/// Whether a line that is all in bold may be a heading. Some people set their whole list in bold.
pub fn may_be_heading(line: &str) -> bool {
    word_and_hint(line).is_none() && !line.trim_end().ends_with('.')
}
