//! A story's random numbers, which it can make predictable for its own tests.

use parlour_core::dice::{Dice, Seed};

/// Below this, a seed gives the count from 1 up to it, again and again, as the Standard suggests.
const COUNTING_SEEDS: u16 = 1000;

/// The generator of one reading.
#[derive(Clone, Debug)]
pub struct Generator {
    /// Seeded when the reading begins, and never by the story.
    pub dice: Dice,
    /// What the story has asked for instead: dice of its own seeding,
    pub seeded: Option<Dice>,
    /// or a count, with the last number given and the highest.
    pub counting: Option<(u16, u16)>,
}

impl Generator {
    /// A generator in its random mode.
    pub fn new(seed: Seed) -> Self {
        Self { dice: Dice::new(seed), seeded: None, counting: None }
    }

    /// A number from 1 to a range that is above zero. Any other range gives 0, and seeds it or makes it random again.
    pub fn roll(&mut self, range: i16) -> u16 {
        let size = range.unsigned_abs();
        if range <= 0 {
            self.counting = (1..COUNTING_SEEDS).contains(&size).then_some((0, size));
            self.seeded = (size >= COUNTING_SEEDS).then(|| Dice::new(Seed::from_bits(size.into())));
            return 0;
        }
        if let Some((last, highest)) = &mut self.counting {
            *last = last.checked_rem(*highest).unwrap_or(0) + 1;
            return (*last - 1) % size + 1;
        }
        1 + self.seeded.as_mut().unwrap_or(&mut self.dice).below(size.into()) as u16
    }
}
