//! A whole turn as one relation between worlds: where any number of turns lead, and the shortest way to somewhere.

use std::collections::BTreeSet;

use parlour_core::budget::Exhausted;

use super::encoding::Values;
use super::learning::{Change, TurnModel};
use super::sets::{Heading, Relation, Set, SetResult};
use super::worlds::Worlds;
use crate::moves::{Moves, Waste};
use crate::story::Action;
use crate::world::{Variable, World};

/// The longest win or dead end that a report spells out.
const MAX_COMMANDS: usize = 5000;

/// A story as it goes with some of the player's moves. It is true only of worlds that those can lead to.
pub struct Transitions {
    /// The player's move, and then each thing that time does. These and the turn are kept.
    pub stages: Vec<Relation>,
    turn: Relation,
    /// The worlds in which all the clocks still stand as at the opening, then all but the shortest, and so on.
    stopped_clocks: Vec<Set>,
}

impl Transitions {
    /// The story from its opening, with the moves whose waste is allowed.
    pub fn of(
        worlds: &mut Worlds,
        model: &TurnModel,
        opening: &World,
        is_allowed: impl Fn(Waste) -> bool,
    ) -> Result<Self, Exhausted> {
        // What time does is never a waste, so only the player's moves can be left out.
        let mut stages = Vec::new();
        let mut values = worlds.encoding.values_in(opening);
        for stage in model.stages() {
            let changes: Vec<&Change> = stage.changes.iter().filter(|change| is_allowed(change.waste)).collect();
            for change in &changes {
                change.add_to(&mut values);
            }
            stages.push(changes);
        }
        let mut made = Vec::new();
        for changes in stages {
            made.push(relate(worlds, &changes, &values, &made)?);
        }
        let stages = Vec::from_iter(made.iter().copied().map(Relation));
        // The stages are composed from the last, since those of time are the smaller.
        let mut turn = stages[stages.len() - 1];
        for &earlier in stages.iter().rev().skip(1) {
            worlds.sets.sweep(&[&made[..], &[turn.0]].concat());
            turn = worlds.sets.compose(earlier, turn)?;
        }
        for set in made {
            worlds.sets.keep(set);
        }
        worlds.sets.keep(turn.0);
        Ok(Self { stages, turn, stopped_clocks: stopped_clocks(worlds, model, opening)? })
    }

    /// Gives up the room that it takes.
    pub fn release(self, worlds: &mut Worlds) {
        for stage in self.stages {
            worlds.sets.release(stage.0);
        }
        worlds.sets.release(self.turn.0);
    }

    /// Every world that some worlds lead to. It is kept.
    ///
    /// What can be done before a clock runs down is a ragged set, and a large one. So it first finds all that can be
    /// done without starting the clock, which leaves little for such a set to add.
    pub fn reachable(&self, worlds: &mut Worlds, from: Set) -> SetResult {
        let sets = &mut worlds.sets;
        let mut found = from;
        for &bounds in self.stopped_clocks.iter().chain(&[Set::ALL]) {
            let before = sets.keep(found);
            let within = sets.and(found, bounds)?;
            let more = sets.close(within, self.turn, Heading::Forward, bounds)?;
            found = sets.or(before, more)?;
            sets.release(before);
        }
        Ok(sets.keep(found))
    }

    /// The reachable worlds that are no ending, and lead to no win. It is kept.
    pub fn dead_ends(&self, worlds: &mut Worlds, reachable: Set) -> SetResult {
        let wins = worlds.wins_among(reachable)?;
        let winnable = worlds.sets.close(wins, self.turn, Heading::Back, reachable)?;
        let unwinnable = worlds.sets.minus(reachable, winnable)?;
        let going_on = worlds.going_on()?;
        let dead_ends = worlds.sets.and(unwinnable, going_on)?;
        Ok(worlds.sets.keep(dead_ends))
    }

    /// The fewest actions that lead from the opening to a goal, which must have a reachable world.
    ///
    /// It works back from the goal, and never minds about worlds that cannot be reached. So its sets leave out whatever
    /// has no bearing on the goal, and are a hundredth the size of those that lead forward.
    pub fn way(
        &self,
        worlds: &mut Worlds,
        moves: &Moves,
        opening: &World,
        reachable: Set,
        goal: Set,
    ) -> Result<Vec<Action>, Exhausted> {
        let encoding = worlds.encoding;
        let sets = &mut worlds.sets;
        let has_opening = encoding.finder(opening);
        let mut near = sets.given(goal, reachable)?;
        let mut nearer = Vec::new();
        while !has_opening(sets, near) {
            if nearer.len() == MAX_COMMANDS {
                return Err(Exhausted);
            }
            nearer.push(near);
            sets.sweep(&nearer);
            let before = sets.follow(near, self.turn, Heading::Back)?;
            let wider = sets.or(near, before)?;
            near = sets.given(wider, reachable)?;
        }
        let mut world = opening.clone();
        let mut actions = Vec::new();
        for next in nearer.into_iter().rev() {
            let is_next = |world: &World| {
                moves.budget.charge(4 * encoding.bits as usize);
                let has_it = encoding.finder(world);
                has_it(sets, reachable) && has_it(sets, next)
            };
            let (action, after) = moves.first_leading(&world, |_| true, is_next)?.ok_or(Exhausted)?;
            actions.push(action);
            world = after;
        }
        Ok(actions)
    }
}

/// A clock is a number that a timed rule changes. The sets are kept.
fn stopped_clocks(worlds: &mut Worlds, model: &TurnModel, opening: &World) -> Result<Vec<Set>, Exhausted> {
    let story = worlds.story;
    let encoding = worlds.encoding;
    let timed = model.ticking.iter().filter(|stage| !stage.firings.is_empty()).flat_map(|stage| &stage.changes);
    let changed: BTreeSet<Variable> = timed.flat_map(|change| change.writes.keys().copied()).collect();
    let mut clocks = Vec::from_iter((0..story.numbers.len()).map(|number| Variable::number(story, number)));
    clocks.retain(|number| changed.contains(number));
    clocks.sort_by_cached_key(|&clock| encoding.values(clock).len());
    let mut still = |clocks: &[Variable]| {
        let set = encoding.fixing(&mut worlds.sets, clocks.iter().map(|&clock| (clock, opening.get(clock))))?;
        Ok(worlds.sets.keep(set))
    };
    (0..clocks.len()).map(|running| still(&clocks[running..])).collect()
}

/// Some changes as one relation, which is true where each variable has one of these values.
fn relate(worlds: &mut Worlds, changes: &[&Change], values: &Values, in_use: &[Set]) -> SetResult {
    let encoding = worlds.encoding;
    let sets = &mut worlds.sets;
    let possible = encoding.among(sets, values)?;
    let mut parts = Vec::new();
    for (change, count) in changes.iter().zip(1_usize..) {
        sets.sweep(&[in_use, &parts, &[possible]].concat());
        let from = sets.given(change.from, possible)?;
        let new = encoding.fixing(sets, change.writes.clone())?;
        parts.push(sets.setting(from, new)?.0);
        // Parts of a like size are joined, as in a merge sort, so that no large one is gone through often.
        for _ in 0..count.trailing_zeros() {
            let pair = parts.split_off(parts.len() - 2);
            parts.push(sets.or(pair[0], pair[1])?);
        }
    }
    let mut whole = Set::NONE;
    for part in parts.into_iter().rev() {
        whole = sets.or(part, whole)?;
    }
    Ok(whole)
}
