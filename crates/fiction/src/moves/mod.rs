//! Every action that can change a story's world, for the checker and for hints to try.

mod free_things;
mod frontier;
mod search;

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use parlour_core::budget::{Budget, Exhausted};

use crate::observer::Observer;
use crate::scene::Scene;
use crate::story::{
    Action, Attribute, BlankKind, Effect, Fact, Slot, Spot, State, Story, ThingId, Trigger, Typed, UNTYPABLE, VerbKind,
};
use crate::turn::StoryTurn;
use crate::world::World;

pub use frontier::Frontier;
pub use search::Breadth;

/// Copying a world, playing a plain action on it and looking the result up, apart from what grows with the story.
const STEPS_PER_ACTION: usize = 60;
/// What a search keeps for each world, apart from its cells.
const BYTES_PER_WORLD: usize = 120;
/// An action in a list and in a table, with room for both to grow.
const BYTES_PER_ACTION: usize = 4 * size_of::<(Action, Waste)>();

/// What is needless about an action, as far as the story's rules show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Waste {
    None,
    /// It closes, locks, switches off or takes off something, and no condition cares.
    Undoing,
    /// It puts down a thing that is free.
    PuttingDown(ThingId),
}

/// A story as a search plays it. Each action is charged to the budget, and refused once that is spent.
pub struct Moves<'a> {
    pub story: &'a Story,
    pub budget: &'a Budget,
    /// For each changeable thing, whether it is free.
    pub free: Vec<bool>,
    /// Whatever a player's command does to a world, one of these does too.
    pub all: Vec<(Action, Waste)>,
    /// Any of its worlds, for questions that do not depend on which.
    pub first: World,
    /// One thing of each kind that `anything` can stand for.
    anything: Vec<ThingId>,
}

impl<'a> Moves<'a> {
    pub fn of(story: &'a Story, budget: &'a Budget) -> Result<Self, Exhausted> {
        let free = free_things::free_things(story, budget)?;
        let first = World::of(story);
        let anything = anything(story, budget)?;
        let mut moves = Self { story, budget, free, all: Vec::new(), first, anything };
        let mut all = IndexMap::new();
        let mut add = |action, waste| {
            budget.allocate(BYTES_PER_ACTION)?;
            all.insert(action, waste);
            budget.spend(STEPS_PER_ACTION)
        };
        // Of moves that come to the same the first is shown, so waiting goes before any that only waste the turn.
        if !story.ticks.is_empty() {
            add(moves.waiting_action().ok_or(Exhausted)?, Waste::None)?;
        }
        let directions: IndexSet<_> =
            story.places.iter().flat_map(|place| &place.exits).map(|exit| exit.direction).collect();
        for direction in directions {
            add(Action::go(direction), Waste::None)?;
        }
        let mut handed = HashSet::new();
        for effect in story.rules.iter().flat_map(|rule| &rule.effects) {
            if let Effect::Move(thing, Spot::Held | Spot::Worn) = *effect {
                handed.insert(thing);
            }
        }
        let tested = tested_facts(story, budget)?;
        for thing in 0..story.changeable {
            for (action, waste) in moves.handling(thing, &tested, &handed)? {
                add(action, waste)?;
            }
        }
        // Conditions are not looked at here, since they may come true only once things are picked up on the way.
        for trigger in story.rules.iter().filter(|rule| rule.has_effects()).flat_map(|rule| &rule.triggers) {
            for action in moves.fitting(trigger)? {
                add(action, Waste::None)?;
            }
        }
        for &action in story.remembered.keys() {
            add(action, Waste::None)?;
        }
        moves.all = all.into_iter().collect();
        Ok(moves)
    }

    /// Whether anything that matters could depend on holding a thing.
    pub fn is_wanted(&self, thing: ThingId) -> bool {
        let story = self.story;
        let exits = story
            .places
            .iter()
            .flat_map(|place| &place.exits)
            .flat_map(|exit| story.flatten_conditions(&exit.conditions));
        let conditions = story.rules.iter().flat_map(|rule| story.flatten_conditions(&rule.conditions)).chain(exits);
        let triggers = story.rules.iter().filter(|rule| rule.has_effects()).flat_map(|rule| &rule.triggers);
        let mut slots = triggers.inspect(|_| self.budget.charge(1)).flat_map(|trigger| trigger.slots);
        conditions.inspect(|_| self.budget.charge(1)).any(|condition| condition.fact.subject() == Some(thing))
            || slots.any(|slot| slot != Slot::Empty && slot.fits(Some(thing)))
            || story.things[..story.changeable].iter().any(|lock| lock.key == Some(thing))
            || story.things[thing].is(Attribute::Light)
    }

    /// One of the story's worlds, read on this search's budget.
    pub fn scene<'w>(&self, world: &'w World) -> Scene<'w>
    where
        'a: 'w,
    {
        Scene::of(self.story, world, self.budget)
    }

    /// What to charge for each world that a search keeps.
    pub fn bytes_per_world(&self) -> usize {
        BYTES_PER_WORLD + size_of::<u16>() * World::cell_count(self.story)
    }

    /// The actions worth trying in a world, of those whose waste is allowed. An ending has none.
    pub fn candidates(
        &self,
        world: &World,
        is_allowed: impl Fn(Waste) -> bool,
    ) -> Result<Vec<(Action, Waste)>, Exhausted> {
        self.budget.spend(STEPS_PER_ACTION + self.all.len() + self.story.things.len() / 16)?;
        let scene = self.scene(world);
        let mut is_seen = vec![false; self.story.things.len()];
        for thing in scene.in_sight() {
            is_seen[thing] = true;
        }
        if world.ending().is_some() {
            return Ok(Vec::new());
        }
        let is_nameable = |thing: &ThingId| is_seen[*thing] || scene.thing(*thing).is(Attribute::Topic);
        let is_worth_trying = |&&(action, waste): &&(Action, Waste)| {
            is_allowed(waste) && action.nouns.iter().flatten().all(is_nameable) && !is_pointless(scene, action)
        };
        Ok(self.all.iter().filter(is_worth_trying).copied().collect())
    }

    /// Plays a whole turn on a copy of a world.
    pub fn play(&self, world: &World, action: Action) -> Result<StoryTurn<'a>, Exhausted> {
        self.budget.charge(STEPS_PER_ACTION + world.0.len() / 4);
        let mut turn = StoryTurn::new(self.story, world.clone(), self.budget, Observer::Nobody);
        // A refused action may still have taken a first step, so only the world says whether anything happened.
        _ = turn.act(action);
        turn.pass_time();
        self.budget.check()?;
        Ok(turn)
    }

    /// The first action whose waste is allowed that leads from a world to one that is wanted, and that one.
    pub fn first_leading(
        &self,
        from: &World,
        is_allowed: impl Fn(Waste) -> bool,
        is_wanted: impl Fn(&World) -> bool,
    ) -> Result<Option<(Action, World)>, Exhausted> {
        for (action, _) in self.candidates(from, is_allowed)? {
            let after = self.play(from, action)?.world;
            if is_wanted(&after) {
                return Ok(Some((action, after)));
            }
        }
        Ok(None)
    }

    /// What happens before the first command.
    pub fn opening(&self) -> Result<StoryTurn<'a>, Exhausted> {
        let mut opening =
            StoryTurn::new(self.story, self.first.logical_state(self.story), self.budget, Observer::Nobody);
        opening.begin();
        self.budget.check()?;
        Ok(opening)
    }

    /// Plays some actions from the opening, and returns the last turn.
    pub fn last_turn(&self, actions: &[Action]) -> Result<StoryTurn<'a>, Exhausted> {
        let mut turn = self.opening()?;
        for &action in actions {
            turn = self.play(&turn.world, action)?;
        }
        Ok(turn)
    }

    /// What a player would type for each of some actions.
    pub fn commands(&self, actions: &[Action]) -> Vec<String> {
        actions.iter().map(|&action| self.scene(&self.first).command(action)).collect()
    }

    /// The actions that fit a trigger, but only one of any that no rule could tell apart.
    pub fn fitting(&self, trigger: &Trigger) -> Result<Vec<Action>, Exhausted> {
        let nouns = |slot, any: &[ThingId]| match slot {
            Slot::Empty => vec![None],
            Slot::Just(thing) => vec![Some(thing)],
            Slot::Anything => any.iter().copied().map(Some).collect(),
        };
        let typed = self.fillings(trigger)?;
        let mut actions = Vec::new();
        for first in nouns(trigger.slots[0], &self.anything) {
            let asked = first
                .filter(|_| trigger.verb == VerbKind::Ask as usize)
                .map(|person| &self.story.things[person].topics);
            let mut seconds = nouns(trigger.slots[1], asked.unwrap_or(&self.anything));
            if let Some(topics) = asked {
                seconds.retain(|second| second.is_none_or(|topic| topics.contains(&topic)));
            }
            self.budget.spend(10 * seconds.len() * typed.len())?;
            self.budget.check_available((actions.len() + seconds.len() * typed.len()) * BYTES_PER_ACTION)?;
            let verb = trigger.verb;
            let direction = trigger.direction;
            for second in seconds {
                actions.extend(typed.iter().map(|&typed| Action { verb, nouns: [first, second], direction, typed }));
            }
        }
        // A rule can name a topic where a thing belongs, but no player can.
        let is_topic = |noun: Option<ThingId>| noun.is_some_and(|thing| self.story.things[thing].is(Attribute::Topic));
        actions.retain(|action| {
            !is_topic(action.nouns[0]) && (action.verb == VerbKind::Ask as usize || !is_topic(action.nouns[1]))
        });
        Ok(actions)
    }

    /// All that a rule could tell apart of what may be typed into a trigger's blank.
    fn fillings(&self, trigger: &Trigger) -> Result<Vec<Option<Typed>>, Exhausted> {
        let Some(blank) = trigger.blank else { return Ok(vec![None]) };
        let secrets = &self.story.secrets;
        match blank.wants {
            BlankKind::AnyWords => {
                self.budget.spend(secrets.len().pow(2))?;
                let mut fillings = vec![Some(Typed::default())];
                fillings.extend(secrets.iter().map(|secret| Some(Typed::of(self.story, secret))));
                Ok(fillings)
            }
            BlankKind::Secret(secret) => Ok(vec![Some(Typed::of(self.story, &secrets[secret]))]),
            BlankKind::Number { low, high, .. } => {
                self.budget.spend((high - low) as usize * (STEPS_PER_ACTION + secrets.len()))?;
                Ok((low..=high).map(|number| Some(Typed::of(self.story, &[number.to_string()]))).collect())
            }
        }
    }

    /// The stock actions that can change a thing.
    fn handling(
        &self,
        id: ThingId,
        tested: &HashSet<Fact>,
        handed: &HashSet<ThingId>,
    ) -> Result<Vec<(Action, Waste)>, Exhausted> {
        self.budget.spend(self.story.changeable)?;
        let thing = &self.story.things[id];
        let mut actions = Vec::new();
        let undoing =
            |facts: &[Fact]| if facts.iter().any(|fact| tested.contains(fact)) { Waste::None } else { Waste::Undoing };
        let undoing_state = |state: State| undoing(&[Fact::Flag(state.of(id))]);
        if thing.is(Attribute::Openable) {
            actions.push((VerbKind::Open.on(id), Waste::None));
            actions.push((VerbKind::Close.on(id), undoing_state(State::Open)));
        }
        if thing.is(Attribute::Switchable) {
            actions.push((VerbKind::SwitchOn.on(id), Waste::None));
            actions.push((VerbKind::SwitchOff.on(id), undoing_state(State::On)));
        }
        if let Some(key) = thing.key {
            let locking = undoing_state(State::Locked);
            actions.extend([(VerbKind::Unlock.with(id, key), Waste::None), (VerbKind::Lock.with(id, key), locking)]);
            // The key is only implied here, and a rule that names it does not answer.
            for (kind, waste) in [(VerbKind::Unlock, Waste::None), (VerbKind::Lock, locking)] {
                if self.scene(&self.first).has_rule(kind.with(id, key)) {
                    actions.push((kind.on(id), waste));
                }
            }
        }
        // What cannot be put down can still be held out to a box, which is then opened for it.
        if thing.is(Attribute::Portable) || thing.start == Spot::Held || handed.contains(&id) {
            let putting_down = if self.free[id] { Waste::PuttingDown(id) } else { Waste::None };
            let holders =
                (0..self.story.changeable).filter(|&holder| self.story.things[holder].is_holder() && holder != id);
            actions.extend([(VerbKind::Take.on(id), Waste::None), (VerbKind::Drop.on(id), putting_down)]);
            actions.extend(holders.map(|holder| (VerbKind::Put.with(id, holder), putting_down)));
        }
        if thing.is(Attribute::Wearable) {
            let dressing = undoing(&[Fact::In(id, Spot::Worn), Fact::In(id, Spot::Held)]);
            actions.extend([(VerbKind::Wear.on(id), dressing), (VerbKind::Remove.on(id), dressing)]);
        }
        Ok(actions)
    }

    /// A command that can be given anywhere and only lets time pass: `wait`, unless a rule gives that something to do.
    fn waiting_action(&self) -> Option<Action> {
        let verbs = || self.story.verbs.iter().enumerate().filter(|(_, verb)| verb.forms[0] != [UNTYPABLE]);
        let waiting = verbs().filter(|(_, verb)| verb.name == "wait");
        let others =
            verbs().filter(|(_, verb)| verb.kind == VerbKind::Look || verb.kind == VerbKind::Reply && verb.nouns == 0);
        waiting
            .chain(others)
            .map(|(verb, _)| Action::bare(verb))
            .find(|&action| !self.scene(&self.first).can_work(action))
    }
}

/// Whether a stock action plainly has nothing to do, which is quicker to see than to play.
fn is_pointless(scene: Scene, action: Action) -> bool {
    let is_done = match (scene.story.verb_kind(action), action.nouns, action.direction) {
        (.., Some(direction)) => scene.story.exit(scene.place(), direction).is_none(),
        (VerbKind::Take, [Some(thing), None], _) => scene.is_in_hand(thing),
        (VerbKind::Drop, [Some(thing), None], _) => !scene.is_carried(thing),
        (VerbKind::Open, [Some(thing), None], _) => scene.is(thing, State::Open) && !scene.is(thing, State::Locked),
        _ => false,
    };
    is_done && !scene.can_work(action)
}

/// The facts that any rule, exit or walk depends on.
fn tested_facts(story: &Story, budget: &Budget) -> Result<HashSet<Fact>, Exhausted> {
    let exits = story.places.iter().flat_map(|place| &place.exits).map(|exit| &exit.conditions);
    let movements = story
        .things
        .iter()
        .filter_map(|thing| thing.movement.as_ref())
        .flat_map(|movement| movement.follows_if.iter().chain([&movement.walks_if]));
    let conditions = story
        .rules
        .iter()
        .map(|rule| &rule.conditions)
        .chain(exits)
        .chain(movements)
        .flat_map(|conditions| story.flatten_conditions(conditions));
    let mut facts = HashSet::new();
    for condition in conditions {
        budget.spend(10)?;
        facts.insert(condition.fact);
    }
    Ok(facts)
}

/// The changeable things, the scenery that some rule names, and one more bit of each place's.
fn anything(story: &Story, budget: &Budget) -> Result<Vec<ThingId>, Exhausted> {
    let mut things: IndexSet<ThingId> = (0..story.changeable).collect();
    for slot in story.rules.iter().flat_map(|rule| &rule.triggers).flat_map(|trigger| trigger.slots) {
        budget.charge(10);
        if let Slot::Just(thing) = slot {
            things.insert(thing);
        }
    }
    things.retain(|&thing| !story.things[thing].is(Attribute::Topic));
    let unnamed = story.places.iter().filter_map(|place| place.scenery.iter().find(|&thing| !things.contains(thing)));
    things.extend(unnamed.copied().collect::<Vec<_>>());
    budget.check()?;
    Ok(things.into_iter().collect())
}
