//! The actions worth trying in a world: every one that can change it, less the putting down of free things.

use std::collections::HashSet;

use super::freedom::free_things;
use crate::games::fiction::scene::Scene;
use crate::games::fiction::story::{Action, Attribute, Deed, Rule, Slot, State, Story, ThingId, Trigger};
use crate::games::fiction::turn::Turn;
use crate::games::fiction::world::{Spot, World};

/// Pairs of a free thing and a spot where it is put down all the same.
pub type Drops = HashSet<(ThingId, Spot)>;

pub struct Moves<'a> {
    pub story: &'a Story,
    pub free: Vec<bool>,
    pub drops: Drops,
    /// The commands of the rules that have effects.
    triggers: Vec<Trigger>,
}

impl<'a> Moves<'a> {
    pub fn of(story: &'a Story) -> Self {
        let effectful = story.rules.iter().filter(|rule| rule.has_effects());
        let triggers: indexmap::IndexSet<Trigger> = effectful.flat_map(|rule| rule.triggers.iter().copied()).collect();
        Self { story, free: free_things(story), drops: Drops::new(), triggers: triggers.into_iter().collect() }
    }

    pub fn is_free(&self, thing: ThingId) -> bool {
        self.free.get(thing) == Some(&true)
    }

    /// Roughly what it costs to try one action, for bounding a search by work and not by the clock.
    pub fn cost(&self) -> usize {
        let clauses = |rule: &Rule| rule.triggers.len() + rule.conditions.len();
        self.story.changeable + self.story.rules.iter().map(clauses).sum::<usize>() / 8 + 50
    }

    pub fn candidates(&self, world: &World) -> Vec<Action> {
        let scene = Scene { story: self.story, world };
        let mut actions: Vec<Action> =
            self.story.places[world.place()].exits.iter().map(|exit| Action::go(exit.direction)).collect();
        let in_sight = scene.in_sight();
        let changeable = || in_sight.iter().copied().take_while(|&thing| thing < self.story.changeable);
        let holders: Vec<ThingId> = changeable().filter(|&thing| scene.thing(thing).is_holder()).collect();
        changeable().for_each(|thing| self.handle(scene, thing, &holders, &mut actions));
        // Conditions are not looked at here, since they may come true only once things are picked up on the way.
        for trigger in &self.triggers {
            each_action(scene, trigger, &in_sight, |action| actions.push(action));
        }
        actions
    }

    pub fn play(&self, world: &World, action: Action) -> Turn<'a> {
        let mut turn = Turn::silent(self.story, world.clone());
        // A refused action may still have taken a first step, so only the world says whether anything happened.
        _ = turn.act(action);
        turn
    }

    fn handle(&self, scene: Scene, id: ThingId, holders: &[ThingId], actions: &mut Vec<Action>) {
        let thing = scene.thing(id);
        let mut add = |is_possible: bool, action| actions.extend(is_possible.then_some(action));
        add(scene.is_loose(id), Deed::Take.on(id));
        add(thing.is(Attribute::Openable), if scene.is_shut(id) { Deed::Open.on(id) } else { Deed::Close.on(id) });
        add(
            thing.is(Attribute::Switchable),
            if scene.is(id, State::On) { Deed::SwitchOff.on(id) } else { Deed::SwitchOn.on(id) },
        );
        add(
            thing.is(Attribute::Wearable),
            if scene.spot(id) == Spot::Worn { Deed::Remove.on(id) } else { Deed::Wear.on(id) },
        );
        if let Some(key) = thing.key {
            let deed = if scene.is(id, State::Locked) { Deed::Unlock } else { Deed::Lock };
            add(scene.can_see(key), deed.with(id, key));
            add(self.story.rules_for(deed.with(id, key)).next().is_some(), deed.on(id));
        }
        if thing.is(Attribute::Portable) {
            let is_tried = |spot| !self.free[id] || self.drops.contains(&(id, spot));
            add(is_tried(Spot::Place(scene.world.place())), Deed::Drop.on(id));
            holders.iter().for_each(|&holder| add(is_tried(Spot::Thing(holder)), Deed::Put.with(id, holder)));
        }
    }
}

/// Each action that fits a trigger and whose things the player can name.
pub fn each_action(scene: Scene, trigger: &Trigger, in_sight: &[ThingId], mut visit: impl FnMut(Action)) {
    let mut with_first = |first: Option<ThingId>| {
        let is_asking = trigger.verb == Deed::Ask as usize;
        let nameable = first.filter(|_| is_asking).map_or(in_sight, |person| &scene.thing(person).topics);
        each_noun(trigger.slots[1], nameable, |second| {
            visit(Action { verb: trigger.verb, nouns: [first, second], direction: trigger.direction });
        });
    };
    each_noun(trigger.slots[0], in_sight, &mut with_first);
}

fn each_noun(slot: Slot, nameable: &[ThingId], mut visit: impl FnMut(Option<ThingId>)) {
    match slot {
        Slot::Empty => visit(None),
        Slot::Just(thing) if nameable.contains(&thing) => visit(Some(thing)),
        Slot::Just(_) => {}
        Slot::Anything => nameable.iter().for_each(|&thing| visit(Some(thing))),
    }
}
