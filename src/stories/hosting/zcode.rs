//! Running the Z-machine in the scheduler's lanes, and keeping its score.

use std::sync::Arc;

use parlour_core::budget::{Allowance, Budget};
use parlour_core::dice::Seed;
use parlour_core::stored::{Damaged, Stored, to_postcard};
use parlour_core::{Played, Score};
use parlour_fiction::MAX_COMMAND_CHARS;
use parlour_zmachine::{Awaits, Reading, Story, TurnLimits};

use super::transcript::TranscriptEntry;
use crate::base::failure::{Failure, Result};
use crate::base::shares::Owner;
use crate::base::work::{Lane, Scheduler};
use crate::stories::store::versions::StoryRow;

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

impl ZcodeGame {
    /// Runs a story up to its first question.
    pub async fn begin(work: &Scheduler, owner: Owner, row: &StoryRow, story: &Arc<Story>, seed: Seed) -> Result<Self> {
        let story = story.clone();
        let begin = move |budget: &Budget| Reading::begin(&story, seed, bounds(budget));
        let reading = work.run_quickly(owner, QUICK_TURN, begin).await?.map_err(Failure::invalid)?;
        Ok(Self { story_id: row.id.clone(), title: row.title.clone(), reading })
    }

    /// Plays a line or a key.
    pub async fn play(
        self,
        work: &Scheduler,
        owner: Owner,
        story: &Arc<Story>,
        typed: String,
    ) -> Result<(Self, Played<TranscriptEntry>)> {
        let Self { story_id, title, reading: before } = self;
        let command = as_transcribed(&typed, before.awaits());
        let story = story.clone();
        let turn = move |budget: &Budget| {
            before.after(&story, &typed, bounds(budget)).map(|after| (after.score_to_record(&before), after))
        };
        let (points, reading) = work.run_quickly(owner, QUICK_TURN, turn).await??;
        let mut scores = Vec::new();
        if let Some(points) = points {
            scores.push(Score { part: reading.playthrough(), points, board: None, needs_first_try: false });
        }
        let entry = Some(TranscriptEntry::of(Some(command), reading.reply()));
        let played = Played::Moved { entry, scores };
        Ok((Self { story_id, title, reading }, played))
    }

    /// Takes a Quetzal file as the saved game.
    pub async fn upload_save(
        self,
        work: &Scheduler,
        owner: Owner,
        story: &Arc<Story>,
        file: Arc<[u8]>,
    ) -> Result<(Self, Played<TranscriptEntry>)> {
        let Self { story_id, title, reading } = self;
        let story = story.clone();
        let take_save = move |_: &Budget| reading.with_save(&story, &file);
        let reading = work.run(owner, Lane::Quick, QUICK_TURN, take_save).await?.release()?;
        let played = Played::Moved { entry: Some(TranscriptEntry::of(None, reading.reply())), scores: Vec::new() };
        Ok((Self { story_id, title, reading }, played))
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
