//! Replays: the inputs of a finished game, and the views that playing them again gives.

use parlour_core::Refusal;
use parlour_core::dice::Seed;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Detail, Held, Invaders, Mode, Setup, ShipKind, Tick, View};

/// All that it takes to play a finished game again.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Replay {
    /// The game's seed.
    pub seed: Seed,
    /// Its ships.
    pub ships: Vec<ShipKind>,
    /// The version of the rules that it was played by.
    pub rules: u32,
    /// Every key held, from the first tick to the last.
    pub inputs: Vec<Held>,
}

impl Invaders {
    /// The replay of a finished game, given the inputs from its log.
    pub fn replay(&self, logged: impl IntoIterator<Item = Held>) -> Result<Replay, Refusal> {
        if !self.is_finished() {
            return Err(Refusal::not_now("not_finished", "A game has a replay once it is over."));
        }
        let mut inputs = Vec::new();
        for held in logged {
            held.append_to(&mut inputs);
        }
        Ok(Replay { seed: self.setup.seed, ships: self.setup.ships.clone(), rules: self.setup.rules, inputs })
    }
}

impl Replay {
    /// Plays the game again, and shows it at tick `from` and after every `step` ticks, and at its end.
    pub fn scenes(&self, from: Tick, step: Tick) -> Result<impl Iterator<Item = View>, Refusal> {
        let setup = Setup {
            mode: Mode::Step,
            seed: self.seed,
            is_seed_chosen: true,
            ships: self.ships.clone(),
            rules: self.rules,
        };
        let mut game = Invaders::new(setup)?;
        let mut inputs = Held::each_tick(&self.inputs);
        let mut next_scene_at = Some(from);
        Ok(std::iter::from_fn(move || {
            let scene_at = next_scene_at?;
            let ticks = (scene_at - game.world.tick) as usize;
            for held in inputs.by_ref().take(ticks) {
                game.rules.step(&mut game.world, held);
            }
            let is_last = game.is_finished() || game.world.tick != scene_at;
            next_scene_at = if is_last { None } else { Some(scene_at + step) };
            Some(game.view_in(Detail { forecast: Some(true), brief: true }))
        }))
    }
}
