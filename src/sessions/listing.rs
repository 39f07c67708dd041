//! Listing a player's sessions.

use futures_util::Stream;

use super::store::rows::SessionFilter;
use super::store::unfinished::UnfinishedRow;
use super::{SessionListing, Sessions, Status};
use crate::base::failure::Result;
use crate::base::paging::{self, Window};
use crate::base::player::Player;
use crate::web::game::GameId;

impl Sessions {
    /// Some of the player's sessions of one game, newest first.
    pub async fn list(
        &self,
        player: &Player,
        game: GameId,
        status: Option<Status>,
        window: Window,
    ) -> Result<Vec<SessionListing>> {
        let finished = status.map(|status| status == Status::Finished);
        let filter = SessionFilter { game: game.0, finished, before: window.before, limit: window.limit as i64 };
        let rows = self.store.sessions(player.id, filter).await?;
        Ok(rows.into_iter().map(|row| SessionListing::of(game, row)).collect())
    }

    /// All of the player's sessions of one game, newest first.
    pub fn list_all(&self, player: &Player, game: GameId) -> impl Stream<Item = Result<SessionListing>> {
        paging::items(Window::newest(200), move |window| async move {
            let listings = self.list(player, game, None, window).await?;
            let next = window.after(&listings, |listing| listing.number);
            Ok((listings, next))
        })
    }

    /// Some of the player's unfinished sessions of every game, the latest played first.
    pub async fn unfinished(&self, player: &Player, offset: i64, limit: usize) -> Result<Vec<UnfinishedRow>> {
        Ok(self.store.unfinished(player.id, offset, limit as i64).await?)
    }

    /// How many games the player has begun.
    pub async fn count(&self, player: &Player) -> Result<i64> {
        Ok(self.store.count_sessions(player.id).await?)
    }

    /// Whether a session has ended, or is gone.
    pub async fn is_over(&self, id: &str) -> Result<bool> {
        Ok(self.store.session_summary(id).await?.is_none_or(|session| session.finished))
    }
}
