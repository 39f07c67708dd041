//! Hosting Space Invasion: secret seeds, the real clock, and replays.

use std::sync::Arc;

use futures_util::TryStreamExt;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{Audience, Hosted, Library, LogLimit, Moved, Opening, Session, Sessions, Target, Turn};
use crate::accounts::Player;
use crate::base::failure::{Failure, Result};
use crate::base::work::{Owner, SHORT_JOB};
use crate::games::Game;
use crate::games::budget::{Allowance, Budget};
use crate::games::dice::Seed;
use crate::games::invaders::{Held, Invaders, Mode, Move, RULES, Replay, Setup, ShipKind, Tick, View};
use crate::games::stored::Damaged;
use crate::scores::GameId;

/// A replay is shown as a scene every this many ticks, as often as a live game hears from the server,
const SCENE_TICKS: Tick = 6;
/// and this many scenes at a time.
const SCENES: usize = 150;
/// What playing one tick again costs, in a budget's steps.
const STEPS_PER_TICK: usize = 200;
/// Enough to play the first ten hours of a game again.
const LONGEST_REPLAY: Allowance = Allowance { steps: 3 * SHORT_JOB.steps, ..SHORT_JOB };

/// How to start a game of Space Invasion.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewInvaders, example = json!({}))]
pub struct Start {
    /// What moves time on. The default is `step`.
    pub mode: Option<Mode>,
    /// Fixes all that is random. The game is then unranked.
    pub seed: Option<Seed>,
    /// One ship or two. The default is one falcon.
    pub ships: Option<Vec<ShipKind>>,
    /// The version of the rules. The default is the latest.
    pub rules: Option<u32>,
}

impl Hosted for Invaders {
    const ID: GameId = GameId("invaders");
    /// Its log is its replay. This much holds over an hour in which the keys change on every tick.
    const LOG_LIMIT: LogLimit = LogLimit::Refuse(16 << 20);

    type Content = ();
    type Move = Move;
    type View = View;
    type Entry = Vec<Held>;

    async fn content(_: &Library, _: Owner, _: &str) -> Result<Arc<()>> {
        Ok(Arc::new(()))
    }

    async fn take_turn(mut self, turn: Turn<'_, Self>, batch: Move) -> Result<(Self, Option<Moved<Vec<Held>>>)> {
        let played = self.play(&(), batch)?;
        Ok((self, Moved::by(turn.seat, played)))
    }

    fn view_for(&self, _: Audience, (): &()) -> View {
        self.view(&())
    }

    fn summary(view: &View) -> String {
        format!("Wave {}, {} points", view.wave, view.score)
    }

    fn has_ended(&self) -> bool {
        self.is_finished()
    }

    fn part_on_show(&self) -> Option<u32> {
        self.scored_part()
    }
}

impl Session<Invaders> {
    /// The most memory that its replay takes.
    pub fn replay_bytes(&self) -> usize {
        self.log_bytes as usize / 2
    }
}

impl Sessions {
    /// Starts a game.
    pub async fn start_invaders(&self, player: &Player, start: Start) -> Result<Session<Invaders>> {
        let rules = start.rules.unwrap_or(RULES);
        let game = Invaders::new(Setup {
            mode: start.mode.unwrap_or_default(),
            seed: start.seed.unwrap_or_else(|| Seed::from_bits(rand::random())),
            is_seed_chosen: start.seed.is_some(),
            ships: start.ships.unwrap_or_else(|| vec![ShipKind::default()]),
            rules,
        })?;
        self.start(player, Opening::of(game, format!("rules-{rules}"))).await
    }

    /// Plays a batch of ticks.
    pub async fn play_ticks(
        &self,
        target: Target<'_>,
        inputs: &[Held],
        from_tick: Option<u64>,
    ) -> Result<Session<Invaders>> {
        self.play(target, async |_: &Session<Invaders>| {
            Ok(Move { inputs: inputs.to_vec(), from_tick, now: self.store.clock().now() })
        })
        .await
    }

    /// A game to watch, and who played it. Anyone may watch a ranked one; the rest are their players' own.
    pub async fn watch(&self, viewer: Option<&Player>, id: &str) -> Result<(Session<Invaders>, String)> {
        let row = self.row::<Invaders>(id).await?;
        let seated = match viewer {
            Some(viewer) => self.seat(viewer, &row).await?.map(|seat| (Audience::Seat(seat), viewer.name.clone())),
            None => None,
        };
        let (audience, name) = match seated {
            Some(seated) => seated,
            None => {
                (Audience::Spectator, self.store.ranked_player(id).await?.ok_or_else(|| Failure::not_found("replay"))?)
            }
        };
        Ok((self.open(row, audience, Owner::Site).await?, name))
    }

    /// The replay of a finished game.
    pub async fn replay(&self, session: &Session<Invaders>) -> Result<Replay> {
        let mut replay = session.game.replay([])?;
        let mut log = std::pin::pin!(self.whole_log(&session.id));
        while let Some(row) = log.try_next().await? {
            let inputs: Vec<Held> = serde_json::from_str(&row.entry).map_err(Damaged::because)?;
            inputs.into_iter().for_each(|held| held.append_to(&mut replay.inputs));
        }
        Ok(replay)
    }

    /// A stretch of a replay as views, and the tick that the next stretch begins on.
    pub async fn scenes(
        &self,
        asker: Owner,
        session: &Session<Invaders>,
        from: Tick,
    ) -> Result<(Vec<View>, Option<Tick>)> {
        let replay = self.replay(session).await?;
        let length: u64 = replay.inputs.iter().map(|held| u64::from(held.ticks)).sum();
        let play_again = move |budget: &Budget| {
            let too_far = |_| Failure::too_much_work("That is too far into the game to be shown.");
            budget.spend(STEPS_PER_TICK * length.min(from as u64) as usize).map_err(too_far)?;
            Ok::<Vec<View>, Failure>(replay.scenes(from, SCENE_TICKS)?.take(SCENES).collect())
        };
        let mut scenes = self.library.work.run_growing(asker, LONGEST_REPLAY, play_again).await?.release()?;
        // They are played again from a known seed, which by itself would make a game unranked.
        let View { ranked, unranked_reason, .. } = session.view()?.view;
        scenes.iter_mut().for_each(|scene| (scene.ranked, scene.unranked_reason) = (ranked, unranked_reason));
        let next = scenes.last().filter(|last| last.outcome.is_none()).map(|last| last.tick + SCENE_TICKS);
        Ok((scenes, next))
    }
}
