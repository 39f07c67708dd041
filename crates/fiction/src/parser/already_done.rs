//! Telling a player that a step is behind them, where it would otherwise seem to be refused.

use super::{Meaning, ParseError, Parser};
use crate::reply::Reply;
use crate::scene::Scene;
use crate::story::{
    Action, Attribute, Condition, Effect, Fact, Occasion, ReplyKey, Slot, Spot, ThingId, Trigger, VerbKind,
};
use crate::token::Token;
use crate::words;
use crate::world::World;

impl Parser<'_> {
    /// Returns the meaning unchanged, unless it comes to nothing and the command asks for what a rule has done.
    pub(super) fn unless_already_done(&self, meaning: Result<Meaning, ParseError>) -> Result<Meaning, ParseError> {
        let comes_to_nothing = match &meaning {
            Ok(Meaning::Actions(actions)) => matches!(actions[..], [action] if self.is_unanswered(action)),
            Ok(_) => false,
            Err(ParseError::Question { choices, .. }) => choices.is_empty(),
            Err(_) => true,
        };
        if !comes_to_nothing {
            return meaning;
        }
        let sentence = self.sentence(&self.words);
        let scene = self.scene;
        let nouns_start = sentence.as_ref().map_or(1, |sentence| sentence.nouns.start);
        let verb = sentence.map(|sentence| sentence.verb);
        let rules = || (0..scene.story.rules.len()).filter(|&rule| scene.story.rules[rule].has_effects());
        let is_asked_for = |&rule: &usize| {
            scene.story.rules[rule].triggers.iter().any(|trigger| self.asks_for(trigger, verb, nouns_start))
        };
        if rules().filter(is_asked_for).any(|rule| self.is_done(rule)) {
            return Ok(Meaning::Answer(self.say(Reply::stock(ReplyKey::AlreadyDone))));
        }
        if verb.is_none() || meaning.is_ok() {
            return meaning;
        }
        let is_missing = |&thing: &ThingId| !self.in_sight.iter().any(|&seen| self.shares_a_noun(seen, thing));
        match rules().filter_map(|rule| self.used_up_by(rule)).find(is_missing) {
            Some(thing) => Ok(Meaning::Answer(self.say(Reply::stock(ReplyKey::Gone).about(thing)))),
            None => meaning,
        }
    }

    /// A portable thing that the command names, and that this rule has taken out of the story.
    fn used_up_by(&self, rule: usize) -> Option<ThingId> {
        let scene = self.scene;
        let effects = &scene.story.rules[rule].effects;
        scene.budget.charge(effects.len());
        let mut removed = effects.iter().filter_map(|effect| match *effect {
            Effect::Move(thing, Spot::Nowhere) if scene.spot(thing) == Spot::Nowhere => Some(thing),
            _ => None,
        });
        removed
            .find(|&thing| scene.thing(thing).is(Attribute::Portable) && self.has_noun_of(thing) && self.is_done(rule))
    }

    /// Whether neither a rule nor a stock action would make anything of it.
    fn is_unanswered(&self, action: Action) -> bool {
        let has_stock_action = match (self.scene.story.verb_kind(action), action.nouns[1]) {
            (VerbKind::Reply | VerbKind::Use | VerbKind::Give, _)
            | (VerbKind::Take | VerbKind::Open | VerbKind::Close, Some(_)) => false,
            (VerbKind::Put, Some(holder)) => self.scene.thing(holder).is_holder(),
            _ => true,
        };
        // What a rule needs in hand may be picked up on the way.
        let may_hold = |condition: &Condition| {
            let wants_its_thing = matches!(condition.fact, Fact::Has(thing) if action.nouns.contains(&Some(thing)));
            (condition.wanted && wants_its_thing) || self.scene.meets(&[*condition])
        };
        let rules = self.scene.rules_for(action).map(|rule| &self.scene.story.rules[rule]);
        let mut answers = rules.filter(|rule| rule.occasion == Occasion::Instead);
        !has_stock_action
            && !self.scene.story.verbs[action.verb].passive
            && !answers.any(|rule| rule.conditions.iter().all(may_hold))
    }

    /// Whether the command names a trigger's things, with its verb or, for two things, with any that acts.
    fn asks_for(&self, trigger: &Trigger, verb: Option<usize>, nouns_start: usize) -> bool {
        let is_named = |slot| matches!(slot, Slot::Just(thing) if self.has_noun_of(thing));
        self.scene.budget.charge(self.words.len());
        let is_active = verb.is_none_or(|verb| !self.scene.story.verbs[verb].passive);
        let has_link = self.words.iter().skip(2).any(Token::is_link);
        let is_for_a_slot = |word: &Token| {
            trigger.slots.iter().any(|slot| match *slot {
                Slot::Just(thing) => self.scene.thing(thing).words.iter().any(|known| word == known.as_str()),
                _ => false,
            })
        };
        let is_a_noun = |word: &&Token| !words::is_reserved(word.text()) && !word.text().is_empty();
        if !self.words.iter().skip(nouns_start).filter(is_a_noun).all(is_for_a_slot) {
            return false;
        }
        let [first, second] = trigger.slots;
        if verb == Some(trigger.verb) {
            is_named(first) && (is_named(second) || !has_link)
        } else {
            is_active && trigger.verb == VerbKind::Use as usize && is_named(first) && is_named(second) && has_link
        }
    }

    fn has_noun_of(&self, thing: ThingId) -> bool {
        let nouns = &self.scene.thing(thing).nouns;
        self.scene.budget.spend(2 * nouns.len() * self.words.len()).is_ok()
            && self.words.iter().skip(1).any(|word| nouns.iter().any(|noun| words::alike(noun, word.text())))
    }

    fn shares_a_noun(&self, one: ThingId, other: ThingId) -> bool {
        let typed = |noun: &&String| self.words.iter().any(|word| words::alike(noun, word.text()));
        self.scene.budget.charge(self.scene.thing(one).nouns.len() * self.words.len());
        self.scene.thing(one).nouns.iter().filter(typed).any(|noun| self.scene.thing(other).nouns.contains(noun))
    }

    /// Its points have been earned, or all that it does is so now and was not at the start.
    fn is_done(&self, rule: usize) -> bool {
        let scene = self.scene;
        match scene.story.rules[rule].score {
            Some(award) => scene.world.flag(award.earned),
            None => {
                scene.budget.charge(10 * scene.story.changeable);
                if scene.would_change(rule) {
                    return false;
                }
                let first_world = World::of(scene.story);
                Scene::of(scene.story, &first_world, scene.budget).would_change(rule)
            }
        }
    }
}
