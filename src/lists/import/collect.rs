//! Tidies raw entries, and decides which can be played.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use serde::Serialize;
use unicode_segmentation::UnicodeSegmentation;
use utoipa::ToSchema;

use super::{Entry, Import, MAX_PHRASES, Reading, too_many, unreadable};
use crate::base::failure::{Failure, Mistake, Result};
use crate::base::text::tidy;
use crate::games::hangman::{Alphabet, Language, MAX_PHRASE_CHARS, Phrase};

/// The longest that a hint may be.
pub const MAX_HINT_CHARS: usize = 500;
const MAX_CATEGORY_CHARS: usize = 100;
const MAX_KEYS: usize = 1000;
const MAX_SKIPS_LISTED: usize = 1000;

/// An entry that was left out.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Skipped {
    /// Its line in the file, or its row in the sheet.
    pub line: usize,
    /// Why.
    pub reason: String,
    /// How it begins.
    pub text: String,
}

impl Skipped {
    /// The same, as a reason to refuse the whole list.
    pub fn as_mistake(&self) -> Mistake {
        Mistake { line: self.line, message: format!("“{}” cannot be used: {}.", self.text, self.reason) }
    }
}

/// Keeps each distinct playable phrase, and lists the rest with their reasons.
pub fn judge(entries: Vec<Entry>, language: Option<Language>, mut reading: Reading) -> Result<Import> {
    let (mut phrases, mut skipped, mut skipped_count) = (Vec::new(), Vec::new(), 0);
    // By a secret hash of each phrase, which spares a copy of them all.
    let (mut first_lines, hasher) = (HashMap::new(), RandomState::new());
    let folding = language.unwrap_or(Language::ENGLISH);
    for Entry { line, phrase } in entries {
        let (text, reason) = match phrase.map(tidied) {
            Err(reason) => (String::new(), reason.to_owned()),
            Ok(phrase) => {
                let key = hasher.hash_one(folding.lowercase(&phrase.text).replace('ς', "σ"));
                let repeat = || first_lines.get(&key).map(|first| format!("it repeats line {first}"));
                let Some(reason) = fault(&phrase, folding).or_else(repeat) else {
                    first_lines.insert(key, line);
                    phrases.push(phrase);
                    if phrases.len() > MAX_PHRASES {
                        return Err(too_many());
                    }
                    continue;
                };
                (phrase.text.chars().take(40).collect(), reason)
            }
        };
        skipped_count += 1;
        if skipped.len() < MAX_SKIPS_LISTED {
            skipped.push(Skipped { line, reason, text: text.replace(char::is_control, "\u{fffd}") });
        }
    }
    if phrases.is_empty() {
        let refusal = unreadable(match skipped.first() {
            Some(only) if skipped_count == 1 => format!("That phrase cannot be played: {}.", only.reason),
            Some(first) => {
                format!("No phrase can be played. Line {} was left out because {}.", first.line, first.reason)
            }
            None => "No phrases were found. Give one on each line.".into(),
        });
        return Err(Failure { mistakes: skipped.iter().map(Skipped::as_mistake).collect(), ..refusal });
    }
    let alphabet = Alphabet::for_list(language.unwrap_or_else(|| Alphabet::likely_language(&phrases)), &phrases);
    if alphabet.keys().chars().count() > MAX_KEYS {
        let detail =
            format!("This list needs over {MAX_KEYS} keys. Check its encoding, or split it into shorter ones.");
        return Err(unreadable(detail));
    }
    reading.title = reading.title.map(|title| tidy(&title)).filter(|title| !title.is_empty());
    Ok(Import { phrases, alphabet, skipped, skipped_count, reading })
}

fn tidied(phrase: Phrase) -> Phrase {
    let optional = |text: Option<String>| text.map(|text| tidy(&text)).filter(|text| !text.is_empty());
    // Fixed-width exports pad with zeros.
    Phrase {
        text: tidy(phrase.text.trim_end_matches('\0')),
        hint: optional(phrase.hint),
        category: optional(phrase.category),
    }
}

fn fault(phrase: &Phrase, language: Language) -> Option<String> {
    let parts = [
        ("it", Some(&phrase.text), MAX_PHRASE_CHARS),
        ("its hint", phrase.hint.as_ref(), MAX_HINT_CHARS),
        ("its category", phrase.category.as_ref(), MAX_CATEGORY_CHARS),
    ];
    for (part, text, limit) in parts {
        let Some(text) = text else { continue };
        if text.chars().count() > limit {
            return Some(format!("{part} is longer than {limit} characters"));
        }
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Some(format!("{part} has a character that is damaged, or in another encoding"));
        }
        if text.contains(char::is_control) {
            return Some(format!("{part} has a control character"));
        }
    }
    if phrase.text.is_empty() {
        return Some("its phrase is empty".into());
    }
    let has_letter = phrase.text.graphemes(true).any(|place| language.key(place).is_some());
    (!has_letter).then(|| "it has no letter to guess".into())
}
