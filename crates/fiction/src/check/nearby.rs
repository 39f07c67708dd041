//! Looking for a dead end near the start of a story that is too large to search whole.
//!
//! A world is shown to be one by a generous game, in which whatever has once been so stays so: a thing that is moved is
//! also still where it was. Every real win is a win there too, so where that game cannot be won, nor can the real one.

use std::collections::HashSet;

use parlour_core::budget::Exhausted;

use super::learning::{Change, TurnModel};
use super::sets::Set;
use super::worlds::Worlds;
use crate::moves::{Frontier, Moves, Waste};
use crate::story::{Action, Outcome};
use crate::world::{Variable, World, ending_code};

const MAX_WORLDS: usize = 50_000;

/// Tries the moves that cannot be taken back, nearest first, each also with any one thing left behind.
pub fn near_dead_end(
    worlds: &mut Worlds,
    model: &TurnModel,
    moves: &Moves,
    opening: &World,
) -> Result<Option<Vec<Action>>, Exhausted> {
    let mut frontier = Frontier::at(opening);
    // For each world, this has the one needless move that has been made on the way to it, if any.
    let mut wasted = vec![Waste::None];
    let mut tested = HashSet::new();
    while let Some((index, world)) = frontier.take().filter(|_| wasted.len() < MAX_WORLDS) {
        let wasted_before = wasted[index];
        for (action, waste) in moves.candidates(&world, |waste| waste == Waste::None || wasted_before == Waste::None)? {
            let after = moves.play(&world, action)?.world;
            if after.ending().is_some() {
                continue;
            }
            let Some(index) = frontier.add(moves, action, after.clone())? else { continue };
            wasted.push(if waste == Waste::None { wasted_before } else { waste });
            let is_suspect = tested.insert((world.place(), action, wasted[index]))
                && moves.first_leading(&after, |_| true, |back| *back == world)?.is_none();
            if is_suspect && !might_win(worlds, model, &after)? {
                return Ok(Some(frontier.way_to(index)));
            }
        }
    }
    Ok(None)
}

/// Whether the generous game can be won from a world.
pub fn might_win(worlds: &mut Worlds, model: &TurnModel, world: &World) -> Result<bool, Exhausted> {
    let mut values = worlds.encoding.values_in(world);
    let mut waiting: Vec<&Change> = model.stages().flat_map(|stage| &stage.changes).collect();
    while !values[&Variable::ENDING].contains(&ending_code(Outcome::Won)) {
        worlds.sets.sweep(&[]);
        let so_far = worlds.encoding.among(&mut worlds.sets, &values)?;
        let mut is_stuck = true;
        for change in std::mem::take(&mut waiting) {
            worlds.sets.spend(20 * change.writes.len())?;
            let is_new =
                |(variable, value): (&Variable, &u16)| values.get(variable).is_some_and(|known| !known.contains(value));
            if !change.writes.iter().any(is_new) {
                continue;
            }
            if worlds.sets.and(so_far, change.from)? == Set::NONE {
                waiting.push(change);
            } else {
                change.add_to(&mut values);
                is_stuck = false;
            }
        }
        if is_stuck {
            return Ok(false);
        }
    }
    Ok(true)
}
