//! Things, people and scenery, as their file describes them.

use serde::Deserialize;

use super::{Condition, Flag, NumberId, PlaceId, Spot, Text, ThingId};
use crate::direction::Direction;

/// What a thing is, or how it starts.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attribute {
    Portable,
    Wearable,
    Worn,
    Container,
    Supporter,
    Transparent,
    Door,
    Openable,
    Open,
    Locked,
    Light,
    Switchable,
    On,
    Scenery,
    Him,
    Her,
    Plural,
    Proper,
    #[serde(skip)]
    Topic,
    /// It can be spoken to, although it is no `him` or `her`.
    #[serde(skip)]
    Person,
    /// Its name is a password, which the player has to find out.
    #[serde(skip)]
    Secret,
}

/// Anything that can be named: an object, a person, a bit of scenery or a topic.
#[derive(Debug, Default)]
pub struct Thing {
    pub name: String,
    /// Every word that it answers to.
    pub words: Vec<String>,
    /// The words that can end one of its names: nouns, not adjectives.
    pub nouns: Vec<String>,
    pub description: Text,
    /// How a place mentions it until it is moved.
    pub here: Text,
    pub writing: Text,
    pub talk: Text,
    pub start: Spot,
    /// Where it is when it is in several places at once.
    pub homes: Vec<PlaceId>,
    pub key: Option<ThingId>,
    pub leads: Vec<Direction>,
    pub topics: Vec<ThingId>,
    /// How it gets about by itself, if it does.
    pub movement: Option<Movement>,
    attributes: u32,
    /// For a thing that starts nowhere, the first spot that a rule brings it to.
    pub entrance: Option<Spot>,
    pub line: usize,
}

impl Thing {
    /// A thing with nothing but its names.
    pub(super) fn named(name: String, words: Vec<String>, nouns: Vec<String>, line: usize) -> Self {
        Self { name, words, nouns, line, ..Self::default() }
    }

    /// Where its `here` text is true.
    pub fn home_spot(&self) -> Spot {
        self.entrance.filter(|_| self.start == Spot::Nowhere).unwrap_or(self.start)
    }

    /// Whether its file gives it an attribute, or one that implies it.
    pub fn is(&self, attribute: Attribute) -> bool {
        self.attributes & (1 << attribute as u32) != 0
    }

    /// Whether it can be spoken to.
    pub fn is_person(&self) -> bool {
        [Attribute::Him, Attribute::Her, Attribute::Person].iter().any(|&attribute| self.is(attribute))
            || !self.topics.is_empty()
    }

    /// Whether it shuts in what it holds, when it is closed, so that it cannot be seen.
    pub fn is_opaque(&self) -> bool {
        self.is(Attribute::Openable) && !self.is(Attribute::Transparent)
    }

    /// Whether the player can put things in it or on it.
    pub fn is_holder(&self) -> bool {
        self.is(Attribute::Container) || self.is(Attribute::Supporter)
    }

    /// Whether it is a holder that can be carried.
    pub fn is_bag(&self) -> bool {
        self.is_holder() && self.is(Attribute::Portable)
    }

    pub(super) fn grant(&mut self, attribute: Attribute) {
        self.attributes |= 1 << attribute as u32;
    }
}

/// How someone moves from place to place, an exit a turn.
#[derive(Debug, Default)]
pub struct Movement {
    /// The stops, and the number that says which of them is next.
    pub route: Option<(Vec<PlaceId>, NumberId)>,
    pub walks_if: Vec<Condition>,
    /// While these hold, they make for the player instead.
    pub follows_if: Option<Vec<Condition>>,
    pub arrives: Text,
    pub leaves: Text,
}

/// The states that every changeable thing has a flag for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Open,
    Locked,
    On,
}

impl State {
    pub const COUNT: usize = 3;

    /// The flag that holds this state for a thing.
    pub fn of(self, thing: ThingId) -> Flag {
        thing * Self::COUNT + self as usize
    }
}
