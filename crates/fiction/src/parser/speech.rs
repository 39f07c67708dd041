//! Words that are meant for someone in the story, and not for the parser.

use super::{Meaning, Parser};
use crate::story::{ThingId, VerbKind};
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
        if !has_spoken_word && !has_call {
            return None;
        }
        let person = typed.iter().filter(|&word| word != "you").find_map(|word| self.person_called(word))?;
        self.assumptions = vec![format!("(to {})", self.scene.the(person))];
        self.verb = "talk to".into();
        self.words = vec!["talk".into(), Token::Thing(person)];
        Some(Meaning::Actions(vec![VerbKind::Talk.on(person)]))
    }

    /// Someone in sight, or a group that can be talked to.
    fn person_called(&self, word: &Token) -> Option<ThingId> {
        self.best_match(std::slice::from_ref(word), &self.people_in_sight())
    }
}
