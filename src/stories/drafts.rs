//! Checking and trying a story that is still being written. Nothing here is saved.

use parlour_core::budget::{Allowance, Budget};
use parlour_core::dice::Seed;
use parlour_core::encoding::{self, DecodeHints};
use parlour_fiction::{
    self as fiction, Assessment, CHECK_ALLOWANCE, Deferred, Exchange, Fiction, MAX_WALKTHROUGH_COMMANDS, Map, Note,
    Report, Story, TimeLimit, Walkthrough,
};
use parlour_reading::is_compiled_story;

use super::uploading::load_within;
use super::{Stories, story_text};
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::base::rates;
use crate::base::work::{Lane, SHORT_JOB};

/// What a new story starts as.
pub const STARTER: &str = include_str!("../../content/starter.toml");
/// The most commands that a trial replays.
const MAX_COMMANDS: usize = 1000;
/// How many of its latest exchanges a trial shows.
const SHOWN: usize = 40;
/// How many hints a trial gives. Each takes a search.
const MAX_HINTS: usize = 6;
const TRIAL_ALLOWANCE: Allowance = Allowance { bytes: Lane::LONG_BYTES, ..SHORT_JOB };

/// A draft, with some commands played on it from the start.
pub struct Trial {
    /// The opening and each command, or the latest of them.
    pub exchanges: Vec<Exchange>,
    pub map: Map,
}

/// A walkthrough from its lines.
pub fn walkthrough_of<'a>(lines: impl IntoIterator<Item = &'a str>) -> Result<Walkthrough> {
    let too_long =
        || Failure::too_large(format!("A walkthrough can have {MAX_WALKTHROUGH_COMMANDS} commands at most."));
    Walkthrough::of(lines).ok_or_else(too_long)
}

/// A walkthrough from a text file, with one command on each line.
pub fn read_walkthrough(file: &[u8]) -> Result<Walkthrough> {
    let text = encoding::decode(file, DecodeHints::default()).map_err(Failure::fault)?.text;
    let not_text = || Failure::invalid("A walkthrough must be plain text, with one command on each line.");
    walkthrough_of(text.ok_or_else(not_text)?.lines())
}

impl Stories {
    /// The checker's report on a file, mistakes and all.
    pub async fn check_draft(&self, author: &Player, file: &[u8]) -> Result<Report> {
        Ok(self.assess_draft(author, file, Walkthrough::default()).await?.report)
    }

    /// The same, with what comes of a walkthrough.
    pub async fn assess_draft(&self, author: &Player, file: &[u8], walkthrough: Walkthrough) -> Result<Assessment> {
        let source = self.admit_draft(author, file)?;
        let assess = move |budget: &Budget| match load_within(&source, budget)? {
            Ok(story) => Ok(fiction::assess_within(&story, &walkthrough, budget)),
            Err(mistakes) => Ok(Assessment::of_mistakes(mistakes)),
        };
        self.work.run_growing(author.owner(), CHECK_ALLOWANCE, assess).await?.release()
    }

    /// Plays a draft, unless it has mistakes that keep it from loading. `commands` has one on each line.
    pub async fn try_draft(&self, author: &Player, file: &[u8], commands: &str) -> Result<Result<Trial, Vec<Note>>> {
        let source = self.admit_draft(author, file)?;
        let commands: Vec<String> = commands.lines().take(MAX_COMMANDS + 1).map(str::to_owned).collect();
        if commands.len() > MAX_COMMANDS {
            return Err(Failure::too_large(format!("A trial can have {MAX_COMMANDS} commands. Start it again.")));
        }
        let play = move |budget: &Budget| match load_within(&source, budget)? {
            Ok(story) => replay(&story, &commands, budget).map(Ok),
            Err(mistakes) => Ok(Err(mistakes)),
        };
        self.work.run_growing(author.owner(), TRIAL_ALLOWANCE, play).await?.release()
    }

    fn admit_draft(&self, author: &Player, file: &[u8]) -> Result<String> {
        self.limiter.spend(&[rates::DRAFTS.to(author.id)])?;
        if is_compiled_story(file) {
            return Err(Failure::invalid("This is a compiled story, and only one in TOML can be checked."));
        }
        story_text(file)
    }
}

/// Each trial has the same seed, so that an edit changes only what it should.
fn replay(story: &Story, commands: &[String], budget: &Budget) -> Result<Trial> {
    let too_slow = || Failure::too_much_work("These commands take too long to play again. Start the trial again.");
    let mut game =
        Fiction::begin_within(story, String::new(), None, Seed::from_bits(0), budget).map_err(|_| too_slow())?;
    let mut exchanges = vec![game.opening()];
    let mut hints = 0;
    for command in commands {
        let mut played = game.play_within(story, command, budget, TimeLimit::Quick);
        if matches!(played, Err(Deferred::Hint)) && hints < MAX_HINTS {
            played = game.play_within(story, command, budget, TimeLimit::Slow(None));
            hints += 1;
        }
        let text = match played {
            Err(Deferred::Hint) => format!("[A trial gives {MAX_HINTS} hints. Start again for more.]"),
            Ok(_) if !budget.is_spent() => game.reply().into(),
            _ => return Err(too_slow()),
        };
        if exchanges.len() == SHOWN {
            exchanges.remove(0);
        }
        let command = command.chars().take(fiction::MAX_COMMAND_CHARS).collect();
        exchanges.push(Exchange { command: Some(command), text });
    }
    Ok(Trial { exchanges, map: Map::whole(story) })
}
