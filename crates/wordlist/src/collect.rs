//! Tidies the entries of the chosen reading, and decides which can be played.

use std::collections::{BTreeSet, HashMap};
use std::hash::BuildHasher;

use parlour_core::budget::{Allowance, Budget};
use parlour_core::text::tidy;
use parlour_hangman::{Alphabet, Language, MAX_PHRASE_CHARS, Phrase, without_ligatures};
use unicode_segmentation::UnicodeSegmentation;

use crate::candidate::Candidate;
use crate::error::{ImportError, Result, unreadable};
use crate::limits::{MAX_PHRASES, charge, check_count, too_many};
use crate::report::{Doubt, Import, Reading, Skipped, excerpt, list_some};

pub const MAX_HINT_CHARS: usize = 500;
const MAX_CATEGORY_CHARS: usize = 100;
const MAX_KEYS: usize = 1000;
const MAX_SKIPS_LISTED: usize = 1000;

/// The list that the chosen candidates give: a file's one, or one for each of its sheets.
pub fn import(chosen: &[Candidate], reading: Reading, language: Option<Language>, budget: &Budget) -> Result<Import> {
    let table_bytes = chosen.iter().map(|candidate| candidate.cut.table.bytes()).sum();
    budget.allocate(table_bytes)?;
    let phrases = chosen.iter().flat_map(Candidate::phrases);
    Collector { language, ..Collector::default() }.collect(phrases, reading, budget)
}

/// Checks phrases that did not come from a file, each with the number to report it by. The caller has already charged
/// its budget for them.
pub fn accept(phrases: impl Iterator<Item = (Phrase, usize)>, language: Option<Language>) -> Result<Import> {
    let reading = Reading { format: "json", ..Reading::default() };
    let collector = Collector { language, refuses_long_parts: true, ..Collector::default() };
    collector.collect(phrases, reading, &Budget::new(Allowance::UNLIMITED))
}

/// Keeps each distinct playable phrase, and lists the rest with their reasons.
#[derive(Default)]
struct Collector {
    /// The language that the owner has chosen.
    language: Option<Language>,
    /// An owner who has just typed a hint that is too long can put it right. In a file it is cut, with a note.
    refuses_long_parts: bool,
    phrases: Vec<Phrase>,
    /// The line on which each phrase first stood. The key is a secret hash of the phrase, which spares a copy of it.
    first_lines: HashMap<u64, usize>,
    skipped: Vec<Skipped>,
    skipped_count: usize,
    shortened_lines: BTreeSet<usize>,
    damaged_lines: BTreeSet<usize>,
}

impl Collector {
    /// The list of these entries, each with its line, unless none can be played.
    fn collect(
        mut self,
        entries: impl Iterator<Item = (Phrase, usize)>,
        mut reading: Reading,
        budget: &Budget,
    ) -> Result<Import> {
        let folding = self.language.or(reading.language).unwrap_or(Language::ENGLISH);
        for (phrase, line) in entries {
            self.take(line, tidied(phrase), folding, budget)?;
            check_count(self.phrases.len() + self.skipped_count)?;
        }
        if self.phrases.is_empty() {
            return Err(self.refusal(&reading));
        }
        for (what, lines) in [
            ("A hint or a category was too long, and was shortened", &self.shortened_lines),
            ("A hint or a category has a character that is damaged, or in another encoding", &self.damaged_lines),
        ] {
            if let Some(lines) = list_some(lines.iter().map(|line| format!("line {line}"))) {
                reading.notes.push(format!("{what}: {lines}."));
            }
        }
        let language = self.settle_language(&mut reading);
        let alphabet = Alphabet::for_list(language, &self.phrases);
        if alphabet.keys().chars().count() > MAX_KEYS {
            return Err(unreadable(format!("This list needs over {MAX_KEYS} keys. Check its encoding, or split it.")));
        }
        reading.title = reading.title.map(|title| excerpt(&title, MAX_PHRASE_CHARS)).filter(|title| !title.is_empty());
        if self.skipped_count > 1 && 5 * self.skipped_count > self.phrases.len() {
            reading.ask(Doubt::MuchLeftOut);
        }
        reading.certain = reading.doubt.is_none();
        reading.question = reading.doubt.map(Doubt::question);
        reading.alternatives.sort_by_key(|other| Some(other.answers) != reading.doubt);
        let Self { phrases, skipped, skipped_count, .. } = self;
        Ok(Import { phrases, alphabet, skipped, skipped_count, reading })
    }

    fn take(&mut self, line: usize, mut phrase: Phrase, folding: Language, budget: &Budget) -> Result<()> {
        let key = self.first_lines.hasher().hash_one(folding.lowercase(&without_ligatures(&phrase.text)));
        let repeat = || self.first_lines.get(&key).map(|first| format!("it repeats line {first}"));
        let mut reason = fault(&phrase.text, folding).or_else(repeat);
        let mut bytes = phrase.text.len();
        let parts =
            [("hint", &mut phrase.hint, MAX_HINT_CHARS), ("category", &mut phrase.category, MAX_CATEGORY_CHARS)];
        for (name, part, limit) in parts {
            let Some(text) = part.as_mut().filter(|_| reason.is_none()) else { continue };
            if text.chars().count() > limit && self.refuses_long_parts {
                reason = Some(format!("its {name} is longer than {limit} characters"));
            } else if text.chars().count() > limit {
                *text = shortened(text, limit);
                self.shortened_lines.insert(line);
            }
            if text.contains(char::REPLACEMENT_CHARACTER) {
                self.damaged_lines.insert(line);
            }
            bytes += text.len();
        }
        if let Some(reason) = reason {
            self.skipped_count += 1;
            if self.skipped.len() < MAX_SKIPS_LISTED {
                self.skipped.push(Skipped { line, reason, text: excerpt(&phrase.text, 40) });
            }
            return Ok(());
        }
        charge(budget, bytes, 1)?;
        self.first_lines.insert(key, line);
        self.phrases.push(phrase);
        if self.phrases.len() > MAX_PHRASES { Err(too_many()) } else { Ok(()) }
    }

    fn refusal(&self, reading: &Reading) -> ImportError {
        let refusal = unreadable(match self.skipped.first() {
            Some(only) if self.skipped_count == 1 => format!("That phrase cannot be played: {}.", only.reason),
            Some(first) => {
                format!("No phrase can be played. Line {} was left out because {}.", first.line, first.reason)
            }
            None if reading.header => "This has a header, but no phrases under it.".into(),
            None => "No phrases were found. Give one on each line.".into(),
        });
        ImportError { skipped: self.skipped.clone(), ..refusal }
    }

    /// The owner's language, or else the file's if its letters bear that out, or else the one that they point to.
    fn settle_language(&self, reading: &mut Reading) -> Language {
        let named = reading.language.filter(|named| named.matches_script_of(&self.phrases));
        // English is what a program names when nobody has chosen.
        let credible = named.filter(|&named| named != Language::ENGLISH);
        if let Some(stated) = self.language.or(credible) {
            return stated;
        }
        let guessed = Alphabet::likely_language(&self.phrases);
        if !["en", "und"].contains(&guessed.code()) {
            reading.notes.push(format!("The language was guessed to be {}, from the letters.", guessed.name()));
        }
        guessed
    }
}

/// A phrase as it is kept.
pub fn tidied(phrase: Phrase) -> Phrase {
    let is_stray = |symbol: char| symbol.is_control() && !symbol.is_whitespace();
    let optional = |text: Option<String>| Some(tidy(&text?.replace(is_stray, ""))).filter(|text| !text.is_empty());
    // Fixed-width exports pad with zeros.
    Phrase {
        text: tidy(phrase.text.trim_end_matches('\0')),
        hint: optional(phrase.hint),
        category: optional(phrase.category),
    }
}

/// As much of a text as fits with an ellipsis, in whole words unless that would lose too much.
fn shortened(text: &str, limit: usize) -> String {
    let fitting: String = text.chars().take(limit - 1).collect();
    match fitting.rsplit_once(' ') {
        Some((whole_words, _)) if whole_words.len() * 5 > fitting.len() * 4 => format!("{whole_words}…"),
        _ => format!("{fitting}…"),
    }
}

/// Why a phrase cannot be played, if it cannot.
fn fault(text: &str, language: Language) -> Option<String> {
    if text.is_empty() {
        Some("its phrase is empty".into())
    } else if text.chars().count() > MAX_PHRASE_CHARS {
        Some(format!("it is longer than {MAX_PHRASE_CHARS} characters"))
    } else if text.contains(char::REPLACEMENT_CHARACTER) {
        Some("it has a character that is damaged, or in another encoding".into())
    } else if text.contains(char::is_control) {
        Some("it has a control character".into())
    } else if text.graphemes(true).all(|place| language.key(place).is_none()) {
        Some("it has no letter to guess".into())
    } else {
        None
    }
}
