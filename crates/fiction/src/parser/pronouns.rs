//! What "it", "them", "him" and "her" mean.

use super::nouns::{Role, only};
use super::{ParseError, Parser};
use crate::reply::Reply;
use crate::story::{Attribute, ReplyKey, Slot, Spot, State, ThingId, VerbKind};
use crate::token::Token;
use crate::words;

/// How far back "it" can reach for something that was only spoken of.
const SENTENCES_RECALLED: usize = 6;

impl Parser<'_> {
    pub(super) fn referred_to(&mut self, pronoun: &str, role: Role) -> Result<Vec<ThingId>, ParseError> {
        let scene = self.scene;
        let last = &self.memory.pronouns;
        scene.budget.charge(10 * self.in_sight.len());

        let meant: Vec<ThingId> = match pronoun {
            "them" => last.them.clone(),
            "him" => Vec::from_iter(self.person_meant(last.him, Attribute::Him)),
            "her" => Vec::from_iter(self.person_meant(last.her, Attribute::Her)),
            _ => Vec::from_iter(last.it),
        };
        if let Some(thing) = self.makes_more_sense(pronoun, &meant, role) {
            self.assumptions.push(format!("({})", scene.the(thing)));
            return Ok(vec![thing]);
        }
        let here: Vec<ThingId> = meant.iter().copied().filter(|&thing| scene.can_see(thing)).collect();
        if here.is_empty() && pronoun == "them" && matches!(role.kind, VerbKind::Reply | VerbKind::Talk | VerbKind::Ask)
        {
            let is_a_group = |&thing: &ThingId| scene.thing(thing).is(Attribute::Plural);
            if let Some(group) = only(self.people_in_sight().into_iter().filter(is_a_group)) {
                self.assumptions.push(format!("({})", scene.the(group)));
                return Ok(vec![group]);
            }
        }
        match meant.first() {
            None => Err(ParseError::Refusal(format!("I'm not sure what “{pronoun}” means just now."))),
            Some(_) if here.is_empty() && !scene.is_lit() => Err(self.refusal(Reply::stock(ReplyKey::TooDark))),
            Some(&thing) if here.is_empty() => {
                Err(self.refusal(Reply::template("You can't see {thing} now.").about(thing)))
            }
            Some(_) => Ok(here),
        }
    }

    /// What "it" stands for, if that is in sight.
    pub(super) fn it_in_sight(&self) -> Option<ThingId> {
        self.memory.pronouns.it.filter(|thing| self.in_sight.contains(thing))
    }

    /// "Him" or "her" is the last one named if they are in sight, or else the only such person who is.
    fn person_meant(&self, last: Option<ThingId>, gender: Attribute) -> Option<ThingId> {
        let scene = self.scene;
        if last.is_some_and(|person| scene.can_see(person)) {
            return last;
        }
        let present = self.in_sight.iter().copied().filter(|&thing| scene.thing(thing).is(gender));
        let is_talkative =
            |&person: &ThingId| !scene.thing(person).topics.is_empty() && scene.thing(person).homes.is_empty();
        only(present.clone()).or_else(|| only(present.filter(is_talkative))).or(last)
    }

    /// Whether a rule that does something has this thing first in a command with this verb.
    pub(super) fn has_work_for(&self, thing: ThingId, role: Role) -> bool {
        self.has_rule_for(thing, role, true)
    }

    /// The one thing lately spoken of that the command makes sense of, where it makes none of the last one named.
    fn makes_more_sense(&self, pronoun: &str, last: &[ThingId], role: Role) -> Option<ThingId> {
        let scene = self.scene;
        let is_superseded = |&thing: &ThingId| match scene.spot(thing) {
            Spot::Nowhere => true,
            _ if !scene.can_see(thing) => true,
            _ => role.other == Some(thing) || !self.could_be(thing, role) && !self.has_rule_for(thing, role, false),
        };
        if matches!(pronoun, "him" | "her") || !last.iter().all(is_superseded) {
            return None;
        }
        let fits = |&thing: &ThingId| {
            let is_right_number = pronoun != "them" || scene.thing(thing).is(Attribute::Plural);
            is_right_number
                && role.other != Some(thing)
                && !scene.thing(thing).is(Attribute::Secret)
                && !last.contains(&thing)
        };
        // What has turned into something else, as a key that is knocked down may, is that.
        let gone = last.first().filter(|&&thing| scene.spot(thing) == Spot::Nowhere).map(|&thing| scene.thing(thing));
        let successors = self.in_sight.iter().copied().filter(|&thing| thing < scene.story.changeable).filter(fits);
        let successor = gone.and_then(|gone| {
            only(
                successors
                    .filter(|&thing| gone.nouns.first().is_some_and(|noun| scene.thing(thing).nouns.contains(noun))),
            )
        });
        let lately: Vec<ThingId> = self.lately_spoken_of().into_iter().filter(fits).collect();
        let is_left_behind = last.iter().any(|&thing| scene.spot(thing) != Spot::Nowhere && !scene.can_see(thing));
        let plain =
            lately.iter().copied().filter(|&thing| thing < scene.story.changeable && self.could_be(thing, role));
        let is_wanted = |&thing: &ThingId| role.kind != VerbKind::Take || !scene.is_in_hand(thing);
        if successor.is_some_and(|thing| self.could_be(thing, role) || self.has_work_for(thing, role)) {
            return successor;
        }
        let with_a_rule = only(lately.iter().copied().filter(|&thing| self.has_work_for(thing, role)));
        // After "rub the butter on the wheel" has used up the butter, "turn it" is about the wheel.
        let is_in_last_command = |&thing: &ThingId| {
            scene.thing(thing).nouns.iter().any(|noun| self.memory.last_command.iter().any(|word| word == &noun[..]))
        };
        let named_last = || {
            let named = self.in_sight.iter().copied().filter(fits).filter(is_in_last_command);
            only(named.filter(|&thing| self.has_rule_for(thing, role, false)))
        };
        with_a_rule.or_else(named_last).or_else(|| only(plain.filter(|thing| is_wanted(thing) && !is_left_behind)))
    }

    /// Whether a thing is of the kind for a part, whatever its state. Any will do to look at, or as a second thing.
    fn could_be(&self, id: ThingId, role: Role) -> bool {
        let thing = self.scene.thing(id);
        match role.kind {
            VerbKind::Take | VerbKind::Drop | VerbKind::Put | VerbKind::Give | VerbKind::Show => {
                thing.is(Attribute::Portable)
            }
            VerbKind::Open | VerbKind::Close => thing.is(Attribute::Openable),
            VerbKind::Lock | VerbKind::Unlock => thing.key.is_some() || self.scene.is(id, State::Locked),
            VerbKind::SwitchOn | VerbKind::SwitchOff => thing.is(Attribute::Switchable),
            VerbKind::Wear | VerbKind::Remove => thing.is(Attribute::Wearable),
            VerbKind::Talk | VerbKind::Ask => thing.is_person(),
            VerbKind::Read => !thing.writing.is_empty() || id >= self.scene.story.changeable,
            VerbKind::Reply => {
                role.other.is_some() || role.verb.is_none_or(|verb| self.scene.story.verbs[verb].passive)
            }
            _ => true,
        }
    }

    fn has_rule_for(&self, thing: ThingId, role: Role, must_work: bool) -> bool {
        let story = self.scene.story;
        let rules = role.verb.iter().flat_map(|&verb| &story.rules_by_verb[verb]).map(|&rule| &story.rules[rule]);
        let mut triggers = rules.filter(|rule| !must_work || rule.has_effects()).flat_map(|rule| &rule.triggers);
        triggers.any(|trigger| {
            self.scene.budget.spend(1).is_ok()
                && Some(trigger.verb) == role.verb
                && trigger.slots[0] == Slot::Just(thing)
        })
    }

    /// The things in sight that the last command or the latest sentences name.
    fn lately_spoken_of(&self) -> Vec<ThingId> {
        let told = self.recent.sentences().take(SENTENCES_RECALLED).flat_map(words::of);
        let said: Vec<String> =
            self.memory.last_command.iter().map(Token::text).map(str::to_owned).chain(told).collect();
        let is_named = |&thing: &ThingId| {
            self.scene.budget.charge(said.len());
            self.scene.thing(thing).nouns.first().is_some_and(|noun| said.contains(noun))
        };
        self.in_sight.iter().copied().filter(is_named).collect()
    }
}
