//! A whole turn as one relation between worlds: where any number of turns lead, and the shortest way to somewhere.

use std::collections::BTreeSet;

use parlour_core::budget::Exhausted;

use super::encoding::Values;
use super::learning::{Change, Laws};
use super::meanings::Worlds;
use super::sets::{Heading, Made, Relation, Set};
use crate::moves::{Moves, Waste};
use crate::story::Action;
use crate::world::{Variable, World};

/// The longest win or dead end that a report spells out.
const MAX_COMMANDS: usize = 5000;

/// A story as it goes with some of the player's moves. It is true only of worlds that those can lead to.
pub struct Play {
    /// The player's move, and then each thing that time does. These and the turn are kept.
    pub stages: Vec<Relation>,
    turn: Relation,
    /// The worlds in which all the clocks still stand as at the opening, then all but the shortest, and so on.
    stills: Vec<Set>,
}

impl Play {
    /// The story from its opening, with the moves whose waste is allowed.
    pub fn of(
        worlds: &mut Worlds,
        laws: &Laws,
        opening: &World,
        is_allowed: impl Fn(Waste) -> bool,
    ) -> Result<Self, Exhausted> {
        // Time wastes nothing.
        let stages = laws.stages().map(|stage| Vec::from_iter(stage.changes.iter().filter(|it| is_allowed(it.waste))));
        let (stages, mut values) = (Vec::from_iter(stages), worlds.encoding.values_in(opening));
        stages.iter().flatten().for_each(|change| change.add_to(&mut values));
        let mut made = Vec::new();
        for changes in stages {
            made.push(relate(worlds, &changes, &values, &made)?);
        }
        let stages = Vec::from_iter(made.iter().copied().map(Relation));
        // From the last, since the stages of time are the smaller.
        let mut turn = stages[stages.len() - 1];
        for &earlier in stages.iter().rev().skip(1) {
            worlds.sets.sweep(&[&made[..], &[turn.0]].concat());
            turn = worlds.sets.compose(earlier, turn)?;
        }
        made.into_iter().chain([turn.0]).for_each(|set| _ = worlds.sets.keep(set));
        Ok(Self { stages, turn, stills: stills(worlds, laws, opening)? })
    }

    /// Gives up the room that it takes.
    pub fn let_go(self, worlds: &mut Worlds) {
        self.stages.into_iter().chain([self.turn]).for_each(|relation| worlds.sets.let_go(relation.0));
    }

    /// Every world that some worlds lead to. It is kept.
    ///
    /// What can be done before a clock runs down is a ragged set, and a large one. So it first finds all that can be
    /// done without starting the clock, which leaves little for such a set to add.
    pub fn reachable(&self, worlds: &mut Worlds, from: Set) -> Made {
        let (sets, mut found) = (&mut worlds.sets, from);
        for &bounds in self.stills.iter().chain(&[Set::ALL]) {
            let (before, within) = (sets.keep(found), sets.and(found, bounds)?);
            let more = sets.close(within, self.turn, Heading::Forward, bounds)?;
            found = sets.or(before, more)?;
            sets.let_go(before);
        }
        Ok(sets.keep(found))
    }

    /// The reachable worlds that are no ending, and lead to no win. It is kept.
    pub fn hopeless(&self, worlds: &mut Worlds, reachable: Set) -> Made {
        let wins = worlds.wins_among(reachable)?;
        let winnable = worlds.sets.close(wins, self.turn, Heading::Back, reachable)?;
        let (unwinnable, going_on) = (worlds.sets.minus(reachable, winnable)?, worlds.going_on()?);
        worlds.sets.and(unwinnable, going_on).map(|found| worlds.sets.keep(found))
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
        let (encoding, sets) = (worlds.encoding, &mut worlds.sets);
        let (has_opening, mut near, mut nearer) = (encoding.finder(opening), sets.given(goal, reachable)?, Vec::new());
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
        let (mut world, mut actions) = (opening.clone(), Vec::new());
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
fn stills(worlds: &mut Worlds, laws: &Laws, opening: &World) -> Result<Vec<Set>, Exhausted> {
    let (story, encoding) = (worlds.story, worlds.encoding);
    let timed = laws.ticking.iter().filter(|stage| !stage.firings.is_empty()).flat_map(|stage| &stage.changes);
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
fn relate(worlds: &mut Worlds, changes: &[&Change], values: &Values, in_use: &[Set]) -> Made {
    let (encoding, sets) = (worlds.encoding, &mut worlds.sets);
    let (possible, mut parts) = (encoding.among(sets, values)?, Vec::new());
    for (change, count) in changes.iter().zip(1_usize..) {
        sets.sweep(&[in_use, &parts, &[possible]].concat());
        let (from, new) = (sets.given(change.from, possible)?, encoding.fixing(sets, change.writes.clone())?);
        parts.push(sets.setting(from, new)?.0);
        // Parts of a like size are joined, as in a merge sort, so that no large one is gone through often.
        for _ in 0..count.trailing_zeros() {
            let pair = parts.split_off(parts.len() - 2);
            parts.push(sets.or(pair[0], pair[1])?);
        }
    }
    parts.into_iter().try_rfold(Set::NONE, |later, part| sets.or(part, later))
}
