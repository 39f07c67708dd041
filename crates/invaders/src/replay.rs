//! Replays: the inputs of a game, and the views that playing them again gives.

use parlour_core::Refusal;

use crate::world::EventKind;
use crate::{Detail, Held, Invaders, Mode, Setup, Tick, View};

/// All that it takes to play a game again, as far as it has gone.
#[derive(Clone, Debug)]
pub struct Replay {
    pub setup: Setup,
    /// Every key held, from the first tick to the last.
    pub inputs: Vec<Held>,
}

impl Invaders {
    /// Its replay, given the inputs from its log.
    pub fn replay(&self, mut inputs: Vec<Held>) -> Replay {
        for held in &self.unlogged {
            held.append_to(&mut inputs);
        }
        Replay { setup: Setup { mode: Mode::Step, ..self.setup.clone() }, inputs }
    }
}

impl Replay {
    /// How many ticks it lasts.
    pub fn length(&self) -> usize {
        self.inputs.iter().map(|held| held.ticks as usize).sum()
    }

    /// Plays the game again, and shows it at tick `from` and after every `step` ticks, and at its end.
    pub fn scenes(&self, from: Tick, step: Tick) -> Result<impl Iterator<Item = View>, Refusal> {
        let mut game = Invaders::new(self.setup.clone())?;
        let mut inputs = Held::each_tick(&self.inputs).peekable();
        let mut next_scene_at = Some(from);
        Ok(std::iter::from_fn(move || {
            let scene_at = next_scene_at?;
            let ticks = (scene_at - game.world.tick) as usize;
            for held in inputs.by_ref().take(ticks) {
                game.rules.step(&mut game.world, held);
            }
            let is_last = game.is_finished() || inputs.peek().is_none();
            next_scene_at = if is_last { None } else { Some(scene_at + step) };
            Some(game.view_in(Detail { forecast: Some(true), brief: true }))
        }))
    }

    /// The ticks on which a ship was hit.
    pub fn hits(&self) -> Result<Vec<Tick>, Refusal> {
        let Invaders { rules, mut world, .. } = Invaders::new(self.setup.clone())?;
        let mut hits = Vec::new();
        for held in Held::each_tick(&self.inputs) {
            rules.step(&mut world, held);
            if world.events.iter().any(|event| event.kind == EventKind::Hurt && event.tick == world.tick) {
                hits.push(world.tick);
            }
        }
        Ok(hits)
    }
}
