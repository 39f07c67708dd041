//! Running Parlour's own engine in the scheduler's lanes.

use std::sync::Arc;

use parlour_core::Played;
use parlour_core::budget::{Allowance, Budget};
use parlour_core::dice::Seed;
use parlour_fiction::{self as fiction, Deferred, Exchange, Fiction, Story, TimeLimit};

use super::transcript::TranscriptEntry;
use crate::base::failure::{Failure, Result};
use crate::base::shares::Owner;
use crate::base::work::{Lane, SHORT_JOB};
use crate::stories::Stories;

/// What a line may use in the quick lane: some milliseconds. One that needs more is played afresh in the short lane.
const QUICK_LINE: Allowance = Allowance { steps: 4_000_000, bytes: 1 << 20 };

pub async fn begin(library: &Stories, owner: Owner, id: &str, story: &Arc<Story>, seed: Seed) -> Result<Fiction> {
    let board = library.is_built_in(id).then(|| fiction::board(id));
    let id = id.to_owned();
    let story = story.clone();
    let begin = move |budget: &Budget| Fiction::begin_within(&story, id.clone(), board.clone(), seed, budget);
    let game = library.work.run_quickly(owner, QUICK_LINE, begin).await?;
    game.map_err(|_| Failure::too_much_work("This story's opening sets off too many rules to be played."))
}

/// Plays a line in the quick lane, or else in the short one. `version` is the id of the story's version.
pub async fn play(
    stories: &Stories,
    owner: Owner,
    version: &str,
    story: &Arc<Story>,
    mut game: Box<Fiction>,
    line: String,
) -> Result<(Box<Fiction>, Played<TranscriptEntry>)> {
    let shared = story.clone();
    // A job runs on another thread, so it takes the game with it and hands it back.
    let quick_job = move |budget: &Budget| (game.play_within(&shared, &line, budget, TimeLimit::Quick), game, line);
    let (played, mut game, line) = stories.work.run(owner, Lane::Quick, QUICK_LINE, quick_job).await?.release();
    let guide = match played {
        Ok(played) => return Ok((game, with_transcript_entry(played))),
        Err(Deferred::Hint) => Some(stories.guide(owner, version, story).await?),
        Err(Deferred::Long) => None,
    };
    let story = story.clone();
    let slow_job =
        move |budget: &Budget| (game.play_within(&story, &line, budget, TimeLimit::Slow(guide.as_deref())), game);
    let (played, game) = stories.work.run(owner, Lane::Short, SHORT_JOB, slow_job).await?.release();
    Ok((game, played.map_or(Played::Already, with_transcript_entry)))
}

fn with_transcript_entry(played: Played<Exchange>) -> Played<TranscriptEntry> {
    match played {
        Played::Moved { entry, scores } => Played::Moved { entry: entry.map(TranscriptEntry::from), scores },
        Played::Already => Played::Already,
    }
}
