//! What a person would notice on reading down a list.
//!
//! The ways to misread a list cannot all be listed, so a reading is in doubt unless its phrases are plainly phrases.

use std::collections::VecDeque;

use parlour_hangman::first_script;
use unicode_normalization::char::is_combining_mark;

use crate::candidate::{Candidate, Entry};
use crate::markers::LETTER_BULLETS;
use crate::options::Layout;
use crate::ranking::plausibility;
use crate::report::Doubt;
use crate::roles::Role;
use crate::style::{self, Case, mean_word_count, share, word_count};

/// What stands between the letters of a word or two, in one language or another.
const JOINERS: &str = " '’-·・׳־\u{200c}\u{200d}";
const SENTENCE_MARKS: [char; 6] = ['.', '!', '?', '…', '¿', '¡'];
/// How far above a list's end a credit or an exercise is looked for.
const FOOT_ENTRIES: usize = 50;

/// The doubts that a reading's first entries raise.
pub fn doubts(best: &Candidate, sample: &[Entry]) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    if best.cut.layout == Some(Layout::Export) {
        return doubts;
    }
    // A saying has commas too, and then several words follow them.
    let may_be_saying = |text: &str| best.columns.hint.is_none() && text.contains(", ") && !text.contains(", -");
    let has_aside = |entry: &Entry| has_ending(entry) && !may_be_saying(entry.text);
    let is_only_by_order = best.cut.roles_are_open() && !best.outline.has_known_header;
    if best.options.drop_endings.is_none() && share(sample, has_aside) > 0.05 {
        doubts.push(Doubt::Endings);
    } else if is_only_by_order && best.options.phrase_column.is_none() && are_hints_shorter(sample) {
        doubts.push(Doubt::PhraseColumn);
    }
    if has_odd_phrases(best, sample) {
        doubts.push(Doubt::OddPhrases);
    }
    doubts
}

pub fn has_ending(entry: &Entry) -> bool {
    plausibility(entry.text) > 0.0 && style::without_endings(entry.text) != entry.text
}

/// Whether each line may have its hint first, as in `hoots at night - owl`.
fn are_hints_shorter(sample: &[Entry]) -> bool {
    let hinted = sample.iter().filter(|entry| !entry.hint.is_empty() && !has_ending(entry));
    let phrase_words = mean_word_count(hinted.clone().map(|entry| entry.text));
    let hint_words = mean_word_count(hinted.map(|entry| entry.hint));
    phrase_words > hint_words + 1.0
}

/// Whether most lines begin with the same lone letter, which is a bullet in `o owl` and an article in `o gato`.
fn may_have_bullets(sample: &[Entry]) -> bool {
    let begins_with = |bullet: char, text: &str| text.strip_prefix(bullet).is_some_and(|rest| rest.starts_with(' '));
    LETTER_BULLETS.into_iter().any(|bullet| share(sample, |entry| begins_with(bullet, entry.text)) > 0.8)
}

/// Whether the script keeps changing, as it does when each word has its translation on the next line.
fn has_two_scripts(sample: &[Entry]) -> bool {
    share(sample.windows(2), |pair| first_script(pair[0].text) != first_script(pair[1].text)) > 0.5
}

/// Whether an entry has a number where the others have a hint, as `Total, 20` has.
fn may_be_total(entry: &Entry, sample: &[Entry]) -> bool {
    let has_number_as_hint = |entry: &Entry| entry.hint.parse::<u32>().is_ok();
    has_number_as_hint(entry) && share(sample, has_number_as_hint) <= 0.5
}

fn has_odd_phrases(best: &Candidate, sample: &[Entry]) -> bool {
    let is_odd = oddness(best, sample);
    let is_header = |entry: &Entry| Role::named(entry.text).is_some() && Role::named(entry.hint).is_some();
    let last = best.entries().last();
    // In a long list a few phrases are bound to be unusual, but a title is at the top and a credit at the foot.
    let is_either_end_odd = sample.iter().take(2).chain(&last).any(&is_odd);
    is_either_end_odd
        || last.is_some_and(|last| may_be_total(&last, sample))
        || sample.iter().any(is_header)
        || share(sample, &is_odd) > 0.01
        || may_have_bullets(sample)
        || has_two_scripts(sample)
}

/// The first of the odd entries that end a list, as a credit or an exercise does.
pub fn odd_foot<'a>(best: &'a Candidate, sample: &[Entry]) -> Option<Entry<'a>> {
    let is_odd = oddness(best, sample);
    let mut foot = VecDeque::new();
    for entry in best.entries() {
        if foot.len() == FOOT_ENTRIES {
            foot.pop_front();
        }
        foot.push_back(entry);
    }
    let last_plain = foot.iter().rposition(|entry| !is_odd(entry))?;
    foot.get(last_plain + 1).copied()
}

/// A test of whether an entry is unlike those of the sample, or unlike any phrase.
fn oddness(best: &Candidate, sample: &[Entry]) -> impl Fn(&Entry) -> bool {
    let are_brief = share(sample, |entry| word_count(entry.text) <= 2) >= 0.7;
    let are_small = share(sample, |entry| Case::of(entry.text) == Case::Small) >= 0.6;
    let are_gaps_rare = share(sample, |entry| entry.row.follows_gap()) < 0.4;
    // On one line, the last two phrases may have `and` between them.
    let is_one_line = best.cut.row_separator.is_some();
    let most_words = if is_one_line { 2 } else { 5 };
    let are_words = are_brief || is_one_line;
    let are_endings_settled = best.options.drop_endings.is_some();
    move |entry| {
        let words = word_count(entry.text);
        let stands_out = (are_small && Case::of(entry.text) > Case::Small) || (are_brief && words > 2);
        let may_be_heading = !entry.row.is_wide() && entry.row.follows_gap() && are_gaps_rare && stands_out;
        let text = if are_endings_settled { &style::without_endings(entry.text) } else { entry.text };
        let is_plain = if are_words { words <= most_words && is_only_words(text) } else { is_saying(text) };
        may_be_heading || !is_plain || plausibility(entry.text) < 1.0
    }
}

fn is_only_words(text: &str) -> bool {
    let is_in_word = |letter: char| letter.is_alphabetic() || is_combining_mark(letter) || JOINERS.contains(letter);
    let text = text.trim();
    // Crossword makers take a word in capitals and then its clue, with only a space between them.
    let begins_in_capitals = text.split_once(' ').is_some_and(|(first, _)| Case::of(first) > Case::of(text));
    text.starts_with(char::is_alphabetic) && text.chars().all(is_in_word) && !begins_in_capitals
}

/// Whether it is a sentence of one clause or two. With more commas it may be a line of several phrases.
fn is_saying(text: &str) -> bool {
    text.trim_matches(SENTENCE_MARKS).splitn(2, ',').all(is_only_words)
}
