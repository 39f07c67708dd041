//! How far each of a story's worlds is from a win. It is worked out once, and makes every player's hints quick.

use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use indexmap::IndexSet;
use parlour_core::budget::{Allowance, Budget, Exhausted};

use crate::moves::{Moves, Waste};
use crate::story::{Action, Outcome, Story};
use crate::world::World;

/// What making a guide may use.
pub const GUIDE_ALLOWANCE: Allowance = Allowance { steps: 500_000_000, bytes: 48 << 20 };
/// Finding a world among a great many, which misses the processor's cache.
const STEPS_PER_LINK: usize = 80;
/// A link, with room for its vector to grow.
const BYTES_PER_LINK: usize = 16;

/// Each world that can be reached and won with no needless move, by its hash, with the fewest commands that win.
#[derive(Debug, Default)]
pub struct Guide {
    /// In order of hash. The worlds themselves would take ten times the room.
    distances: Vec<(u64, u32)>,
}

impl Guide {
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
        let (mut world, mut plan) = (start.clone(), Vec::new());
        for left in (0..distance).rev() {
            let is_next = |it: &World| self.look_up(it) == Some(left);
            let Some((action, next)) = moves.first_leading(&world, |waste| waste == Waste::None, is_next)? else {
                break;
            };
            plan.push(action);
            world = next;
        }
        Ok(Some(plan))
    }

    fn search(moves: &Moves) -> Result<Self, Exhausted> {
        // Each link is from a world back to one that leads to it.
        let (mut worlds, mut links, mut next) = (IndexSet::from([moves.opening()?.world]), Vec::new(), 0);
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
        links.sort_unstable();
        let is_won = |world: &World| world.ending() == Some(Outcome::Won);
        let mut distances: Vec<Option<u32>> = worlds.iter().map(|world| is_won(world).then_some(0)).collect();
        let mut waiting: VecDeque<u32> = (0..).zip(&distances).filter_map(|(world, it)| it.and(Some(world))).collect();
        while let Some(world) = waiting.pop_front() {
            let first = links.partition_point(|link| link.0 < world);
            for &(_, source) in links[first..].iter().take_while(|link| link.0 == world) {
                if distances[source as usize].is_none() {
                    distances[source as usize] = distances[world as usize].map(|distance| distance + 1);
                    waiting.push_back(source);
                }
            }
        }
        let mut distances: Vec<_> =
            worlds.iter().zip(distances).filter_map(|(world, it)| Some((hash(world), it?))).collect();
        distances.sort_unstable();
        Ok(Self { distances })
    }

    fn look_up(&self, world: &World) -> Option<u32> {
        let index = self.distances.binary_search_by_key(&hash(world), |&(hash, _)| hash).ok()?;
        Some(self.distances[index].1)
    }
}

fn hash(world: &World) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(world)
}
