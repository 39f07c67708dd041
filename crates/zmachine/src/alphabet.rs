//! A story's characters: ZSCII, which is what it computes with, and the five-bit codes that its text is packed in.

use unicode_normalization::UnicodeNormalization;

/// ZSCII's new line, which is also its Enter key.
pub const NEW_LINE: u8 = 13;
/// The code in the third row that is followed by the two halves of a ZSCII character.
pub const ESCAPE: u8 = 6;
const ROW_LENGTH: usize = 26;
const FIRST_CODE: u8 = 6;
const FIRST_EXTRA: u8 = 155;
const MAX_EXTRAS: usize = 97;

const USUAL_ROWS: &[u8; 3 * ROW_LENGTH] =
    b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ  0123456789.,!?_#'\"/\\-:()";
const USUAL_EXTRAS: &str = "äöüÄÖÜß»«ëïÿËÏáéíóúýÁÉÍÓÚÝàèìòùÀÈÌÒÙâêîôûÂÊÎÔÛåÅøØãñõÃÑÕæÆçÇþðÞÐ£œŒ¡¿";

/// The three rows of five-bit codes, and the characters beyond ASCII.
#[derive(Debug)]
pub struct Alphabet {
    rows: [u8; 3 * ROW_LENGTH],
    extras: Vec<char>,
}

impl Alphabet {
    /// The Standard's alphabet, or a story's own rows or extra characters in its place.
    pub fn new(rows: Option<&[u8; 3 * ROW_LENGTH]>, extras: Option<Vec<u16>>) -> Self {
        let mut rows = *rows.unwrap_or(USUAL_ROWS);
        rows[2 * ROW_LENGTH..][..2].copy_from_slice(&[0, NEW_LINE]);
        let own = |codes: Vec<u16>| codes.into_iter().take(MAX_EXTRAS).map(|it| printable(it).unwrap_or('?')).collect();
        Self { rows, extras: extras.map_or_else(|| USUAL_EXTRAS.chars().collect(), own) }
    }

    /// The ZSCII for a code from 6 to 31, in a row from 0 to 2.
    pub fn unpack(&self, row: usize, code: u8) -> u8 {
        self.rows[row * ROW_LENGTH + usize::from(code - FIRST_CODE)]
    }

    /// A word as a dictionary has it, which is in two or three words of three codes each.
    pub fn pack(&self, word: &[u8], words: usize) -> Vec<u8> {
        const PADDING: u8 = 5;
        let codes_of = |&zscii: &u8| match self.rows.iter().position(|&own| own == zscii && own != 0) {
            _ if zscii == b' ' => vec![0],
            Some(place) if place < ROW_LENGTH => vec![FIRST_CODE + place as u8],
            Some(place) => vec![3 + (place / ROW_LENGTH) as u8, FIRST_CODE + (place % ROW_LENGTH) as u8],
            None => vec![5, ESCAPE, zscii >> 5, zscii & 31],
        };
        let codes: Vec<u8> = word.iter().flat_map(codes_of).chain(std::iter::repeat(PADDING)).take(3 * words).collect();
        let join = |three: &[u8]| three.iter().fold(0_u16, |word, &code| word << 5 | u16::from(code)).to_be_bytes();
        let mut packed: Vec<u8> = codes.chunks(3).flat_map(join).collect();
        packed[2 * words - 2] |= 0x80;
        packed
    }

    /// What a ZSCII character prints, if anything.
    pub fn character(&self, zscii: u8) -> Option<char> {
        match zscii {
            NEW_LINE => Some('\n'),
            // A tab and a wide space belong to version 6, but turn up in others.
            9 | 11 => Some(' '),
            b' '..=b'~' => Some(zscii.into()),
            FIRST_EXTRA..=251 => Some(self.extras.get(usize::from(zscii - FIRST_EXTRA)).copied().unwrap_or('?')),
            _ => None,
        }
    }

    /// The ZSCII for a character, if the story has one.
    pub fn zscii(&self, character: char) -> Option<u8> {
        match character {
            ' '..='~' => Some(character as u8),
            _ => self.extras.iter().position(|&extra| extra == character).map(|place| FIRST_EXTRA + place as u8),
        }
    }

    /// The nearest that the story has to a typed character. Phones curl quotation marks by themselves.
    pub fn nearest(&self, typed: char) -> u8 {
        let plain = match typed {
            '‘' | '’' => '\'',
            '“' | '”' | '„' => '"',
            '‐'..='—' => '-',
            _ if typed.is_whitespace() => ' ',
            _ => typed.nfkd().next().unwrap_or(typed),
        };
        self.zscii(typed).or_else(|| self.zscii(plain)).unwrap_or(b'?')
    }
}

/// The character with a Unicode number, unless it is a control or half of a pair.
pub fn printable(code: u16) -> Option<char> {
    char::from_u32(code.into()).filter(|character| !character.is_control())
}
