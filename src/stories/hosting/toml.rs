//! Running Parlour's own engine in the scheduler's lanes.

use std::sync::Arc;

use parlour_core::Played;
use parlour_core::budget::{Allowance, Budget};
use parlour_core::dice::Seed;
use parlour_fiction::{self as fiction, Deferred, Exchange, Fiction, Position, Story, TimeLimit};
use parlour_reading::{no_link, no_timer};

use super::transcript::TranscriptEntry;
use super::{Offered, StoryGame, StoryMove, StoryTurn};
use crate::base::failure::{Failure, Result};
use crate::base::shares::Owner;
use crate::base::work::{Lane, SHORT_JOB};
use crate::stories::Stories;
use crate::stories::saves::{Moment, Saved};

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

/// Plays a move. `version` is the id of the story's version.
pub async fn turn(
    stories: &Stories,
    owner: Owner,
    version: &str,
    story: &Arc<Story>,
    mut game: Box<Fiction>,
    action: StoryMove,
    save: Option<Offered>,
) -> Result<StoryTurn> {
    game.saves.latest = match save {
        Some(Offered { saved: Saved::Toml(position), .. }) => Some(position),
        _ => None,
    };
    let logged = |exchange: Exchange| Played::Moved { entry: Some(exchange.into()), scores: Vec::new() };
    let (game, played) = match action {
        StoryMove::Type(line) => play(stories, owner, version, story, game, line).await?,
        StoryMove::Timer => return Err(no_timer().into()),
        StoryMove::Link(_) => return Err(no_link().into()),
        StoryMove::Restore(_) => {
            let story = story.clone();
            let restore = move |budget: &Budget| (game.restore(&story, budget), game);
            let (exchange, game) = stories.work.run(owner, Lane::Short, SHORT_JOB, restore).await?.release();
            (game, logged(exchange))
        }
        StoryMove::Remark(text) => {
            game.remark(text);
            let exchange = Exchange { command: None, text: game.reply().into() };
            (game, logged(exchange))
        }
    };
    let made = game.saves.latest.clone().filter(|_| game.saves.has_saved);
    let moment = made.map(|position| moment_of(position, story));
    let has_missed_save = game.saves.has_missed_save;
    Ok(StoryTurn { game: StoryGame::Toml(game), played, moment, files: None, has_missed_save })
}

pub fn moment_of(position: Position, story: &Story) -> Moment {
    Moment { place: position.place_name(story).into(), saved: Saved::Toml(position), playthrough: None }
}

/// Plays a line in the quick lane, or else in the short one.
async fn play(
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
