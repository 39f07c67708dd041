//! Codes that people type: characters that are hard to confuse, read from the back of a room and found on any keyboard.

use rand::seq::IndexedRandom;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

/// With no vowels, so that it spells no word, and with no letter that looks like a digit.
const ALPHABET: &[u8] = b"CDFHJKMNPRTVWXY23456789";
const GROUP_LENGTH: usize = 3;

/// A kind of code. Each character holds 4.5 bits.
#[derive(Clone, Copy)]
pub struct CodeKind {
    length: usize,
}

pub const ROOM_CODE: CodeKind = CodeKind { length: 6 };
/// It brings a seat back together with that seat's nickname, and wrong ones are slowed.
pub const SEAT_CODE: CodeKind = CodeKind { length: 6 };
/// At 54 bits it cannot be guessed, so wrong ones need no limit that could shut a class out.
pub const ENROLMENT_CODE: CodeKind = CodeKind { length: 12 };
/// At 67 bits it cannot be guessed, even from its stored hash.
pub const CARD: CodeKind = CodeKind { length: 15 };

impl CodeKind {
    /// A new code, which may be in use.
    pub fn random(self) -> String {
        let mut rng = rand::rng();
        let bytes = (0..self.length).filter_map(|_| ALPHABET.choose(&mut rng));
        bytes.map(|&byte| char::from(byte)).collect()
    }

    /// The code that a secret stands for. It shows nothing of the secret.
    pub fn derived_from(self, secret: &str) -> String {
        let digest = Sha256::digest(secret);
        let mut number = digest.iter().fold(0_u128, |number, &byte| (number << 8) | u128::from(byte));
        let base = ALPHABET.len() as u128;
        let mut code = String::new();
        for _ in 0..self.length {
            code.push(char::from(ALPHABET[(number % base) as usize]));
            number /= base;
        }
        code
    }

    /// The code that was meant, whatever the case and the spaces. `None` if no code of this kind could be it.
    pub fn read(self, typed: &str) -> Option<String> {
        let characters = typed.nfkc().filter(|character| character.is_alphanumeric());
        let code: String = characters.take(self.length + 1).map(intended).collect();
        let is_well_formed = code.len() == self.length && code.bytes().all(|byte| ALPHABET.contains(&byte));
        is_well_formed.then_some(code)
    }
}

/// A code in groups of three, which a child can copy one at a time.
pub fn grouped(code: &str) -> String {
    let groups: Vec<_> = code.as_bytes().chunks(GROUP_LENGTH).map(String::from_utf8_lossy).collect();
    groups.join(" ")
}

/// The character of a code that somebody meant by typing this one.
fn intended(typed: char) -> char {
    match typed.to_ascii_uppercase() {
        'Z' => '2',
        'S' => '5',
        'G' => '6',
        'B' => '8',
        'U' => 'V',
        // Arabic and Persian keyboards have digits of their own, each in a row of sixteen.
        digit @ ('٠'..='٩' | '۰'..='۹') => char::from(b'0' + (u32::from(digit) % 16) as u8),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_however_it_is_typed() {
        for typed in ["KV5 8T2", " kv58t2\n", "KV5-8T2", "kus btz", "ＫＶ５８Ｔ２", "\u{200f}KV٥٨T۲"] {
            assert_eq!(ROOM_CODE.read(typed).as_deref(), Some("KV58T2"), "{typed}");
        }
        assert_eq!(
            ["", "KV58T", "KV58T22", "KV58T0", "КV58T2"].map(|typed| ROOM_CODE.read(typed)),
            [const { None }; 5]
        );
    }

    #[test]
    fn every_character_of_a_code_reads_as_itself() {
        let repeated = |&byte| char::from(byte).to_string().repeat(CARD.length);
        let mut codes: Vec<String> = ALPHABET.iter().map(repeated).collect();
        codes.extend([CARD.random(), CARD.derived_from("a secret")]);
        for code in codes {
            assert_eq!(CARD.read(&grouped(&code)), Some(code));
        }
    }

    #[test]
    fn every_character_can_stand_at_every_place_of_a_card() {
        let cards: Vec<String> = (0..1000).map(|secret| CARD.derived_from(&secret.to_string())).collect();
        for place in 0..CARD.length {
            assert!(ALPHABET.iter().all(|&byte| cards.iter().any(|card| card.as_bytes()[place] == byte)), "{place}");
        }
    }
}
