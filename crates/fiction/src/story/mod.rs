//! A story as the engine plays it: everything named in its file, resolved to numbers.
//!
//! Stored games hold those numbers, so the order in which the loader hands them out is part of the stored format.

pub mod grammar;
mod layout;
mod load;
mod logic;
mod notes;
mod rule;
mod text;
mod thing;
mod verbs;
mod voice;

use std::collections::{HashMap, HashSet, VecDeque};

use indexmap::IndexMap;

use crate::direction::Direction;

pub use load::MAX_STORY_BYTES;
pub use logic::{Amount, Condition, Effect, Fact, Number, Outcome, Spot};
pub use notes::Note;
pub use rule::{Action, Award, Blank, BlankKind, Occasion, Rule, Slot, Trigger, Typed};
pub use text::{Gap, Order, Passage, Piece, Text, Words};
pub use thing::{Attribute, Movement, State, Thing};
pub use verbs::{STOCK, UNTYPABLE, Verb, VerbKind};
pub use voice::ReplyKey;

/// The index of a place.
pub type PlaceId = usize;
/// The index of a thing. Those that can change come first, then scenery and topics.
pub type ThingId = usize;
/// The index of something that is true or false.
pub type Flag = usize;
/// The index of a number. The author's come first, and then those that count turns and stops.
pub type NumberId = usize;

/// The index of a verb. Those that the engine knows come first, in the order of [`VerbKind`].
pub type VerbId = usize;

#[derive(Debug)]
pub struct Story {
    /// One line, of up to 100 characters.
    pub title: String,
    /// A line or two about it.
    pub blurb: String,
    /// Empty if the file does not say.
    pub author: String,
    pub(super) format: u32,
    pub(super) intro: String,
    pub(super) start: PlaceId,
    pub(super) places: Vec<Place>,
    /// Each place's column and row on the map.
    pub(super) cells: Vec<(i32, i32)>,
    pub(super) things: Vec<Thing>,
    /// How many of the things have state. They are the first in `things`.
    pub(super) changeable: usize,
    /// The scenery that is in every place.
    pub(super) backdrop: Vec<ThingId>,
    pub(super) flag_count: usize,
    pub(super) numbers: Vec<Number>,
    /// For each `or`, its choices. All the conditions of one choice must hold.
    pub(super) alternatives: Vec<Vec<Vec<Condition>>>,
    /// The words in quotes that rules ask to be typed.
    pub(super) secrets: Vec<Vec<String>>,
    /// The named endings, and the number that counts from 1 to the one that was reached.
    pub(super) endings: Option<(Vec<String>, NumberId)>,
    /// The flag that is set by asking a person about a topic, or by talking to them, if a condition asks.
    pub(super) remembered: IndexMap<Action, Flag>,
    /// How many texts vary from one telling to the next.
    pub(super) varying_texts: usize,
    /// Whether any of those varies at random.
    pub has_random_text: bool,
    /// What happens at the end of each turn, in order.
    pub(super) ticks: Vec<Tick>,
    pub(super) rules: Vec<Rule>,
    pub(super) verbs: Vec<Verb>,
    /// For each verb, the rules that it can set off.
    pub(super) rules_by_verb: Vec<Vec<usize>>,
    /// For each rule, the [bits](Slot::bits) of its commands' first nouns. They spare most of a search's looking.
    pub(super) first_nouns: Vec<u64>,
    /// The rules that need no command.
    pub(super) automatic: Vec<usize>,
    pub(super) voice: HashMap<ReplyKey, String>,
    /// Every word that names a thing.
    pub(super) vocabulary: HashSet<String>,
    /// The words on either side of each `and` that is part of a name.
    pub(super) joined_names: HashSet<[String; 2]>,
}

/// One thing that time does.
#[derive(Clone, Copy, Debug)]
pub enum Tick {
    /// Someone takes a step.
    Walk(ThingId),
    /// A timed rule counts a turn.
    Rule(usize),
}

#[derive(Debug)]
pub struct Place {
    pub name: String,
    pub description: Text,
    pub dark: bool,
    pub exits: Vec<Exit>,
    pub scenery: Vec<ThingId>,
    pub line: usize,
}

#[derive(Debug)]
pub struct Exit {
    pub direction: Direction,
    pub to: PlaceId,
    pub door: Option<ThingId>,
    pub conditions: Vec<Condition>,
    pub otherwise: Text,
    pub say: Text,
    pub line: usize,
}

impl Story {
    /// The points that all of its rules are worth.
    pub fn max_score(&self) -> i64 {
        self.rules.iter().filter_map(|rule| rule.score).map(|award| i64::from(award.points)).sum()
    }

    /// The way out of a place in a direction, whether or not it is open.
    pub(super) fn exit(&self, from: PlaceId, direction: Direction) -> Option<&Exit> {
        self.places[from].exits.iter().find(|exit| exit.direction == direction)
    }

    /// The first exit of a shortest way between two places, whether or not it is open.
    pub(super) fn first_exit(&self, from: PlaceId, goal: PlaceId) -> Option<&Exit> {
        let mut is_seen = vec![false; self.places.len()];
        is_seen[from] = true;
        let mut ways: VecDeque<_> = self.places[from].exits.iter().map(|exit| (exit, exit.to)).collect();
        while let Some((first, place)) = ways.pop_front() {
            if !is_seen[place] {
                is_seen[place] = true;
                if place == goal {
                    return Some(first);
                }
                ways.extend(self.places[place].exits.iter().map(|exit| (first, exit.to)));
            }
        }
        None
    }

    /// Some conditions, with each `or` replaced by all that is in it.
    pub(super) fn flatten_conditions<'a>(&'a self, conditions: &'a [Condition]) -> impl Iterator<Item = &'a Condition> {
        conditions.iter().flat_map(|condition| {
            let (choices, itself) = match condition.fact {
                Fact::Either(index) => (&self.alternatives[index][..], None),
                _ => (&[][..], Some(condition)),
            };
            choices.iter().flatten().chain(itself)
        })
    }

    /// Whether an action gives away something that the player has to find out.
    pub(super) fn is_secret(&self, action: Action) -> bool {
        action.typed.is_some_and(|typed| typed.secret.is_some())
            || action.nouns.iter().flatten().any(|&thing| self.things[thing].is(Attribute::Secret))
    }
}
