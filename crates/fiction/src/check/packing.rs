//! Which things it makes no difference to pack into which bags. That is the one move that the proof leaves out.
//!
//! Such a thing in such a bag is as good as beside it: in hand if the bag is, or else wherever the bag lies. The player
//! can always change the one for the other, and no rule can tell. A shut bag darkens a lamp in it, and so does
//! switching the lamp off. So every world that is left out is as near to a win as one that is searched.

use std::collections::HashSet;

use parlour_core::budget::{Budget, Exhausted};

use crate::story::{Action, Attribute, Effect, Fact, Occasion, Spot, State, Story, ThingId, Tick, VerbKind};

/// What a story's rules take no notice of.
pub struct Packing<'a> {
    story: &'a Story,
    /// For each changeable thing, whether no rule cares how it is carried or handled.
    is_unnoticed: Vec<bool>,
    /// Whether some rule moves it. What is in it would go too.
    is_moved: Vec<bool>,
    /// The things that can have something in them, which may be a light.
    fillable: HashSet<ThingId>,
}

impl<'a> Packing<'a> {
    pub fn of(story: &'a Story, budget: &Budget) -> Result<Self, Exhausted> {
        let things = &story.things[..story.changeable];
        let exits = story.places.iter().flat_map(|place| &place.exits).map(|exit| (&exit.conditions, false));
        let rules = story.rules.iter().map(|rule| (&rule.conditions, rule.occasion == Occasion::Automatic));
        let mut noticed = HashSet::new();
        let mut is_moved = vec![false; things.len()];
        // Unpacking takes turns, so where time changes anything it is never the same.
        let mut is_all_noticed = story.ticks.iter().any(|&tick| match tick {
            Tick::Walk(_) => true,
            Tick::Rule(rule) => story.rules[rule].has_effects(),
        });
        // Whether someone has anything to say decides what is remembered.
        let answers =
            story.things.iter().map(|thing| if thing.is(Attribute::Topic) { &thing.description } else { &thing.talk });
        let answers =
            answers.filter(|_| story.format > 1).flat_map(|text| &text.0).map(|part| (&part.conditions, false));
        for (conditions, is_automatic) in exits.chain(rules).chain(answers) {
            for condition in story.flatten_conditions(conditions) {
                budget.spend(10)?;
                match condition.fact {
                    Fact::Has(_) if !is_automatic => {}
                    Fact::In(_, Spot::Nowhere) => {}
                    Fact::In(_, Spot::Thing(keeper)) if !things[keeper].is_holder() => {}
                    Fact::Here(_) => is_all_noticed = true,
                    Fact::Beside(one, other) => noticed.extend([one, other]),
                    Fact::Flag(flag) => noticed.extend([flag / State::COUNT]),
                    fact => noticed.extend(fact.subject()),
                }
            }
        }
        for rule in &story.rules {
            for &effect in &rule.effects {
                if let Some(thing) = effect.moved() {
                    is_moved[thing] = true;
                    if rule.occasion == Occasion::Automatic {
                        noticed.insert(thing);
                    }
                }
                match effect {
                    Effect::Set(flag, _) => noticed.extend([flag / State::COUNT]),
                    Effect::MoveBeside(_, other) => noticed.extend([other]),
                    _ => {}
                }
            }
            for trigger in rule.triggers.iter().filter(|trigger| story.verbs[trigger.verb].kind.has_effects()) {
                budget.spend(things.len())?;
                noticed.extend((0..things.len()).filter(|&thing| trigger.slots[0].fits(Some(thing))));
            }
        }
        let is_unnoticed = (0..things.len()).map(|thing| !is_all_noticed && !noticed.contains(&thing)).collect();
        Ok(Self { story, is_unnoticed, is_moved, fillable: fillable_things(story) })
    }

    /// Whether an action only packs a thing into a bag where no rule can tell.
    pub fn is_irrelevant(&self, action: Action) -> bool {
        let [Some(id), Some(bag)] = action.nouns else { return false };
        if self.story.verb_kind(action) != VerbKind::Put {
            return false;
        }
        let is_unnoticed =
            |id: ThingId| self.is_unnoticed.get(id) == Some(&true) && self.story.things[id].is(Attribute::Portable);
        if !is_unnoticed(id) || !is_unnoticed(bag) || !self.is_plain_bag(bag) {
            return false;
        }
        let thing = &self.story.things[id];
        let can_be_put_out = !thing.is(Attribute::Light) || thing.is(Attribute::Switchable);
        let can_hide_contents = !self.fillable.contains(&id) || (thing.is_opaque() && self.is_plain_bag(id));
        let can_go_dark_alone = can_be_put_out && can_hide_contents;
        can_go_dark_alone || !self.story.things[bag].is_opaque() || !self.story.places.iter().any(|place| place.dark)
    }

    /// It can always be opened, and goes only where the player takes it.
    fn is_plain_bag(&self, id: ThingId) -> bool {
        let bag = &self.story.things[id];
        let is_kept = matches!(bag.start, Spot::Thing(keeper) if !self.story.things[keeper].is_holder());
        bag.is_holder() && bag.key.is_none() && !bag.is(Attribute::Locked) && !is_kept && !self.is_moved[id]
    }
}

/// The holders, and whatever else starts with something in it or is given something by a rule.
fn fillable_things(story: &Story) -> HashSet<ThingId> {
    let mut fillable = HashSet::new();
    for (id, thing) in story.things[..story.changeable].iter().enumerate() {
        fillable.extend(thing.start.holder());
        if thing.is_holder() {
            fillable.insert(id);
        }
    }
    for effect in story.rules.iter().flat_map(|rule| &rule.effects) {
        if let Effect::Move(_, Spot::Thing(holder)) = *effect {
            fillable.insert(holder);
        }
    }
    fillable
}
