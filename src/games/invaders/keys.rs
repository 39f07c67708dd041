//! The player's input: which keys are held, and for how long.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A control.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Key {
    /// Towards smaller `x`.
    Left,
    /// Towards larger `x`.
    Right,
    /// Forward, towards smaller `y`.
    Up,
    /// Back.
    Down,
    /// Fire whenever the gun is ready.
    Fire,
}

/// A set of keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Key>", into = "Vec<Key>")]
pub struct Keys(u8);

impl Keys {
    /// No keys.
    pub const NONE: Self = Self(0);

    /// Whether a key is held.
    pub fn has(self, key: Key) -> bool {
        self.0 & (1 << key as u8) != 0
    }

    /// Whether none is.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// -1, 0 or 1. Opposite keys cancel.
    pub(super) fn axis(self, back: Key, forth: Key) -> i32 {
        i32::from(self.has(forth)) - i32::from(self.has(back))
    }
}

impl From<Vec<Key>> for Keys {
    fn from(keys: Vec<Key>) -> Self {
        Self(keys.into_iter().fold(0, |bits, key| bits | 1 << key as u8))
    }
}

impl From<Keys> for Vec<Key> {
    fn from(keys: Keys) -> Self {
        [Key::Left, Key::Right, Key::Up, Key::Down, Key::Fire].into_iter().filter(|&key| keys.has(key)).collect()
    }
}

/// Keys held for a number of ticks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Held {
    /// For how long.
    pub ticks: u32,
    /// The first ship's keys.
    #[serde(default)]
    #[schema(value_type = Vec<Key>)]
    pub keys: Keys,
    /// The second ship's.
    #[serde(default)]
    #[schema(value_type = Vec<Key>)]
    pub partner_keys: Keys,
}

impl Held {
    /// The same input, one tick at a time.
    pub(super) fn each_tick(inputs: &[Self]) -> impl Iterator<Item = Self> {
        inputs.iter().flat_map(|&held| std::iter::repeat_n(Self { ticks: 1, ..held }, held.ticks as usize))
    }

    /// Adds this to a list, as part of its last entry if the keys are the same.
    pub(super) fn append_to(self, inputs: &mut Vec<Self>) {
        match inputs.last_mut() {
            Some(last) if (last.keys, last.partner_keys) == (self.keys, self.partner_keys) => last.ticks += self.ticks,
            _ => inputs.push(self),
        }
    }
}
