//! Finding the fewest actions that lead from one world to a goal.

use parlour_core::budget::Exhausted;

use super::{Frontier, Moves, Waste};
use crate::story::{Action, Rule, ThingId, VerbKind};
use crate::world::World;

/// Which moves a search tries.
#[derive(Clone, Copy, PartialEq)]
pub enum Breadth {
    Sensible,
    Whole,
}

impl Moves<'_> {
    /// The actions that lead to a goal, or `None` if it has been shown that nothing does.
    pub fn search(
        &self,
        start: &World,
        breadth: Breadth,
        is_goal: impl Fn(&World) -> bool,
    ) -> Result<Option<Vec<Action>>, Exhausted> {
        self.search_without(start, breadth, is_goal, |_, _, _| false)
    }

    /// The same, by steps that are not barred. `is_barred` is given a world, an action, and the world after it.
    pub fn search_without(
        &self,
        start: &World,
        breadth: Breadth,
        is_goal: impl Fn(&World) -> bool,
        is_barred: impl Fn(&World, Action, &World) -> bool,
    ) -> Result<Option<Vec<Action>>, Exhausted> {
        let is_useful: Vec<bool> =
            (0..self.story.changeable).map(|thing| self.free[thing] && self.is_wanted(thing)).collect();
        let mut frontier = Frontier::at(start);
        while let Some((index, world)) = frontier.take() {
            self.budget.spend(self.story.rules.len())?;
            if is_goal(&world) {
                return Ok(Some(frontier.way_to(index)));
            }
            let candidates = self.candidates(&world, |waste| waste == Waste::None || breadth == Breadth::Whole)?;
            let mut actions = candidates.into_iter().map(|(action, _)| action).collect();
            if breadth == Breadth::Sensible {
                self.pick_up_what_is_useful(&world, &is_useful, &mut actions);
            }
            for action in actions {
                let after = self.play(&world, action)?.world;
                if !is_barred(&world, action, &after) {
                    frontier.add(self, action, after)?;
                }
            }
        }
        Ok(None)
    }

    /// Holding a free thing does no harm, so no useless one is taken, and a useful one is at once unless time presses.
    fn pick_up_what_is_useful(&self, world: &World, is_useful: &[bool], actions: &mut Vec<Action>) {
        let free_thing_taken = |action: &Action| {
            let is_taken =
                |&thing: &ThingId| *action == VerbKind::Take.on(thing) && self.free.get(thing) == Some(&true);
            action.nouns[0].filter(is_taken).filter(|&thing| self.scene(world).is_loose(thing))
        };
        actions.retain(|action| free_thing_taken(action).is_none_or(|thing| is_useful[thing]));
        let is_urgent =
            |rule: &Rule| rule.timer().is_some() && rule.has_effects() && self.scene(world).meets(&rule.conditions);
        if let Some(&take) = actions.iter().find(|action| free_thing_taken(action).is_some())
            && !self.story.rules.iter().any(is_urgent)
        {
            *actions = vec![take];
        }
    }
}
