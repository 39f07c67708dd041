//! Scores every reading on the whole file, and picks the best, with those that come near it.
//!
//! A score is how well a layout fits the file, times how much its phrases look like phrases.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use parlour_core::budget::Budget;
use parlour_hangman::{MAX_PHRASE_CHARS, Phrase};

use crate::candidate::{Candidate, Found};
use crate::collect::tidied;
use crate::error::{ImportError, Result};
use crate::layouts::{self, Cut, Form};
use crate::limits::{too_heavy, unreadable};
use crate::options::Options;
use crate::report::{Alternative, Reading, excerpt};
use crate::style;

/// A reading is offered if it scores this share of the best one's score.
pub const NEARLY: f64 = 0.72;
/// The share that a reading scores if it differs from another in one doubtful guess.
const DOUBTED: f64 = 0.85;
const MAX_ALTERNATIVES: usize = 4;
const PHRASES_SHOWN: usize = 3;

/// The best reading, and the others.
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
        self.others.retain(|other| other.score >= NEARLY * self.scored.score && other.playable > 0);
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
        let (mut hasher, mut playable) = (DefaultHasher::new(), 0);
        let weigh = |found: Found| {
            (found.text, found.hint, &found.category[..found.category.floor_char_boundary(40)]).hash(&mut hasher);
            let worth = plausibility(found.text);
            playable += usize::from(worth > 0.0);
            worth
        };
        let quality = style::mean(candidate.entries().map(weigh));
        // A header with nothing under it is better refused than taken for a phrase.
        let is_above_doubt =
            candidate.cut.form == Form::Literal || candidate.has_header() && candidate.entries().next().is_none();
        let score = candidate.cut.fit * if is_above_doubt { 1.0 } else { quality };
        let shown = |found: Found| {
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
    match () {
        () if is_too_long || !style::has_letter(text) => 0.0,
        () if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) => 1.0,
        () if text.contains('\t') || style::has_gap(text) => 0.3,
        () if layouts::defines_itself(text) => {
            if layouts::has_colon_first(text) {
                0.7
            } else {
                0.3
            }
        }
        () if layouts::has_tight_separator(text) => 0.7,
        () if style::is_prose(text) => 0.7,
        () => 1.0,
    }
}

/// The best of some cuts. Only its table and the one in hand are held at a time.
pub fn choose(cuts: impl Iterator<Item = Result<Rc<Cut>>>, options: &Options, budget: &Budget) -> Result<Choice> {
    let (mut best, mut others, mut refusal) = (None::<(Candidate, Scored)>, Vec::new(), None::<ImportError>);
    let mut overflow = None;
    for cut in cuts {
        // A wrong cut can have too many rows where the right one does not.
        let Ok(cut) = cut.map_err(|failure| overflow = Some(failure)) else { continue };
        budget.make_sure_of(3 * cut.table.bytes()).map_err(too_heavy)?;
        if best.as_ref().is_some_and(|(_, best)| cut.fit < NEARLY * best.score) {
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
                others.push(Scored { score: DOUBTED * scored.score, ..Scored::of(&other, label, &otherwise) });
            }
        }
        if best.as_ref().is_none_or(|(_, best)| scored.score > best.score) {
            others.extend(best.replace((candidate, scored)).map(|(_, beaten)| beaten));
        } else {
            others.push(scored);
        }
    }
    if let Some(failure) = overflow.filter(|_| best.as_ref().is_none_or(|(_, best)| best.playable == 0)) {
        return Err(failure);
    }
    let unfit = || unreadable("No phrases were found in that layout. Choose another, or leave it to be worked out.");
    let (best, scored) = best.ok_or_else(|| refusal.unwrap_or_else(unfit))?;
    Ok(Choice { best, scored, others, notes: Vec::new() })
}

/// The best reading of a text.
pub fn choose_for_text(text: String, options: &Options, budget: &Budget) -> Result<Choice> {
    choose_for_source(layouts::Source::prepare(text, budget)?, options, budget)
}

/// The same for one that has been prepared.
pub fn choose_for_source(source: layouts::Source, options: &Options, budget: &Budget) -> Result<Choice> {
    let choice = choose(layouts::cut_text(&source, options), options, budget)?;
    Ok(Choice { notes: source.finish(budget), ..choice })
}
