//! The commands that lead to a win, or to a dead end.

use std::ops::ControlFlow;

use super::learning::Laws;
use super::meanings::Worlds;
use super::reach::Heading;
use super::schedule::{Phase, Schedule};
use super::sets::Set;
use crate::games::budget::Exhausted;
use crate::games::fiction::moves::{Moves, Waste};
use crate::games::fiction::world::{Variable, World};

/// The longest win or dead end that a report spells out.
const MAX_COMMANDS: usize = 5000;

/// Commands and the world that they lead to, unless there is no way.
pub type Route = Result<Option<(Vec<String>, World)>, Exhausted>;

/// A search for a way from a story's opening.
pub struct Router<'r, 'a> {
    pub worlds: &'r mut Worlds<'a>,
    pub laws: &'r Laws,
    pub moves: &'r Moves<'a>,
    pub opening: &'r World,
}

impl Router<'_, '_> {
    /// The fewest commands that lead into a kept set, by moves that waste nothing but what is allowed.
    pub fn to(&mut self, goal: Set, is_allowed: impl Fn(Waste) -> bool) -> Route {
        let worlds = &mut *self.worlds;
        let moves = worlds.by_what_they_write(self.laws.acting.changes.iter().filter(|it| is_allowed(it.waste)))?;
        let time = worlds.time(self.laws)?;
        let mut seen = worlds.encoding.only(&mut worlds.sets, self.opening)?;
        let mut layers = vec![seen];
        let mut arrivals = worlds.sets.and(seen, goal)?;
        while arrivals == Set::NONE {
            worlds.sets.sweep(&[&layers[..], &[seen]].concat());
            let next = worlds.turn(&moves, &time, layers[layers.len() - 1], Heading::Forward)?;
            let new = worlds.sets.minus(next, seen)?;
            if new == Set::NONE {
                return Ok(None);
            } else if layers.len() > MAX_COMMANDS {
                return Err(Exhausted);
            }
            layers.push(new);
            (seen, arrivals) = (worlds.sets.or(seen, new)?, worlds.sets.and(new, goal)?);
        }
        let mut trail = vec![worlds.encoding.pick(&worlds.sets, arrivals)?];
        for index in (0..layers.len() - 1).rev() {
            worlds.sets.sweep(&layers);
            let later = worlds.encoding.only(&mut worlds.sets, &trail[trail.len() - 1])?;
            let earlier = worlds.turn(&moves, &time, later, Heading::BackWithin(layers[index]))?;
            trail.push(worlds.encoding.pick(&worlds.sets, earlier)?);
        }
        let commands = trail.windows(2).rev().map(|pair| self.moves.command_between(&pair[1], &pair[0]));
        Ok(commands.collect::<Result<Option<_>, _>>()?.zip(trail.first().cloned()))
    }

    /// Some way into a kept set, by a phase's moves and through worlds that are kept too, where the shortest is too
    /// much to find. It widens the set back to the opening, and then always steps to the earliest of its stages.
    pub fn by_any_way(&mut self, schedule: &Schedule, phase: &Phase, goal: Set, through: Set) -> Route {
        let (moves, encoding) = (self.moves, self.worlds.encoding);
        let has_opening = encoding.finder(self.opening);
        let mut found = self.worlds.sets.and(goal, through)?;
        let mut stages = vec![self.worlds.sets.keep(found)];
        schedule.close_watched(self.worlds, phase, &mut found, Heading::BackWithin(through), &mut |sets, wider| {
            stages.push(sets.keep(wider));
            if has_opening(sets, wider) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        let stage_of = |world: &World| {
            moves.budget.charge(20 * encoding.bits as usize);
            let has_it = encoding.finder(world);
            stages.partition_point(|&stage| !has_it(&self.worlds.sets, stage))
        };
        let (mut world, mut commands) = (self.opening.clone(), Vec::new());
        while let stage @ 1.. = stage_of(&world) {
            let mut best = None;
            for (action, _) in moves.candidates(&world, |_| true)? {
                let next = moves.play(&world, action)?.world;
                let (next_stage, to_beat) = (stage_of(&next), best.as_ref().map_or(stage, |(stage, _, _)| *stage));
                best = if next_stage < to_beat { Some((next_stage, action, next)) } else { best };
            }
            let Some((_, action, next)) = best.filter(|_| commands.len() < MAX_COMMANDS) else { return Ok(None) };
            commands.push(moves.scene(&world).command(action));
            world = next;
        }
        stages.into_iter().for_each(|stage| self.worlds.sets.let_go(stage));
        Ok(Some((commands, world)))
    }

    /// A short way to one of these dead ends, which leaves as few things lying about as it can.
    pub fn short_way_to_dead_end(&mut self, dead: Set) -> Route {
        let (mut tidiest, mut left_lying) = (dead, Vec::new());
        for thing in 0..self.moves.story.changeable {
            let (variable, sets) = (Variable::spot(thing), &mut self.worlds.sets);
            let drops = self.laws.acting.changes.iter().filter(|it| it.waste == Waste::PuttingDown(thing));
            sets.spend(self.laws.acting.changes.len())?;
            let spots = drops.filter_map(|it| it.writes.get(&variable).copied());
            let spots = spots.filter(|&spot| spot != self.opening.get(variable) && Moves::is_put_down(spot));
            let dropped = self.worlds.encoding.any_of(sets, variable, spots)?;
            match sets.minus(tidiest, dropped)? {
                Set::NONE => left_lying.push(Waste::PuttingDown(thing)),
                tidier => tidiest = tidier,
            }
        }
        match self.to(dead, |waste| !matches!(waste, Waste::PuttingDown(_)) || left_lying.contains(&waste))? {
            None => self.to(dead, |_| true),
            route => Ok(route),
        }
    }
}
