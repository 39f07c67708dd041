//! `parlour fiction`: a story in the terminal.

use clap::Args;

use super::terminal::Terminal;
use super::{Result, story};
use crate::games::Game;
use crate::games::fiction::{Fiction, Outcome};
use crate::stories::BUILT_IN_STORIES;

#[derive(Args)]
pub struct Play {
    /// Show each command, for when they come from a file
    #[arg(short, long)]
    echo: bool,
    /// A built-in story (stopped-minute, lost-kite) or a file
    #[arg(default_value = BUILT_IN_STORIES[0].id)]
    story: String,
}

impl Play {
    pub fn run(self) -> Result {
        let story = story::load(&self.story)?;
        let (mut terminal, mut game) = (Terminal::open(self.echo)?, Fiction::new(&story, self.story, None));
        terminal.say(&format!("{}\n\n{}\n", story.title.to_uppercase(), game.opening().text))?;
        while let Some(line) = terminal.ask("> ")? {
            let was_over = game.is_finished();
            game.play(&story, line.clone())?;
            let view = game.view(&story);
            // A browser's game waits to be reopened. Here, quitting means leaving.
            if view.outcome == Some(Outcome::Quit)
                || was_over && matches!(line.trim().to_lowercase().as_str(), "quit" | "q")
            {
                return terminal.say(&format!("\nYou scored {} out of {}. Goodbye.", view.score, view.possible_score));
            }
            terminal.say(&format!("\n{view}"))?;
        }
        Ok(())
    }
}
