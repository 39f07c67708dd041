//! Verbs whose meaning hangs on what comes after them: `save`, `help` and `follow`.

use super::plain_english::HOW_TO_TRY;
use super::{Meaning, ParseError, Parser};
use crate::reply::Reply;
use crate::story::{Action, Spot, ThingId, VerbKind};
use crate::token::{Token, texts, without_articles};

type Understood = Option<Result<Meaning, ParseError>>;

impl Parser<'_> {
    /// `save` or `restore` by itself, unless the story has a rule for that.
    pub(super) fn saving(&self) -> Understood {
        let words = without_articles(&self.words);
        let ([verb] | [verb, "game" | "story" | "progress"]) = texts(&words)[..] else { return None };
        let meaning = match verb {
            "save" => Meaning::Save,
            "restore" | "load" => Meaning::Restore,
            _ => return None,
        };
        let has_rule = self.sentence(&words).is_some_and(|sentence| self.scene.has_rule(Action::bare(sentence.verb)));
        (!has_rule).then_some(Ok(meaning))
    }

    /// "save the kitten" and "help the kitten" are the story's own `rescue`, or else ask how.
    pub(super) fn rescuing(&mut self) -> Understood {
        let ["save" | "help" | "rescue", _, ..] = texts(&self.words)[..] else { return None };
        // In "help the kitten get out", nothing after the name says how.
        let is_their_part = |word: &Token| matches!(word.text(), "get" | "escape" | "climb");
        let request = self.words[1..].split(is_their_part).next()?;
        let named = request.split(|word| word.is_link() || matches!(word.text(), "out" | "up" | "down")).next()?;
        if matches!(texts(named)[..], ["me" | "myself"]) {
            return None;
        }
        let is_pronoun = matches!(texts(named)[..], ["him" | "her" | "them"]);
        let known = self.matching(named, &Vec::from_iter(self.scene.changeable()));
        let is_someone = known.iter().any(|&thing| self.scene.thing(thing).is_person());
        if !is_pronoun && !is_someone && !self.names_something(named) {
            return None;
        }
        let rescue = [&["rescue".into()], request].concat();
        if self.sentence(&rescue).is_none() {
            return Some(Ok(Meaning::Answer(HOW_TO_TRY.into())));
        }
        (self.words[0] != *"rescue").then(|| self.parse(rescue))
    }

    /// Someone who walks is followed to where they are, if that is next door or has been seen.
    pub(super) fn following(&mut self) -> Understood {
        let start = match texts(&self.words)[..] {
            ["go" | "run" | "walk" | "chase", "after" | "with", _, ..] => 2,
            ["follow" | "chase", _, ..] => 1,
            _ => return None,
        };
        let walker = self.walker_named(&self.words[start..])?;
        let answer = |text| Some(Ok(Meaning::Answer(self.say(Reply::template(text).about(walker)))));
        if self.scene.can_see(walker) {
            return answer("{Thing} {is} right here, and going nowhere just now. You can WAIT, and then FOLLOW.");
        }
        let Spot::Place(place) = self.scene.spot(walker) else { return None };
        let exits = &self.scene.story.places[self.scene.place()].exits;
        let meaning = match exits.iter().find(|exit| exit.to == place) {
            Some(exit) => Meaning::Actions(vec![Action::go(exit.direction)]),
            None if self.journey.visited.contains(&place) => Meaning::GoTo(place),
            None => return answer("You can't tell which way {thing} went."),
        };
        self.assumptions.push(format!("(following {})", self.scene.the(walker)));
        Some(Ok(meaning))
    }

    fn walker_named(&self, phrase: &[Token]) -> Option<ThingId> {
        let scene = self.scene;
        let walks = |&thing: &ThingId| scene.thing(thing).movement.is_some() && scene.spot(thing) != Spot::Nowhere;
        let walkers: Vec<ThingId> = scene.changeable().filter(walks).collect();
        let named = match texts(phrase)[..] {
            ["him"] => self.memory.pronouns.him.filter(walks).or_else(|| self.only_absent(&walkers)),
            ["her"] => self.memory.pronouns.her.filter(walks).or_else(|| self.only_absent(&walkers)),
            _ => self.best_match(phrase, &walkers),
        };
        named.filter(|&walker| !scene.has_rule(VerbKind::Enter.on(walker)) || !scene.can_see(walker))
    }

    fn only_absent(&self, walkers: &[ThingId]) -> Option<ThingId> {
        super::nouns::only(walkers.iter().copied().filter(|&walker| !self.scene.can_see(walker)))
    }
}
