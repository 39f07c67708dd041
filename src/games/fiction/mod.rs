//! Interactive fiction: an engine for stories that are written as TOML files.

mod asides;
mod check;
mod conversation;
mod deeds;
mod describe;
mod direction;
mod hints;
mod map;
mod parser;
mod recent;
mod scene;
mod story;
#[cfg(test)]
mod tests;
mod turn;
mod view;
mod world;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

pub use check::{Report, Verdict, check};
pub use map::{Map, MapPlace};
pub use story::{MAX_STORY_BYTES, Note, Outcome, Story};
pub use view::View;

use super::{Game, GameKind, Played, Refusal, Score};
use conversation::{Conversation, Question};
use parser::Pronouns;
use recent::Recent;
use story::PlaceId;
use world::{Difference, World};

/// The longest line that a player may type.
pub const MAX_COMMAND_CHARS: usize = 500;
/// How many changes `undo` can take back.
const MAX_UNDO: usize = 100;

/// The leaderboard for a built-in story.
pub fn board(story_id: &str) -> String {
    format!("fiction-{story_id}")
}

/// A line that the player typed, and the reply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Exchange {
    /// Null for the story's opening.
    pub command: Option<String>,
    /// The reply.
    pub text: String,
}

/// As the terminal shows it.
impl std::fmt::Display for Exchange {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let Some(command) = &self.command {
            writeln!(out, "> {command}\n")?;
        }
        writeln!(out, "{}\n", self.text)
    }
}

/// A reading of one story: any number of playthroughs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fiction {
    story_id: String,
    board: Option<String>,
    world: World,
    journey: Journey,
    playthroughs: u32,
    past: VecDeque<Step>,
    memory: Memory,
    text: String,
    recent: Recent,
}

/// What is known of a playthrough beyond its world. No rule can test it.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Journey {
    playthrough: u32,
    turns: u32,
    /// The places that have been described, in order.
    visited: Vec<PlaceId>,
    came_from: Option<PlaceId>,
}

/// What it takes to undo one command.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Step {
    command: String,
    world: Difference,
    journey: Journey,
}

/// What the parser carries from one line to the next.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Memory {
    pronouns: Pronouns,
    question: Option<Question>,
    last_command: Vec<String>,
    /// The last command that had a word at fault, and that word's index.
    slip: Option<(Vec<String>, usize)>,
    /// The rule that hints are leading to, and how many have been given.
    hints: Option<(Option<usize>, u8)>,
}

impl Fiction {
    /// Begins a story. Its scores count on `board`, if there is one.
    pub fn new(story: &Story, story_id: String, board: Option<String>) -> Self {
        let journey = Journey { playthrough: 0, turns: 0, visited: Vec::new(), came_from: None };
        let (world, past, memory) = (World::of(story), VecDeque::new(), Memory::default());
        let (text, recent) = (String::new(), Recent::default());
        let mut game = Self { story_id, board, world, journey, playthroughs: 0, past, memory, text, recent };
        game.text = Conversation::new(&mut game, story).open();
        game
    }

    /// The first entry of the transcript, while nothing has been typed.
    pub fn opening(&self) -> Exchange {
        Exchange { command: None, text: self.text.clone() }
    }
}

impl Game for Fiction {
    const KIND: GameKind = GameKind::Fiction;
    const FORMAT: i64 = 1;

    type Content = Story;
    type Move = String;
    type View = View;
    type Entry = Exchange;

    fn play(&mut self, story: &Story, line: String) -> Result<Played<Exchange>, Refusal> {
        let (text, endings) = Conversation::new(self, story).hear(&line);
        self.text.clone_from(&text);
        let scores = endings.into_iter().map(|(part, points)| Score {
            part,
            points,
            board: self.board.clone(),
            needs_first_try: false,
        });
        let command = line.trim().chars().take(MAX_COMMAND_CHARS).map(|c| if c.is_control() { ' ' } else { c });
        Ok(Played::Moved { entry: Some(Exchange { command: Some(command.collect()), text }), scores: scores.collect() })
    }

    fn view(&self, story: &Story) -> View {
        View::of(self, story)
    }

    fn is_finished(&self) -> bool {
        self.world.ending().is_some()
    }

    fn scored_part(&self) -> Option<u32> {
        self.is_finished().then_some(self.journey.playthrough)
    }
}
