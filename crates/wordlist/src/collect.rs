//! Tidies the entries of the chosen reading, and decides which can be played.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use parlour_core::budget::Budget;
use parlour_core::text::tidy;
use parlour_hangman::{Alphabet, Language, MAX_PHRASE_CHARS, Phrase, without_ligatures};
use unicode_segmentation::UnicodeSegmentation;

use crate::error::{ImportError, Result};
use crate::limits::{MAX_PHRASES, charge, check_count, too_many, unreadable};
use crate::report::{Entry, Import, Reading, Skipped, excerpt, list_some};

pub const MAX_HINT_CHARS: usize = 500;
const MAX_CATEGORY_CHARS: usize = 100;
const MAX_KEYS: usize = 1000;
const MAX_SKIPS_LISTED: usize = 1000;

/// What becomes of a hint or a category that is too long.
#[derive(Clone, Copy, PartialEq)]
pub enum LongParts {
    /// It is cut, with a note.
    Shortened,
    /// Its entry is left out, for an owner who has just typed it and can put it right.
    Refused,
}

/// Keeps each distinct playable phrase, and lists the rest with their reasons.
pub struct Collector<'a> {
    language: Option<Language>,
    long_parts: LongParts,
    budget: &'a Budget,
    phrases: Vec<Phrase>,
    /// The line on which each phrase first stood. The key is a secret hash of the phrase, which spares a copy of it.
    first_lines: HashMap<u64, usize>,
    hasher: RandomState,
    skipped: Vec<Skipped>,
    skipped_count: usize,
    shortened_lines: Vec<usize>,
    damaged_lines: Vec<usize>,
}

impl<'a> Collector<'a> {
    /// `language` is the one that the owner has chosen.
    pub fn new(language: Option<Language>, long_parts: LongParts, budget: &'a Budget) -> Self {
        Self {
            language,
            long_parts,
            budget,
            phrases: Vec::new(),
            first_lines: HashMap::new(),
            hasher: RandomState::new(),
            skipped: Vec::new(),
            skipped_count: 0,
            shortened_lines: Vec::new(),
            damaged_lines: Vec::new(),
        }
    }

    /// The list of these entries, unless none can be played.
    pub fn collect(mut self, entries: impl IntoIterator<Item = Entry>, mut reading: Reading) -> Result<Import> {
        let folding = self.language.or(reading.language).unwrap_or(Language::ENGLISH);
        for Entry { line, phrase } in entries {
            match phrase {
                Ok(phrase) => self.take(line, tidied(phrase), folding)?,
                Err(reason) => self.skip(line, "", reason.into()),
            }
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
            let detail =
                format!("This list needs over {MAX_KEYS} keys. Check its encoding, or split it into shorter ones.");
            return Err(unreadable(detail));
        }
        reading.title = reading.title.map(|title| excerpt(&title, MAX_PHRASE_CHARS)).filter(|title| !title.is_empty());
        Ok(Import {
            phrases: self.phrases,
            alphabet,
            skipped: self.skipped,
            skipped_count: self.skipped_count,
            reading,
        })
    }

    fn take(&mut self, line: usize, mut phrase: Phrase, folding: Language) -> Result<()> {
        let key = self.hasher.hash_one(folding.lowercase(&without_ligatures(&phrase.text)));
        let repeat = || self.first_lines.get(&key).map(|first| format!("it repeats line {first}"));
        let mut reason = fault(&phrase.text, folding).or_else(repeat);
        let mut bytes = phrase.text.len();
        let parts =
            [("hint", &mut phrase.hint, MAX_HINT_CHARS), ("category", &mut phrase.category, MAX_CATEGORY_CHARS)];
        for (name, part, limit) in parts {
            if reason.is_some() {
                break;
            }
            let Some(text) = part else { continue };
            if text.chars().count() > limit {
                match self.long_parts {
                    LongParts::Refused => reason = Some(format!("its {name} is longer than {limit} characters")),
                    LongParts::Shortened => {
                        *text = shortened(text, limit);
                        push_once(&mut self.shortened_lines, line);
                    }
                }
            }
            if text.contains(char::REPLACEMENT_CHARACTER) {
                push_once(&mut self.damaged_lines, line);
            }
            bytes += text.len();
        }
        if let Some(reason) = reason {
            self.skip(line, &phrase.text, reason);
            return Ok(());
        }
        charge(self.budget, bytes, 1)?;
        self.first_lines.insert(key, line);
        self.phrases.push(phrase);
        if self.phrases.len() > MAX_PHRASES { Err(too_many()) } else { Ok(()) }
    }

    fn skip(&mut self, line: usize, text: &str, reason: String) {
        self.skipped_count += 1;
        if self.skipped.len() < MAX_SKIPS_LISTED {
            self.skipped.push(Skipped { line, reason, text: excerpt(text, 40) });
        }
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
        if let Some(overruled) = reading.language.filter(|&named| named != guessed) {
            reading.notes.push(format!("The file names {}, which its letters do not bear out.", overruled.name()));
        }
        if !["en", "und"].contains(&guessed.code()) {
            reading.notes.push(format!("The language was guessed to be {}, from the letters.", guessed.name()));
        }
        guessed
    }
}

fn push_once(lines: &mut Vec<usize>, line: usize) {
    if lines.last() != Some(&line) {
        lines.push(line);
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
