//! A word's hint, with the word blanked out.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// It is the same for every word, so that it gives no length away.
pub const BLANK: &str = "_____";
/// Stands for another word that must stay secret.
const OTHER_BLANK: &str = "…";
/// A shorter word is blanked only where it stands alone, or `a` would take half of its clue with it.
const FOUND_INSIDE_WORDS: usize = 3;
/// A shorter word stays in other words' clues, which cannot be written without the likes of `the` and `said`.
const HIDDEN_FROM_OTHERS: usize = 5;
/// One word of a phrase is blanked by itself if it is this long, as `chien` is for `le chien`.
const TELLING_PART: usize = 4;
/// From this length a final `e` is not looked for, so that `believing` is blanked for `believe`.
const HAS_A_STEM: usize = 5;

/// A hint's graphemes, each with what stands in its place.
struct Hint<'a> {
    graphemes: Vec<&'a str>,
    bare: Vec<char>,
    blanks: Vec<Option<&'static str>>,
}

/// The clue for a word, unless its hint says nothing else. `others` are words that must not be given away either.
pub fn clue_for<'a>(word: &str, hint: Option<&str>, others: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let mut hint = Hint::of(hint?);
    for other in others {
        let other = bare_letters(other);
        if other.len() >= HIDDEN_FROM_OTHERS {
            hint.blank(&other, OTHER_BLANK);
        }
    }
    let word = bare_letters(word);
    hint.blank(&word, BLANK);
    for part in word.split(|sign| !sign.is_alphanumeric()).filter(|part| part.len() >= TELLING_PART) {
        let stem = part.strip_suffix(&['e']).filter(|_| part.len() >= HAS_A_STEM);
        hint.blank(part, BLANK);
        hint.blank(stem.unwrap_or(part), BLANK);
    }
    Some(hint.written()).filter(|clue| clue.contains(char::is_alphanumeric))
}

/// One character for each grapheme, without its case or its accents. A hint gives a word away whatever those are.
fn bare_letters(text: &str) -> Vec<char> {
    text.graphemes(true).map(bare_letter).collect()
}

fn bare_letter(grapheme: &str) -> char {
    // Korean syllables would otherwise be known by their first consonant alone.
    let is_syllable = grapheme.starts_with(|letter| ('가'..='힣').contains(&letter));
    let first = if is_syllable { grapheme.chars().next() } else { grapheme.nfkd().next() };
    match first.and_then(|letter| letter.to_lowercase().next()).unwrap_or(' ') {
        'ı' => 'i',
        'ς' => 'σ',
        letter if letter.is_alphanumeric() => letter,
        _ => ' ',
    }
}

impl<'a> Hint<'a> {
    fn of(text: &'a str) -> Self {
        let graphemes: Vec<&str> = text.graphemes(true).collect();
        Self { bare: bare_letters(text), blanks: vec![None; graphemes.len()], graphemes }
    }

    fn blank(&mut self, word: &[char], blank: &'static str) {
        // Scripts with no capitals join their short words to others, or have no spaces at all.
        let must_stand_alone = word.len() < FOUND_INSIDE_WORDS && word.iter().all(|letter| letter.is_lowercase());
        for start in 0..self.bare.len() {
            let place = start..start + word.len();
            if self.bare[start..].starts_with(word) && (!must_stand_alone || self.stands_alone(&place)) {
                self.blanks[place].fill(Some(blank));
            }
        }
    }

    fn stands_alone(&self, place: &Range<usize>) -> bool {
        let before = self.bare[..place.start].last();
        let after = self.bare.get(place.end);
        [before, after].into_iter().flatten().all(|&neighbour| neighbour == ' ')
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
