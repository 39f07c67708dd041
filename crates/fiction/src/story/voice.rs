//! The stock replies, which a story may put into its own words under `[voice]`.

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

/// Which stock reply. `stock.toml` has the usual words for each, under its name in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub enum ReplyKey {
    Already, AlreadyDone, Arrives, BareHands, Cannot, CannotWith, Closed, Dark, Done, Dropped, Empty, Fixed, Follows,
    Gone, InsideItself, Kept, Leaves, Locked, Lost, NoAnswer, NoEffect, NoExit, NoKey, NoOrders, NoTalk, NoTopic, NoUse,
    Nobody, NotHere, NotHeld, NotWanted, NothingSpecial, NothingTo, OnlyMentioned, OnlyScenery, Put, Taken, TooDark,
    UnknownVerb, Won, WrongKey,
}

impl ReplyKey {
    /// The reply that a story file means by this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<Error>::new(name)).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::story::STOCK;

    #[test]
    fn the_stock_has_words_for_every_key() {
        let mut keys: Vec<usize> = STOCK.voice.keys().map(|name| ReplyKey::named(name).unwrap() as usize).collect();
        keys.sort_unstable();
        assert_eq!(keys, Vec::from_iter(0..=ReplyKey::WrongKey as usize));
    }
}
