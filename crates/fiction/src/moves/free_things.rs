//! Which things are *free*: those that no rule gives any reason to be without.
//!
//! Hints and shortest wins keep a free thing in hand instead of trying it on every floor. No verdict rests on this.

use parlour_core::budget::{Budget, Exhausted};

use crate::story::{Attribute, Condition, Fact, Occasion, Rule, Slot, Spot, Story, ThingId, Trigger, VerbKind};

/// For each changeable thing, whether it is free.
pub fn free_things(story: &Story, budget: &Budget) -> Result<Vec<bool>, Exhausted> {
    let mut free: Vec<bool> =
        story.things[..story.changeable].iter().map(|thing| thing.is(Attribute::Portable)).collect();
    let exits = story.places.iter().flat_map(|place| &place.exits);
    let guards =
        exits.flat_map(|exit| story.flatten_conditions(&exit.conditions)).filter(|condition| !only_enables(condition));
    let movements = story.things.iter().filter_map(|thing| thing.movement.as_ref());
    let lures = movements.flat_map(|movement| {
        story
            .flatten_conditions(&movement.walks_if)
            .chain(movement.follows_if.iter().flat_map(|conditions| story.flatten_conditions(conditions)))
    });
    for condition in guards.chain(lures) {
        if let Some(thing) = loose_subject(story, condition) {
            free[thing] = false;
        }
    }
    for (index, rule) in story.rules.iter().enumerate() {
        let has_fallback = rule.occasion == Occasion::Instead && has_fallback(story, index, budget)?;
        for condition in story.flatten_conditions(&rule.conditions) {
            if !is_harmless(story, rule, has_fallback, condition)
                && let Some(thing) = loose_subject(story, condition)
            {
                free[thing] = false;
            }
        }
        for trigger in &rule.triggers {
            budget.spend(story.changeable)?;
            for thing in (0..story.changeable).filter(|&thing| trigger.slots[0].fits(Some(thing))) {
                budget.charge(rule.conditions.len() + story.changeable);
                free[thing] &= !interferes(story, rule, trigger, thing);
                // A rule on opening can do something on the way to a move that then fails for want of a key.
                if trigger.verb == VerbKind::Open as usize
                    && let Some(key) = story.things[thing].key
                {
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
        if story.verbs[trigger.verb].kind.has_effects() {
            return Ok(true);
        }
        for later in
            story.rules_by_verb[trigger.verb].iter().filter(|&&later| later > index).map(|&later| &story.rules[later])
        {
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
    let is_step = |trigger: &Trigger| story.verbs[trigger.verb].kind.has_effects() && trigger.direction.is_none();
    if rule.has_effects() {
        return rule.occasion == Occasion::Instead && only_enables(condition) && !has_fallback;
    }
    let needs_lack = !condition.wanted && is_possession(condition);
    !has_fallback || (needs_lack && !rule.triggers.iter().any(is_step))
}

fn overlap(one: &Trigger, other: &Trigger) -> bool {
    let agree = |slots: (&Slot, &Slot)| match slots {
        (Slot::Anything, slot) | (slot, Slot::Anything) => *slot != Slot::Empty,
        (one, other) => one == other,
    };
    one.verb == other.verb && one.direction == other.direction && one.slots.iter().zip(&other.slots).all(agree)
}

/// Whether a rule whose command names a thing has a say in putting it down or picking it up again.
fn interferes(story: &Story, rule: &Rule, trigger: &Trigger, thing: ThingId) -> bool {
    let is_kept = |condition: &Condition| {
        condition.wanted && condition.fact.subject() == Some(thing) && loose_subject(story, condition).is_none()
    };
    if rule.conditions.iter().any(is_kept) {
        return false;
    }
    match story.verbs[trigger.verb].kind {
        VerbKind::Take | VerbKind::Wear | VerbKind::Remove => trigger.slots[1] == Slot::Empty,
        VerbKind::Drop => rule.has_effects(),
        VerbKind::Put => {
            rule.has_effects()
                && (0..story.changeable)
                    .any(|holder| trigger.slots[1].fits(Some(holder)) && story.things[holder].is_holder())
        }
        _ => false,
    }
}
