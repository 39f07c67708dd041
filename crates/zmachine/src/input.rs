//! What a story waits for, and how a reader names a key.

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use crate::alphabet::{Alphabet, NEW_LINE};

const KEYS: [(&str, u8); 8] = [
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize, utoipa::ToSchema)]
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
    /// For a line, with the addresses that its text and its words go to.
    Line((u16, u16)),
    Key,
    /// For nothing: the story has quit.
    Ended,
}

/// The ZSCII of a key that is given as one character, or by its name. No text at all is Enter.
pub fn key(alphabet: &Alphabet, typed: &str) -> Option<u8> {
    let word = typed.trim();
    let mut characters = word.nfc();
    match (characters.next(), characters.next()) {
        (None, _) => Some(if typed == " " { b' ' } else { NEW_LINE }),
        (Some(only), None) => Some(alphabet.nearest(only)),
        _ => KEYS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, zscii)| zscii),
    }
}

/// A line as a story is given it: in ZSCII, in lower case, and no longer than any buffer.
pub fn line(alphabet: &Alphabet, typed: &str) -> Vec<u8> {
    typed.trim().nfc().flat_map(char::to_lowercase).take(255).map(|typed| alphabet.nearest(typed)).collect()
}
