//! Decoding a string, which has three Z-characters to a word, into ZSCII.

use parlour_reading::Fault;

use super::Machine;
use crate::alphabet::{A0, A1, A2, SHIFT_TO_A1, SHIFT_TO_A2, SPACE, ZSCII_ESCAPE};
use crate::story::header;

/// The most words that one string can take to read, with those of its abbreviations.
const MAX_STRING_WORDS: usize = 1 << 16;
/// The Standard forbids an abbreviation within another, but some compilers write them.
const MAX_NESTING: u8 = 3;
const ABBREVIATIONS_PER_BANK: u8 = 32;
/// This bit is set in the last word of a string.
const END_BIT: u16 = 0x8000;

/// What the next Z-character means.
#[derive(Clone, Copy)]
enum Expecting {
    Character {
        alphabet: usize,
    },
    Abbreviation {
        bank: u8,
    },
    /// The top five bits of a ten-bit ZSCII code.
    HighBits,
    LowBits {
        high: u8,
    },
}

#[derive(Default)]
pub struct DecodedString {
    pub zscii: Vec<u8>,
    pub words_read: usize,
}

impl Machine<'_> {
    /// Appends the string at an address to `decoded`, and returns the address after it. `nesting` is how many
    /// abbreviations the string is inside.
    pub(super) fn decode_string(
        &self,
        mut address: usize,
        nesting: u8,
        decoded: &mut DecodedString,
    ) -> Result<usize, Fault> {
        let mut expecting = Expecting::Character { alphabet: A0 };
        loop {
            let word = self.story_word(address)?;
            address += 2;
            decoded.words_read += 1;
            if decoded.words_read > MAX_STRING_WORDS || nesting > MAX_NESTING {
                return Err(Fault::TooMuchText);
            }
            for shift in [10, 5, 0] {
                let z_character = (word >> shift) as u8 & 0x1f;
                expecting = self.decode_z_character(z_character, expecting, nesting, decoded)?;
            }
            if word & END_BIT != 0 {
                return Ok(address);
            }
        }
    }

    /// Returns what the Z-character after this one will mean.
    fn decode_z_character(
        &self,
        z_character: u8,
        expecting: Expecting,
        nesting: u8,
        decoded: &mut DecodedString,
    ) -> Result<Expecting, Fault> {
        match expecting {
            Expecting::Character { alphabet } => match z_character {
                SPACE => decoded.zscii.push(b' '),
                1..=3 => return Ok(Expecting::Abbreviation { bank: z_character - 1 }),
                SHIFT_TO_A1 => return Ok(Expecting::Character { alphabet: A1 }),
                SHIFT_TO_A2 => return Ok(Expecting::Character { alphabet: A2 }),
                ZSCII_ESCAPE if alphabet == A2 => return Ok(Expecting::HighBits),
                _ => decoded.zscii.push(self.story.alphabet.decode(alphabet, z_character)),
            },
            Expecting::HighBits => return Ok(Expecting::LowBits { high: z_character }),
            Expecting::LowBits { high } => {
                let code = (u16::from(high) << 5) | u16::from(z_character);
                decoded.zscii.push(code.try_into().unwrap_or(b'?'));
            }
            Expecting::Abbreviation { bank } => {
                let index = u16::from(ABBREVIATIONS_PER_BANK * bank + z_character);
                let entry = self.word(header::ABBREVIATIONS).wrapping_add(2 * index);
                let word_address = usize::from(self.word(entry));
                self.decode_string(2 * word_address, nesting + 1, decoded)?;
            }
        }
        Ok(Expecting::Character { alphabet: A0 })
    }
}
