//! Words that are meant for someone in the story, and not for the parser.

use super::nouns::only;
use super::{Meaning, Parser};
use crate::story::{Spot, ThingId, VerbKind};
use crate::token::{Token, texts};
use crate::words::is_among;

/// Nobody says these in a command.
const SPOKEN_WORDS: &str = "ill im ive youre youve dont";

impl Parser<'_> {
    /// "jump, kitten, I'll catch you" is talk, once it has failed as a command.
    pub(super) fn as_speech(&mut self, typed: &[Token]) -> Option<Meaning> {
        let said = texts(typed);
        let has_spoken_word = said.iter().any(|word| is_among(SPOKEN_WORDS, word));
        let has_call = said.windows(2).any(|pair| {
            matches!(pair, ["come", "on" | "here" | "along" | "down" | "out"] | ["follow" | "with" | "to", "me"])
        });
        if !has_spoken_word && !has_call && !matches!(said[..], ["say", .., "to", _] | ["say", .., "to", _, _]) {
            return None;
        }
        self.said_to_someone_named(typed)
    }

    /// A remark that has someone's name in it is made to them. If it names what they are waiting for, it is a gift.
    pub(super) fn said_to_someone_named(&mut self, typed: &[Token]) -> Option<Meaning> {
        let person = typed.iter().filter(|&word| word != "you").find_map(|word| self.person_called(word))?;
        let named = typed.iter().flat_map(|word| self.matching(std::slice::from_ref(word), &self.in_sight));
        let mut gifts = named.filter(|&thing| self.scene.is_in_hand(thing));
        let wanted = gifts.find(|&gift| self.scene.can_work(VerbKind::Give.with(gift, person)));
        let is_offer = texts(typed).iter().any(|word| is_among("found got have brought", word));
        if let Some(gift) = wanted.filter(|_| is_offer) {
            self.assumptions = vec![format!("(giving {} to {})", self.scene.the(gift), self.scene.the(person))];
            self.verb = "give".into();
            return Some(Meaning::Actions(vec![VerbKind::Give.with(gift, person)]));
        }
        Some(self.said_to(person))
    }

    /// What is said to "you" is for the one person who is met here, or else for whoever the story calls so.
    pub(super) fn said_to_whoever_is_here(&mut self) -> Option<Meaning> {
        let you = self.words.iter().find(|&word| word == "you")?;
        let is_met_here = |&person: &ThingId| self.scene.spot(person) != Spot::Home;
        let met_here = only(self.people_in_sight().into_iter().filter(is_met_here));
        let person = met_here.or_else(|| self.person_called(you))?;
        Some(self.said_to(person))
    }

    fn said_to(&mut self, person: ThingId) -> Meaning {
        self.assumptions = vec![format!("(to {})", self.scene.the(person))];
        self.verb = "talk to".into();
        self.words = vec!["talk".into(), Token::Thing(person)];
        Meaning::Actions(vec![VerbKind::Talk.on(person)])
    }

    /// Someone in sight, or a group that can be talked to.
    fn person_called(&self, word: &Token) -> Option<ThingId> {
        self.best_match(std::slice::from_ref(word), &self.people_in_sight())
    }
}
