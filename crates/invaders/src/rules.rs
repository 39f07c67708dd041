//! The versions of the rules. A game, and its replay, keep for ever the one that it began with.

use crate::world::World;
use crate::{Held, Setup};

/// A version that this release can play. None is ever taken away, or made to give another result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rules {
    V1,
}

impl Rules {
    /// The version that sessions and replays know by this number.
    pub fn from_number(number: u32) -> Option<Self> {
        match number {
            1 => Some(Self::V1),
            _ => None,
        }
    }

    /// The field before the first tick.
    pub fn begin(self, setup: &Setup) -> World {
        match self {
            Self::V1 => World::new(setup.seed, &setup.ships, setup.wave - 1),
        }
    }

    /// Plays one tick with these keys.
    pub fn step(self, world: &mut World, held: Held) {
        match self {
            Self::V1 => world.step([held.keys, held.partner_keys]),
        }
    }
}
