//! A word's hint, with the word blanked out.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

/// It is the same for every word, so that it gives no length away.
pub const BLANK: &str = "_____";
/// Stands for another word that must stay secret.
const OTHER_BLANK: &str = "…";
/// A shorter word is not looked for inside others, or `her` would take `where` and `mother` with it.
const FOUND_INSIDE_WORDS: usize = 4;
/// A shorter word stays in other words' clues, which cannot be written without the likes of `the` and `said`.
const HIDDEN_FROM_OTHERS: usize = 5;
/// Any word of a phrase is blanked by itself if it is this long.
const TELLING_PART: usize = 4;
/// From this length a final `e` or `y` is not looked for, so that `believing` is blanked for `believe`.
const HAS_A_STEM: usize = 5;
/// From this length a word is blanked at the start of any other, as in `sunny`.
const FOUND_AT_STARTS: usize = 3;
/// What can follow a word of two letters without making it another one, as in `oxen`.
const ENDINGS: [&str; 4] = ["es", "en", "er", "ing"];
const ARABIC_ARTICLE: [char; 2] = ['ا', 'ل'];

/// A text's letters without their case or their accents, and one space for each run of anything else. A hint gives a
/// word away whatever those are.
struct Bare {
    letters: Vec<char>,
    /// Which of the text's graphemes each has come from.
    sources: Vec<usize>,
}

/// A hint's graphemes, each with what stands in its place.
struct Hint<'a> {
    graphemes: Vec<&'a str>,
    bare: Bare,
    blanks: Vec<Option<&'static str>>,
}

/// The clue for a word, unless its hint says nothing else. `others` are words that must not be given away either.
pub fn clue_for<'a>(word: &str, hint: Option<&str>, others: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let mut hint = Hint::of(hint?);
    for other in others {
        hint.blank_all_forms(other, HIDDEN_FROM_OTHERS, OTHER_BLANK);
    }
    hint.blank_all_forms(word, 1, BLANK);
    Some(hint.written()).filter(|clue| clue.contains(char::is_alphanumeric))
}

/// A phrase, and those of its words that give it away: the long ones, and the last, as `thé` is for `le thé`.
fn telling_parts(phrase: &[char]) -> Vec<&[char]> {
    let words: Vec<&[char]> = phrase.split(|&letter| letter == ' ').collect();
    let mut parts = vec![phrase];
    parts.extend(words.iter().filter(|word| word.len() >= TELLING_PART));
    parts.extend(words.last().filter(|word| word.len() > 1));
    parts.extend(words.iter().filter_map(|word| word.strip_prefix(&ARABIC_ARTICLE)).filter(|noun| noun.len() > 2));
    parts.dedup();
    parts
}

impl Bare {
    fn of(text: &str) -> Self {
        let mut bare = Self { letters: Vec::new(), sources: Vec::new() };
        for (source, grapheme) in text.graphemes(true).enumerate() {
            // Taken apart, one Korean syllable would be found at the start of another.
            let is_syllable = grapheme.starts_with(|letter| ('가'..='힣').contains(&letter));
            let signs: String = if is_syllable { grapheme.to_owned() } else { grapheme.nfkd().collect() };
            for sign in signs.chars().flat_map(char::to_lowercase) {
                bare.add(sign, source);
            }
        }
        if bare.letters.last() == Some(&' ') {
            bare.letters.pop();
            bare.sources.pop();
        }
        bare
    }

    fn add(&mut self, sign: char, source: usize) {
        let is_after_a_gap = self.letters.last().is_none_or(|&last| last == ' ');
        let letters: &[char] = match sign {
            'ı' => &['i'],
            'ς' => &['σ'],
            'ß' => &['s', 's'],
            'œ' => &['o', 'e'],
            'æ' => &['a', 'e'],
            'ـ' | '\u{ad}' => &[],
            _ if is_combining_mark(sign) => &[],
            _ if sign.is_alphanumeric() => &[sign],
            _ if is_after_a_gap => &[],
            _ => &[' '],
        };
        self.letters.extend(letters);
        self.sources.resize(self.letters.len(), source);
    }

    fn places_of(&self, word: &[char]) -> Vec<Range<usize>> {
        let windows = self.letters.windows(word.len()).enumerate();
        windows.filter(|(_, window)| *window == word).map(|(start, _)| start..start + word.len()).collect()
    }

    fn starts_a_word(&self, place: &Range<usize>) -> bool {
        self.letters[..place.start].last().is_none_or(|&before| before == ' ')
    }

    /// Whether the letters at a place are the word that they spell, and not just a piece of another.
    fn is_the_word(&self, place: &Range<usize>) -> bool {
        let word = &self.letters[place.clone()];
        // Scripts with no capitals join their short words to others, or have no spaces at all.
        let has_capitals = word.iter().any(|letter| letter.is_lowercase());
        if word.len() >= FOUND_INSIDE_WORDS || !has_capitals {
            return true;
        }
        let rest: String = self.letters[place.end..].iter().take_while(|&&letter| letter != ' ').collect();
        let is_inflected = word.len() > 1 && ENDINGS.contains(&rest.as_str());
        self.starts_a_word(place) && (word.len() >= FOUND_AT_STARTS || rest.is_empty() || is_inflected)
    }
}

impl<'a> Hint<'a> {
    fn of(text: &'a str) -> Self {
        let graphemes: Vec<&str> = text.graphemes(true).collect();
        Self { bare: Bare::of(text), blanks: vec![None; graphemes.len()], graphemes }
    }

    /// Blanks a phrase, its telling parts and their stems, as far as they have at least `shortest` letters.
    fn blank_all_forms(&mut self, phrase: &str, shortest: usize, blank: &'static str) {
        let phrase = Bare::of(phrase).letters;
        for part in telling_parts(&phrase).into_iter().filter(|part| part.len() >= shortest) {
            self.blank(part, Bare::is_the_word, blank);
            if let [stem @ .., 'e' | 'y'] = part
                && part.len() >= HAS_A_STEM
            {
                self.blank(stem, Bare::starts_a_word, blank);
            }
        }
    }

    fn blank(&mut self, word: &[char], counts: fn(&Bare, &Range<usize>) -> bool, blank: &'static str) {
        for place in self.bare.places_of(word) {
            if counts(&self.bare, &place) {
                let graphemes = self.bare.sources[place.start]..=self.bare.sources[place.end - 1];
                self.blanks[graphemes].fill(Some(blank));
            }
        }
    }

    fn written(&self) -> String {
        let mut clue = String::new();
        for (index, grapheme) in self.graphemes.iter().enumerate() {
            match self.blanks[index] {
                None => clue += grapheme,
                Some(blank) if index == 0 || self.blanks[index - 1].is_none() => clue += blank,
                Some(_) => {}
            }
        }
        clue
    }
}
