//! Telling a list's script and language from its letters.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

use crate::letters::without_ligatures;
use crate::{Language, Phrase};

/// How many phrases are looked at, from all through a list.
const SAMPLE: usize = 3000;

/// A language in Latin letters, the accented letters that point to it, and the others that it writes.
/// Of those that explain a list equally well, the first is taken.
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
    match letter.is_alphabetic().then(|| if letter.is_ascii() { Script::Latin } else { letter.script() })? {
        Script::Common | Script::Inherited | Script::Unknown => None,
        Script::Hiragana | Script::Katakana => Some(Script::Han),
        script => Some(script),
    }
}

impl Language {
    /// Whether a fair share of these phrases are in its script.
    pub fn could_write(self, phrases: &[Phrase]) -> bool {
        let texts = sample(phrases);
        let count_in = |own| texts.iter().filter(|text| text.chars().find_map(script_of) == Some(own)).count();
        self.script().is_none_or(|own| count_in(own) * 3 >= texts.len())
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
        script => script.and_then(|script| by_alphabet(script, &texts)).unwrap_or("und"),
    };
    Language::find(code).unwrap_or(Language::ENGLISH)
}

fn sample(phrases: &[Phrase]) -> Vec<String> {
    let spread = phrases.iter().step_by(phrases.len().div_ceil(SAMPLE).max(1));
    spread.map(|phrase| without_ligatures(&phrase.text).nfc().collect()).collect()
}

/// Each phrase has one vote, so that a few long foreign ones do not outweigh many short words.
fn main_script(texts: &[String]) -> Option<Script> {
    commonest(texts.iter().filter_map(|text| commonest(text.chars().filter_map(script_of))))
}

/// A tie goes against Latin, whose letters turn up in lists of every language.
fn commonest(scripts: impl Iterator<Item = Script>) -> Option<Script> {
    let mut counts = HashMap::<Script, usize>::new();
    scripts.for_each(|script| *counts.entry(script).or_default() += 1);
    let rank = |&(script, count): &(Script, usize)| (count, script != Script::Latin, script.short_name());
    counts.into_iter().max_by_key(rank).map(|(script, _)| script)
}

/// Of the languages in a script, the one whose alphabet has the most of the letters, if that is a fair share.
fn by_alphabet(script: Script, texts: &[String]) -> Option<&'static str> {
    let letters = || texts.iter().flat_map(|text| text.chars()).filter(|&letter| script_of(letter) == Some(script));
    let mut counts = HashMap::<char, usize>::new();
    letters().for_each(|letter| *counts.entry(letter).or_default() += 1);
    let covered = |language: Language| -> usize {
        let is_own = |letter: char| language.key(&letter.to_string()).is_some_and(|key| language.owns(key));
        counts.iter().filter(|&(&letter, _)| is_own(letter)).map(|(_, count)| count).sum()
    };
    let in_script = Language::all().iter().rev().filter(|language| language.script() == Some(script));
    let (best, count) = in_script.map(|&language| (language, covered(language))).max_by_key(|&(_, count)| count)?;
    (count * 20 > letters().count()).then_some(best.code())
}

/// The language whose accents explain the most phrases, if too many show it to be loan words.
fn by_accents(texts: &[String]) -> Option<&'static str> {
    let accents_of = |text: &String| -> Vec<char> {
        let lower = |letter: char| if letter == 'İ' { letter } else { letter.to_lowercase().next().unwrap_or(letter) };
        text.chars().filter(|&letter| !letter.is_ascii() && script_of(letter).is_some()).map(lower).collect()
    };
    let accented: Vec<Vec<char>> = texts.iter().map(accents_of).filter(|accents| !accents.is_empty()).collect();
    let weigh = |&(code, telling, others): &(&'static str, &str, &str)| {
        let is_written = |&letter: &char| telling.contains(letter) || others.contains(letter);
        let explained = || accented.iter().filter(|accents| accents.iter().all(is_written));
        let told = explained().filter(|accents| accents.iter().any(|&letter| telling.contains(letter))).count();
        let count = explained().count();
        let needed_share = if count > 2 { 25 } else { 4 };
        let is_shown = told >= 2 && count * needed_share >= texts.len() && count * 3 >= accented.len() * 2;
        is_shown.then_some((code, count))
    };
    ACCENTS.iter().rev().filter_map(weigh).max_by_key(|&(_, count)| count).map(|(code, _)| code)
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
