//! The places where a player's name has been copied to, which an admin's rename must reach.

use crate::base::player::PlayerId;
use crate::db::columns::from_row;
use crate::db::{Result, Store};

/// What a challenge is called, before its owner's name.
pub const CHALLENGE_FROM: &str = "A challenge from ";

/// A game of hangman whose state may hold a player's name.
pub struct SessionWithName {
    /// Its place in the order of starting.
    pub number: i64,
    pub id: String,
    /// Whether it is played on a challenge of theirs.
    pub is_on_their_challenge: bool,
}
from_row!(SessionWithName { number, id, is_on_their_challenge });

impl Store {
    /// Puts a new name in the titles of a player's challenges.
    pub async fn rename_challenges(&self, player: PlayerId, name: &str) -> Result<()> {
        let query = sqlx::query(
            "UPDATE lists SET name = $3 || $2 WHERE owner_id = $1 AND challenge = 1 AND name LIKE $3 || '%'",
        );
        query.bind(player).bind(name).bind(CHALLENGE_FROM).execute(&self.writer).await?;
        Ok(())
    }

    /// Some of a player's unfinished games of hangman, and of everyone's games on their challenges, oldest first.
    pub async fn sessions_with_name(&self, player: PlayerId, after: i64) -> Result<Vec<SessionWithName>> {
        let query = sqlx::query_as(
            "SELECT number, id, CAST(MAX(is_challenge) AS BIGINT) AS is_on_their_challenge FROM (
                SELECT number, id, 0 AS is_challenge FROM sessions
                WHERE player_id = $1 AND game = 'hangman' AND finished = 0
                UNION ALL SELECT number, sessions.id, 1 FROM editions JOIN sessions ON content_id = editions.id
                WHERE editions.owner_id = $1 AND is_challenge = 1
            ) games WHERE number > $2 GROUP BY number, id ORDER BY number LIMIT 200",
        );
        Ok(query.bind(player).bind(after).fetch_all(&self.readers).await?)
    }

    /// Puts a new name in the results of the lists that a player has played, and in the scores from their challenges.
    pub async fn rename_in_results(&self, player: PlayerId, name: &str) -> Result<()> {
        const RESULTS: &str =
            "UPDATE results SET player_name = $2, nickname = CASE WHEN nickname IS NOT NULL THEN $2 END
            WHERE player_id = $1 AND player_name <> ''";
        const SCORES: &str = "UPDATE scores SET title = $3 || $2 WHERE title LIKE $3 || '%' AND session_id IN (
            SELECT sessions.id FROM editions JOIN sessions ON content_id = editions.id
            WHERE editions.owner_id = $1 AND is_challenge = 1)";
        let mut transaction = self.writer.begin().await?;
        sqlx::query(RESULTS).bind(player).bind(name).execute(&mut transaction).await?;
        sqlx::query(SCORES).bind(player).bind(name).bind(CHALLENGE_FROM).execute(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }
}
