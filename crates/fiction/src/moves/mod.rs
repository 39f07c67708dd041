//! Every action that can change a story's world, for the checker and for hints to try.

mod freedom;
mod frontier;

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use parlour_core::budget::{Budget, Exhausted};

use crate::observer::Observer;
use crate::scene::Scene;
use crate::story::{Action, Attribute, Deed, Effect, Fact, Slot, Spot, State, Story, ThingId, Trigger, Typed, Wanted};
use crate::turn::Turn;
use crate::world::World;

pub use frontier::Frontier;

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
    /// Lists a story's moves.
    pub fn of(story: &'a Story, budget: &'a Budget) -> Result<Self, Exhausted> {
        let (free, first, anything) =
            (freedom::free_things(story, budget)?, World::of(story), anything(story, budget)?);
        let mut moves = Self { story, budget, free, all: Vec::new(), first, anything };
        let mut all = IndexMap::new();
        let mut add = |action, waste| {
            budget.allocate(BYTES_PER_ACTION)?;
            all.insert(action, waste);
            budget.spend(STEPS_PER_ACTION)
        };
        // Of moves that come to the same the first is shown, so waiting goes before any that only waste the turn.
        if !story.clockwork.is_empty() {
            add(moves.idling().ok_or(Exhausted)?, Waste::None)?;
        }
        let directions: IndexSet<_> =
            story.places.iter().flat_map(|place| &place.exits).map(|it| it.direction).collect();
        directions.into_iter().try_for_each(|direction| add(Action::go(direction), Waste::None))?;
        let effects = story.rules.iter().flat_map(|rule| &rule.effects);
        let handed =
            effects.filter_map(|it| if let Effect::Move(it, Spot::Held | Spot::Worn) = *it { Some(it) } else { None });
        let (tested, handed) = (tested_facts(story, budget)?, handed.collect());
        for thing in 0..story.changeable {
            moves.handling(thing, &tested, &handed)?.into_iter().try_for_each(|(action, waste)| add(action, waste))?;
        }
        // Conditions are not looked at here, since they may come true only once things are picked up on the way.
        for trigger in story.rules.iter().filter(|rule| rule.has_effects()).flat_map(|rule| &rule.triggers) {
            moves.fitting(trigger)?.into_iter().try_for_each(|action| add(action, Waste::None))?;
        }
        story.remembered.keys().try_for_each(|&action| add(action, Waste::None))?;
        moves.all = all.into_iter().collect();
        Ok(moves)
    }

    /// Whether anything that matters could depend on holding a thing.
    pub fn is_wanted(&self, thing: ThingId) -> bool {
        let story = self.story;
        let exits = story.places.iter().flat_map(|place| &place.exits).flat_map(|exit| story.plainly(&exit.conditions));
        let conditions = story.rules.iter().flat_map(|rule| story.plainly(&rule.conditions)).chain(exits);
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
        let (scene, mut is_seen) = (self.scene(world), vec![false; self.story.things.len()]);
        scene.in_sight().into_iter().for_each(|thing| is_seen[thing] = true);
        let is_nameable = |thing: &ThingId| is_seen[*thing] || scene.thing(*thing).is(Attribute::Topic);
        let is_worth_trying = |&&(action, waste): &&(Action, Waste)| {
            is_allowed(waste) && action.nouns.iter().flatten().all(is_nameable) && !is_in_vain(scene, action)
        };
        Ok(self.all.iter().filter(|_| world.ending().is_none()).filter(is_worth_trying).copied().collect())
    }

    /// Plays a whole turn on a copy of a world.
    pub fn play(&self, world: &World, action: Action) -> Result<Turn<'a>, Exhausted> {
        self.budget.charge(STEPS_PER_ACTION + world.0.len() / 4);
        let mut turn = Turn::new(self.story, world.clone(), self.budget, Observer::Nobody);
        // A refused action may still have taken a first step, so only the world says whether anything happened.
        _ = turn.act(action);
        turn.pass_time();
        self.budget.check().map(|()| turn)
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
    pub fn opening(&self) -> Result<Turn<'a>, Exhausted> {
        let mut opening = Turn::new(self.story, self.first.essence(self.story), self.budget, Observer::Nobody);
        opening.begin();
        self.budget.check().map(|()| opening)
    }

    /// Plays some actions from the opening, and returns the last turn.
    pub fn last_turn(&self, actions: &[Action]) -> Result<Turn<'a>, Exhausted> {
        actions.iter().try_fold(self.opening()?, |turn, &action| self.play(&turn.world, action))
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
        let secrets = &self.story.secrets;
        let typed = match trigger.blank.map(|blank| blank.wants) {
            None => vec![None],
            Some(Wanted::AnyWords) => {
                self.budget.spend(secrets.len().pow(2))?;
                [Typed::default()]
                    .into_iter()
                    .chain(secrets.iter().map(|it| Typed::of(self.story, it)))
                    .map(Some)
                    .collect()
            }
            Some(Wanted::Secret(secret)) => vec![Some(Typed::of(self.story, &secrets[secret]))],
            Some(Wanted::Number { low, high, .. }) => {
                self.budget.spend((high - low) as usize * (STEPS_PER_ACTION + secrets.len()))?;
                (low..=high).map(|number| Some(Typed::of(self.story, &[number.to_string()]))).collect()
            }
        };
        let mut actions = Vec::new();
        for first in nouns(trigger.slots[0], &self.anything) {
            let asked =
                first.filter(|_| trigger.verb == Deed::Ask as usize).map(|person| &self.story.things[person].topics);
            let mut seconds = nouns(trigger.slots[1], asked.unwrap_or(&self.anything));
            seconds.retain(|second| asked.zip(*second).is_none_or(|(topics, topic)| topics.contains(&topic)));
            self.budget.spend(10 * seconds.len() * typed.len())?;
            self.budget.make_sure_of((actions.len() + seconds.len() * typed.len()) * BYTES_PER_ACTION)?;
            let (verb, direction) = (trigger.verb, trigger.direction);
            for second in seconds {
                actions.extend(typed.iter().map(|&typed| Action { verb, nouns: [first, second], direction, typed }));
            }
        }
        // A rule can name a topic where a thing belongs, but no player can.
        let is_topic = |noun: Option<ThingId>| noun.is_some_and(|it| self.story.things[it].is(Attribute::Topic));
        actions.retain(|it| !is_topic(it.nouns[0]) && (it.verb == Deed::Ask as usize || !is_topic(it.nouns[1])));
        Ok(actions)
    }

    /// The stock actions that can change a thing.
    fn handling(
        &self,
        id: ThingId,
        tested: &HashSet<Fact>,
        handed: &HashSet<ThingId>,
    ) -> Result<Vec<(Action, Waste)>, Exhausted> {
        self.budget.spend(self.story.changeable)?;
        let (thing, mut actions) = (&self.story.things[id], Vec::new());
        let undoing =
            |facts: &[Fact]| if facts.iter().any(|it| tested.contains(it)) { Waste::None } else { Waste::Undoing };
        let [open, locked, on] = [State::Open, State::Locked, State::On].map(|state| Fact::Flag(state.of(id)));
        for (attribute, doing, undone, fact) in [
            (Attribute::Openable, Deed::Open, Deed::Close, open),
            (Attribute::Switchable, Deed::SwitchOn, Deed::SwitchOff, on),
        ] {
            actions.extend(
                [(doing.on(id), Waste::None), (undone.on(id), undoing(&[fact]))].iter().filter(|_| thing.is(attribute)),
            );
        }
        if let Some(key) = thing.key {
            let locking = undoing(&[locked]);
            actions.extend([(Deed::Unlock.with(id, key), Waste::None), (Deed::Lock.with(id, key), locking)]);
            // The key is only implied here, and a rule that names it does not answer.
            let implied = [(Deed::Unlock, Waste::None), (Deed::Lock, locking)].into_iter();
            let has_rule = |(deed, _): &(Deed, _)| self.scene(&self.first).has_rule(deed.with(id, key));
            actions.extend(implied.filter(has_rule).map(|(deed, waste)| (deed.on(id), waste)));
        }
        // What cannot be put down can still be held out to a box, which is then opened for it.
        if thing.is(Attribute::Portable) || thing.start == Spot::Held || handed.contains(&id) {
            let putting_down = if self.free[id] { Waste::PuttingDown(id) } else { Waste::None };
            let holders = (0..self.story.changeable).filter(|&it| self.story.things[it].is_holder() && it != id);
            actions.extend([(Deed::Take.on(id), Waste::None), (Deed::Drop.on(id), putting_down)]);
            actions.extend(holders.map(|holder| (Deed::Put.with(id, holder), putting_down)));
        }
        if thing.is(Attribute::Wearable) {
            let dressing = undoing(&[Fact::In(id, Spot::Worn), Fact::In(id, Spot::Held)]);
            actions.extend([(Deed::Wear.on(id), dressing), (Deed::Remove.on(id), dressing)]);
        }
        Ok(actions)
    }

    /// A command that can be given anywhere and only lets time pass: `wait`, unless a rule gives that something to do.
    fn idling(&self) -> Option<Action> {
        let verbs = || self.story.verbs.iter().enumerate().filter(|(_, it)| it.forms[0] != ["#"]);
        let waiting = verbs().filter(|(_, verb)| verb.name == "wait");
        let others = verbs().filter(|(_, it)| it.deed == Deed::Look || it.deed == Deed::Reply && it.nouns == 0);
        waiting.chain(others).map(|(verb, _)| Action::bare(verb)).find(|&it| !self.scene(&self.first).can_work(it))
    }
}

/// Whether a stock action plainly has nothing to do, which is quicker to see than to play.
fn is_in_vain(scene: Scene, action: Action) -> bool {
    let is_done = match (scene.story.deed(action), action.nouns, action.direction) {
        (.., Some(direction)) => scene.story.exit(scene.place(), direction).is_none(),
        (Deed::Take, [Some(thing), None], _) => scene.is_in_hand(thing),
        (Deed::Drop, [Some(thing), None], _) => !scene.is_carried(thing),
        (Deed::Open, [Some(thing), None], _) => scene.is(thing, State::Open) && !scene.is(thing, State::Locked),
        _ => false,
    };
    is_done && !scene.can_work(action)
}

/// The facts that any rule, exit or walk depends on.
fn tested_facts(story: &Story, budget: &Budget) -> Result<HashSet<Fact>, Exhausted> {
    let exits = story.places.iter().flat_map(|place| &place.exits).map(|exit| &exit.conditions);
    let gaits =
        story.things.iter().filter_map(|it| it.gait.as_ref()).flat_map(|it| it.follows_if.iter().chain([&it.walks_if]));
    let conditions =
        story.rules.iter().map(|rule| &rule.conditions).chain(exits).chain(gaits).flat_map(|it| story.plainly(it));
    conditions.map(|condition| budget.spend(10).map(|()| condition.fact)).collect()
}

/// The changeable things, the scenery that some rule names, and one more bit of each place's.
fn anything(story: &Story, budget: &Budget) -> Result<Vec<ThingId>, Exhausted> {
    let slots = story.rules.iter().flat_map(|rule| &rule.triggers).flat_map(|trigger| trigger.slots);
    let named =
        slots.inspect(|_| budget.charge(10)).filter_map(|it| if let Slot::Just(it) = it { Some(it) } else { None });
    let mut things: IndexSet<ThingId> = (0..story.changeable).chain(named).collect();
    things.retain(|&thing| !story.things[thing].is(Attribute::Topic));
    let unnamed = story.places.iter().filter_map(|place| place.scenery.iter().find(|&it| !things.contains(it)));
    things.extend(unnamed.copied().collect::<Vec<_>>());
    budget.check().map(|()| things.into_iter().collect())
}
