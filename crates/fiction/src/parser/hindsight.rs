//! Telling a player that a step is behind them, where it would otherwise seem to be refused.

use super::{Meaning, Parser, Trouble};
use crate::reply::Reply;
use crate::scene::Scene;
use crate::story::{
    Action, Attribute, Condition, Deed, Effect, Fact, Occasion, ReplyKey, Slot, Spot, ThingId, Trigger,
};
use crate::token::Token;
use crate::words;
use crate::world::World;

impl Parser<'_> {
    /// The same meaning, unless it comes to nothing and the command asks for what a rule has already done.
    pub(super) fn with_hindsight(&self, meaning: Result<Meaning, Trouble>) -> Result<Meaning, Trouble> {
        let comes_to_nothing = match &meaning {
            Ok(Meaning::Actions(actions)) => matches!(actions[..], [action] if self.is_unanswered(action)),
            Ok(_) => false,
            Err(Trouble::Question { choices, .. }) => choices.is_empty(),
            Err(_) => true,
        };
        let Some(sentence) = comes_to_nothing.then(|| self.sentence(&self.words)) else { return meaning };
        let (scene, nouns_start) = (self.scene, sentence.as_ref().map_or(1, |it| it.nouns.start));
        let verb = sentence.map(|sentence| sentence.verb);
        let rules = || (0..scene.story.rules.len()).filter(|&rule| scene.story.rules[rule].has_effects());
        let is_asked_for =
            |&rule: &usize| scene.story.rules[rule].triggers.iter().any(|it| self.asks_for(it, verb, nouns_start));
        if rules().filter(is_asked_for).any(|rule| self.is_done(rule)) {
            return Ok(Meaning::Answer(self.say(Reply::stock(ReplyKey::AlreadyDone))));
        }
        let used_up = |rule: usize| {
            scene.budget.charge(scene.story.rules[rule].effects.len());
            let mut removed = scene.story.rules[rule].effects.iter().filter_map(|effect| match *effect {
                Effect::Move(thing, Spot::Nowhere) if scene.spot(thing) == Spot::Nowhere => Some(thing),
                _ => None,
            });
            removed.find(|&it| scene.thing(it).is(Attribute::Portable) && self.has_noun_of(it) && self.is_done(rule))
        };
        let is_missing = |thing: &ThingId| !self.in_sight.iter().any(|it| self.shares_a_noun(*it, *thing));
        match rules().filter(|_| verb.is_some() && meaning.is_err()).filter_map(used_up).find(is_missing) {
            Some(thing) => Ok(Meaning::Answer(self.say(Reply::stock(ReplyKey::Gone).about(thing)))),
            None => meaning,
        }
    }

    /// Whether neither a rule nor a stock action would make anything of it.
    fn is_unanswered(&self, action: Action) -> bool {
        let has_stock_action = match (self.scene.story.deed(action), action.nouns[1]) {
            (Deed::Reply | Deed::Use | Deed::Give, _) | (Deed::Take | Deed::Open | Deed::Close, Some(_)) => false,
            (Deed::Put, Some(holder)) => self.scene.thing(holder).is_holder(),
            _ => true,
        };
        // What a rule needs in hand may be picked up on the way.
        let may_hold = |it: &Condition| {
            it.wanted && matches!(it.fact, Fact::Has(thing) if action.nouns.contains(&Some(thing)))
                || self.scene.meets(&[*it])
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
        let acts = verb.is_none_or(|verb| !self.scene.story.verbs[verb].passive);
        let names_more = || self.words.iter().skip(2).any(|word| word.is_link());
        let belongs = |word: &Token| {
            trigger.slots.iter().any(|slot| matches!(*slot, Slot::Just(it) if self.scene.thing(it).words.iter().any(|known| word == known.as_str())))
        };
        let mut nouns = self
            .words
            .iter()
            .skip(nouns_start)
            .filter(|word| !words::is_reserved(word.text()) && !word.text().is_empty());
        nouns.all(belongs)
            && match (verb == Some(trigger.verb), trigger.slots) {
                (true, [first, second]) => is_named(first) && (is_named(second) || !names_more()),
                (false, [first, second]) => {
                    acts && trigger.verb == Deed::Use as usize && is_named(first) && is_named(second) && names_more()
                }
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
            Some((_, earned)) => scene.world.flag(earned),
            None => {
                scene.budget.charge(10 * scene.story.changeable);
                !scene.would_change(rule)
                    && Scene::of(scene.story, &World::of(scene.story), scene.budget).would_change(rule)
            }
        }
    }
}
