//! The player's input: which keys are held, and for how long.

use schemars::JsonSchema;
use serde::de::{SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A control.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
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

impl Key {
    fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A set of keys, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Keys(u8);

impl Keys {
    pub const NONE: Self = Self(0);

    pub fn has(self, key: Key) -> bool {
        self.0 & key.bit() != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn bits(self) -> u8 {
        self.0
    }

    /// The keys that are held.
    pub(super) fn each(self) -> impl Iterator<Item = Key> {
        [Key::Left, Key::Right, Key::Up, Key::Down, Key::Fire].into_iter().filter(move |&key| self.has(key))
    }

    /// The direction that two opposite keys give: -1 for `back`, 1 for `forth`, and 0 for both or neither.
    pub(super) fn axis(self, back: Key, forth: Key) -> i32 {
        i32::from(self.has(forth)) - i32::from(self.has(back))
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<List: IntoIterator<Item = Key>>(keys: List) -> Self {
        let mut bits = 0;
        for key in keys {
            bits |= key.bit();
        }
        Self(bits)
    }
}

/// Keys are written as a list. A request can hold hundreds of lists, so neither writing nor reading one allocates.
impl Serialize for Keys {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.count_ones() as usize))?;
        for key in self.each() {
            list.serialize_element(&key)?;
        }
        list.end()
    }
}

impl<'de> Deserialize<'de> for Keys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct List;

        impl<'de> Visitor<'de> for List {
            type Value = Keys;

            fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.write_str("a list of keys")
            }

            fn visit_seq<Items: SeqAccess<'de>>(self, mut keys: Items) -> Result<Keys, Items::Error> {
                let mut bits = 0;
                while let Some(key) = keys.next_element::<Key>()? {
                    bits |= key.bit();
                }
                Ok(Keys(bits))
            }
        }
        deserializer.deserialize_seq(List)
    }
}

/// Keys held for a number of ticks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
// Every field is written, but a sender may leave out all but this one.
#[schemars(extend("required" = ["ticks"]))]
pub struct Held {
    /// For how long.
    pub ticks: u32,
    /// The first ship's keys.
    #[serde(default)]
    #[schemars(with = "Vec<Key>")]
    pub keys: Keys,
    /// The second ship's.
    #[serde(default)]
    #[schemars(with = "Vec<Key>")]
    pub partner_keys: Keys,
}

impl Held {
    /// One tick with no keys.
    pub(super) const IDLE: Self = Self { ticks: 1, keys: Keys::NONE, partner_keys: Keys::NONE };

    /// Splits `inputs` into entries of one tick each.
    pub(super) fn each_tick(inputs: &[Self]) -> impl Iterator<Item = Self> {
        inputs.iter().flat_map(|&held| std::iter::repeat_n(Self { ticks: 1, ..held }, held.ticks as usize))
    }

    /// Adds this to a list, as part of its last entry if the keys are the same.
    pub fn append_to(self, inputs: &mut Vec<Self>) {
        match inputs.last_mut() {
            Some(last) if (last.keys, last.partner_keys) == (self.keys, self.partner_keys) => last.ticks += self.ticks,
            _ => inputs.push(self),
        }
    }
}
