//! The keyboard for a list. It comes from the language and the whole list, so it gives no phrase away.

use std::collections::BTreeMap;

use unicode_segmentation::UnicodeSegmentation;

use super::{Language, Phrase};

/// A list's language, and every key needed to win on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Alphabet {
    language: Language,
    keys: String,
}

impl Alphabet {
    /// The language's own letters, then whatever else the phrases need.
    pub fn for_list(language: Language, phrases: &[Phrase]) -> Self {
        let needed = count_keys(language, phrases);
        let mut keys: Vec<char> = language.letters().collect();
        let script = script_of(language.letters().next());
        let mut strays = Vec::new();
        for &key in needed.keys() {
            if keys.contains(&key) {
                continue;
            }
            // One key of another script would point at the phrases that use it, so its whole alphabet comes too.
            match script_of(Some(key)).filter(|&other| Some(other) != script) {
                Some(other) => keys.extend(other.letters().filter_map(|letter| language.key(&letter.to_string()))),
                None => strays.push(key),
            }
        }
        let distinct: indexmap::IndexSet<char> = keys.into_iter().chain(strays).collect();
        Self { language, keys: distinct.into_iter().collect() }
    }

    /// An alphabet as it was stored, from [`language`](Self::language) and [`keys`](Self::keys).
    pub fn restore(language: Language, keys: String) -> Self {
        Self { language, keys }
    }

    /// The language whose alphabet covers most of the phrases' letters. Latin letters count as English.
    pub fn likely_language(phrases: &[Phrase]) -> Language {
        let counts = count_keys(Language::ENGLISH, phrases);
        let covered = |language: &Language| language.letters().filter_map(|key| counts.get(&key)).sum::<usize>();
        let best = Language::by_script().rev().max_by_key(covered).filter(|language| covered(language) > 0);
        best.or_else(|| Language::find("und")).unwrap_or(Language::ENGLISH)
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
fn script_of(key: Option<char>) -> Option<Language> {
    Language::by_script().find(|language| key.is_some_and(|key| language.owns(key)))
}

fn count_keys(language: Language, phrases: &[Phrase]) -> BTreeMap<char, usize> {
    // Folding costs more than counting, and a long list has few distinct graphemes.
    let mut places = std::collections::HashMap::new();
    for place in phrases.iter().flat_map(|phrase| phrase.text.graphemes(true)) {
        *places.entry(place).or_insert(0) += 1;
    }
    let mut keys = BTreeMap::new();
    for (place, count) in places {
        if let Some(key) = language.key(place) {
            *keys.entry(key).or_insert(0) += count;
        }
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
    fn the_script_suggests_the_language() {
        for (text, code) in [("niño", "en"), ("кошка", "ru"), ("кішка", "uk"), ("חתול", "he"), ("猫", "und")]
        {
            assert_eq!(Alphabet::likely_language(&[Phrase::plain(text)]).code(), code, "{text}");
        }
    }
}
