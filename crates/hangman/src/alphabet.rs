//! The keyboard for a list. It comes from the language and the whole list, so it gives no phrase away.

use std::collections::{BTreeSet, HashSet};

use unicode_segmentation::UnicodeSegmentation;

use crate::letters::without_ligatures;
use crate::{Language, Phrase, telling};

/// A list's language, and every key needed to win on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Alphabet {
    language: Language,
    keys: String,
}

impl Alphabet {
    /// The language's own letters, then whatever else the phrases need.
    pub fn for_list(language: Language, phrases: &[Phrase]) -> Self {
        let script = alphabet_with(language.letters().next());
        let (mut foreign, mut strays) = (Vec::new(), Vec::new());
        for key in needed_keys(language, phrases).into_iter().filter(|&key| !language.owns(key)) {
            // One key of another script would point at the phrases that use it, so its whole alphabet comes too.
            match alphabet_with(Some(key)).filter(|&other| Some(other) != script) {
                Some(other) => foreign.extend(other.letters().filter_map(|letter| language.key(&letter.to_string()))),
                None => strays.push(key),
            }
        }
        // In a language with no alphabet here, the strays are the list's own script, which comes first.
        let others = if script.is_none() { [strays, foreign] } else { [foreign, strays] };
        let distinct: indexmap::IndexSet<char> = language.letters().chain(others.concat()).collect();
        Self { language, keys: distinct.into_iter().collect() }
    }

    /// An alphabet as it was stored, from [`language`](Self::language) and [`keys`](Self::keys).
    pub fn restore(language: Language, keys: String) -> Self {
        Self { language, keys }
    }

    /// The language that the phrases' letters point to. Latin letters are English, unless several phrases show another.
    pub fn likely_language(phrases: &[Phrase]) -> Language {
        telling::likely_language(phrases)
    }

    /// The list's language.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The keys in order, one character each.
    pub fn keys(&self) -> &str {
        &self.keys
    }
}

/// The first language written in the script of `key`.
fn alphabet_with(key: Option<char>) -> Option<Language> {
    Language::by_script().find(|language| key.is_some_and(|key| language.owns(key)))
}

fn needed_keys(language: Language, phrases: &[Phrase]) -> BTreeSet<char> {
    // Folding costs more than gathering, and a long list has few distinct graphemes.
    let places: HashSet<&str> = phrases.iter().flat_map(|phrase| phrase.text.graphemes(true)).collect();
    let keys_of = |place: &str| -> Vec<char> {
        without_ligatures(place).graphemes(true).filter_map(|place| language.key(place)).collect()
    };
    places.into_iter().flat_map(keys_of).collect()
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
