//! Encoding text as Z-characters.

const FIRST_LETTER: u16 = 6;
const SHIFT_TO_A1: u16 = 4;
const SHIFT_TO_A2: u16 = 5;
const ZSCII_ESCAPE: u16 = 6;
const NEW_LINE_IN_A2: u16 = 7;
const PADDING: u16 = 5;
const ZSCII_E_ACUTE: u16 = 170;

/// Encodes a whole string, in which `^` is a new line.
pub fn encode_string(text: &str) -> Vec<u8> {
    let z_characters = z_characters(text);
    let length = z_characters.len().max(1).next_multiple_of(3);
    pack(z_characters, length)
}

pub fn encode_dictionary_word(word: &str, version: u8) -> Vec<u8> {
    let length = if version == 3 { 6 } else { 9 };
    pack(z_characters(word), length)
}

fn z_characters(text: &str) -> Vec<u16> {
    let mut encoded = Vec::new();
    for character in text.chars() {
        let zscii = if character == 'é' { ZSCII_E_ACUTE } else { character as u16 };
        match character {
            ' ' => encoded.push(0),
            '^' => encoded.extend([SHIFT_TO_A2, NEW_LINE_IN_A2]),
            'a'..='z' => encoded.push(FIRST_LETTER + zscii - u16::from(b'a')),
            'A'..='Z' => encoded.extend([SHIFT_TO_A1, FIRST_LETTER + zscii - u16::from(b'A')]),
            _ => encoded.extend([SHIFT_TO_A2, ZSCII_ESCAPE, zscii >> 5, zscii & 0x1f]),
        }
    }
    encoded
}

/// Cuts or pads Z-characters to a length, puts three in each word, and marks the last word.
fn pack(mut z_characters: Vec<u16>, length: usize) -> Vec<u8> {
    z_characters.resize(length, PADDING);
    let mut bytes = Vec::new();
    for &[first, second, third] in z_characters.as_chunks().0 {
        let word = (first << 10) | (second << 5) | third;
        bytes.extend(word.to_be_bytes());
    }
    let last_word = bytes.len() - 2;
    bytes[last_word] |= 0x80;
    bytes
}
