//! `parlour fiction`: a story in the terminal.

use std::path::Path;

use clap::Args;
use parlour_core::dice::Seed;
use parlour_fiction::{Fiction, Outcome};
use parlour_reading::{MAX_FILE_BYTES, is_compiled_story};

use super::terminal::Terminal;
use super::{Result, compiled, read_file, story_file};
use crate::stories::BUILT_IN_STORIES;

const SAVE_IS_PASSING: &str = "[In a terminal, the save lasts only until you leave.]\n";

#[derive(Args)]
pub struct Play {
    /// Show each command, for when they come from a file
    #[arg(short, long)]
    echo: bool,
    /// Fix the random numbers of a story
    #[arg(long)]
    seed: Option<u64>,
    /// A built-in story (stopped-minute, lost-kite, puddocks-count) or a file: TOML, Z-code, Glulx or Blorb
    #[arg(default_value = BUILT_IN_STORIES[0].id)]
    story: String,
}

impl Play {
    pub fn run(self) -> Result {
        let seed = Seed::from_bits(self.seed.unwrap_or_else(rand::random));
        if let Some(file) = self.compiled_file() {
            return compiled::play(Terminal::open(self.echo)?, Path::new(&self.story), &file, seed);
        }
        let story = story_file::load(&self.story)?;
        let mut terminal = Terminal::open(self.echo)?;
        let mut game = Fiction::seeded(&story, self.story, None, seed);
        terminal.say(&format!("{}\n\n{}\n", story.title.to_uppercase(), game.opening().text))?;
        while let Some(line) = terminal.ask("> ")? {
            let was_over = game.is_finished();
            game.play(&story, line.clone())?;

            // A browser's game waits to be reopened. Here, quitting means leaving.
            let asks_to_quit = matches!(line.trim().to_lowercase().as_str(), "quit" | "q");
            if game.outcome() == Some(Outcome::Quit) || (was_over && asks_to_quit) {
                return terminal.say(&format!(
                    "\nYou scored {} out of {}. Goodbye.",
                    game.score(&story),
                    story.max_score()
                ));
            }
            terminal.say(&format!("\n{}\n", game.reply()))?;
            if game.saves.has_saved {
                terminal.say(SAVE_IS_PASSING)?;
            }
        }
        Ok(())
    }

    /// The story's file, if it holds a compiled story.
    fn compiled_file(&self) -> Option<Vec<u8>> {
        let path = Path::new(&self.story);
        // A pipe is left unread, since it could not be read a second time as TOML.
        if story_file::is_built_in(&self.story) || !path.is_file() {
            return None;
        }
        let file = read_file(path, MAX_FILE_BYTES).ok()?;
        is_compiled_story(&file).then_some(file)
    }
}
