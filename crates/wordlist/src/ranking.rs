//! Scores every reading on the whole file, and picks the best, with those that come near it.
//!
//! A score is how well a layout fits the file, times how much its phrases look like phrases.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use parlour_core::budget::Budget;
use parlour_hangman::{MAX_PHRASE_CHARS, Phrase};

use crate::candidate::{Candidate, EntryRef};
use crate::collect::tidied;
use crate::error::{ImportError, Result};
use crate::layouts::{self, Cut, Form};
use crate::limits::{over_budget, truncate, unreadable};
use crate::options::Options;
use crate::report::{Alternative, Reading, excerpt};
use crate::style;

/// A reading is offered as an alternative if it scores at least this share of the best one's score.
pub const ALTERNATIVE_SHARE: f64 = 0.72;
/// The share that a reading scores if it differs from another in one doubtful guess.
const DOUBTED_SHARE: f64 = 0.85;
const MAX_ALTERNATIVES: usize = 4;
const PHRASES_SHOWN: usize = 3;

pub struct Choice {
    pub best: Candidate,
    pub scored: Scored,
    pub others: Vec<Scored>,
    /// What is to be said of the file as a whole.
    pub notes: Vec<String>,
}

impl Choice {
    /// Writes the account of the reading, and gives it up to be made into phrases.
    pub fn report(mut self, reading: &mut Reading) -> Candidate {
        reading.notes.append(&mut self.notes);
        self.best.describe(reading);
        self.others.retain(|other| other.score >= ALTERNATIVE_SHARE * self.scored.score && other.playable > 0);
        self.others.sort_by(|one, other| other.score.total_cmp(&one.score));
        let mut seen = HashSet::from([self.scored.fingerprint]);
        let distinct = self.others.into_iter().filter(|other| seen.insert(other.fingerprint));
        reading.alternatives = distinct.take(MAX_ALTERNATIVES).map(|other| other.offer).collect();
        self.best
    }
}

/// What is remembered of a reading once its table has been let go.
#[derive(Clone)]
pub struct Scored {
    pub score: f64,
    /// The part of the score that its phrases gave.
    pub quality: f64,
    pub playable: usize,
    /// The same for readings that give the same entries.
    pub fingerprint: u64,
    pub offer: Alternative,
}

impl Scored {
    fn of(candidate: &Candidate, label: String, options: &Options) -> Self {
        let mut hasher = DefaultHasher::new();
        let mut playable = 0;
        let mut count = 0_usize;
        let mut total = 0.0;
        for found in candidate.entries() {
            (found.text, found.hint, truncate(found.category, 40)).hash(&mut hasher);
            let worth = plausibility(found.text);
            if worth > 0.0 {
                playable += 1;
            }
            count += 1;
            total += worth;
        }
        let quality = total / count.max(1) as f64;
        // A header with nothing under it is better refused than taken for a phrase.
        let is_bare_header = count == 0 && candidate.has_header();
        let is_certain = candidate.cut.form == Form::Literal || is_bare_header;
        let score = candidate.cut.fit * if is_certain { 1.0 } else { quality };
        let shown = |found: EntryRef| {
            let Phrase { text, hint, category } = tidied(found.to_phrase());
            let cut_short = |part: String| excerpt(&part, MAX_PHRASE_CHARS);
            Phrase { text: cut_short(text), hint: hint.map(cut_short), category: category.map(cut_short) }
        };
        let sample = candidate.entries().take(PHRASES_SHOWN).map(shown).collect();
        Self {
            score,
            quality,
            playable,
            fingerprint: hasher.finish(),
            offer: Alternative { label, query: options.query(), sample },
        }
    }
}

/// How much a text looks like a phrase to guess, and not like a line that was cut wrongly. 0 if it cannot be played.
fn plausibility(text: &str) -> f64 {
    let is_too_long = text.len() > MAX_PHRASE_CHARS && text.chars().nth(MAX_PHRASE_CHARS).is_some();
    if is_too_long || !style::has_letter(text) {
        0.0
    } else if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        1.0
    } else if text.contains('\t') || style::has_gap(text) {
        0.3
    } else if layouts::defines_itself(text) {
        if layouts::has_colon_first(text) { 0.7 } else { 0.3 }
    } else if layouts::has_tight_separator(text) || style::is_prose(text) {
        0.7
    } else {
        1.0
    }
}

/// The best of some cuts. Only its table and the one in hand are held at a time.
pub fn choose(cuts: impl Iterator<Item = Result<Rc<Cut>>>, options: &Options, budget: &Budget) -> Result<Choice> {
    let mut best: Option<(Candidate, Scored)> = None;
    let mut others = Vec::new();
    let mut refusal: Option<ImportError> = None;
    let mut overflow = None;
    for cut in cuts {
        let cut = match cut {
            Ok(cut) => cut,
            // A wrong cut can have too many rows where the right one does not.
            Err(failure) => {
                overflow = Some(failure);
                continue;
            }
        };
        budget.check_available(3 * cut.table.bytes()).map_err(over_budget)?;
        if best.as_ref().is_some_and(|(_, best)| cut.fit < ALTERNATIVE_SHARE * best.score) {
            continue;
        }
        let settled = cut.settle(options);
        let candidate = match Candidate::of(cut.clone(), &settled) {
            Ok(candidate) => candidate,
            Err(failure) => {
                refusal = refusal.or(Some(failure));
                continue;
            }
        };
        let scored = Scored::of(&candidate, cut.label(), &settled);
        for doubt in &candidate.doubts {
            let (label, otherwise) = doubt.otherwise(&settled);
            if let Ok(other) = Candidate::of(cut.clone(), &otherwise) {
                others.push(Scored { score: DOUBTED_SHARE * scored.score, ..Scored::of(&other, label, &otherwise) });
            }
        }
        let is_best = best.as_ref().is_none_or(|(_, best)| scored.score > best.score);
        if !is_best {
            others.push(scored);
        } else if let Some((_, beaten)) = best.replace((candidate, scored)) {
            others.push(beaten);
        }
    }
    let has_phrases = best.as_ref().is_some_and(|(_, best)| best.playable > 0);
    if let Some(failure) = overflow
        && !has_phrases
    {
        return Err(failure);
    }
    let unfit = || unreadable("No phrases were found in that layout. Choose another, or leave it to be worked out.");
    let (best, scored) = best.ok_or_else(|| refusal.unwrap_or_else(unfit))?;
    Ok(Choice { best, scored, others, notes: Vec::new() })
}

pub fn choose_for_text(text: String, options: &Options, budget: &Budget) -> Result<Choice> {
    choose_for_source(layouts::Source::prepare(text, budget)?, options, budget)
}

/// The best reading of a text that has been prepared.
pub fn choose_for_source(source: layouts::Source, options: &Options, budget: &Budget) -> Result<Choice> {
    let choice = choose(layouts::cut_text(&source, options), options, budget)?;
    Ok(Choice { notes: source.finish(budget), ..choice })
}
