//! The commands that failed for a story's readers.

use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::columns::from_row;
use crate::db::{Result, Store};

/// How many are kept of each story. Past that, the rarest and oldest goes.
const MAX_KEPT: i64 = 300;

/// One command in one place.
pub struct MissRow {
    /// The command as the parser saw it.
    pub command: String,
    pub place: String,
    /// How often it has failed there.
    pub times: i64,
    /// When it last did.
    pub seen_at: Millis,
}
from_row!(MissRow { command, place, times, seen_at });

impl Store {
    /// Counts a failure, if the story is an upload of someone other than the reader. The reader is not stored.
    pub async fn count_miss(&self, story: &str, reader: PlayerId, command: &str, place: &str) -> Result<()> {
        const COUNT: &str = "INSERT INTO story_misses (story_id, command, place, times, seen_at)
            SELECT id, $3, $4, 1, $5 FROM stories WHERE id = $1 AND owner_id <> $2 AND assignment IS NULL
            ON CONFLICT (story_id, command, place) DO UPDATE SET times = story_misses.times + 1, seen_at = $5";
        const TRIM: &str = "DELETE FROM story_misses WHERE story_id = $1 AND (command, place) IN (
            SELECT command, place FROM story_misses WHERE story_id = $1
            ORDER BY times DESC, seen_at DESC LIMIT $2 OFFSET $2)";
        let mut transaction = self.writer.begin().await?;
        let count = sqlx::query(COUNT).bind(story).bind(reader).bind(command).bind(place).bind(self.clock.now());
        count.execute(&mut transaction).await?;
        sqlx::query(TRIM).bind(story).bind(MAX_KEPT).execute(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// A story's failures, the most frequent first.
    pub async fn misses(&self, story: &str) -> Result<Vec<MissRow>> {
        let query = sqlx::query_as(
            "SELECT command, place, times, seen_at FROM story_misses WHERE story_id = $1
             ORDER BY times DESC, seen_at DESC, command, place",
        );
        Ok(query.bind(story).fetch_all(&self.readers).await?)
    }

    pub async fn clear_misses(&self, story: &str) -> Result<()> {
        sqlx::query("DELETE FROM story_misses WHERE story_id = $1").bind(story).execute(&self.writer).await?;
        Ok(())
    }
}
