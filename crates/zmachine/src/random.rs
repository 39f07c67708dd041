//! A story's random numbers, which it can make predictable for its own tests.

use parlour_core::dice::{Dice, Seed};

/// A seed below this gives the count from 1 up to it, again and again, as the Standard suggests.
const SMALLEST_TRUE_SEED: u16 = 1000;

/// The generator of one reading. It is in the Standard's "predictable" state if `seeded` or `counting` is set.
#[derive(Clone, Debug)]
pub struct RandomGenerator {
    /// Seeded when the reading begins, and never by the story.
    pub dice: Dice,
    /// Used instead of `dice` once the story has given a large seed.
    pub seeded: Option<Dice>,
    /// Used instead of `dice` once the story has given a small seed.
    pub counting: Option<Counter>,
}

#[derive(Clone, Copy, Debug)]
pub struct Counter {
    pub last: u16,
    pub highest: u16,
}

impl RandomGenerator {
    pub fn new(seed: Seed) -> Self {
        Self { dice: Dice::new(seed), seeded: None, counting: None }
    }

    /// The `random` opcode. A positive range gives a number from 1 up to it. A negative one is a seed, and zero
    /// makes the generator random again. Both of those give 0.
    pub fn random(&mut self, range: i16) -> u16 {
        match range {
            1.. => return self.roll(range.unsigned_abs()),
            0 => self.make_random(),
            ..0 => self.make_predictable(range.unsigned_abs()),
        }
        0
    }

    pub fn make_random(&mut self) {
        self.seeded = None;
        self.counting = None;
    }

    fn make_predictable(&mut self, seed: u16) {
        self.make_random();
        if seed < SMALLEST_TRUE_SEED {
            self.counting = Some(Counter { last: 0, highest: seed });
        } else {
            self.seeded = Some(Dice::new(Seed::from_bits(seed.into())));
        }
    }

    fn roll(&mut self, range: u16) -> u16 {
        if let Some(counter) = &mut self.counting {
            // `highest` can be zero in a damaged stored reading.
            let from_zero = counter.last.checked_rem(counter.highest).unwrap_or(0);
            counter.last = from_zero + 1;
            return from_zero % range + 1;
        }
        let dice = self.seeded.as_mut().unwrap_or(&mut self.dice);
        dice.below(range.into()) as u16 + 1
    }
}
