//! A player's games across all kinds: those that are unfinished, and how many there are.

use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::columns::from_row;
use crate::db::{Result, Store};

/// An unfinished session.
pub struct UnfinishedRow {
    pub id: String,
    pub game: String,
    /// When it was last played.
    pub updated_at: Millis,
    /// Whether it is the player's one try at something, which they may not discard.
    pub is_one_try: bool,
}
from_row!(UnfinishedRow { id, game, updated_at, is_one_try });

impl Store {
    /// Some of the unfinished sessions at which a player sits, the latest played first. An assignment
    /// lists its own.
    pub async fn unfinished(&self, player: PlayerId, offset: i64, limit: i64) -> Result<Vec<UnfinishedRow>> {
        // This sorts them all, since an index on the time of the last move would be a cost of every move.
        let query = sqlx::query_as(
            "SELECT id, game, updated_at, number,
                CAST(CASE WHEN slot IS NULL THEN 0 ELSE 1 END AS BIGINT) AS is_one_try
            FROM sessions WHERE player_id = $1 AND discarded = 0 AND finished = 0 AND assignment_id IS NULL
            UNION ALL
            SELECT id, game, updated_at, number, 0 FROM seats CROSS JOIN sessions
            WHERE seats.player_id = $1 AND id = session_id AND finished = 0 AND sessions.player_id <> $1
            ORDER BY updated_at DESC, number DESC LIMIT $2 OFFSET $3",
        );
        Ok(query.bind(player).bind(limit).bind(offset).fetch_all(&self.readers).await?)
    }

    /// How many sessions a player has, finished or not.
    pub async fn count_sessions(&self, player: PlayerId) -> Result<i64> {
        let query = sqlx::query_scalar("SELECT COUNT(*) FROM sessions WHERE player_id = $1");
        Ok(query.bind(player).fetch_one(&self.readers).await?)
    }
}
