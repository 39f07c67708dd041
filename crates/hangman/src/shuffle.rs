//! The order that a list's phrases come in: random, and without a repeat until the list is used up.

use parlour_core::dice::{Dice, Seed};
use serde::{Deserialize, Serialize};

/// A shuffle that is computed one draw at a time, so that a game stores no record of used phrases.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shuffle {
    pub(super) seed: Seed,
    pub(super) count: u32,
}

/// Enough for the order of the shortest and the longest list to look random.
const SWAP_ROUNDS: u64 = 64;

impl Shuffle {
    /// A shuffle of `count` phrases.
    pub fn new(seed: Seed, count: u32) -> Self {
        Self { seed, count: count.max(1) }
    }

    /// The position in the list of the phrase for `draw`, counting both from 0.
    pub fn position(self, draw: u32) -> u32 {
        let (lap, step) = (draw / self.count, draw % self.count);
        // With two phrases, only taking turns avoids a repeat where two laps meet.
        if self.count <= 2 {
            return self.permute(0, step);
        }
        let repeats_across_laps = lap > 0 && self.permute(lap, 0) == self.permute(lap - 1, self.count - 1);
        self.permute(lap, if repeats_across_laps && step < 2 { 1 - step } else { step })
    }

    /// The swap-or-not shuffle: each round pairs up the positions, and tosses a coin for each pair.
    fn permute(self, lap: u32, step: u32) -> u32 {
        let count = self.count as usize;
        let mut dice = Dice::stream(self.seed, lap.into());
        let mut position = step as usize;
        for _ in 0..SWAP_ROUNDS {
            let partner = (dice.below(count) + count - position) % count;
            let coins = Seed::from_bits(dice.below(u32::MAX as usize) as u64);
            if Dice::stream(coins, position.max(partner) as u64).below(2) == 1 {
                position = partner;
            }
        }
        position as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draws(seed: u64, count: u32, draws: u32) -> Vec<u32> {
        (0..draws).map(|draw| Shuffle::new(Seed::from_bits(seed), count).position(draw)).collect()
    }

    #[test]
    fn each_lap_uses_every_phrase_and_none_comes_twice_running() {
        for (seed, count) in (0..10).flat_map(|seed| [2, 3, 4, 7, 30].map(|count| (seed, count))) {
            let drawn = draws(seed, count, 4 * count);
            assert!(drawn.windows(2).all(|pair| pair[0] != pair[1]), "{drawn:?}");
            for lap in drawn.chunks(count as usize) {
                assert!((0..count).all(|position| lap.contains(&position)), "{drawn:?}");
            }
        }
    }

    #[test]
    fn any_phrase_is_as_likely_to_come_first() {
        let mut firsts = [0; 5];
        (0..2000).for_each(|seed| firsts[draws(seed, 5, 1)[0] as usize] += 1);
        assert!(firsts.iter().all(|count| (340..460).contains(count)), "{firsts:?}");
    }

    #[test]
    fn a_stored_game_keeps_its_order_in_every_release() {
        insta::assert_snapshot!(format!("{:?}", draws(1, 200_000, 4)), @"[132587, 4552, 143055, 139585]");
    }
}
