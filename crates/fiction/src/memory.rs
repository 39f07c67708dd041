//! What a game knows beyond its world: how far the player has come, and what was said last.

use std::ops::Range;

use crate::scene::Scene;
use crate::story::{Attribute, PlaceId, ThingId};
use crate::token::Token;
use crate::world::Difference;

/// What is known of a playthrough beyond its world. No rule can test it.
#[derive(Clone, Debug, Default)]
pub struct Journey {
    /// Counted from 1, in the order of beginning.
    pub playthrough: u32,
    pub turns: u32,
    /// The places that have been described, in order.
    pub visited: Vec<PlaceId>,
    /// Where `back` leads.
    pub came_from: Option<PlaceId>,
}

/// What it takes to undo one command.
#[derive(Clone, Debug)]
pub struct UndoStep {
    /// The command, as the reply to `undo` names it.
    pub command: String,
    pub world: Difference,
    pub journey: Journey,
}

/// What the parser carries from one line to the next.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    pub pronouns: Pronouns,
    pub question: Option<Question>,
    /// What `again` repeats.
    pub last_command: Vec<Token>,
    /// The last command that had a word at fault, and that word's index.
    pub slip: Option<(Vec<Token>, usize)>,
    /// The rule that hints are leading to, and how many have been given.
    pub hints: Option<(Option<usize>, u8)>,
}

/// A command that is waiting for the player to fill a gap in it.
#[derive(Clone, Debug)]
pub struct Question {
    pub command: Vec<Token>,
    pub gap: Range<usize>,
    /// The things to choose from. With none, any words will do.
    pub choices: Vec<ThingId>,
    /// The rest of the chain.
    pub rest: Vec<Token>,
}

impl Question {
    /// The gap of a command that is whole, and only waits for a yes.
    pub const NO_GAP: Range<usize> = 0..0;

    /// Whether it only waits for a yes.
    pub fn is_an_offer(&self) -> bool {
        self.gap == Self::NO_GAP
    }
}

/// What "it", "them", "him" and "her" stand for.
#[derive(Clone, Debug, Default)]
pub struct Pronouns {
    pub it: Option<ThingId>,
    pub them: Vec<ThingId>,
    pub him: Option<ThingId>,
    pub her: Option<ThingId>,
}

impl Pronouns {
    /// Notes the things that a command was about.
    pub fn note(&mut self, scene: Scene, things: &[ThingId]) {
        match *things {
            [] => {}
            [thing] if scene.thing(thing).is(Attribute::Him) => self.him = Some(thing),
            [thing] if scene.thing(thing).is(Attribute::Her) => self.her = Some(thing),
            [thing] if !scene.thing(thing).is(Attribute::Plural) => self.it = Some(thing),
            _ => self.them = things.to_vec(),
        }
    }
}
