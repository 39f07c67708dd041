//! A room's code: six characters that are hard to confuse, read from the back of a room and typed on any keyboard.

use rand::seq::IndexedRandom;
use unicode_normalization::UnicodeNormalization;

const LENGTH: usize = 6;
/// With no vowels, so that it spells no word, and with no letter that looks like a digit.
const ALPHABET: &[u8] = b"CDFHJKMNPRTVWXY23456789";

/// A new code, which may be in use.
pub fn random() -> String {
    let mut rng = rand::rng();
    let bytes = (0..LENGTH).filter_map(|_| ALPHABET.choose(&mut rng));
    bytes.map(|&byte| char::from(byte)).collect()
}

/// The code that was meant, whatever the case and the spaces. `None` if no room could have it.
pub fn read(typed: &str) -> Option<String> {
    let characters = typed.nfkc().filter(|character| character.is_alphanumeric());
    let code: String = characters.take(LENGTH + 1).map(intended).collect();
    let is_well_formed = code.len() == LENGTH && code.bytes().all(|byte| ALPHABET.contains(&byte));
    is_well_formed.then_some(code)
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
            assert_eq!(read(typed).as_deref(), Some("KV58T2"), "{typed}");
        }
        assert_eq!(["", "KV58T", "KV58T22", "KV58T0", "КV58T2"].map(read), [const { None }; 5]);
    }

    #[test]
    fn every_character_of_a_code_reads_as_itself() {
        let mut codes: Vec<String> = ALPHABET.iter().map(|&byte| char::from(byte).to_string().repeat(LENGTH)).collect();
        codes.push(random());
        for code in codes {
            assert_eq!(read(&code), Some(code));
        }
    }
}
