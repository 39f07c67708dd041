//! Looking for a dead end near the start of a story that is too large to search whole.
//!
//! A world is shown to be one by a generous game, in which whatever has once been so stays so: a thing that is moved is
//! also still where it was. Every real win is a win there too, so where that game cannot be won, nor can the real one.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use indexmap::IndexMap;

use super::learning::{Change, Laws};
use super::meanings::Worlds;
use super::route::{Route, Router};
use super::sets::Set;
use crate::games::budget::Exhausted;
use crate::games::fiction::moves::Waste;
use crate::games::fiction::story::{Action, Outcome};
use crate::games::fiction::world::{Variable, World, ending_code};

const MAX_WORLDS: usize = 50_000;

/// How a world was first come to.
#[derive(Clone, Copy)]
struct Arrival {
    from: Option<(usize, Action)>,
    /// The one needless move that has been made on the way, if any.
    waste: Waste,
}

impl Router<'_, '_> {
    /// Tries the moves that cannot be taken back, nearest first, each also with any one thing left behind.
    pub fn near_dead_end(&mut self) -> Route {
        let (moves, mut tested) = (self.moves, HashSet::new());
        let mut reached = IndexMap::from([(self.opening.clone(), Arrival { from: None, waste: Waste::None })]);
        for next in 0..MAX_WORLDS {
            let Some((world, arrival)) = reached.get_index(next).map(|(world, it)| (world.clone(), *it)) else { break };
            for (action, waste) in moves.candidates(&world, |it| it == Waste::None || arrival.waste == Waste::None)? {
                let after = moves.play(&world, action)?.world;
                if after.ending().is_some() || reached.contains_key(&after) || reached.len() >= MAX_WORLDS {
                    continue;
                }
                moves.budget.allocate(2 * moves.bytes_per_world())?;
                let waste = if waste == Waste::None { arrival.waste } else { waste };
                let is_suspect = tested.insert((world.place(), action, waste)) && !moves.leads_to(&after, &world)?;
                let is_dead = is_suspect && !might_win(self.worlds, self.laws, &after)?;
                let last = reached.insert_full(after, Arrival { from: Some((next, action)), waste }).0;
                if is_dead {
                    let steps = std::iter::successors(reached[last].from, |&(earlier, _)| reached[earlier].from);
                    let mut commands: Vec<_> = steps.map(|(_, action)| moves.scene(&world).command(action)).collect();
                    commands.reverse();
                    return Ok(reached.pop().map(|(dead, _)| (commands, dead)));
                }
            }
        }
        Ok(None)
    }
}

/// Whether the generous game can be won from a world.
pub fn might_win(worlds: &mut Worlds, laws: &Laws, world: &World) -> Result<bool, Exhausted> {
    let fields = worlds.encoding.fields.keys();
    let mut values: BTreeMap<Variable, BTreeSet<u16>> = fields.map(|&it| (it, [world.get(it)].into())).collect();
    let mut waiting: Vec<&Change> = laws.stages().flat_map(|stage| &stage.changes).collect();
    while !values[&Variable::ENDING].contains(&ending_code(Outcome::Won)) {
        worlds.sets.sweep(&[]);
        let mut so_far = Set::ALL;
        for &variable in worlds.encoding.fields.keys().rev() {
            let any = worlds.encoding.any_of(&mut worlds.sets, variable, values[&variable].iter().copied())?;
            so_far = worlds.sets.and(so_far, any)?;
        }
        let mut is_stuck = true;
        for change in std::mem::take(&mut waiting) {
            worlds.sets.spend(20 * change.writes.len())?;
            let is_news = change.writes.iter().any(|(it, value)| values.get(it).is_some_and(|it| !it.contains(value)));
            if is_news && worlds.sets.and(so_far, change.from)? == Set::NONE {
                waiting.push(change);
            } else if is_news {
                change.writes.iter().for_each(|(it, &value)| _ = values.get_mut(it).map(|it| it.insert(value)));
                is_stuck = false;
            }
        }
        if is_stuck {
            return Ok(false);
        }
    }
    Ok(true)
}
