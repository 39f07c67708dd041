//! What a story waits for, and how a reader names a key.

use schemars::JsonSchema;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use crate::alphabet::{Alphabet, NEW_LINE};

/// A text buffer gives its capacity in one byte.
pub const MAX_LINE_LENGTH: u8 = u8::MAX;

/// The keys that go by a name, with their ZSCII codes.
const NAMED_KEYS: [(&str, u8); 8] = [
    ("space", b' '),
    ("enter", NEW_LINE),
    ("escape", 27),
    ("delete", 8),
    ("up", 129),
    ("down", 130),
    ("left", 131),
    ("right", 132),
];

/// What a story takes next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Awaits {
    /// A command.
    Line,
    /// One character, or `space`, `enter`, `escape`, `delete`, `up`, `down`, `left` or `right`.
    Key,
}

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

/// The ZSCII of a key that is given as one character, or by its name. No text at all is Enter.
pub fn key_to_zscii(alphabet: &Alphabet, typed: &str) -> Option<u8> {
    if typed == " " {
        return Some(b' ');
    }
    let trimmed = typed.trim();
    let mut characters = trimmed.nfc();
    let Some(first) = characters.next() else { return Some(NEW_LINE) };
    if characters.next().is_none() {
        return Some(alphabet.nearest_zscii(first));
    }
    let &(_, zscii) = NAMED_KEYS.iter().find(|(name, _)| name.eq_ignore_ascii_case(trimmed))?;
    Some(zscii)
}

/// A line as a story is given it: in ZSCII, in lower case, and no longer than any buffer.
pub fn line_to_zscii(alphabet: &Alphabet, typed: &str) -> Vec<u8> {
    let lower_case = typed.trim().nfc().flat_map(char::to_lowercase);
    lower_case.take(MAX_LINE_LENGTH.into()).map(|character| alphabet.nearest_zscii(character)).collect()
}
