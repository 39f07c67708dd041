//! Rules, the commands that set them off, and the actions that they are matched against.

use super::{Condition, Effect, Flag, NumberId, Story, Text, ThingId, VerbId};
use crate::direction::Direction;
use crate::words;

/// What the player does, with every word resolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub verb: VerbId,
    pub nouns: [Option<ThingId>; 2],
    pub direction: Option<Direction>,
    pub typed: Option<Typed>,
}

/// Words that name no thing, such as a password. All that a rule can tell of them is here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Typed {
    /// Which of the story's secrets they are.
    pub secret: Option<usize>,
    pub number: Option<i32>,
}

impl Typed {
    /// What some words are to a story.
    pub fn of(story: &Story, words: &[impl AsRef<str>]) -> Self {
        let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
        let number = if let [word] = words[..] { words::number(word) } else { None };
        let find = |words: &[&str]| story.secrets.iter().position(|secret| secret == words);
        // `seven` is `7`, but `07` is not: a code is its digits.
        let secret = find(&words).or_else(|| find(&[&number?.to_string()]));
        Self { secret, number }
    }
}

/// A noun in a rule's command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Empty,
    Anything,
    Just(ThingId),
}

impl Slot {
    /// One of 64 bits for a noun, or for none. Some share a bit, so it can only rule out.
    pub fn bit(noun: Option<ThingId>) -> u64 {
        1 << noun.map_or(0, |thing| 1 + thing % 63)
    }

    /// The bits of all the nouns that it fits.
    pub fn bits(self) -> u64 {
        match self {
            Self::Empty => Self::bit(None),
            Self::Anything => !Self::bit(None),
            Self::Just(thing) => Self::bit(Some(thing)),
        }
    }

    /// Whether a command's noun, or the lack of one, is what the rule asks for.
    pub fn fits(self, noun: Option<ThingId>) -> bool {
        match self {
            Self::Empty => noun.is_none(),
            Self::Anything => noun.is_some(),
            Self::Just(thing) => noun == Some(thing),
        }
    }
}

/// The part of a rule's command that the player fills with words of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blank {
    pub wants: BlankKind,
    /// The word between it and the command's thing.
    pub link: &'static str,
    /// Whether it comes before that thing, as in `say "boo" to goose`.
    pub is_first: bool,
}

/// What a blank takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlankKind {
    Secret(usize),
    /// Any value in a number's range, which the number is then set to.
    Number {
        id: NumberId,
        low: i32,
        high: i32,
    },
    AnyWords,
}

impl BlankKind {
    fn fits(self, typed: Typed) -> bool {
        match self {
            Self::Secret(secret) => typed.secret == Some(secret),
            Self::Number { low, high, .. } => typed.number.is_some_and(|number| (low..=high).contains(&number)),
            Self::AnyWords => true,
        }
    }
}

/// A command that sets a rule off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trigger {
    pub verb: VerbId,
    pub slots: [Slot; 2],
    pub direction: Option<Direction>,
    pub blank: Option<Blank>,
}

impl Trigger {
    /// Whether an action is this command.
    pub fn fits(&self, action: Action) -> bool {
        self.verb == action.verb
            && self.direction == action.direction
            && self.slots[0].fits(action.nouns[0])
            && self.slots[1].fits(action.nouns[1])
            && match (self.blank, action.typed) {
                (Some(blank), Some(typed)) => blank.wants.fits(typed),
                (blank, typed) => blank.is_none() && typed.is_none(),
            }
    }
}

/// When a rule fires, given that its conditions hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occasion {
    /// In place of what its command would do.
    Instead,
    Before,
    /// Once its command's stock action has been carried out.
    After,
    /// As soon as it would change something.
    Automatic,
    /// When its conditions have held for so many turns, which this number counts.
    Delay(NumberId),
    /// On every so many of the turns in which its conditions hold, which this number counts.
    Every(NumberId),
}

/// The points that a rule is worth.
#[derive(Clone, Copy, Debug)]
pub struct Award {
    pub points: u32,
    /// Set once they have been earned, so that they count only once.
    pub earned: Flag,
}

/// Something that happens, on a command or by itself.
#[derive(Debug)]
pub struct Rule {
    pub occasion: Occasion,
    pub triggers: Vec<Trigger>,
    pub conditions: Vec<Condition>,
    pub effects: Vec<Effect>,
    pub say: Text,
    pub score: Option<Award>,
    pub nudge: Option<String>,
    pub clue: Option<String>,
    pub line: usize,
}

impl Rule {
    /// Whether it does more than speak.
    pub fn has_effects(&self) -> bool {
        let sets_number =
            |trigger: &Trigger| matches!(trigger.blank, Some(Blank { wants: BlankKind::Number { .. }, .. }));
        !self.effects.is_empty() || self.triggers.iter().any(sets_number)
    }

    /// The number that counts its turns, if it is timed.
    pub fn timer(&self) -> Option<NumberId> {
        if let Occasion::Delay(timer) | Occasion::Every(timer) = self.occasion { Some(timer) } else { None }
    }
}
