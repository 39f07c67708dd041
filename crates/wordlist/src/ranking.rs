//! Scores every reading on the whole file, and picks the best, with those that come near it.
//!
//! A score is how well a layout fits the file, times how much its phrases look like phrases.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use parlour_core::budget::Budget;
use parlour_hangman::MAX_PHRASE_CHARS;

use crate::candidate::Candidate;
use crate::error::{ErrorKind, ImportError, Result, unreadable};
use crate::layouts::{self, Cut, Source};
use crate::limits::truncate;
use crate::options::Options;
use crate::preview;
use crate::report::{Alternative, Doubt};
use crate::style;

/// A reading that scores this share of the best one's score is a reason to ask the owner.
const TIE_SHARE: f64 = 0.72;
/// One that scores this share is offered, if the owner has to be asked anyway.
const OFFERED_SHARE: f64 = 0.5;
const MAX_RIVALS: usize = 4;

pub struct Choice {
    pub best: Candidate,
    pub score: Score,
    /// The other readings that give other phrases, the likeliest first.
    pub rivals: Vec<(Score, Alternative)>,
}

#[derive(Clone, Copy)]
pub struct Score {
    pub total: f64,
    /// The part of the total that its phrases gave.
    pub quality: f64,
    pub playable: usize,
    /// The same for readings that give the same entries.
    fingerprint: u64,
}

impl Score {
    fn of(candidate: &Candidate) -> Self {
        let mut hasher = DefaultHasher::new();
        let mut playable = 0;
        let quality = style::mean(candidate.entries().map(|entry| {
            (entry.text, entry.hint, truncate(entry.category, 40)).hash(&mut hasher);
            let worth = plausibility(entry.text);
            playable += usize::from(worth > 0.0);
            worth
        }));
        // Under a header, rows that cannot be played are no sign of a wrong cut, and nor is having no rows.
        let least = if candidate.cut.is_literal || candidate.outline.has_known_header { 0.9 } else { 0.0 };
        Self { total: candidate.cut.fit * quality.max(least), quality, playable, fingerprint: hasher.finish() }
    }
}

/// How much a text looks like a phrase to guess, and not like a line that was cut wrongly. 0 if it cannot be played.
pub fn plausibility(text: &str) -> f64 {
    let is_too_long = text.len() > MAX_PHRASE_CHARS && text.chars().nth(MAX_PHRASE_CHARS).is_some();
    if is_too_long || !style::has_letter(text) {
        0.0
    } else if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        1.0
    } else if text.contains(['\t', '{', '→']) || style::has_gap(text) {
        0.3
    } else if let Some((word, _)) = layouts::word_and_hint(text) {
        // Phrases such as `Warning: wet paint` have colons too.
        if text[word.len()..].starts_with([':', '：']) { 0.7 } else { 0.3 }
    } else if layouts::has_tight_separator(text) || style::is_prose(text) {
        0.7
    } else {
        1.0
    }
}

/// The best of some cuts. Only its table and the one in hand are held at a time.
pub fn choose(cuts: impl Iterator<Item = Result<Rc<Cut>>>, options: &Options, budget: &Budget) -> Result<Choice> {
    let mut best: Option<(Score, Candidate)> = None;
    let mut rivals = Vec::new();
    let mut refusal: Option<ImportError> = None;
    for cut in cuts {
        let least = best.as_ref().map_or(0.0, |(score, _)| OFFERED_SHARE * score.total);
        if cut.as_ref().is_ok_and(|cut| cut.fit < least) {
            continue;
        }
        let candidate = match cut.and_then(|cut| Candidate::of(cut.clone(), cut.settle(options))) {
            Ok(candidate) => candidate,
            // A wrong cut can have too many rows, or too few columns, where the right one does not.
            Err(failure) => {
                refusal = refusal.filter(|_| failure.kind != ErrorKind::TooLarge).or(Some(failure));
                continue;
            }
        };
        budget.check_available(3 * candidate.cut.table.bytes())?;
        let score = Score::of(&candidate);
        let is_best = best.as_ref().is_none_or(|(highest, _)| score.total > highest.total);
        let beaten = if is_best { best.replace((score, candidate)) } else { Some((score, candidate)) };
        rivals.extend(beaten.map(|(score, other)| (score, preview::offer(&other, other.cut.label(), Doubt::Layout))));
    }
    let is_too_large = refusal.as_ref().is_some_and(|failure| failure.kind == ErrorKind::TooLarge);
    let unfit = || unreadable("No phrases were found in that layout. Choose another, or leave it to be worked out.");
    // A list that is too long, and all on one line, can also be read as a single row.
    let best = best.filter(|(score, _)| score.playable > 1 || !is_too_large);
    let (score, mut best) = best.ok_or_else(|| refusal.unwrap_or_else(unfit))?;

    rivals.sort_by(|(one, _), (other, _)| other.total.total_cmp(&one.total));
    let mut seen = HashSet::from([score.fingerprint]);
    rivals.retain(|(it, _)| it.total >= OFFERED_SHARE * score.total && it.playable > 0 && seen.insert(it.fingerprint));
    rivals.truncate(MAX_RIVALS);
    let is_tied = rivals.first().is_some_and(|(rival, _)| rival.total >= TIE_SHARE * score.total);
    if is_tied || (options.layout.is_none() && best.cut.layout.is_some_and(layouts::is_unusual)) {
        best.doubts.push(Doubt::Layout);
    }
    Ok(Choice { best, score, rivals })
}

/// The best reading of a text, which is paid for while it is held beside its tables.
pub fn choose_for_text(source: Source, options: &Options, budget: &Budget) -> Result<Choice> {
    budget.allocate(source.text.len())?;
    let choice = choose(layouts::cut_text(&source, options), options, budget);
    budget.release(source.text.len());
    choice
}
