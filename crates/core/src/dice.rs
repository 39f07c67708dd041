//! Seeded randomness that gives the same results on every machine and in every release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::stored::{Damaged, Freeze};

/// A whole number below 2^53, so that JSON carries it exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "u64")]
pub struct Seed(u64);

impl Seed {
    const BITS: u32 = 53;

    /// Makes a seed from the low bits of any number.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits & ((1 << Self::BITS) - 1))
    }

    pub fn number(self) -> i64 {
        self.0 as i64
    }
}

impl TryFrom<u64> for Seed {
    type Error = &'static str;

    fn try_from(number: u64) -> Result<Self, Self::Error> {
        if number >> Self::BITS == 0 { Ok(Self(number)) } else { Err("a seed is a whole number below 2^53") }
    }
}

/// A random number generator that is stored with its game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: Seed) -> Self {
        Self::stream(seed, 0)
    }

    /// One of many unrelated generators for the same seed.
    pub fn stream(seed: Seed, stream: u64) -> Self {
        /// A large odd number, which makes neighbouring streams differ in many bits. Stored replays depend on it.
        const SPREAD: u64 = 0xD1B5_4A32_D192_ED03;
        Self(Xoshiro256PlusPlus::seed_from_u64(seed.0 ^ stream.wrapping_mul(SPREAD)))
    }

    /// A number in `0..bound`, or 0 if there is none.
    ///
    /// `rand` may change how it samples a range in any release, which would break stored replays.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let scaled = u128::from(self.0.next_u64()) * bound as u128;
        (scaled >> u64::BITS) as usize
    }

    /// A number in `low..=high`.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        let count = (high - low + 1).max(0);
        low + self.below(count as usize) as i32
    }

    /// One of the choices, unless there are none.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }
}

impl Freeze for Seed {
    type Frozen = u64;

    fn freeze(&self) -> u64 {
        self.0
    }

    fn thaw(number: u64) -> Result<Self, Damaged> {
        Self::try_from(number).map_err(Damaged::because)
    }
}

impl Freeze for Dice {
    type Frozen = Xoshiro256PlusPlus;

    fn freeze(&self) -> Self::Frozen {
        self.0.clone()
    }

    fn thaw(generator: Self::Frozen) -> Result<Self, Damaged> {
        Ok(Self(generator))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_rolls_the_same_numbers_in_every_release() {
        let mut dice = Dice::new(Seed(7));
        let rolls: Vec<i32> = (0..6).map(|_| dice.between(-50, 50)).collect();
        insta::assert_snapshot!(format!("{rolls:?}"), @"[-45, -33, 22, -7, 47, -3]");
    }

    #[test]
    fn a_seed_fits_a_json_number() {
        assert!(Seed::try_from((1 << 53) - 1).is_ok());
        assert!(Seed::try_from(1 << 53).is_err());
    }
}
