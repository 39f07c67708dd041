//! A breadth-first search of single worlds, which remembers how it came to each.

use indexmap::IndexMap;
use parlour_core::budget::Exhausted;

use super::Moves;
use crate::story::Action;
use crate::world::World;

/// The worlds that have been found, nearest first.
pub struct Frontier {
    /// Each with the index of the world before it, and the action that led on from there.
    found: IndexMap<World, Option<(usize, Action)>>,
    taken: usize,
}

impl Frontier {
    pub fn at(start: &World) -> Self {
        Self { found: IndexMap::from([(start.clone(), None)]), taken: 0 }
    }

    /// The nearest world that has not been taken yet, and its index.
    pub fn take(&mut self) -> Option<(usize, World)> {
        let (world, _) = self.found.get_index(self.taken)?;
        self.taken += 1;
        Some((self.taken - 1, world.clone()))
    }

    /// Notes where an action leads from the world that was last taken. If that is new, it returns its index.
    pub fn add(&mut self, moves: &Moves, action: Action, world: World) -> Result<Option<usize>, Exhausted> {
        let indexmap::map::Entry::Vacant(unseen) = self.found.entry(world) else { return Ok(None) };
        moves.budget.allocate(moves.bytes_per_world())?;
        let index = unseen.index();
        unseen.insert(Some((self.taken - 1, action)));
        Ok(Some(index))
    }

    /// The actions that lead from the start to a world.
    pub fn way_to(&self, index: usize) -> Vec<Action> {
        let mut actions = Vec::new();
        let mut index = index;
        while let Some((earlier, action)) = self.found[index] {
            actions.push(action);
            index = earlier;
        }
        actions.reverse();
        actions
    }
}
