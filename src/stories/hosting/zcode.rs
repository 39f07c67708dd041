//! Running the Z-machine in the scheduler's lanes, and keeping its score.

use std::sync::Arc;

use parlour_core::budget::{Allowance, Budget};
use parlour_core::dice::Seed;
use parlour_core::stored::{Damaged, Stored, to_postcard};
use parlour_core::{Played, Score};
use parlour_fiction::MAX_COMMAND_CHARS;
use parlour_zmachine::{Awaits, Input, Reading, Save, SavedGame, Story, Turn, TurnLimits};

use super::transcript::TranscriptEntry;
use super::{Offered, StoryGame, StoryMove, StoryTurn};
use crate::base::failure::{Failure, Result};
use crate::base::shares::Owner;
use crate::base::work::Scheduler;
use crate::stories::saves::{Moment, Saved};

/// What a turn may use in the quick lane: three million instructions, and the most memory that a machine can take.
const QUICK_TURN: Allowance = Allowance { steps: 6_000_000, bytes: 4 << 20 };
/// How many characters a turn may print.
const MOST_PRINTED: usize = 100_000;

/// A reading, with what the site knows of its story.
#[derive(Clone)]
pub struct ZcodeGame {
    pub story_id: String,
    /// As it was when the reading began. Bare Z-code has none of its own.
    pub title: String,
    pub reading: Reading,
}

/// The id and the title as postcard, and then the reading in its own format.
impl Stored for ZcodeGame {
    const LATEST_FORMAT: i64 = Reading::LATEST_FORMAT;

    fn encode(&self) -> Vec<u8> {
        [to_postcard(&(&self.story_id, &self.title)), self.reading.encode()].concat()
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        let ((story_id, title), reading) = postcard::take_from_bytes(state).map_err(Damaged::because)?;
        Ok(Self { story_id, title, reading: Reading::decode(format, reading)? })
    }
}

fn bounds(budget: &Budget) -> TurnLimits<'_> {
    TurnLimits { budget, max_printed_chars: MOST_PRINTED }
}

/// Runs a story up to its first question.
pub async fn begin(work: &Scheduler, owner: Owner, story: &Arc<Story>, seed: Seed) -> Result<Reading> {
    let story = story.clone();
    let begin = move |budget: &Budget| Reading::begin(&story, seed, bounds(budget));
    work.run_quickly(owner, QUICK_TURN, begin).await?.map_err(Failure::invalid)
}

fn moment_of(reading: &Reading, game: SavedGame) -> Moment {
    Moment {
        saved: Saved::Zcode(game),
        place: reading.status().place.clone(),
        playthrough: Some(reading.playthrough()),
    }
}

impl ZcodeGame {
    pub(super) async fn turn(
        self,
        work: &Scheduler,
        owner: Owner,
        story: &Arc<Story>,
        action: StoryMove,
        save: Option<Offered>,
    ) -> Result<StoryTurn> {
        let Self { story_id, title, reading } = self;
        let before = Arc::new(reading);
        let save = match save {
            Some(Offered { saved: Saved::Zcode(game), playthrough }) => Some(Save { game, playthrough }),
            _ => None,
        };
        let command = match &action {
            StoryMove::Type(typed) => Some(as_transcribed(typed, before.awaits())),
            StoryMove::Restore(_) => Some("restore".into()),
            StoryMove::Timer | StoryMove::Remark(_) => None,
        };
        let is_timer = matches!(action, StoryMove::Timer);

        let story = story.clone();
        let reading = before.clone();
        let play = move |budget: &Budget| {
            let input = match &action {
                StoryMove::Type(typed) => Input::Typed(typed),
                StoryMove::Timer => Input::Timer,
                StoryMove::Restore(_) => Input::Typed("restore"),
                StoryMove::Remark(text) => return Ok(Turn::plain(reading.with_notice(text))),
            };
            reading.after(&story, input, save.as_ref(), bounds(budget))
        };
        let Turn { reading, saved, has_missed_save, has_cleared } = work.run_quickly(owner, QUICK_TURN, play).await??;

        let mut scores = Vec::new();
        if let Some(points) = reading.score_to_record(&before) {
            scores.push(Score { part: reading.playthrough(), points, board: None, needs_first_try: false });
        }
        // A timer that says nothing new leaves the transcript alone.
        let is_news = !is_timer || reading.reply() != before.reply();
        let entry = is_news.then(|| TranscriptEntry::of(command, reading.reply()).clearing(has_cleared));
        let moment = saved.map(|game| moment_of(&reading, game));
        let game = StoryGame::Zcode(Self { story_id, title, reading }.into());
        Ok(StoryTurn { game, played: Played::Moved { entry, scores }, moment, has_missed_save })
    }

    /// This very moment, unless the story has ended.
    pub async fn save(&self, work: &Scheduler, owner: Owner, story: &Arc<Story>) -> Result<Option<Moment>> {
        let story = story.clone();
        let reading = self.reading.clone();
        let save = move |budget: &Budget| reading.save(&story, bounds(budget));
        let saved = work.run_quickly(owner, QUICK_TURN, save).await?;
        Ok(saved.map(|game| moment_of(&self.reading, game)))
    }
}

/// What was typed, as the transcript shows it. A key that leaves no mark goes by its name.
fn as_transcribed(typed: &str, awaits: Awaits) -> String {
    let trimmed = typed.trim();
    if awaits == Awaits::Key && trimmed.is_empty() {
        let key = if typed == " " { "space" } else { "enter" };
        return key.into();
    }
    let printable = |character: char| if character.is_control() { ' ' } else { character };
    trimmed.chars().take(MAX_COMMAND_CHARS).map(printable).collect()
}
