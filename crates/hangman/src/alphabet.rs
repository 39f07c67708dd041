//! The keyboard for a list. It comes from the language and the whole list, so it gives no phrase away.

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexSet;
use unicode_segmentation::UnicodeSegmentation;

use crate::letters::without_ligatures;
use crate::{Language, Phrase, detection};

/// A list's language, and every key needed to win on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Alphabet {
    language: Language,
    keys: String,
}

impl Alphabet {
    /// The language's own letters, then whatever else the phrases need.
    pub fn for_list(language: Language, phrases: &[Phrase]) -> Self {
        let own_alphabet = language.letters().next().and_then(alphabet_with);
        let mut foreign_alphabets = Vec::new();
        let mut single_keys = Vec::new();
        for key in needed_keys(language, phrases) {
            if language.owns(key) {
                continue;
            }
            match alphabet_with(key) {
                // One key of another script would point at the phrases that use it, so its whole alphabet comes too.
                Some(other) if Some(other) != own_alphabet => {
                    foreign_alphabets.extend(other.letters().filter_map(|letter| language.key(&letter.to_string())));
                }
                _ => single_keys.push(key),
            }
        }

        let mut keys: IndexSet<char> = language.letters().collect();
        if own_alphabet.is_some() {
            keys.extend(foreign_alphabets);
            keys.extend(single_keys);
        } else {
            // In a language with no alphabet here, the single keys are the list's own script, which comes first.
            keys.extend(single_keys);
            keys.extend(foreign_alphabets);
        }
        Self { language, keys: keys.into_iter().collect() }
    }

    /// An alphabet as it was stored, from [`language`](Self::language) and [`keys`](Self::keys).
    pub fn restore(language: Language, keys: String) -> Self {
        Self { language, keys }
    }

    /// The language that the phrases' letters point to. Latin letters are English, unless several phrases show another.
    pub fn likely_language(phrases: &[Phrase]) -> Language {
        detection::likely_language(phrases)
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// The keys in order, one character each.
    pub fn keys(&self) -> &str {
        &self.keys
    }
}

/// The first language written in the script of `key`.
fn alphabet_with(key: char) -> Option<Language> {
    Language::by_script().find(|language| language.owns(key))
}

fn needed_keys(language: Language, phrases: &[Phrase]) -> BTreeSet<char> {
    // Folding costs more than gathering, and a long list has few distinct graphemes.
    let places: HashSet<&str> = phrases.iter().flat_map(|phrase| phrase.text.graphemes(true)).collect();
    let mut keys = BTreeSet::new();
    for place in places {
        let letters = without_ligatures(place);
        keys.extend(letters.graphemes(true).filter_map(|letter| language.key(letter)));
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_outside_the_language_get_keys_of_their_own() {
        let alphabet = Alphabet::for_list(Language::ENGLISH, &[Phrase::plain("Fußball café"), Phrase::plain("π")]);
        assert_eq!(alphabet.keys(), "abcdefghijklmnopqrstuvwxyzαβγδεζηθικλμνξοπρστυφχψωß");
    }

    #[test]
    fn a_script_with_no_alphabet_here_comes_before_a_foreign_phrases_letters() {
        let phrases = ["猫", "狗", "tea"].map(Phrase::plain);
        assert!(Alphabet::for_list(Alphabet::likely_language(&phrases), &phrases).keys().starts_with("狗猫abc"));
    }
}
