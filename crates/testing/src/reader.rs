//! A compiled story being read. As on the site, the reading is stored and read back after every turn.

use parlour_core::Refusal;
use parlour_core::budget::{Allowance, Budget};
use parlour_core::dice::Seed;
use parlour_core::stored::Stored;
use parlour_reading::{Belongings, Contents, Engine, Input, Reading, Save, SavedGame, TurnLimits, plain_text};

const ALLOWANCE: Allowance = Allowance { steps: 2_000_000, bytes: 8 << 20 };
/// Noon on 29 February 2028, in milliseconds.
const NOW: i64 = 1_835_438_400_000;

fn limits(budget: &Budget) -> TurnLimits<'_> {
    TurnLimits { budget, max_printed_chars: 10_000 }
}

pub struct Reader<E: Engine> {
    pub story: E,
    pub reading: Reading<E>,
    pub belongings: Belongings<E>,
    pub has_cleared: bool,
}

impl<E: Engine> Reader<E> {
    pub fn try_begin(file: &[u8], seed: u64) -> Result<Self, String> {
        let story = Contents::of(file)?.load(file)?;
        let mut belongings = Belongings::none(NOW);
        let turn = Reading::begin(&story, Seed::from_bits(seed), &belongings, limits(&Budget::new(ALLOWANCE)))?;
        belongings.files = turn.files.unwrap_or_default();
        Ok(Self { story, reading: turn.reading, belongings, has_cleared: false })
    }

    pub fn begin(file: &[u8]) -> Self {
        Self::try_begin(file, 1).unwrap()
    }

    pub fn reply(&self) -> String {
        plain_text(self.reading.reply())
    }

    pub fn try_input(&mut self, input: Input) -> Result<(), Refusal> {
        let turn = self.reading.after(&self.story, input, &self.belongings, limits(&Budget::new(ALLOWANCE)))?;
        self.reading = Reading::decode(E::LATEST_FORMAT, &turn.reading.encode()).unwrap();
        self.has_cleared = turn.has_cleared;
        if let Some(saved) = turn.saved {
            let game = SavedGame::decode(SavedGame::<E>::LATEST_FORMAT, &saved.encode()).unwrap();
            self.belongings.save = Some(Save { game, playthrough: Some(self.reading.playthrough()) });
        }
        if let Some(files) = turn.files {
            self.belongings.files = files;
        }
        Ok(())
    }

    pub fn try_enter(&mut self, command: &str) -> Result<(), Refusal> {
        self.try_input(Input::Typed(command))
    }

    /// Fires the timer, and returns the reply.
    pub fn wait(&mut self) -> String {
        self.try_input(Input::Timer).unwrap();
        self.reply()
    }

    /// Types commands that are separated by `", "`, and returns the last reply.
    pub fn enter(&mut self, commands: &str) -> String {
        for command in commands.split(", ") {
            self.try_enter(command).unwrap();
        }
        self.reply()
    }

    /// The place, the score and the count of turns.
    pub fn status(&self) -> (&str, i64, u32) {
        let status = self.reading.status();
        (&status.place, status.score, status.turns)
    }

    pub fn save_file(&self) -> Vec<u8> {
        self.belongings.save.as_ref().unwrap().game.file().unwrap().to_vec()
    }

    pub fn upload_save(&mut self, file: &[u8]) -> Result<(), Refusal> {
        self.belongings.save = Some(Save { game: SavedGame::of_file(&self.story, file)?, playthrough: None });
        Ok(())
    }
}
