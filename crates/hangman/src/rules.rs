//! The versions of the rules, which differ in the keys that find a place. A game keeps the one that it began with.

use std::borrow::Cow;

use crate::Language;
use crate::letters::without_ligatures;

/// A version that this release can play. A new game has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Rules {
    /// A place is found by its first letter alone.
    V1,
    /// A ligature is a place for each of its letters, and any letter of a cluster finds the cluster.
    #[default]
    V2,
}

impl Rules {
    /// A text as it is put on the board.
    pub fn lay_out(self, text: &str) -> Cow<'_, str> {
        match self {
            Self::V1 => text.into(),
            Self::V2 => without_ligatures(text),
        }
    }

    /// The keys that find `place`, a single grapheme. There are none if it is no letter.
    pub fn keys(self, language: Language, place: &str) -> impl Iterator<Item = char> {
        let first_key = language.key(place);
        let has_inner_keys = self == Self::V2 && first_key.is_some() && !place.is_ascii();
        let inner_keys = if has_inner_keys { language.inner_keys(place) } else { Vec::new() };
        first_key.into_iter().chain(inner_keys)
    }
}
