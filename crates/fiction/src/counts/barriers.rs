//! Telling what has stopped a player, and whether two such things are one obstacle.

use std::collections::{BTreeSet, HashSet};

use parlour_core::budget::Exhausted;

use super::Obstacle;
use super::step::Step;
use crate::moves::Moves;
use crate::story::{Action, Condition, Fact, Outcome, PlaceId, Spot, State, Story, ThingId, VerbKind};
use crate::world::World;

/// An obstacle's name quotes this much of what the story says of it.
const MAX_QUOTED_CHARS: usize = 120;

/// Where a player is stopped.
#[derive(Clone, Copy, PartialEq)]
pub enum Site {
    /// An action in a place, which a rule or an exit refuses.
    Action(PlaceId, Action),
    Lock(ThingId),
    /// All the dark in a story is one obstacle, since one light deals with it.
    Dark,
}

impl Site {
    /// Whether a turn gets past it.
    pub fn is_passed(self, moves: &Moves, before: &World, action: Action, after: &World) -> bool {
        match self {
            Self::Action(place, barred) => before.place() == place && action == barred,
            Self::Lock(thing) => before.flag(State::Locked.of(thing)) && !after.flag(State::Locked.of(thing)),
            Self::Dark => moves.story.places[after.place()].dark && moves.scene(after).is_lit(),
        }
    }
}

/// An obstacle, as the experiments find it.
pub struct Barrier {
    /// There is at least one. A bridge that is crossed both ways has two.
    sites: Vec<Site>,
    /// What has to change for the player to pass.
    facts: HashSet<Fact>,
    name: String,
    line: usize,
    /// The index of the win's step that passes it.
    pub step: usize,
    pub items: BTreeSet<ThingId>,
}

impl Barrier {
    /// What made an attempt fail where the win's own step did not. It is `None` if the player merely lacked a tool.
    pub fn behind(moves: &Moves, attempt: &Step, model: &Step, step: usize) -> Result<Option<Self>, Exhausted> {
        let finder = Finder { moves, attempt, model, step };
        if !attempt.was_possible {
            return match finder.lock().or_else(|| finder.dark()) {
                None => finder.shut_container(),
                found => Ok(found),
            };
        }
        Ok(finder.guarded_exit().or_else(|| finder.lock()).or_else(|| finder.rule()))
    }

    pub fn site(&self) -> Site {
        self.sites[0]
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.sites.contains(&other.site()) || !self.facts.is_disjoint(&other.facts)
    }

    pub fn absorb(&mut self, other: Self) {
        if !self.sites.contains(&other.site()) {
            self.sites.push(other.site());
        }
        self.facts.extend(other.facts);
        self.items.extend(other.items);
    }

    pub fn describe(&self, story: &Story) -> Obstacle {
        let items = self.items.iter().map(|&thing| story.things[thing].name.clone()).collect();
        Obstacle { name: self.name.clone(), line: self.line, items }
    }
}

/// An attempt that has failed, beside the win's own step.
#[derive(Clone, Copy)]
struct Finder<'a> {
    moves: &'a Moves<'a>,
    attempt: &'a Step,
    model: &'a Step,
    step: usize,
}

impl Finder<'_> {
    fn guarded_exit(self) -> Option<Barrier> {
        let story = self.moves.story;
        let direction = self.attempt.action.direction?;
        let place = &story.places[self.attempt.place()];
        let exit = story.exit(self.attempt.place(), direction)?;
        // A rule may have opened the way in the win, and the exit never.
        let facts = self.facts_that_differ(&exit.conditions);
        if facts.is_empty() || self.moves.scene(&self.attempt.before).meets(&exit.conditions) {
            return None;
        }
        let name = quoting(format!("The way {} from {}", direction.name(), place.name), exit.otherwise.opening_words());
        Some(self.barrier(self.own_site(), facts, name, exit.line))
    }

    /// The door in the way or the thing acted on, if it is locked where the win's was not.
    fn lock(self) -> Option<Barrier> {
        let story = self.moves.story;
        let Step { action, before, after, .. } = self.attempt;
        let thing = match action.direction {
            Some(direction) => story.exit(before.place(), direction)?.door?,
            None if matches!(story.verb_kind(*action), VerbKind::Open | VerbKind::Unlock) => action.nouns[0]?,
            None if story.verb_kind(*action) == VerbKind::Put => action.nouns[1]?,
            None => return None,
        };
        let is_in_the_way = action.direction.is_some() || self.moves.scene(before).can_see(thing);
        if !is_in_the_way || !self.moves.scene(after).is(thing, State::Locked) {
            return None;
        }
        let facts = [State::Locked, State::Open].map(|state| Fact::Flag(state.of(thing)));
        let name = format!("The lock of {}", self.moves.scene(before).the(thing));
        Some(self.barrier(Site::Lock(thing), facts.into(), name, story.things[thing].line))
    }

    fn dark(self) -> Option<Barrier> {
        let scene = self.moves.scene(&self.attempt.before);
        let is_hidden_by_dark = |thing: ThingId| scene.is_present(thing) && !scene.can_see(thing);
        if !self.attempt.action.nouns.into_iter().flatten().any(is_hidden_by_dark) {
            return None;
        }
        let place = &self.moves.story.places[self.attempt.place()];
        Some(self.barrier(Site::Dark, HashSet::new(), format!("The dark in {}", place.name), place.line))
    }

    /// Whatever keeps the player from opening the container that the action's thing is in.
    fn shut_container(self) -> Result<Option<Barrier>, Exhausted> {
        let world = &self.attempt.before;
        let scene = self.moves.scene(world);
        let things = self.attempt.action.nouns.into_iter().flatten().filter(|&it| it < self.moves.story.changeable);
        let mut holders = things.flat_map(|thing| world.outward(thing).skip(1));
        let Some(container) = holders.find(|&it| scene.can_see(it) && scene.is_closed(it)) else { return Ok(None) };
        let opening = Step::play(self.moves, world, VerbKind::Open.on(container))?;
        if !self.moves.scene(&opening.after).is_closed(container) {
            return Ok(None);
        }
        let finder = Finder { attempt: &opening, ..self };
        Ok(finder.lock().or_else(|| finder.rule()))
    }

    /// A rule that refuses the action or punishes it, or else one that would have taken the player somewhere.
    fn rule(self) -> Option<Barrier> {
        let story = self.moves.story;
        let Self { attempt, model, .. } = self;
        let only_in = |one: &Step, other: &Step| one.fired.iter().copied().find(|rule| !other.fired.contains(rule));
        let refusing = only_in(attempt, model);
        let missed = only_in(model, attempt);
        let Some(rule) = refusing.or(missed.filter(|_| model.has_moved())) else {
            // The thing may be in plain sight, behind glass.
            return self.shut_container().ok().flatten();
        };
        let conditions = refusing.iter().chain(&missed).flat_map(|&rule| story.rules[rule].conditions.iter().copied());
        let mut facts = self.facts_that_differ(&Vec::from_iter(conditions));

        let verb = story.verb_kind(attempt.action);
        let is_lost = attempt.after.ending() == Some(Outcome::Lost);
        let is_in_the_way = is_lost || model.has_moved() || matches!(verb, VerbKind::Take | VerbKind::Open);
        let is_about_tools = facts.iter().all(|fact| matches!(fact, Fact::Has(_) | Fact::In(_, Spot::Held)));
        if is_about_tools && !is_in_the_way {
            return None;
        }
        if let (VerbKind::Open, Some(thing)) = (verb, attempt.action.nouns[0])
            && thing < story.changeable
        {
            facts.insert(Fact::Flag(State::Open.of(thing)));
        }
        let command = self.moves.scene(&attempt.before).command(attempt.action);
        let words = refusing.map(|rule| story.rules[rule].say.opening_words()).unwrap_or_default();
        let name = quoting(format!("The rule on “{command}” in {}", story.places[attempt.place()].name), words);
        Some(self.barrier(self.own_site(), facts, name, story.rules[rule].line))
    }

    fn facts_that_differ(self, conditions: &[Condition]) -> HashSet<Fact> {
        let is_true = |step: &Step, fact| self.moves.scene(&step.before).is_true(fact);
        let facts = self.moves.story.flatten_conditions(conditions).map(|condition| condition.fact);
        facts.filter(|&fact| is_true(self.attempt, fact) != is_true(self.model, fact)).collect()
    }

    fn own_site(self) -> Site {
        Site::Action(self.attempt.place(), self.attempt.action)
    }

    fn barrier(self, site: Site, facts: HashSet<Fact>, name: String, line: usize) -> Barrier {
        Barrier { sites: vec![site], facts, name, line, step: self.step, items: BTreeSet::new() }
    }
}

fn quoting(name: String, words: String) -> String {
    match words.char_indices().nth(MAX_QUOTED_CHARS) {
        _ if words.is_empty() => name,
        Some((end, _)) => format!("{name}: “{}…”", &words[..end]),
        None => format!("{name}: “{words}”"),
    }
}
