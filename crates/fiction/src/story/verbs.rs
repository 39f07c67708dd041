//! The verbs and replies that every story has, from `stock.toml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::{Action, Story, ThingId, VerbId};
use crate::direction::Direction;
use crate::words;

/// The only form of a verb whose words have all been taken by others. No player can type it.
pub const UNTYPABLE: &str = "#";

/// What the engine itself does for a verb.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub enum VerbKind {
    Go, Take, Drop, Put, Open, Close, Lock, Unlock, SwitchOn, SwitchOff, Wear, Remove,
    Look, Examine, Read, Talk, Ask, Give, Show, Use, Enter, Climb, Leave,
    Inventory, Exits, Map, Score, Topics, Help, Hint, Again, Oops, Undo, Restart, Quit,
    /// The verb only gives a reply.
    #[serde(other)]
    Reply,
}

impl VerbKind {
    /// Whether it can change the world with no rule's help.
    pub fn has_effects(self) -> bool {
        self as usize <= Self::Remove as usize || self == Self::Read
    }

    /// Whether it is about the game and not in it, so that no rule can answer it.
    pub fn is_meta_command(self) -> bool {
        (Self::Inventory as usize..=Self::Quit as usize).contains(&(self as usize))
    }

    pub fn on(self, thing: ThingId) -> Action {
        Action { nouns: [Some(thing), None], ..Action::bare(self as VerbId) }
    }

    pub fn with(self, thing: ThingId, other: ThingId) -> Action {
        Action { nouns: [Some(thing), Some(other)], ..self.on(thing) }
    }
}

impl Action {
    pub fn go(direction: Direction) -> Self {
        Self { direction: Some(direction), ..Self::bare(VerbKind::Go as VerbId) }
    }

    /// A verb by itself.
    pub fn bare(verb: VerbId) -> Self {
        Self { verb, nouns: [None; 2], direction: None, typed: None }
    }
}

#[derive(Clone, Debug)]
pub struct Verb {
    pub name: String,
    pub kind: VerbKind,
    /// Each way to say it. The first is how the engine writes it.
    pub forms: Vec<Vec<String>>,
    /// How many things it needs. Any verb may be given more.
    pub nouns: usize,
    /// The word before its second thing.
    pub link: String,
    pub passive: bool,
    pub reply: Option<String>,
    /// The first format whose stock has it.
    pub since: u32,
    /// The verb whose words these are in format 1.
    pub was: Option<String>,
}

impl Verb {
    /// A verb of the story's own.
    pub fn own(name: &str) -> Self {
        let forms = vec![words::of(name)];
        let link = "with".into();
        Self {
            name: name.into(),
            kind: VerbKind::Reply,
            forms,
            nouns: 1,
            link,
            passive: false,
            reply: None,
            since: 1,
            was: None,
        }
    }
}

impl Story {
    pub(crate) fn verb_kind(&self, action: Action) -> VerbKind {
        self.verbs[action.verb].kind
    }
}

#[derive(Deserialize)]
struct StockVerb {
    words: String,
    nouns: Option<usize>,
    link: Option<String>,
    #[serde(default)]
    passive: bool,
    reply: Option<String>,
    since: Option<u32>,
    was: Option<String>,
}

#[derive(Deserialize)]
struct StockSource {
    gifts: Vec<String>,
    sayings: HashMap<String, String>,
    voice: HashMap<String, String>,
    verbs: IndexMap<String, StockVerb>,
}

/// What every story starts with.
pub struct Stock {
    /// The verbs, each kind's at its own index.
    pub verbs: Vec<Verb>,
    /// The replies, by name.
    pub voice: HashMap<String, String>,
    /// The verbs that also name what one might give.
    pub gifts: Vec<String>,
    /// Whole lines of plain English, each with the command that it comes to.
    pub sayings: HashMap<String, String>,
}

/// The contents of `stock.toml`.
pub static STOCK: LazyLock<Stock> = LazyLock::new(|| {
    let source: StockSource = toml::from_str(include_str!("stock.toml")).expect("every test loads stock.toml");
    let verb = |(name, stock): (String, StockVerb)| Verb {
        kind: VerbKind::deserialize(StrDeserializer::<Error>::new(&name)).unwrap_or(VerbKind::Reply),
        forms: stock.words.split(',').map(words::of).collect(),
        nouns: stock.nouns.unwrap_or(1),
        link: stock.link.unwrap_or_else(|| "with".into()),
        passive: stock.passive,
        reply: stock.reply,
        since: stock.since.unwrap_or(1),
        was: stock.was,
        name,
    };
    let mut verbs: Vec<Verb> = source.verbs.into_iter().map(verb).collect();
    verbs.sort_by_key(|verb| verb.kind as usize);
    let sayings = source.sayings.iter().flat_map(|(command, sayings)| {
        sayings.split(',').map(|saying| (words::significant(saying.trim()).join(" "), command.clone()))
    });
    Stock { verbs, voice: source.voice, gifts: source.gifts, sayings: sayings.collect() }
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_is_the_verb_at_its_own_index() {
        let kinds = STOCK.verbs.iter().map(|verb| verb.kind as usize).take(VerbKind::Reply as usize + 1);
        assert!(kinds.eq(0..=VerbKind::Reply as usize));
    }
}
