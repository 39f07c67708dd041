//! The statements of a move. Those that wait at the same moment share one statement or one commit.

use super::rows::{LOADS, SessionColumns, SessionRow};
use super::saves::{Save, Saved, Saver};
use super::seats::SECOND_SEATS;
use crate::base::player::PlayerId;
use crate::db::batch::Batcher;
use crate::db::lookup::{self, Lookup};
use crate::db::{Result, Store};

/// The queues that every game's loads and saves go through. It is cheap to clone.
#[derive(Clone)]
pub struct Batches {
    store: Store,
    loads: Lookup<SessionColumns>,
    second_seats: Lookup<(PlayerId, i64)>,
    saves: Batcher<Save, Saved>,
}

impl Batches {
    pub fn start(store: &Store) -> Self {
        Self {
            store: store.clone(),
            loads: lookup::start(store.loads.clone(), LOADS),
            second_seats: lookup::start(store.loads.clone(), SECOND_SEATS),
            saves: Saver { store: store.clone() }.start(),
        }
    }

    /// The session with this id, unless it has been discarded.
    pub async fn load(&self, id: &str) -> Result<Option<SessionRow>> {
        let id = id.to_owned();
        let columns = self.loads.ask(id.clone()).await?;
        Ok(columns.map(|columns| SessionRow::of(id, columns)))
    }

    /// Stores a move, unless its session has moved on. Returns once it is committed.
    pub async fn save(&self, save: Save) -> Result<Saved> {
        self.saves.ask(save).await
    }

    /// Where a player who is not its host sits at a session.
    pub async fn seat(&self, session: &str, player: PlayerId) -> Result<Option<i64>> {
        // This look-up shares a statement with other moves', and is enough unless the session has over two players.
        match self.second_seats.ask(session.to_owned()).await? {
            None => return Ok(None),
            Some((second, seat)) if second == player => return Ok(Some(seat)),
            Some(_) => {}
        }
        let query = sqlx::query_scalar("SELECT seat FROM seats WHERE session_id = $1 AND player_id = $2 LIMIT 1");
        Ok(query.bind(session).bind(player).fetch_optional(&self.store.readers).await?)
    }
}
