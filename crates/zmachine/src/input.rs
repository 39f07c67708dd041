//! What a machine waits for, and what is typed as ZSCII.

use parlour_reading::Key;
use unicode_normalization::UnicodeNormalization;

use crate::alphabet::{Alphabet, NEW_LINE};

/// A text buffer gives its capacity in one byte.
pub const MAX_LINE_LENGTH: u8 = u8::MAX;

/// The instruction at which a machine has stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Waiting {
    /// `read`
    Line(InputBuffers),
    /// `read_char`
    Key,
    /// `quit`
    Ended,
}

impl From<Waiting> for parlour_reading::Waiting {
    fn from(waiting: Waiting) -> Self {
        match waiting {
            Waiting::Line(_) => Self::Line,
            Waiting::Key => Self::Key,
            Waiting::Ended => Self::Ended,
        }
    }
}

/// A routine that a story wants to have called, again and again, while it waits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timer {
    /// The interval, in tenths of a second.
    pub tenths: u16,
    /// The routine's packed address.
    pub routine: u16,
}

/// The addresses that `read` and `tokenise` work on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InputBuffers {
    /// The text buffer holds the line as it was typed.
    pub text: u16,
    /// The parse buffer lists the line's words. In a `read`, 0 means that the story wants no such list.
    pub parse: u16,
}

pub fn key_to_zscii(alphabet: &Alphabet, key: Key) -> u8 {
    match key {
        Key::Character(character) => alphabet.nearest_zscii(character),
        Key::Enter => NEW_LINE,
        Key::Escape => 27,
        Key::Delete => 8,
        Key::Up => 129,
        Key::Down => 130,
        Key::Left => 131,
        Key::Right => 132,
    }
}

/// A line as a story is given it: in ZSCII, in lower case, and no longer than any buffer.
pub fn line_to_zscii(alphabet: &Alphabet, typed: &str) -> Vec<u8> {
    let lower_case = typed.trim().nfc().flat_map(char::to_lowercase);
    lower_case.take(MAX_LINE_LENGTH.into()).map(|character| alphabet.nearest_zscii(character)).collect()
}
