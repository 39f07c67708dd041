//! The machine, on small stories that are assembled here.

mod damage;
mod files;
mod instructions;
mod readings;

use parlour_core::Refusal;
use parlour_core::budget::{Allowance, Budget};
use parlour_core::dice::Seed;
use parlour_core::stored::Stored;

use crate::{Reading, SavedGame, Story, TurnLimits, plain_text};

const VERSIONS: [u8; 5] = [3, 4, 5, 7, 8];
const ALLOWANCE: Allowance = Allowance { steps: 2_000_000, bytes: 0 };

fn bounds(budget: &Budget) -> TurnLimits<'_> {
    TurnLimits { budget, max_printed_chars: 10_000 }
}

/// A story being read. As on the site, the reading is stored and read back after every turn.
struct Reader {
    story: Story,
    reading: Reading,
}

impl Reader {
    fn try_begin(code: &[u8], seed: u64) -> Result<Self, String> {
        let story = Story::load(code)?;
        let reading = Reading::begin(&story, Seed::from_bits(seed), bounds(&Budget::new(ALLOWANCE)))?;
        Ok(Self { story, reading })
    }

    fn begin(code: &[u8]) -> Self {
        Self::try_begin(code, 1).unwrap()
    }

    fn reply(&self) -> String {
        plain_text(self.reading.reply())
    }

    fn try_enter(&mut self, command: &str) -> Result<(), Refusal> {
        let next = self.reading.after(&self.story, command, bounds(&Budget::new(ALLOWANCE)))?;
        self.reading = Reading::decode(Reading::LATEST_FORMAT, &next.encode()).unwrap();
        Ok(())
    }

    /// Types commands that are separated by `", "`, and returns the last reply.
    fn enter(&mut self, commands: &str) -> String {
        for command in commands.split(", ") {
            self.try_enter(command).unwrap();
        }
        self.reply()
    }

    /// The place, the score and the count of turns.
    fn status(&self) -> (&str, i64, u32) {
        let status = self.reading.status();
        (&status.place, status.score, status.turns)
    }

    fn save_file(&self) -> Vec<u8> {
        let Some(SavedGame::Portable(file)) = self.reading.slot() else { panic!("the story has not saved") };
        file.clone()
    }

    fn upload_save(&mut self, file: &[u8]) -> Result<(), Refusal> {
        self.reading = self.reading.with_save(&self.story, file)?;
        Ok(())
    }
}
