//! Finished games of Space Invasion, played again.

use futures_util::TryStreamExt;
use parlour_core::budget::{Allowance, Budget};
use parlour_core::stored::Damaged;
use parlour_invaders::seated::SeatedGame;
use parlour_invaders::{Held, Replay, Tick, View};

use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::base::work::SHORT_JOB;
use crate::sessions::{Audience, GameSessions, Session};

/// A replay is shown as a scene every this many ticks, which is as often as a live game hears from the server.
const SCENE_TICKS: Tick = 6;
/// How many scenes are sent at a time.
const SCENES: usize = 150;
/// What playing one tick again costs, in a budget's steps.
const STEPS_PER_TICK: usize = 200;
/// Enough to play the first ten hours of a game again.
const LONGEST_REPLAY: Allowance = Allowance { steps: 3 * SHORT_JOB.steps, ..SHORT_JOB };

impl Session<SeatedGame> {
    /// The most memory that its replay takes.
    pub fn replay_bytes(&self) -> usize {
        self.log_bytes as usize / 2
    }
}

impl GameSessions<SeatedGame> {
    /// Whether a viewer may see a game that they do not play in. A pupil's games stay within their class.
    pub(super) async fn may_look_on(&self, viewer: Option<&Player>, session: &str) -> Result<bool> {
        for pupil in self.store.pupils_at(session).await? {
            if !self.store.may_see(viewer, Some(pupil)).await? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A game to watch. Others may watch a ranked one; the rest are their players' own.
    pub async fn watch(&self, viewer: Option<&Player>, id: &str) -> Result<Session<SeatedGame>> {
        let row = self.row(id).await?;
        let audience = self.audience(viewer, &row).await?;
        let is_player = audience != Audience::Spectator;
        let may_watch = is_player || (self.store.is_ranked(id).await? && self.may_look_on(viewer, id).await?);
        if !may_watch {
            return Err(Failure::not_found("replay"));
        }
        self.open(row, audience, Owner::Site).await
    }

    /// The replay of a finished game.
    pub async fn replay(&self, session: &Session<SeatedGame>) -> Result<Replay> {
        let mut replay = session.game.game.replay([])?;
        let mut log = std::pin::pin!(self.store.whole_log(&session.id));
        while let Some(row) = log.try_next().await? {
            let inputs: Vec<Held> = serde_json::from_str(&row.entry).map_err(Damaged::because)?;
            for held in inputs {
                held.append_to(&mut replay.inputs);
            }
        }
        Ok(replay)
    }

    /// Part of a replay as views, and the tick that the next part begins on.
    pub async fn scenes(
        &self,
        asker: Owner,
        session: &Session<SeatedGame>,
        from: Tick,
    ) -> Result<(Vec<View>, Option<Tick>)> {
        let replay = self.replay(session).await?;
        let length: u64 = replay.inputs.iter().map(|held| u64::from(held.ticks)).sum();
        let play_again = move |budget: &Budget| {
            let too_far = |_| Failure::too_much_work("That is too far into the game to be shown.");
            let ticks_to_skip = length.min(from as u64) as usize;
            budget.spend(STEPS_PER_TICK * ticks_to_skip).map_err(too_far)?;
            Ok::<Vec<View>, Failure>(replay.scenes(from, SCENE_TICKS)?.take(SCENES).collect())
        };
        let mut scenes = self.library.work.run_growing(asker, LONGEST_REPLAY, play_again).await?.release()?;
        // They are played again from a known seed, which by itself would make a game unranked.
        let View { ranked, unranked_reason, .. } = session.view()?.view.game;
        for scene in &mut scenes {
            scene.ranked = ranked;
            scene.unranked_reason = unranked_reason;
        }
        let next = scenes.last().filter(|last| last.outcome.is_none()).map(|last| last.tick + SCENE_TICKS);
        Ok((scenes, next))
    }
}
