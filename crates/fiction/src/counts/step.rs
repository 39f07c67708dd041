//! One turn of a win, or of an experiment on it.

use parlour_core::budget::Exhausted;

use crate::moves::Moves;
use crate::observer::Observer;
use crate::story::{Action, Outcome, PlaceId};
use crate::turn::StoryTurn;
use crate::world::World;

/// Copying two worlds and playing a plain action, apart from what grows with the story.
const STEPS_PER_TURN: usize = 100;

pub struct Step {
    pub before: World,
    pub action: Action,
    pub after: World,
    pub fired: Vec<usize>,
    /// Whether the player could name the action's things. If not, nothing happened.
    pub was_possible: bool,
    pub was_refused: bool,
}

impl Step {
    pub fn play(moves: &Moves, before: &World, action: Action) -> Result<Self, Exhausted> {
        moves.budget.spend(STEPS_PER_TURN + before.0.len() / 2)?;
        let was_possible = moves.scene(before).can_see_things_of(action);
        let mut turn = StoryTurn::new(moves.story, before.clone(), moves.budget, Observer::Nobody);
        let was_refused = !was_possible || turn.act(action).is_err();
        turn.pass_time();
        moves.budget.check()?;
        Ok(Self { before: before.clone(), action, after: turn.world, fired: turn.fired, was_possible, was_refused })
    }

    /// Plays some actions one after another.
    pub fn all(moves: &Moves, start: &World, actions: &[Action]) -> Result<Vec<Self>, Exhausted> {
        let mut steps: Vec<Self> = Vec::new();
        for &action in actions {
            moves.budget.check_available(2 * steps.len() * moves.bytes_per_world())?;
            let world = steps.last().map_or(start, |last| &last.after);
            steps.push(Self::play(moves, world, action)?);
        }
        Ok(steps)
    }

    pub fn place(&self) -> PlaceId {
        self.before.place()
    }

    pub fn has_moved(&self) -> bool {
        self.after.place() != self.before.place()
    }

    /// Whether it failed to do what the same action did in the win.
    pub fn falls_short_of(&self, model: &Self) -> bool {
        let is_elsewhere = self.after.place() != model.after.place();
        let is_lost = self.after.ending() == Some(Outcome::Lost);
        is_elsewhere || is_lost || (self.was_refused && !model.was_refused)
    }
}
