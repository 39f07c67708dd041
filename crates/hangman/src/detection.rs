//! Detecting a list's script and language from its letters.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

use crate::letters::without_ligatures;
use crate::{Language, Phrase};

/// How many phrases are looked at, from all through a list.
const SAMPLE_SIZE: usize = 3000;

/// For each language in Latin letters: its code, the accented letters that point to it, and the others that it writes.
/// Of the languages that explain a list equally well, the first is taken.
const ACCENTS: [(&str, &str, &str); 23] = [
    ("es", "ñ", "áéíóúü"),
    ("de", "ßäöü", "é"),
    ("fr", "àâçèêëîôùûœ", "éï"),
    ("pt", "ãõç", "áàâéêíóôú"),
    ("it", "ìòù", "àèé"),
    ("ca", "òç", "àèéíïóúü"),
    ("sv", "åäö", "é"),
    ("da", "æøå", "é"),
    ("pl", "ąćęłńśźż", "ó"),
    ("tr", "ğışİç", "öüâîû"),
    ("hr", "čćđšž", ""),
    ("cs", "čěňřšťůž", "áďéíóúý"),
    ("sk", "čĺľňŕšťž", "áäďéíóôúý"),
    ("hu", "őűö", "áéíóúü"),
    ("ro", "ășțţ", "âîş"),
    ("et", "õ", "äöüšž"),
    ("lt", "ėįųąę", "čšūž"),
    ("lv", "ģķļņ", "āčēīšūž"),
    ("is", "ðþ", "áéíóúýæö"),
    ("az", "ə", "çğıİöşü"),
    ("mt", "ċġħ", "żàèìòù"),
    ("eo", "ĉĝĥĵŝŭ", ""),
    ("vi", "ơưđạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịọỏốồổỗộớờởỡợụủứừửữựỳỵỷỹ", "àáâãăèéêìíĩòóôõùúũý"),
];

/// The script of a letter. Japanese mixes three, so they count as one.
pub fn script_of(letter: char) -> Option<Script> {
    if !letter.is_alphabetic() {
        return None;
    }
    if letter.is_ascii() {
        return Some(Script::Latin);
    }
    match letter.script() {
        Script::Common | Script::Inherited | Script::Unknown => None,
        Script::Hiragana | Script::Katakana => Some(Script::Han),
        script => Some(script),
    }
}

/// The script that a text begins in.
pub fn first_script(text: &str) -> Option<Script> {
    text.chars().find_map(script_of)
}

impl Language {
    /// Whether at least a third of these phrases begin in the language's script.
    pub fn matches_script_of(self, phrases: &[Phrase]) -> bool {
        let Some(script) = self.script() else { return true };
        let texts = sample(phrases);
        let in_script = texts.iter().filter(|text| first_script(text) == Some(script)).count();
        in_script * 3 >= texts.len()
    }

    fn script(self) -> Option<Script> {
        self.letters().next().and_then(script_of)
    }
}

/// The language that the phrases are most likely in.
pub(super) fn likely_language(phrases: &[Phrase]) -> Language {
    let texts = sample(phrases);
    let code = match main_script(&texts) {
        Some(Script::Latin) => by_accents(&texts).unwrap_or("en"),
        Some(script) => by_alphabet(script, &texts).unwrap_or("und"),
        None => "und",
    };
    Language::find(code).unwrap_or(Language::ENGLISH)
}

fn sample(phrases: &[Phrase]) -> Vec<String> {
    let step = phrases.len().div_ceil(SAMPLE_SIZE).max(1);
    phrases.iter().step_by(step).map(|phrase| without_ligatures(&phrase.text).nfc().collect()).collect()
}

/// Each phrase has one vote, so that a few long foreign ones do not outweigh many short words.
fn main_script(texts: &[String]) -> Option<Script> {
    let votes = texts.iter().filter_map(|text| commonest(text.chars().filter_map(script_of)));
    commonest(votes)
}

/// A tie goes against Latin, whose letters turn up in lists of every language.
fn commonest(scripts: impl Iterator<Item = Script>) -> Option<Script> {
    let mut counts = HashMap::<Script, usize>::new();
    for script in scripts {
        *counts.entry(script).or_default() += 1;
    }
    let rank = |&(script, count): &(Script, usize)| (count, script != Script::Latin, script.short_name());
    counts.into_iter().max_by_key(rank).map(|(script, _)| script)
}

/// Of the languages in a script, the first whose alphabet has the most of the letters, if that is over a twentieth.
fn by_alphabet(script: Script, texts: &[String]) -> Option<&'static str> {
    let mut letter_counts = HashMap::<char, usize>::new();
    for letter in texts.iter().flat_map(|text| text.chars()) {
        if script_of(letter) == Some(script) {
            *letter_counts.entry(letter).or_default() += 1;
        }
    }
    let total: usize = letter_counts.values().sum();

    let mut best_code = None;
    let mut best_count = 0;
    for &language in Language::all().iter().filter(|language| language.script() == Some(script)) {
        let count = count_in_alphabet(language, &letter_counts);
        if count > best_count {
            best_code = Some(language.code());
            best_count = count;
        }
    }
    if best_count * 20 > total { best_code } else { None }
}

fn count_in_alphabet(language: Language, letter_counts: &HashMap<char, usize>) -> usize {
    let mut total = 0;
    for (letter, count) in letter_counts {
        let key = language.key(&letter.to_string());
        if key.is_some_and(|key| language.owns(key)) {
            total += count;
        }
    }
    total
}

/// The language whose accents explain the most phrases, provided that they are too many to be loan words.
fn by_accents(texts: &[String]) -> Option<&'static str> {
    let mut accented: Vec<Vec<char>> = texts.iter().map(|text| accented_letters(text)).collect();
    accented.retain(|letters| !letters.is_empty());

    let mut best_code = None;
    let mut best_count = 0;
    for (code, distinctive, others) in ACCENTS {
        let mut explained = 0;
        let mut with_distinctive_letter = 0;
        for letters in &accented {
            if letters.iter().all(|&letter| distinctive.contains(letter) || others.contains(letter)) {
                explained += 1;
                if letters.iter().any(|&letter| distinctive.contains(letter)) {
                    with_distinctive_letter += 1;
                }
            }
        }
        // Two phrases must be a quarter of the list. Three or more need only be one phrase in 25.
        let one_in = if explained > 2 { 25 } else { 4 };
        let is_common = explained * one_in >= texts.len();
        let explains_two_thirds = explained * 3 >= accented.len() * 2;
        if with_distinctive_letter >= 2 && is_common && explains_two_thirds && explained > best_count {
            best_code = Some(code);
            best_count = explained;
        }
    }
    best_code
}

/// The letters of `text` that are not ASCII, in lower case.
fn accented_letters(text: &str) -> Vec<char> {
    // Turkish İ stays a capital, since its lower case is a plain i.
    let lower = |letter: char| if letter == 'İ' { letter } else { letter.to_lowercase().next().unwrap_or(letter) };
    text.chars().filter(|&letter| !letter.is_ascii() && script_of(letter).is_some()).map(lower).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_language_is_told_by_several_phrases_and_never_by_one() {
        for (list, code) in [
            ("mañana niño araña", "es"),
            ("piñata party cake", "en"),
            ("niño", "en"),
            ("piñata jalapeño a b c d e f g h i j", "en"),
            ("café naïve piñata über smörgåsbord façade", "en"),
            ("Fuß Straße Hund", "de"),
            ("år älg öl båt", "sv"),
            ("żółw łoś kot", "pl"),
            ("DAĞ ağaç ışık ev", "tr"),
            ("řeka kůň žába", "cs"),
            ("pão maçã irmã", "pt"),
            ("кот ёж дом supercalifragilistic", "ru"),
            ("cat dog owl достопримечательность", "en"),
            ("кішка", "uk"),
            ("חתול", "he"),
            ("猫 狗 鸟 hamburger", "und"),
            ("猫 犬 ねずみ", "ja"),
            ("한글 사과 apple", "ko"),
            ("పిల్లి కుక్క computer", "und"),
        ] {
            let phrases: Vec<Phrase> = list.split(' ').map(Phrase::plain).collect();
            assert_eq!(likely_language(&phrases).code(), code, "{list}");
        }
    }

    #[test]
    fn every_language_with_accents_is_one_that_can_be_played() {
        assert!(ACCENTS.iter().all(|(code, ..)| Language::find(code).is_some()));
    }
}
