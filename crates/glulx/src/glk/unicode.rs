//! Changing the case and the normal form of text.

use unicode_normalization::UnicodeNormalization;
use unicode_titlecase::TitleCase;

#[derive(Clone, Copy)]
pub enum Conversion {
    Lower,
    Upper,
    /// The first letter is made a capital, and the rest may be made small.
    Title {
        lowers_rest: bool,
    },
    Decompose,
    Compose,
}

impl Conversion {
    pub fn apply(self, text: &[char]) -> Vec<char> {
        let letters = text.iter().copied();
        match self {
            Self::Lower => letters.flat_map(char::to_lowercase).collect(),
            Self::Upper => letters.flat_map(char::to_uppercase).collect(),
            Self::Decompose => letters.nfd().collect(),
            Self::Compose => letters.nfc().collect(),
            Self::Title { lowers_rest } => {
                let Some((&first, rest)) = text.split_first() else { return Vec::new() };
                let rest = if lowers_rest { Self::Lower.apply(rest) } else { rest.to_vec() };
                TitleCase::to_titlecase(first).chain(rest).collect()
            }
        }
    }

    /// Converts a character of Latin-1, unless that would not give one.
    pub fn apply_to_latin_1(self, byte: u8) -> u32 {
        match self.apply(&[byte.into()])[..] {
            [converted] if converted <= '\u{ff}' => converted.into(),
            _ => byte.into(),
        }
    }
}
