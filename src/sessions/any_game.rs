//! Handling a session of any game, without knowing that game's types.

use std::collections::HashMap;
use std::sync::Arc;

use async_trait::async_trait;
use serde_json::value::{RawValue, to_raw_value};

use super::{GameSessions, Hosted};
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::web::game::GameId;
use crate::web::site::Site;

#[async_trait(?Send)]
pub trait AnyGame: Send + Sync {
    /// Where one of a player's sessions stands, in a few words.
    async fn summarize(&self, player: &Player, id: &str) -> Result<String>;

    /// All that its player may see of a session, as JSON.
    async fn export(&self, player: &Player, id: &str) -> Result<Box<RawValue>>;

    async fn discard(&self, player: &Player, id: &str) -> Result<()>;
}

#[async_trait(?Send)]
impl<G: Hosted> AnyGame for GameSessions<G> {
    async fn summarize(&self, player: &Player, id: &str) -> Result<String> {
        let session = self.load(player, id).await?;
        Ok(G::summary(&session.view()?.view))
    }

    async fn export(&self, player: &Player, id: &str) -> Result<Box<RawValue>> {
        let session = self.load(player, id).await?;
        Ok(to_raw_value(&session.view()?)?)
    }

    async fn discard(&self, player: &Player, id: &str) -> Result<()> {
        Self::discard(self, player, id).await
    }
}

/// The sessions of every game that the site hosts.
#[derive(Default)]
pub struct HostedGames(HashMap<GameId, Arc<dyn AnyGame>>);

impl Site {
    /// Hosts a game, which is played on what `library` holds.
    pub fn host<G: Hosted>(&mut self, library: Arc<G::Library>) {
        let sessions = Arc::new(GameSessions::<G>::new(self, library));
        self.service_mut::<HostedGames>().0.insert(G::ID, sessions.clone());
        self.add(sessions);
    }

    /// The sessions of a game that the site hosts.
    pub fn sessions_of<G: Hosted>(&self) -> &GameSessions<G> {
        self.service::<Arc<GameSessions<G>>>()
    }

    /// The sessions of a game that is known only by its id. The game may be turned off.
    pub(super) fn any_game(&self, id: GameId) -> &dyn AnyGame {
        self.service::<HostedGames>().0[&id].as_ref()
    }

    /// The game whose id stands in a path.
    pub(super) fn game_in_path(&self, id: &str) -> Result<GameId> {
        let game = self.game(id).ok_or_else(|| Failure::not_found("route"))?;
        Ok(game.id)
    }
}
