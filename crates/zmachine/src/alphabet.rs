//! A story's characters: ZSCII, which it computes with, and the five-bit Z-characters that its text is encoded in.

use unicode_normalization::UnicodeNormalization;

/// ZSCII's new line, which is also its Enter key.
pub const NEW_LINE: u8 = 13;
const TAB: u8 = 9;
const SENTENCE_SPACE: u8 = 11;
const FIRST_EXTRA: u8 = 155;
const LAST_EXTRA: u8 = 251;
const MAX_EXTRAS: usize = (LAST_EXTRA - FIRST_EXTRA + 1) as usize;

// The three alphabets, which by default hold lower case, upper case and punctuation.
pub const A0: usize = 0;
pub const A1: usize = 1;
pub const A2: usize = 2;
const ALPHABET_LENGTH: usize = 26;

// The Z-characters that have a special meaning.
pub const SPACE: u8 = 0;
pub const SHIFT_TO_A1: u8 = 4;
pub const SHIFT_TO_A2: u8 = 5;
/// In A2, this says that the next two Z-characters are the halves of a ZSCII code.
pub const ZSCII_ESCAPE: u8 = 6;
const PADDING: u8 = 5;
/// The Z-character for the first letter of each alphabet.
const FIRST_LETTER: u8 = 6;

/// The ZSCII codes of A0, A1 and A2, one after another.
type AlphabetTable = [u8; 3 * ALPHABET_LENGTH];

const DEFAULT_TABLE: &AlphabetTable =
    b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ  0123456789.,!?_#'\"/\\-:()";
const DEFAULT_EXTRAS: &str = "äöüÄÖÜß»«ëïÿËÏáéíóúýÁÉÍÓÚÝàèìòùÀÈÌÒÙâêîôûÂÊÎÔÛåÅøØãñõÃÑÕæÆçÇþðÞÐ£œŒ¡¿";

#[derive(Debug)]
pub struct Alphabet {
    table: AlphabetTable,
    /// What ZSCII's "extra characters" stand for, from code 155 on.
    extras: Vec<char>,
}

impl Alphabet {
    /// Uses the Standard's default for each table that the story does not have.
    pub fn new(alphabet_table: Option<&AlphabetTable>, unicode_table: Option<Vec<u16>>) -> Self {
        let mut table = *alphabet_table.unwrap_or(DEFAULT_TABLE);
        // Whatever a table says, A2 begins with the escape, which is no character, and the new line.
        table[A2 * ALPHABET_LENGTH] = 0;
        table[A2 * ALPHABET_LENGTH + 1] = NEW_LINE;
        let extras = match unicode_table {
            Some(codes) => codes.into_iter().take(MAX_EXTRAS).map(|code| printable(code).unwrap_or('?')).collect(),
            None => DEFAULT_EXTRAS.chars().collect(),
        };
        Self { table, extras }
    }

    /// The ZSCII for a Z-character from 6 to 31, in one of the three alphabets.
    pub fn decode(&self, alphabet: usize, z_character: u8) -> u8 {
        self.table[alphabet * ALPHABET_LENGTH + usize::from(z_character - FIRST_LETTER)]
    }

    /// A word as a dictionary has it: cut or padded to `resolution` Z-characters, three to every two bytes.
    pub fn encode(&self, word: &[u8], resolution: usize) -> Vec<u8> {
        let mut z_characters = Vec::new();
        for &zscii in word.iter().take(resolution) {
            self.push_z_characters(zscii, &mut z_characters);
        }
        z_characters.resize(resolution, PADDING);

        let mut encoded = Vec::new();
        for &[first, second, third] in z_characters.as_chunks().0 {
            let bits = (u16::from(first) << 10) | (u16::from(second) << 5) | u16::from(third);
            encoded.extend(bits.to_be_bytes());
        }
        // The top bit of the last two bytes marks the end.
        let last_pair = encoded.len() - 2;
        encoded[last_pair] |= 0x80;
        encoded
    }

    fn push_z_characters(&self, zscii: u8, z_characters: &mut Vec<u8>) {
        if zscii == b' ' {
            z_characters.push(SPACE);
            return;
        }
        let Some(index) = self.table.iter().position(|&letter| letter == zscii && letter != 0) else {
            z_characters.extend([SHIFT_TO_A2, ZSCII_ESCAPE, zscii >> 5, zscii & 0x1f]);
            return;
        };
        match index / ALPHABET_LENGTH {
            A0 => {}
            A1 => z_characters.push(SHIFT_TO_A1),
            _ => z_characters.push(SHIFT_TO_A2),
        }
        z_characters.push(FIRST_LETTER + (index % ALPHABET_LENGTH) as u8);
    }

    /// What a ZSCII code prints, if anything.
    pub fn to_unicode(&self, zscii: u8) -> Option<char> {
        match zscii {
            NEW_LINE => Some('\n'),
            // These belong to version 6, but turn up in others.
            TAB | SENTENCE_SPACE => Some(' '),
            b' '..=b'~' => Some(zscii.into()),
            FIRST_EXTRA..=LAST_EXTRA => Some(self.extras.get(usize::from(zscii - FIRST_EXTRA)).copied().unwrap_or('?')),
            _ => None,
        }
    }

    /// The ZSCII for a character, if the story has one.
    pub fn to_zscii(&self, character: char) -> Option<u8> {
        if matches!(character, ' '..='~') {
            return Some(character as u8);
        }
        let index = self.extras.iter().position(|&extra| extra == character)?;
        Some(FIRST_EXTRA + index as u8)
    }

    /// The nearest that the story has to a typed character. Phones curl quotation marks by themselves.
    pub fn nearest_zscii(&self, typed: char) -> u8 {
        let plain = match typed {
            '‘' | '’' => '\'',
            '“' | '”' | '„' => '"',
            '‐'..='—' => '-',
            _ if typed.is_whitespace() => ' ',
            _ => typed.nfkd().next().unwrap_or(typed),
        };
        self.to_zscii(typed).or_else(|| self.to_zscii(plain)).unwrap_or(b'?')
    }
}

/// The character with a Unicode number, unless it is a control character or a surrogate.
pub fn printable(code: u16) -> Option<char> {
    char::from_u32(code.into()).filter(|character| !character.is_control())
}
