//! Which key on the keyboard finds which written letter.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{compose, is_combining_mark};
use unicode_segmentation::UnicodeSegmentation;

use crate::Language;
use crate::language::HANGUL_INITIALS;

/// The keys in each final consonant of a Korean syllable, in Unicode's order. Some are two consonants.
const HANGUL_FINALS: &str =
    "ㄱ ㄲ ㄱㅅ ㄴ ㄴㅈ ㄴㅎ ㄷ ㄹ ㄹㄱ ㄹㅁ ㄹㅂ ㄹㅅ ㄹㅌ ㄹㅍ ㄹㅎ ㅁ ㅂ ㅂㅅ ㅅ ㅆ ㅇ ㅈ ㅊ ㅋ ㅌ ㅍ ㅎ";
const FIRST_HANGUL_FINAL: char = '\u{11a8}';
const LAST_HANGUL_FINAL: char = '\u{11c2}';

/// Spells out the signs that are only a printer's way of joining letters, such as `ﬁ`, `ĳ` and `ﻻ`.
pub fn without_ligatures(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || !text.contains(is_ligature) {
        return text.into();
    }
    let mut spelled_out = String::new();
    for sign in text.chars() {
        if is_ligature(sign) {
            spelled_out.extend(sign.nfkc());
        } else {
            spelled_out.push(sign);
        }
    }
    spelled_out.into()
}

fn is_ligature(sign: char) -> bool {
    let is_latin = matches!(sign, 'Ĳ' | 'ĳ' | 'Ǆ'..='ǌ' | 'Ǳ'..='ǳ' | 'ﬀ'..='ﬆ');
    let is_armenian_or_hebrew = matches!(sign, '\u{fb13}'..='\u{fb17}' | '\u{fb4f}');
    let is_arabic = matches!(sign, '\u{fc00}'..='\u{fc5a}' | '\u{fc64}'..='\u{fcf1}' | '\u{fef5}'..='\u{fefc}');
    is_latin || is_armenian_or_hebrew || is_arabic
}

impl Language {
    /// The key that reveals `place`, a single grapheme. `None` if it is no letter, and so shows from the start.
    pub fn key(self, place: &str) -> Option<char> {
        if let &[byte] = place.as_bytes() {
            return byte.is_ascii_alphabetic().then(|| self.lower(byte.into()));
        }
        let mut composed = place.nfc();
        let written = composed.next().filter(|&first| is_letter(first))?;
        let key = self.fold(written);
        // A few symbols fold to something that could not be typed back in; they count as punctuation.
        (is_letter(key) && self.fold(key) == key).then_some(key)
    }

    /// The keys of the other letters in `place`: the rest of a cluster or a syllable, or the halves of `œ`.
    pub(super) fn inner_keys(self, place: &str) -> Vec<char> {
        match self.key(place) {
            // It is one letter to its readers, although Unicode takes it apart.
            Some('և') => Vec::new(),
            Some('œ') => vec!['o', 'e'],
            Some('æ') if !self.owns('æ') => vec!['a', 'e'],
            _ => {
                let letters = place.nfkd().filter(|&part| is_letter(part));
                letters.skip(1).flat_map(|letter| self.keys_of_inner_letter(letter)).collect()
            }
        }
    }

    fn keys_of_inner_letter(self, letter: char) -> Vec<char> {
        if !(FIRST_HANGUL_FINAL..=LAST_HANGUL_FINAL).contains(&letter) {
            return vec![self.fold(letter)];
        }
        let index = letter as usize - FIRST_HANGUL_FINAL as usize;
        HANGUL_FINALS.split(' ').nth(index).unwrap_or_default().chars().collect()
    }

    /// `text` in lower case, for telling whether two phrases are the same.
    pub fn lowercase(self, text: &str) -> String {
        text.chars().map(|letter| self.lower(letter)).collect()
    }

    /// How a key is printed: as a capital, where it has one.
    pub fn label(self, key: char) -> char {
        if key == 'i' && self.has_dotless_i() {
            return 'İ';
        }
        // Unicode gives Georgian capitals, but ordinary Georgian text does not use them.
        if ('ა'..='ჿ').contains(&key) {
            return key;
        }
        let mut capitals = key.to_uppercase();
        if capitals.len() == 1 { capitals.next().unwrap_or(key) } else { key }
    }

    /// The letters and digits of `text`, so that case, spacing, punctuation and accents make no difference.
    pub(super) fn spelling(self, text: &str) -> String {
        let mut spelling = String::new();
        for place in text.graphemes(true) {
            match self.key(place) {
                Some('ß') => spelling.push_str("ss"),
                Some('œ') => spelling.push_str("oe"),
                Some('æ') if !self.owns('æ') => spelling.push_str("ae"),
                Some(key) if stands_for_syllables(key) => spelling.extend(place.nfkc().map(hiragana)),
                Some(key) => spelling.push(key),
                None => spelling.extend(place.nfkc().filter(|symbol| symbol.is_numeric())),
            }
        }
        spelling
    }

    fn lower(self, letter: char) -> char {
        match letter {
            'I' if self.has_dotless_i() => 'ı',
            'ς' => 'σ',
            _ => letter.to_lowercase().next().unwrap_or(letter),
        }
    }

    /// The key for a written letter: in lower case, and without any accent that the language's alphabet lacks.
    fn fold(self, written: char) -> char {
        let letter = self.usual_form(self.lower(written));
        if self.owns(letter) {
            return letter;
        }
        let mut parts = letter.nfkd();
        let base = self.usual_form(self.lower(parts.next().unwrap_or(letter)));
        // Vietnamese ấ is its own letter â with a tone mark on top.
        let own_letter = parts.filter_map(|mark| compose(base, mark)).find(|&composed| self.owns(composed));
        match own_letter {
            Some(own_letter) => own_letter,
            None if self.owns(base) => base,
            None => without_stroke(base),
        }
    }

    /// Unifies letters that have two shapes, or two code points that keyboards disagree about.
    fn usual_form(self, letter: char) -> char {
        match letter {
            'ך' => 'כ',
            'ם' => 'מ',
            'ן' => 'נ',
            'ף' => 'פ',
            'ץ' => 'צ',
            'ş' if self.owns('ș') => 'ș',
            'ţ' if self.owns('ț') => 'ț',
            'ي' | 'ى' if self.owns('ی') => 'ی',
            'ك' if self.owns('ک') => 'ک',
            'ᄀ'..='ᄒ' => HANGUL_INITIALS.chars().nth(letter as usize - 'ᄀ' as usize).unwrap_or(letter),
            _ => hiragana(letter),
        }
    }
}

fn is_letter(symbol: char) -> bool {
    // Unicode counts these as letters, but they are written as apostrophes, ordinal marks and stretching.
    let is_ornament = matches!(symbol, 'ª' | 'º' | '\u{2B0}'..='\u{2FF}' | '\u{640}');
    symbol.is_alphabetic() && !symbol.is_numeric() && !is_combining_mark(symbol) && !is_ornament
}

/// Unicode does not decompose a letter with a stroke, but a reader sees the plain letter in it.
fn without_stroke(letter: char) -> char {
    match letter {
        'ø' => 'o',
        'ł' => 'l',
        'đ' => 'd',
        'ħ' => 'h',
        'ı' => 'i',
        _ => letter,
    }
}

fn hiragana(letter: char) -> char {
    match letter {
        'ァ'..='ヶ' => char::from_u32(letter as u32 - ('ァ' as u32 - 'ぁ' as u32)).unwrap_or(letter),
        _ => letter,
    }
}

/// In Indic and East Asian scripts one key finds many syllables, and their marks are part of the spelling.
fn stands_for_syllables(key: char) -> bool {
    matches!(key, '\u{900}'..='\u{109F}' | '\u{3040}'..='\u{D7FF}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(language: &str, text: &str) -> String {
        let language = Language::find(language).unwrap();
        text.graphemes(true).map(|place| language.key(place).unwrap_or('_')).collect()
    }

    #[test]
    fn each_place_is_found_by_the_key_its_language_expects() {
        for (language, text, expected) in [
            ("en", "Crème Brûlée 2!", "creme_brulee___"),
            ("en", "Łódź Søren niño İı", "lodz_soren_nino_ii"),
            ("es", "NIÑO pingüino", "niño_pinguino"),
            ("sv", "Åsa äter öl, café", "åsa_äter_öl__cafe"),
            ("pl", "ŻÓŁW", "żółw"),
            ("tr", "IŞIK İki kâğıt", "ışık_iki_kağıt"),
            ("de", "GRÖẞE Fuß", "große_fuß"),
            ("ru", "Ёжик йод", "ежик_йод"),
            ("el", "ΟΔΌΣ οδός", "οδοσ_οδοσ"),
            ("vi", "Việt Đất", "viêt_đât"),
            ("ro", "şi ţară", "și_țară"),
            ("he", "שָׁלוֹם", "שלומ"),
            ("ar", "أَسَد", "اسد"),
            ("hi", "किताब", "कतब"),
            ("ja", "パンだ", "はんた"),
            ("ko", "한글", "ㅎㄱ"),
            ("en", "Hawaiʻi 🙂Ⅳ", "hawai_i___"),
        ] {
            assert_eq!(keys(language, text), expected, "{text}");
            assert_eq!(keys(language, &text.nfd().collect::<String>()), expected, "{text}, decomposed");
        }
    }

    #[test]
    fn every_key_finds_itself_and_so_does_its_label() {
        for language in Language::all() {
            for key in language.letters() {
                assert_eq!(language.key(&key.to_string()), Some(key), "{}", language.name());
                assert_eq!(language.key(&language.label(key).to_string()), Some(key), "{}", language.name());
            }
        }
    }

    #[test]
    fn a_spelling_ignores_case_and_punctuation_but_not_digits_or_vowel_signs() {
        let spelling = |text| Language::ENGLISH.spelling(text);
        assert_eq!(spelling("Fuß-ball, cœur!"), spelling("FUSSBALL COEUR"));
        assert_ne!(spelling("Apollo 11"), spelling("Apollo 13"));
        assert_ne!(spelling("किताब"), spelling("कुतुब"));
    }
}
