//! How far each of a story's worlds is from a win. It is worked out once, and makes every player's hints quick.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::graph::{Graph, Halt};
use super::moves::Moves;
use crate::games::budget::{Allowance, Budget, Exhausted};
use crate::games::fiction::story::{Action, Story};
use crate::games::fiction::world::World;

/// What making a guide may use.
pub const GUIDE_ALLOWANCE: Allowance = Allowance { steps: 500_000_000, bytes: 48 << 20 };

/// Every world in which no free thing has been put down, by its hash, with the fewest commands that win from it.
#[derive(Debug, Default)]
pub struct Guide {
    /// In order of hash. The worlds themselves would take ten times the room.
    distances: Vec<(u64, Option<u32>)>,
}

impl Guide {
    /// Searches the whole story. Past the budget the guide is empty, and each hint has to search for itself.
    pub fn of(story: &Story, budget: &Budget) -> Self {
        let search = || -> Result<Self, Halt> {
            let graph = Graph::explore(&Moves::of(story, budget)?)?;
            let mut distances: Vec<_> = graph.worlds.iter().map(hash).zip(graph.distances_to_win()).collect();
            distances.sort_unstable();
            Ok(Self { distances })
        };
        search().unwrap_or_default()
    }

    /// The memory that it keeps.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.distances[..])
    }

    /// Whether the search came to this world.
    pub(in crate::games::fiction) fn knows(&self, world: &World) -> bool {
        self.look_up(world).is_some()
    }

    /// A shortest win from a world that it knows, or `None` if there is no win from there.
    pub(in crate::games::fiction) fn way_forward(
        &self,
        moves: &Moves,
        start: &World,
    ) -> Result<Option<Vec<Action>>, Exhausted> {
        let Some(Some(distance)) = self.look_up(start) else { return Ok(None) };
        let (mut world, mut plan) = (start.clone(), Vec::new());
        for left in (0..distance).rev() {
            for action in moves.candidates(&world)? {
                let next = moves.play(&world, action)?.world;
                if self.look_up(&next) == Some(Some(left)) {
                    plan.push(action);
                    world = next;
                    break;
                }
            }
        }
        Ok(Some(plan))
    }

    fn look_up(&self, world: &World) -> Option<Option<u32>> {
        let index = self.distances.binary_search_by_key(&hash(world), |&(hash, _)| hash).ok()?;
        Some(self.distances[index].1)
    }
}

fn hash(world: &World) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(world)
}
