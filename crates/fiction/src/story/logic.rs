//! What can be asked of a world, and what can be done to it.

use std::cmp::Ordering;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Flag, NumberId, PlaceId, ThingId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Spot {
    #[default]
    Nowhere,
    Held,
    Worn,
    /// In each of its several places.
    Home,
    Place(PlaceId),
    /// In, on or with another thing.
    Thing(ThingId),
}

impl Spot {
    pub fn holder(self) -> Option<ThingId> {
        match self {
            Self::Thing(holder) => Some(holder),
            _ => None,
        }
    }
}

/// A fact, and whether it must be true or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    pub fact: Fact,
    pub wanted: bool,
}

/// Something that is true or false of a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    Flag(Flag),
    At(PlaceId),
    /// The player carries it, even inside something.
    Has(ThingId),
    In(ThingId, Spot),
    /// It would be seen, given light.
    Here(ThingId),
    /// Both stand or lie in the same place.
    Beside(ThingId, ThingId),
    Compare(NumberId, Ordering, Amount),
    /// One of the story's alternatives holds. This is their index.
    Either(usize),
    /// The player can name it.
    Seen(ThingId),
    /// Something closed is around it.
    InClosed(ThingId),
    /// It is with someone or something that does not let go.
    Kept(ThingId),
    /// The first is the second, or is somewhere inside it.
    Within(ThingId, ThingId),
    Lit,
    Ended,
}

impl Fact {
    /// The thing whose whereabouts a story's condition is about.
    pub fn subject(self) -> Option<ThingId> {
        match self {
            Self::Has(thing) | Self::In(thing, _) | Self::Here(thing) | Self::Beside(thing, _) => Some(thing),
            _ => None,
        }
    }
}

/// A whole number that stays in its range.
#[derive(Clone, Debug)]
pub struct Number {
    /// What the author calls it, or what it counts if it is the engine's own.
    pub name: String,
    pub low: i32,
    pub high: i32,
    pub start: i32,
    pub line: usize,
}

/// What a number is compared with, or changed by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Amount {
    Just(i32),
    Of(NumberId),
}

/// A change that a rule makes to the world.
#[derive(Clone, Copy, Debug)]
pub enum Effect {
    Set(Flag, bool),
    Move(ThingId, Spot),
    MoveHere(ThingId),
    /// To the place where the second thing stands, if it is in one.
    MoveBeside(ThingId, ThingId),
    Go(PlaceId),
    Assign(NumberId, Amount),
    Add(NumberId, Amount),
    Subtract(NumberId, Amount),
    End(Outcome),
}

impl Effect {
    pub fn moved(self) -> Option<ThingId> {
        match self {
            Self::Move(thing, _) | Self::MoveHere(thing) | Self::MoveBeside(thing, _) => Some(thing),
            _ => None,
        }
    }
}

/// How a playthrough ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "FictionOutcome")]
pub enum Outcome {
    /// The story's goal was reached.
    Won,
    /// It came to a bad end.
    Lost,
    /// The player stopped.
    Quit,
}
