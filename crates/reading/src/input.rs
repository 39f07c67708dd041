//! What a story waits for, and what a reader can give it.

use parlour_core::Refusal;
use schemars::JsonSchema;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

const NAMED_KEYS: [(&str, Key); 8] = [
    ("space", Key::Character(' ')),
    ("enter", Key::Enter),
    ("escape", Key::Escape),
    ("delete", Key::Delete),
    ("up", Key::Up),
    ("down", Key::Down),
    ("left", Key::Left),
    ("right", Key::Right),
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

/// Why a machine has stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Waiting {
    Line,
    Key,
    Ended,
}

#[derive(Clone, Copy)]
pub enum Input<'a> {
    /// A line, or a key.
    Typed(&'a str),
    /// The story's interval has gone by with nothing typed.
    Timer,
    /// The link with this value has been followed.
    Link(u32),
}

/// The answer to a timer that the story has not asked for.
pub fn no_timer() -> Refusal {
    Refusal::not_now("no_timer", "The story is not waiting for a timer.")
}

/// The answer to a link that the story does not take.
pub fn no_link() -> Refusal {
    Refusal::not_now("no_link", "The story is not waiting for that link.")
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Character(char),
    Enter,
    Escape,
    Delete,
    Up,
    Down,
    Left,
    Right,
}

impl Key {
    /// The key that is given as one character, or by its name. No text at all is Enter.
    pub(crate) fn of(typed: &str) -> Option<Self> {
        if typed == " " {
            return Some(Self::Character(' '));
        }
        let trimmed = typed.trim();
        let mut characters = trimmed.nfc();
        let Some(first) = characters.next() else { return Some(Self::Enter) };
        if characters.next().is_none() {
            return Some(Self::Character(first));
        }
        let &(_, key) = NAMED_KEYS.iter().find(|(name, _)| name.eq_ignore_ascii_case(trimmed))?;
        Some(key)
    }
}
