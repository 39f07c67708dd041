//! The order that a list's phrases come in: random, and without a repeat until the list is used up.

use parlour_core::dice::{Dice, Seed};

/// A shuffle that is computed one draw at a time, so that a game stores no record of used phrases.
#[derive(Clone, Copy, Debug)]
pub struct Shuffle {
    pub(super) seed: Seed,
    pub(super) count: u32,
}

/// Enough for the order of the shortest and the longest list to look random.
const SWAP_ROUNDS: u64 = 64;

impl Shuffle {
    pub fn new(seed: Seed, count: u32) -> Self {
        Self { seed, count: count.max(1) }
    }

    /// The position in the list of the phrase for `draw`, counting both from 0.
    pub fn position(self, draw: u32) -> u32 {
        let lap = draw / self.count;
        let step = draw % self.count;
        // With two phrases, only taking turns avoids a repeat where two laps meet.
        if self.count <= 2 {
            return self.permute(0, step);
        }
        // If a lap would begin with the phrase that ended the one before, its first two draws change places.
        let repeats_across_laps = lap > 0 && self.permute(lap, 0) == self.permute(lap - 1, self.count - 1);
        let step = if repeats_across_laps && step < 2 { 1 - step } else { step };
        self.permute(lap, step)
    }

    /// The swap-or-not shuffle: each round pairs up the positions, and tosses a coin for each pair.
    fn permute(self, lap: u32, step: u32) -> u32 {
        let count = self.count as usize;
        let mut dice = Dice::stream(self.seed, lap.into());
        let mut position = step as usize;
        for _ in 0..SWAP_ROUNDS {
            let partner = (dice.below(count) + count - position) % count;
            let coins = Seed::from_bits(dice.below(u32::MAX as usize) as u64);
            // Both positions of a pair must see the same coin, so it is chosen by the larger of them.
            let mut coin = Dice::stream(coins, position.max(partner) as u64);
            if coin.below(2) == 1 {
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
        for seed in 0..10 {
            for count in [2, 3, 4, 7, 30] {
                let drawn = draws(seed, count, 4 * count);
                assert!(drawn.windows(2).all(|pair| pair[0] != pair[1]), "{drawn:?}");
                for lap in drawn.chunks(count as usize) {
                    assert!((0..count).all(|position| lap.contains(&position)), "{drawn:?}");
                }
            }
        }
    }

    #[test]
    fn any_phrase_is_as_likely_to_come_first() {
        let mut firsts = [0; 5];
        for seed in 0..2000 {
            let first = draws(seed, 5, 1)[0];
            firsts[first as usize] += 1;
        }
        assert!(firsts.iter().all(|count| (340..460).contains(count)), "{firsts:?}");
    }

    #[test]
    fn a_stored_game_keeps_its_order_in_every_release() {
        insta::assert_snapshot!(format!("{:?}", draws(1, 200_000, 4)), @"[132587, 4552, 143055, 139585]");
    }
}
