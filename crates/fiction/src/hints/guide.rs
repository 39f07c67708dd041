//! How far each of a story's worlds is from a win. It is worked out once, and makes every player's hints quick.

use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use indexmap::IndexSet;
use parlour_core::budget::{Allowance, Budget, Exhausted};

use crate::moves::{Moves, Waste};
use crate::story::{Action, Outcome, Story};
use crate::world::World;

/// What making a guide may use.
pub const HINT_INDEX_ALLOWANCE: Allowance = Allowance { steps: 500_000_000, bytes: 48 << 20 };
/// Finding a world among a great many, which misses the processor's cache.
const STEPS_PER_LINK: usize = 80;
/// A link, with room for its vector to grow.
const BYTES_PER_LINK: usize = 16;

/// Each world that can be reached and won with no needless move, by its hash, with the fewest commands that win.
#[derive(Debug, Default)]
pub struct HintIndex {
    /// In order of hash. The worlds themselves would take ten times the room.
    distances: Vec<(u64, u32)>,
}

impl HintIndex {
    /// Searches the whole story. Past the budget the guide is empty, and each hint has to search for itself.
    pub fn of(story: &Story, budget: &Budget) -> Self {
        Moves::of(story, budget).and_then(|moves| Self::search(&moves)).unwrap_or_default()
    }

    /// The memory that it keeps.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.distances[..])
    }

    /// A shortest win from a world, if the guide knows that world.
    pub(super) fn way_forward(&self, moves: &Moves, start: &World) -> Result<Option<Vec<Action>>, Exhausted> {
        let Some(distance) = self.look_up(start) else { return Ok(None) };
        let mut world = start.clone();
        let mut plan = Vec::new();
        for left in (0..distance).rev() {
            let is_next = |other: &World| self.look_up(other) == Some(left);
            let Some((action, next)) = moves.first_leading(&world, |waste| waste == Waste::None, is_next)? else {
                break;
            };
            plan.push(action);
            world = next;
        }
        Ok(Some(plan))
    }

    fn search(moves: &Moves) -> Result<Self, Exhausted> {
        // Each link is a world's index, and then the index of a world that leads to it.
        let mut worlds = IndexSet::from([moves.opening()?.world]);
        let mut links = Vec::new();
        let mut next = 0;
        while let Some(world) = worlds.get_index(next).cloned() {
            for (action, _) in moves.candidates(&world, |waste| waste == Waste::None)? {
                let after = moves.play(&world, action)?.world;
                if after != world {
                    let (index, is_new) = worlds.insert_full(after);
                    moves.budget.charge(STEPS_PER_LINK);
                    moves.budget.allocate(BYTES_PER_LINK + usize::from(is_new) * moves.bytes_per_world())?;
                    links.push((index as u32, next as u32));
                }
            }
            next += 1;
        }
        let mut distances = Vec::new();
        for (world, distance) in worlds.iter().zip(distances_to_a_win(&worlds, links)) {
            if let Some(distance) = distance {
                distances.push((hash(world), distance));
            }
        }
        distances.sort_unstable();
        Ok(Self { distances })
    }

    fn look_up(&self, world: &World) -> Option<u32> {
        let index = self.distances.binary_search_by_key(&hash(world), |&(hash, _)| hash).ok()?;
        Some(self.distances[index].1)
    }
}

/// The fewest commands that win from each world, found by following the links back from every win.
fn distances_to_a_win(worlds: &IndexSet<World>, mut links: Vec<(u32, u32)>) -> Vec<Option<u32>> {
    links.sort_unstable();
    let mut distances = vec![None; worlds.len()];
    let mut waiting = VecDeque::new();
    for (index, world) in worlds.iter().enumerate() {
        if world.ending() == Some(Outcome::Won) {
            distances[index] = Some(0);
            waiting.push_back(index as u32);
        }
    }
    while let Some(world) = waiting.pop_front() {
        let first = links.partition_point(|&(target, _)| target < world);
        for &(_, source) in links[first..].iter().take_while(|&&(target, _)| target == world) {
            if distances[source as usize].is_none() {
                distances[source as usize] = distances[world as usize].map(|distance| distance + 1);
                waiting.push_back(source);
            }
        }
    }
    distances
}

fn hash(world: &World) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(world)
}
