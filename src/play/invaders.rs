//! Hosting Space Invasion: secret seeds, the real clock, and replays.

use std::sync::Arc;

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Encoding, Hosted, Opening, Session, Sessions, Target};
use crate::accounts::Player;
use crate::failure::{Failure, Result};
use crate::games::dice::Seed;
use crate::games::invaders::{Held, Invaders, Mode, Move, RULES, Replay, Setup, ShipKind, Tick, View};
use crate::library::Library;
use crate::store::now;

/// A replay is shown as a scene every this many ticks, as often as a live game hears from the server,
const SCENE_TICKS: Tick = 6;
/// and this many scenes at a time.
const SCENES: usize = 150;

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
    /// The state is saved ten times a second.
    const ENCODING: Encoding = Encoding::Postcard;

    async fn content(_: &Library, _: &str) -> Result<Arc<()>> {
        Ok(Arc::new(()))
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
        self.start(player, Opening { game, content_id: format!("rules-{rules}"), slot: None, entry: None }).await
    }

    /// Plays a batch of ticks.
    pub async fn play_ticks(
        &self,
        target: Target<'_>,
        inputs: &[Held],
        from_tick: Option<u64>,
    ) -> Result<Session<Invaders>> {
        self.play(target, async |_: &Session<Invaders>| Ok(Move { inputs: inputs.to_vec(), from_tick, now: now() }))
            .await
    }

    /// A game to watch, and who played it. Anyone may watch a ranked one; the rest are their players' own.
    pub async fn watch(&self, viewer: Option<&Player>, id: &str) -> Result<(Session<Invaders>, String)> {
        let row = self.row::<Invaders>(id).await?;
        let name = match viewer.filter(|viewer| viewer.id == row.player_id) {
            Some(owner) => owner.name.clone(),
            None => self.store.ranked_player(id).await?.ok_or_else(|| Failure::not_found("replay"))?,
        };
        Ok((self.marked(self.open(row).await?).await?, name))
    }

    /// The replay of a finished game.
    pub async fn replay(&self, viewer: Option<&Player>, id: &str) -> Result<Replay> {
        let (session, _) = self.watch(viewer, id).await?;
        let log = self.log::<Invaders>(id, 0, usize::MAX).await?;
        Ok(session.game.replay(log.into_iter().flat_map(|(_, inputs)| inputs))?)
    }

    /// A stretch of a replay as views, and the tick that the next stretch begins on.
    pub async fn scenes(&self, viewer: Option<&Player>, id: &str, from: Tick) -> Result<(Vec<View>, Option<Tick>)> {
        let replay = self.replay(viewer, id).await?;
        let play_again = move || replay.scenes(from, SCENE_TICKS).map(|scenes| scenes.take(SCENES).collect());
        let scenes: Vec<View> = self.projector.run(play_again).await??;
        let next = scenes.last().filter(|last| last.outcome.is_none()).map(|last| last.tick + SCENE_TICKS);
        Ok((scenes, next))
    }
}
