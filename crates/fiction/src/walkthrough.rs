//! Playing an author's list of commands, to see whether it wins and where it goes wrong.

use parlour_core::budget::{Budget, Exhausted};
use parlour_core::dice::Seed;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::interpreter::Interpreter;
use crate::observer::Narration;
use crate::story::{Action, Outcome, Story};
use crate::world::World;
use crate::{Exchange, Fiction, MAX_COMMAND_CHARS, TimeLimit};

pub const MAX_WALKTHROUGH_COMMANDS: usize = 1000;
/// A stumble quotes this much of its reply.
const MAX_QUOTED_CHARS: usize = 300;

/// The commands that are meant to win a story.
#[derive(Clone, Debug, Default)]
pub struct Walkthrough(Vec<String>);

/// What came of a walkthrough.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct WalkthroughResult {
    /// How many commands it has.
    pub commands: usize,
    /// The number of the first command that wins, counting from 1. What follows it does not matter.
    pub wins_at: Option<usize>,
    /// If it does not win, the command at which it seems to go wrong.
    pub stumble: Option<Stumble>,
}

/// The first command that lost the story or was not carried out, or else the last one.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Stumble {
    /// Counted from 1.
    pub number: usize,
    pub command: String,
    /// The name of the place where the player then was.
    pub place: String,
    /// How the story's reply began.
    pub reply: String,
}

impl Walkthrough {
    /// Leaves out blank lines, and comments that begin with `#`. It is `None` if there are too many commands.
    pub fn of<'a>(lines: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let mut commands = Vec::new();
        for line in lines.into_iter().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if commands.len() == MAX_WALKTHROUGH_COMMANDS {
                return None;
            }
            let printable = |character: char| if character.is_control() { ' ' } else { character };
            // One character too many is kept, so that the game refuses the line as it would the whole.
            commands.push(line.chars().take(MAX_COMMAND_CHARS + 1).map(printable).collect());
        }
        Some(Self(commands))
    }

    pub fn commands(&self) -> &[String] {
        &self.0
    }

    /// The opening, and each command with its reply, as far as the first win.
    pub fn transcript(&self, story: &Story, budget: &Budget) -> Result<Vec<Exchange>, Exhausted> {
        let mut playback = Playback::begin(story, budget)?;
        let mut transcript = vec![playback.game.opening()];
        for command in &self.0 {
            let (text, _) = playback.play(command)?;
            budget.allocate(text.len())?;
            transcript.push(Exchange { command: Some(command.clone()), text });
            if playback.is_won() {
                break;
            }
        }
        Ok(transcript)
    }

    /// Also gives each action that it took, with the world that it was taken in.
    pub(crate) fn play(
        &self,
        story: &Story,
        budget: &Budget,
    ) -> Result<(WalkthroughResult, Vec<(World, Action)>), Exhausted> {
        let mut playback = Playback::begin(story, budget)?;
        let mut result = WalkthroughResult { commands: self.0.len(), wins_at: None, stumble: None };
        for (command, number) in self.0.iter().zip(1..) {
            let place = story.places[playback.game.world.place()].name.clone();
            let (reply, has_failed) = playback.play(command)?;
            if playback.is_won() {
                result = WalkthroughResult { wins_at: Some(number), stumble: None, ..result };
                break;
            }
            if result.stumble.is_none() && (has_failed || number == self.0.len()) {
                let first_paragraph = reply.split("\n\n").next().unwrap_or_default();
                let reply = first_paragraph.chars().take(MAX_QUOTED_CHARS).collect();
                result.stumble = Some(Stumble { number, command: command.clone(), place, reply });
            }
        }
        Ok((result, playback.actions))
    }
}

impl WalkthroughResult {
    pub fn wins(&self) -> bool {
        self.wins_at.is_some()
    }

    /// What came of it, in a sentence or two.
    pub fn summary(&self) -> String {
        match (self.wins_at, &self.stumble) {
            (Some(number), _) => format!("The walkthrough wins at command {number}."),
            (None, Some(Stumble { number, command, place, reply })) => {
                let fault = if *number == self.commands { "It ends" } else { "It first goes wrong" };
                format!("The walkthrough does not win. {fault} at command {number}, “{command}”, in {place}: {reply}")
            }
            (None, None) => "The walkthrough has no commands.".into(),
        }
    }
}

/// A game that a walkthrough is being typed into.
struct Playback<'a> {
    story: &'a Story,
    budget: &'a Budget,
    game: Fiction,
    actions: Vec<(World, Action)>,
}

impl<'a> Playback<'a> {
    fn begin(story: &'a Story, budget: &'a Budget) -> Result<Self, Exhausted> {
        let game = Fiction::begin_within(story, String::new(), None, Seed::from_bits(0), budget)?;
        Ok(Self { story, budget, game, actions: Vec::new() })
    }

    /// The reply to a line, and whether the line failed. One that only raises a question has not.
    fn play(&mut self, line: &str) -> Result<(String, bool), Exhausted> {
        let narration = Narration::default();
        let mut interpreter = Interpreter::new(&mut self.game, self.story, self.budget, &narration, TimeLimit::Quick);
        interpreter.actions = Some(Vec::new());
        let reply = interpreter.run_line(line);
        let Interpreter { was_refused, needs_hint, actions, .. } = interpreter;
        self.actions.extend(actions.unwrap_or_default());
        self.budget.check()?;
        if needs_hint {
            return Ok(("[A walkthrough gets no hints.]".into(), false));
        }
        Ok((reply, was_refused && self.game.memory.question.is_none()))
    }

    fn is_won(&self) -> bool {
        self.game.outcome() == Some(Outcome::Won)
    }
}
