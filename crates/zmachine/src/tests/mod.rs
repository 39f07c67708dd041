//! The machine, on small stories that are assembled here.

mod damage;
mod files;
mod instructions;
mod readings;
mod screens;
mod timers;

use parlour_core::Refusal;
use parlour_core::budget::{Allowance, Budget};
use parlour_core::dice::Seed;
use parlour_core::stored::Stored;

use crate::{Input, Reading, Save, SavedGame, Story, TurnLimits, plain_text};

const VERSIONS: [u8; 5] = [3, 4, 5, 7, 8];
const ALLOWANCE: Allowance = Allowance { steps: 2_000_000, bytes: 0 };

fn bounds(budget: &Budget) -> TurnLimits<'_> {
    TurnLimits { budget, max_printed_chars: 10_000 }
}

/// A story being read. As on the site, the reading is stored and read back after every turn.
struct Reader {
    story: Story,
    reading: Reading,
    latest_save: Option<Save>,
    has_cleared: bool,
}

impl Reader {
    fn try_begin(code: &[u8], seed: u64) -> Result<Self, String> {
        let story = Story::load(code)?;
        let reading = Reading::begin(&story, Seed::from_bits(seed), bounds(&Budget::new(ALLOWANCE)))?;
        Ok(Self { story, reading, latest_save: None, has_cleared: false })
    }

    fn begin(code: &[u8]) -> Self {
        Self::try_begin(code, 1).unwrap()
    }

    fn reply(&self) -> String {
        plain_text(self.reading.reply())
    }

    fn try_input(&mut self, input: Input) -> Result<(), Refusal> {
        let turn =
            self.reading.after(&self.story, input, self.latest_save.as_ref(), bounds(&Budget::new(ALLOWANCE)))?;
        self.reading = Reading::decode(Reading::LATEST_FORMAT, &turn.reading.encode()).unwrap();
        self.has_cleared = turn.has_cleared;
        if let Some(saved) = turn.saved {
            let game = SavedGame::decode(SavedGame::LATEST_FORMAT, &saved.encode()).unwrap();
            self.latest_save = Some(Save { game, playthrough: Some(self.reading.playthrough()) });
        }
        Ok(())
    }

    fn try_enter(&mut self, command: &str) -> Result<(), Refusal> {
        self.try_input(Input::Typed(command))
    }

    /// Fires the timer, and returns the reply.
    fn wait(&mut self) -> String {
        self.try_input(Input::Timer).unwrap();
        self.reply()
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
        self.latest_save.as_ref().unwrap().game.file().unwrap().to_vec()
    }

    fn upload_save(&mut self, file: &[u8]) -> Result<(), Refusal> {
        self.latest_save = Some(Save { game: SavedGame::of_file(&self.story, file)?, playthrough: None });
        Ok(())
    }
}
