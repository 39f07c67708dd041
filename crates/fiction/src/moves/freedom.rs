//! Which things are *free*: those that no rule gives any reason to be without.
//!
//! Hints and shortest wins keep a free thing in hand instead of trying it on every floor. No verdict rests on this.

use parlour_core::budget::{Budget, Exhausted};

use crate::story::{Attribute, Condition, Deed, Fact, Occasion, Rule, Slot, Spot, Story, ThingId, Trigger};

/// For each changeable thing, whether it is free.
pub fn free_things(story: &Story, budget: &Budget) -> Result<Vec<bool>, Exhausted> {
    let mut free: Vec<bool> = story.things[..story.changeable].iter().map(|it| it.is(Attribute::Portable)).collect();
    let exits = story.places.iter().flat_map(|place| &place.exits);
    let guards = exits.flat_map(|exit| story.plainly(&exit.conditions)).filter(|it| !only_enables(it));
    let gaits = story.things.iter().filter_map(|thing| thing.gait.as_ref());
    let lures =
        gaits.flat_map(|it| story.plainly(&it.walks_if).chain(it.follows_if.iter().flat_map(|it| story.plainly(it))));
    guards.chain(lures).filter_map(|it| loose_subject(story, it)).for_each(|thing| free[thing] = false);
    for (index, rule) in story.rules.iter().enumerate() {
        let has_fallback = rule.occasion == Occasion::Instead && has_fallback(story, index, budget)?;
        let harmful = story.plainly(&rule.conditions).filter(|it| !is_harmless(story, rule, has_fallback, it));
        harmful.filter_map(|it| loose_subject(story, it)).for_each(|thing| free[thing] = false);
        for trigger in &rule.triggers {
            budget.spend(story.changeable)?;
            for thing in (0..story.changeable).filter(|&thing| trigger.slots[0].fits(Some(thing))) {
                budget.charge(rule.conditions.len() + story.changeable);
                free[thing] &= !interferes(story, rule, trigger, thing);
                // A rule on opening can do something on the way to a move that then fails for want of a key.
                if let Some(key) = story.things[thing].key.filter(|_| trigger.verb == Deed::Open as usize) {
                    free[key] = false;
                }
            }
        }
    }
    Ok(free)
}

/// The thing that a condition is about, if dropping it could change the answer.
fn loose_subject(story: &Story, condition: &Condition) -> Option<ThingId> {
    match condition.fact {
        Fact::In(_, Spot::Nowhere) => None,
        Fact::In(_, Spot::Thing(keeper)) if !story.things[keeper].is_holder() => None,
        fact => fact.subject(),
    }
}

fn is_possession(condition: &Condition) -> bool {
    matches!(condition.fact, Fact::Has(_) | Fact::In(_, Spot::Worn))
}

fn only_enables(condition: &Condition) -> bool {
    condition.wanted && is_possession(condition)
}

/// Whether a rule's command can still change something when the rule itself does not answer.
fn has_fallback(story: &Story, index: usize, budget: &Budget) -> Result<bool, Exhausted> {
    for trigger in &story.rules[index].triggers {
        if story.verbs[trigger.verb].deed.has_effects() {
            return Ok(true);
        }
        for later in story.rules_by_verb[trigger.verb].iter().filter(|&&it| it > index).map(|&it| &story.rules[it]) {
            budget.spend(2 * later.triggers.len())?;
            if later.has_effects() && later.triggers.iter().any(|other| overlap(trigger, other)) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Whether losing the condition's thing can only stop this rule's command from changing anything.
fn is_harmless(story: &Story, rule: &Rule, has_fallback: bool, condition: &Condition) -> bool {
    // A step that is taken on the way to another may fail after an earlier step has changed something.
    let is_step = |trigger: &Trigger| story.verbs[trigger.verb].deed.has_effects() && trigger.direction.is_none();
    match rule.has_effects() {
        true => rule.occasion == Occasion::Instead && only_enables(condition) && !has_fallback,
        false => !has_fallback || !condition.wanted && is_possession(condition) && !rule.triggers.iter().any(is_step),
    }
}

fn overlap(one: &Trigger, other: &Trigger) -> bool {
    let agree = |(a, b): (&Slot, &Slot)| a == b || [a, b].contains(&&Slot::Anything) && ![a, b].contains(&&Slot::Empty);
    (one.verb, one.direction) == (other.verb, other.direction) && one.slots.iter().zip(&other.slots).all(agree)
}

/// Whether a rule whose command names a thing has a say in putting it down or picking it up again.
fn interferes(story: &Story, rule: &Rule, trigger: &Trigger, thing: ThingId) -> bool {
    let is_kept = |it: &Condition| it.wanted && it.fact.subject() == Some(thing) && loose_subject(story, it).is_none();
    !rule.conditions.iter().any(is_kept)
        && match story.verbs[trigger.verb].deed {
            Deed::Take | Deed::Wear | Deed::Remove => trigger.slots[1] == Slot::Empty,
            Deed::Drop => rule.has_effects(),
            Deed::Put => {
                rule.has_effects()
                    && (0..story.changeable).any(|it| trigger.slots[1].fits(Some(it)) && story.things[it].is_holder())
            }
            _ => false,
        }
}
