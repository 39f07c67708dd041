//! Interactive fiction: an engine for stories that are written as TOML files.

mod acting;
mod assessment;
mod check;
mod counts;
mod describe;
mod direction;
mod english;
mod hints;
mod interpreter;
mod length;
mod map;
mod memory;
mod meta_commands;
mod moves;
mod observer;
mod parser;
mod recent;
mod reply;
mod saves;
mod scene;
mod stock_actions;
mod stored;
mod story;
mod surroundings;
mod telling;
#[cfg(test)]
mod tests;
mod time;
mod token;
mod turn;
mod walkthrough;
mod words;
mod world;
mod world_editor;

use std::collections::VecDeque;

use parlour_core::budget::{Allowance, Budget, Exhausted};
use parlour_core::dice::Seed;
use parlour_core::{Played, Refusal, Score};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use interpreter::Interpreter;
use memory::{Journey, Memory, UndoStep};
use observer::Narration;
use recent::RecentText;
use world::World;

pub use assessment::{Assessment, assess_within};
pub use check::{CHECK_ALLOWANCE, Report, Verdict, check, check_within};
pub use counts::{Counts, Obstacle};
pub use hints::{HINT_INDEX_ALLOWANCE, HintIndex, TimeLimit};
pub use map::{Map, MapPlace};
pub use saves::{Position, PositionFile, Saves};
pub use story::{MAX_STORY_BYTES, Note, Outcome, Story};
pub use surroundings::{Location, Surroundings};
pub use walkthrough::{MAX_WALKTHROUGH_COMMANDS, Stumble, Walkthrough, WalkthroughResult};

/// The longest line that a player may type.
pub const MAX_COMMAND_CHARS: usize = 500;
const TOO_MUCH_WORK: &str = "That sets off more than one line may, so none of it was done. Try less at a time.";

/// The leaderboard for a built-in story.
pub fn board(story_id: &str) -> String {
    format!("fiction-{story_id}")
}

/// A line that the player typed, and the reply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Exchange {
    /// Null for the story's opening.
    pub command: Option<String>,
    /// The reply.
    pub text: String,
}

/// Writes the exchange as the terminal shows it.
impl std::fmt::Display for Exchange {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let Some(command) = &self.command {
            writeln!(out, "> {command}\n")?;
        }
        writeln!(out, "{}\n", self.text)
    }
}

/// A reading of one story: any number of playthroughs.
#[derive(Clone, Debug)]
pub struct Fiction {
    story_id: String,
    board: Option<String>,
    world: World,
    journey: Journey,
    playthroughs: u32,
    past: VecDeque<UndoStep>,
    memory: Memory,
    text: String,
    recent: RecentText,
    /// The command that failed in the line that has just been played. It is not stored.
    miss: Option<Miss>,
    pub saves: Saves,
}

/// A command that the parser could not follow, or that got only a stock refusal.
#[derive(Clone, Debug, PartialEq)]
pub struct Miss {
    /// The command in small letters, as the parser saw it.
    pub command: String,
    /// The name of the place where it was given.
    pub place: String,
}

/// Why a line was left for a thread that has the time. None of it has been played.
#[derive(Debug, PartialEq)]
pub enum Deferred {
    /// It asks for a hint.
    Hint,
    /// It takes more than the budget.
    Long,
}

impl Fiction {
    /// Begins a story. Its scores count on `board`, if there is one. Its random texts are drawn from `seed`.
    pub fn seeded(story: &Story, story_id: String, board: Option<String>, seed: Seed) -> Self {
        let unlimited = Budget::new(Allowance::UNLIMITED);
        Self::begin_within(story, story_id, board, seed, &unlimited).expect("an unlimited budget is never spent")
    }

    /// Begins a story as [`seeded`](Self::seeded) does, unless its opening takes more than the budget.
    pub fn begin_within(
        story: &Story,
        story_id: String,
        board: Option<String>,
        seed: Seed,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let mut game = Self {
            story_id,
            board,
            world: World::of(story),
            journey: Journey::default(),
            playthroughs: 0,
            past: VecDeque::new(),
            memory: Memory::default(),
            text: String::new(),
            recent: RecentText::default(),
            miss: None,
            saves: Saves::default(),
        };
        game.world.set_seed(story, seed);
        game.text = Interpreter::new(&mut game, story, budget, &Narration::default(), TimeLimit::Quick).open();
        budget.check()?;
        Ok(game)
    }

    /// Plays a line. One that takes more than the budget changes nothing, and its reply says so.
    pub fn play_within(
        &mut self,
        story: &Story,
        line: &str,
        budget: &Budget,
        time_limit: TimeLimit,
    ) -> Result<Played<Exchange>, Deferred> {
        self.miss = None;
        self.saves.has_saved = false;
        self.saves.has_missed_save = false;
        let mut after = self.clone();
        let narration = Narration::default();
        let mut interpreter = Interpreter::new(&mut after, story, budget, &narration, time_limit);
        let text = interpreter.run_line(line);
        let Interpreter { needs_hint, ending, .. } = interpreter;
        let mut scores = Vec::new();
        if budget.is_spent() && matches!(time_limit, TimeLimit::Quick) {
            return Err(Deferred::Long);
        } else if budget.is_spent() {
            self.text = TOO_MUCH_WORK.into();
        } else if needs_hint {
            return Err(Deferred::Hint);
        } else {
            *self = Self { text, ..after };
            if let Some((part, points)) = ending {
                scores.push(Score { part, points, board: self.board.clone(), needs_first_try: false });
            }
        }
        let command = line.trim().chars().take(MAX_COMMAND_CHARS).map(|c| if c.is_control() { ' ' } else { c });
        Ok(Played::Moved {
            entry: Some(Exchange { command: Some(command.collect()), text: self.text.clone() }),
            scores,
        })
    }

    /// The story's id and the command that failed in the last line, if one did.
    pub fn miss(&self) -> Option<(&str, &Miss)> {
        Some((&self.story_id, self.miss.as_ref()?))
    }

    /// The reply to the last line.
    pub fn reply(&self) -> &str {
        &self.text
    }

    /// Makes a message from Parlour the reply.
    pub fn remark(&mut self, text: &str) {
        self.text = format!("[{text}]");
    }

    /// The name of the ending that has been reached, if it has one.
    pub fn ending_name<'a>(&self, story: &'a Story) -> Option<&'a str> {
        self.world.ending_name(story)
    }

    /// The first entry of the transcript, while nothing has been typed.
    pub fn opening(&self) -> Exchange {
        Exchange { command: None, text: self.text.clone() }
    }

    /// Plays a line with no limit on its work, as the terminal does.
    pub fn play(&mut self, story: &Story, line: String) -> Result<Played<Exchange>, Refusal> {
        let unlimited = Budget::new(Allowance::UNLIMITED);
        let played = self.play_within(story, &line, &unlimited, TimeLimit::Slow(None));
        Ok(played.expect("only a line with the quick time limit is deferred"))
    }

    pub fn surroundings(&self, story: &Story) -> Surroundings {
        Surroundings::of(self, story)
    }

    pub fn story_id(&self) -> &str {
        &self.story_id
    }

    pub fn score(&self, story: &Story) -> i64 {
        self.world.score(story)
    }

    /// How many turns this playthrough has taken.
    pub fn turns(&self) -> u32 {
        self.journey.turns
    }

    /// How this playthrough ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.world.ending()
    }

    /// Whether its score counts on a leaderboard.
    pub fn is_ranked(&self) -> bool {
        self.board.is_some()
    }

    pub fn is_finished(&self) -> bool {
        self.world.ending().is_some()
    }

    pub fn scored_part(&self) -> Option<u32> {
        self.is_finished().then_some(self.journey.playthrough)
    }
}
