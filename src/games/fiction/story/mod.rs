//! A story as the engine plays it: everything named in its file, resolved to numbers.
//!
//! Stored games hold those numbers, so the order in which the loader hands them out is part of the stored format.

mod clauses;
pub mod grammar;
mod layout;
mod load;
mod load_rules;
mod load_things;
mod notes;
mod source;
mod verbs;
mod voice;

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

pub use load::MAX_STORY_BYTES;
pub use notes::Note;
pub use verbs::{Deed, STOCK, Verb, VerbId};
pub use voice::ReplyKey;

use super::direction::Direction;

/// The index of a place.
pub type PlaceId = usize;
/// The index of a thing. Those that can change come first, then scenery and topics.
pub type ThingId = usize;
/// The index of something that is true or false.
pub type Flag = usize;

/// A loaded story.
#[derive(Debug)]
pub struct Story {
    /// One line, of up to 100 characters.
    pub title: String,
    /// A line or two about it.
    pub blurb: String,
    pub(super) intro: String,
    pub(super) start: PlaceId,
    pub(super) places: Vec<Place>,
    /// Each place's column and row on the map.
    pub(super) cells: Vec<(i32, i32)>,
    pub(super) things: Vec<Thing>,
    /// How many of the things have state.
    pub(super) changeable: usize,
    /// The scenery that is in every place.
    pub(super) backdrop: Vec<ThingId>,
    pub(super) flag_count: usize,
    pub(super) rules: Vec<Rule>,
    pub(super) verbs: Vec<Verb>,
    /// For each verb, the rules that it can set off.
    pub(super) rules_by_verb: Vec<Vec<usize>>,
    /// The rules that need no command.
    pub(super) automatic: Vec<usize>,
    pub(super) voice: HashMap<ReplyKey, String>,
    /// Every word that names a thing.
    pub(super) vocabulary: HashSet<String>,
}

/// Somewhere that the player can be.
#[derive(Debug)]
pub struct Place {
    pub name: String,
    pub description: Text,
    pub dark: bool,
    pub exits: Vec<Exit>,
    pub scenery: Vec<ThingId>,
    pub line: usize,
}

/// A way from one place to another.
#[derive(Debug)]
pub struct Exit {
    pub direction: Direction,
    pub to: PlaceId,
    pub door: Option<ThingId>,
    pub conditions: Vec<Condition>,
    pub otherwise: Text,
    pub say: Text,
}

/// Where a thing is.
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
}

/// Anything that can be named: an object, a person, a bit of scenery or a topic.
#[derive(Debug, Default)]
pub struct Thing {
    pub name: String,
    /// Every word that it answers to.
    pub words: Vec<String>,
    /// Those of them that can end a name: nouns, not adjectives.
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
    attributes: u32,
    /// For a thing that starts nowhere, the first spot that a rule brings it to.
    pub entrance: Option<Spot>,
}

impl Thing {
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
        self.is(Attribute::Him) || self.is(Attribute::Her) || !self.topics.is_empty()
    }

    /// Whether the player can put things in it or on it.
    pub fn is_holder(&self) -> bool {
        self.is(Attribute::Container) || self.is(Attribute::Supporter)
    }

    fn grant(&mut self, attribute: Attribute) {
        self.attributes |= 1 << attribute as u32;
    }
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

/// Prose, in parts that each have their conditions.
#[derive(Debug, Default)]
pub struct Text(pub Vec<Passage>);

/// One part of a text: `say` while its conditions hold, and else `otherwise`.
#[derive(Debug)]
pub struct Passage {
    pub conditions: Vec<Condition>,
    pub say: String,
    pub otherwise: String,
}

/// A fact, and whether it must be true or false.
#[derive(Clone, Copy, Debug)]
pub struct Condition {
    pub fact: Fact,
    pub wanted: bool,
}

/// Something that is true or false of a world.
#[derive(Clone, Copy, Debug)]
pub enum Fact {
    Flag(Flag),
    At(PlaceId),
    Has(ThingId),
    In(ThingId, Spot),
}

impl Fact {
    /// The thing whose whereabouts this is about.
    pub fn subject(self) -> Option<ThingId> {
        if let Self::Has(thing) | Self::In(thing, _) = self { Some(thing) } else { None }
    }
}

/// A change that a rule makes to the world.
#[derive(Clone, Copy, Debug)]
pub enum Effect {
    Set(Flag, bool),
    Move(ThingId, Spot),
    MoveHere(ThingId),
    Go(PlaceId),
    End(Outcome),
}

/// How a playthrough ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = FictionOutcome)]
pub enum Outcome {
    /// The story's goal was reached.
    Won,
    /// It came to a bad end.
    Lost,
    /// The player stopped.
    Quit,
}

/// What the player does, with every word resolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub verb: VerbId,
    pub nouns: [Option<ThingId>; 2],
    pub direction: Option<Direction>,
}

/// A noun in a rule's command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Empty,
    Anything,
    Just(ThingId),
}

impl Slot {
    /// Whether a command's noun, or the lack of one, is what the rule asks for.
    pub fn fits(self, noun: Option<ThingId>) -> bool {
        match self {
            Self::Empty => noun.is_none(),
            Self::Anything => noun.is_some(),
            Self::Just(thing) => noun == Some(thing),
        }
    }
}

/// A command that sets a rule off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trigger {
    pub verb: VerbId,
    pub slots: [Slot; 2],
    pub direction: Option<Direction>,
}

impl Trigger {
    /// Whether an action is this command.
    pub fn fits(&self, action: Action) -> bool {
        (self.verb, self.direction) == (action.verb, action.direction)
            && self.slots[0].fits(action.nouns[0])
            && self.slots[1].fits(action.nouns[1])
    }
}

/// What happens on a command or, with no triggers, as soon as its conditions hold.
#[derive(Debug)]
pub struct Rule {
    pub triggers: Vec<Trigger>,
    pub conditions: Vec<Condition>,
    pub effects: Vec<Effect>,
    pub say: Text,
    /// Its points, and the flag that says they have been earned.
    pub score: Option<(u32, Flag)>,
    pub nudge: Option<String>,
    pub clue: Option<String>,
    pub line: usize,
}

impl Rule {
    /// Whether it does more than speak.
    pub fn has_effects(&self) -> bool {
        !self.effects.is_empty()
    }
}

impl Story {
    /// The points that all of its rules are worth.
    pub fn max_score(&self) -> i64 {
        self.rules.iter().filter_map(|rule| rule.score).map(|(points, _)| i64::from(points)).sum()
    }

    /// The way out of a place in a direction, whether or not it is open.
    pub(super) fn exit(&self, from: PlaceId, direction: Direction) -> Option<&Exit> {
        self.places[from].exits.iter().find(|exit| exit.direction == direction)
    }
}
