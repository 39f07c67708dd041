//! The machine, on small stories that are assembled here.

mod damage;
mod files;
mod instructions;
mod readings;

use parlour_core::budget::{Allowance, Budget};
use parlour_core::dice::Seed;
use parlour_core::stored::Stored;
use parlour_testing::assembler;

use crate::{Bounds, Reading, Story, plain_text};

const VERSIONS: [u8; 5] = [3, 4, 5, 7, 8];
const ALLOWANCE: Allowance = Allowance { steps: 2_000_000, bytes: 0 };

fn bounded<T>(turn: impl FnOnce(Bounds) -> T) -> T {
    turn(Bounds { budget: &Budget::new(ALLOWANCE), most_printed: 10_000 })
}

/// A story being read, which is stored and read back after every turn.
struct Reader {
    story: Story,
    reading: Reading,
}

impl Reader {
    fn try_begin(code: &[u8], seed: u64) -> Result<Self, String> {
        let story = Story::load(code)?;
        let reading = bounded(|bounds| Reading::begin(&story, Seed::from_bits(seed), bounds))?;
        Ok(Self { story, reading })
    }

    fn of(code: &[u8]) -> Self {
        Self::try_begin(code, 1).unwrap()
    }

    fn text(&self) -> String {
        plain_text(self.reading.reply())
    }

    /// Types commands that commas divide, and returns the last reply.
    fn say(&mut self, commands: &str) -> String {
        for command in commands.split(", ") {
            let after = bounded(|bounds| self.reading.after(&self.story, command, bounds)).unwrap();
            self.reading = Reading::decode(Reading::LATEST_FORMAT, &after.encode()).unwrap();
        }
        self.text()
    }

    fn standing(&self) -> (&str, i64, u32) {
        let status = self.reading.status();
        (&status.place, status.score, status.turns)
    }
}
