//! Ending the sign-ins and clearing the guests that have gone quiet, unless they are still needed.

use sqlx::AssertSqlSafe;

use super::erase::DeletionReason;
use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::{Result, Store};

impl Store {
    /// Whether a player's sign-ins go on, although they have not visited since a time.
    pub async fn is_needed(&self, player: PlayerId, idle_since: Millis) -> Result<bool> {
        let is_needed = self.needed_condition();
        let query = sqlx::query(AssertSqlSafe(format!("SELECT id FROM players WHERE {is_needed} AND id = $2")));
        let row = query.bind(idle_since).bind(player).fetch_optional(&self.readers).await?;
        Ok(row.is_some())
    }

    /// Deletes the sign-ins that have ended.
    pub async fn clear_sign_ins(&self, idle_since: Millis) -> Result<()> {
        const END: &str = "DELETE FROM tokens WHERE player_id = $1 AND name IS NULL AND expires_at <= $2";
        let now = self.clock.now();
        let has_expired = format!(
            "EXISTS (SELECT 1 FROM tokens WHERE player_id = players.id AND tokens.name IS NULL AND expires_at <= {now})"
        );
        let end = async |player| {
            sqlx::query(END).bind(player).bind(now).execute(&self.writer).await?;
            Ok(())
        };
        self.for_each_unneeded(&has_expired, idle_since, end).await
    }

    /// Deletes the guests who have neither visited nor been needed since a time.
    pub async fn clear_guests(&self, idle_since: Millis) -> Result<()> {
        let delete = async |guest| self.delete_player(guest, DeletionReason::IdleSince(idle_since)).await;
        self.for_each_unneeded("name_key IS NULL AND class_id IS NULL AND seen_at < $1", idle_since, delete).await
    }

    /// True of a row of `players` that some feature has needed since the time `$1`, whether or not they have visited.
    fn needed_condition(&self) -> String {
        let conditions: Vec<&str> = self.features.iter().filter_map(|feature| feature.needs_player()).collect();
        format!("({})", conditions.join(" OR "))
    }

    /// Calls `clear` for each player who meets an SQL condition and whom no feature needs. `$1` is `idle_since`.
    async fn for_each_unneeded(
        &self,
        condition: &str,
        idle_since: Millis,
        clear: impl AsyncFn(PlayerId) -> Result<()>,
    ) -> Result<()> {
        let is_needed = self.needed_condition();
        let sql =
            format!("SELECT id FROM players WHERE id > $2 AND {condition} AND NOT {is_needed} ORDER BY id LIMIT 200");
        let mut after = 0_i64;
        loop {
            let query = sqlx::query_scalar(AssertSqlSafe(sql.as_str())).persistent(false);
            let players: Vec<PlayerId> = query.bind(idle_since).bind(after).fetch_all(&self.readers).await?;
            let Some(&last) = players.last() else { return Ok(()) };
            for player in players {
                clear(player).await?;
            }
            after = last;
        }
    }
}
