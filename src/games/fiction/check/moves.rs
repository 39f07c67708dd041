//! The actions worth trying in a world: every one that can change it, less the putting down of free things.

use std::collections::HashSet;

use super::freedom::free_things;
use crate::games::budget::{Budget, Exhausted};
use crate::games::fiction::scene::Scene;
use crate::games::fiction::story::Spot;
use crate::games::fiction::story::{Action, Attribute, Deed, Slot, State, Story, ThingId, Trigger};
use crate::games::fiction::turn::Turn;
use crate::games::fiction::world::World;

/// Pairs of a free thing and a spot where it is put down all the same.
pub type Drops = HashSet<(ThingId, Spot)>;

/// Copying a world, playing a plain action on it and looking the result up, apart from what grows with the story.
const STEPS_PER_ACTION: usize = 60;
/// What a search keeps for each world, apart from its cells.
const BYTES_PER_WORLD: usize = 120;

/// A story as a search plays it. Each action is charged to the budget, and refused once that is spent.
pub struct Moves<'a> {
    pub story: &'a Story,
    pub budget: &'a Budget,
    /// For each changeable thing, whether it is free.
    pub free: Vec<bool>,
    pub drops: Drops,
    /// The commands of the rules that have effects.
    triggers: Vec<Trigger>,
}

impl<'a> Moves<'a> {
    /// The moves of a story, with no free thing ever put down.
    pub fn of(story: &'a Story, budget: &'a Budget) -> Result<Self, Exhausted> {
        let effectful = story.rules.iter().filter(|rule| rule.has_effects());
        let triggers: indexmap::IndexSet<Trigger> = effectful.flat_map(|rule| rule.triggers.iter().copied()).collect();
        let (free, triggers) = (free_things(story, budget)?, triggers.into_iter().collect());
        Ok(Self { story, budget, free, drops: Drops::new(), triggers })
    }

    /// Whether it can never help to be without a thing.
    pub fn is_free(&self, thing: ThingId) -> bool {
        self.free.get(thing) == Some(&true)
    }

    /// One of the story's worlds, read on this search's budget.
    pub fn scene<'w>(&self, world: &'w World) -> Scene<'w>
    where
        'a: 'w,
    {
        Scene { story: self.story, world, budget: self.budget }
    }

    /// What to charge for each world that a search keeps.
    pub fn bytes_per_world(&self) -> usize {
        BYTES_PER_WORLD + size_of::<u16>() * World::cell_count(self.story)
    }

    /// The actions worth trying in a world. An ending has none.
    pub fn candidates(&self, world: &World) -> Result<Vec<Action>, Exhausted> {
        if world.ending().is_some() {
            return Ok(Vec::new());
        }
        let scene = self.scene(world);
        let in_sight = scene.in_sight();
        let changeable = || in_sight.iter().copied().take_while(|&thing| thing < self.story.changeable);
        let holders: Vec<ThingId> = changeable().filter(|&thing| scene.thing(thing).is_holder()).collect();
        self.budget.spend(STEPS_PER_ACTION + changeable().count() * (10 + holders.len()))?;
        let mut actions: Vec<Action> =
            self.story.places[world.place()].exits.iter().map(|exit| Action::go(exit.direction)).collect();
        changeable().for_each(|thing| self.handle(scene, thing, &holders, &mut actions));
        // Conditions are not looked at here, since they may come true only once things are picked up on the way.
        for trigger in &self.triggers {
            each_action(scene, trigger, &in_sight, |action| {
                // A vector that grows holds its old contents and twice their room for a moment.
                self.budget.make_sure_of(3 * size_of_val(&actions[..]))?;
                actions.push(action);
                Ok(())
            })?;
        }
        Ok(actions)
    }

    /// Plays an action on a copy of a world.
    pub fn play(&self, world: &World, action: Action) -> Result<Turn<'a>, Exhausted> {
        self.budget.charge(STEPS_PER_ACTION + world.0.len() / 4);
        let mut turn = Turn::silent(self.story, world.clone(), self.budget);
        // A refused action may still have taken a first step, so only the world says whether anything happened.
        _ = turn.act(action);
        self.budget.check().map(|()| turn)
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
            add(scene.has_rule(deed.with(id, key)), deed.on(id));
        }
        if thing.is(Attribute::Portable) {
            let is_tried = |spot| !self.free[id] || self.drops.contains(&(id, spot));
            add(is_tried(Spot::Place(scene.world.place())), Deed::Drop.on(id));
            holders.iter().for_each(|&holder| add(is_tried(Spot::Thing(holder)), Deed::Put.with(id, holder)));
        }
    }
}

/// Each action that fits a trigger and whose things the player can name.
pub fn each_action(
    scene: Scene,
    trigger: &Trigger,
    in_sight: &[ThingId],
    mut visit: impl FnMut(Action) -> Result<(), Exhausted>,
) -> Result<(), Exhausted> {
    each_noun(scene.budget, trigger.slots[0], in_sight, |first| {
        let is_asking = trigger.verb == Deed::Ask as usize;
        let nameable = first.filter(|_| is_asking).map_or(in_sight, |person| &scene.thing(person).topics);
        each_noun(scene.budget, trigger.slots[1], nameable, |second| {
            visit(Action { verb: trigger.verb, nouns: [first, second], direction: trigger.direction })
        })
    })
}

fn each_noun(
    budget: &Budget,
    slot: Slot,
    nameable: &[ThingId],
    mut visit: impl FnMut(Option<ThingId>) -> Result<(), Exhausted>,
) -> Result<(), Exhausted> {
    match slot {
        Slot::Empty => visit(None),
        Slot::Just(thing) => {
            budget.spend(2 + nameable.len() / 8)?;
            if nameable.contains(&thing) { visit(Some(thing)) } else { Ok(()) }
        }
        Slot::Anything => {
            budget.spend(2 * nameable.len())?;
            nameable.iter().try_for_each(|&thing| visit(Some(thing)))
        }
    }
}
