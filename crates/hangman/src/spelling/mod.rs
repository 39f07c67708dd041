//! Whether a word is spelled right. Unlike hangman, this counts every accent, hyphen and doubled letter.

mod accents;
mod clue;
mod difference;
#[cfg(test)]
mod tests;

use parlour_core::Refusal;
use parlour_core::text::tidy;
use unicode_normalization::UnicodeNormalization;

use crate::{Language, MAX_PHRASE_CHARS};
pub use accents::accented_letters;
pub use clue::{BLANK, clue_for};
pub use difference::{Difference, Run};

/// An answer is kept up to this many bytes past its word's length. One that goes on for longer is wrong anyway.
const SPARE_BYTES: usize = 24;

/// How answers are marked.
#[derive(Clone, Copy, Debug)]
pub struct Marking {
    pub language: Language,
    pub capitals_count: bool,
}

impl Marking {
    pub fn is_right(self, typed: &str, word: &str) -> bool {
        // In capitals, ß is written as SS.
        let may_be_in_capitals = !self.capitals_count && !typed.contains(char::is_lowercase);
        let typed = self.plain(typed);
        typed == self.plain(word) || (may_be_in_capitals && typed == self.plain(&word.replace('ß', "SS")))
    }

    /// A text with all that does not count evened out. Two texts are one spelling if this is the same for both.
    pub fn plain(self, text: &str) -> String {
        // The signs go first, since NFKC would take a lone accent that stands for an apostrophe apart.
        let with_plain_signs: String = tidy(text).chars().filter_map(plain_sign).collect();
        let mut evened: String = with_plain_signs.nfkc().map(|letter| self.usual_code(letter)).collect();
        // French sets these signs off with a space, which only some of its writers type.
        for (spaced, close) in [(" ?", "?"), (" !", "!")] {
            evened = evened.replace(spaced, close);
        }
        match (self.capitals_count, self.language.has_dotless_i()) {
            (true, _) => evened,
            (false, true) => self.language.lowercase(&evened),
            (false, false) => evened.to_lowercase(),
        }
    }

    /// Keyboards for these languages differ in which character they give for one and the same letter.
    fn usual_code(self, letter: char) -> char {
        match (self.language.code(), letter) {
            ("ro", 'ş') => 'ș',
            ("ro", 'Ş') => 'Ș',
            ("ro", 'ţ') => 'ț',
            ("ro", 'Ţ') => 'Ț',
            ("fa" | "ur", 'ي') => 'ی',
            ("fa" | "ur", 'ك') => 'ک',
            _ => letter,
        }
    }
}

fn plain_sign(sign: char) -> Option<char> {
    match sign {
        '‘' | '’' | '‚' | '‛' | 'ʼ' | 'ʻ' | '´' | '`' | '′' | '׳' => Some('\''),
        '“' | '”' | '„' | '‟' | '″' | '״' => Some('"'),
        '‐' | '‑' | '–' | '−' | '־' => Some('-'),
        // The tatweel only stretches an Arabic word, and these others only choose a letter's shape or direction.
        'ـ' | '\u{61c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' => None,
        _ => Some(sign),
    }
}

/// What is kept of something that was typed as the spelling of a word.
pub fn answer_from(typed: &str, word: &str) -> Result<String, Refusal> {
    // Room for the longest phrase, typed with decomposed accents or extra spaces.
    if typed.chars().count() > 4 * MAX_PHRASE_CHARS {
        return Err(Refusal::Invalid(format!("No word is longer than {MAX_PHRASE_CHARS} characters.")));
    }
    let mut answer = tidy(&typed.replace(char::is_control, " "));
    if answer.is_empty() {
        return Err(Refusal::Invalid("Type the word.".into()));
    }
    // A right answer may be longer in bytes than its word, as it is when it is typed in full-width letters.
    if answer.chars().count() > word.chars().count() {
        answer.truncate(answer.floor_char_boundary(word.len() + SPARE_BYTES));
    }
    Ok(answer)
}
