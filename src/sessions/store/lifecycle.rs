//! What becomes of sessions when their player is merged or erased.

use async_trait::async_trait;

use super::log::CLEAR_LOG;
use crate::base::player::PlayerId;
use crate::db::Result;
use crate::db::chores::{ChoreKind, Progress, Slice};
use crate::db::pool::Transaction;
use crate::db::registration::{Contents, Erasure, Merge, StoredData, Table};
use crate::sessions::SessionsFeature;

const TABLES: [Table; 3] = [
    Table::new("sessions", Contents::Exported("sessions")).numbered_by("number"),
    Table::new("seats", Contents::Exported("sessions")),
    Table::new("session_log", Contents::Exported("sessions")),
];
static CHORES: [&ChoreKind; 1] = [&CLEAR_LOG];

#[async_trait(?Send)]
impl StoredData for SessionsFeature {
    fn tables(&self) -> &'static [Table] {
        &TABLES
    }

    fn chores(&self) -> &'static [&'static ChoreKind] {
        &CHORES
    }

    /// A session's row and indexes take about 500 bytes, and a log takes about twice its text.
    fn guests_bytes(&self) -> Option<&'static str> {
        Some(
            "(SELECT COALESCE(SUM(500 + length(state) + 2 * log_bytes), 0)
              FROM sessions JOIN players ON players.id = player_id WHERE name_key IS NULL AND class_id IS NULL)",
        )
    }

    async fn merge(&self, slice: &mut Slice<'_>, Merge { guest, account }: Merge) -> Result<Progress> {
        // A once-only game that both have started stays in the history, but the guest's try stops counting.
        const SECOND_TRIES: [&str; 2] = [
            "UPDATE scores SET board = NULL, contest = '' WHERE session_id IN (
                 SELECT id FROM sessions WHERE player_id = $2 AND slot IN (
                     SELECT slot FROM sessions WHERE player_id = $1 AND slot IS NOT NULL))",
            "UPDATE sessions SET slot = NULL WHERE player_id = $2 AND slot IN (
                 SELECT slot FROM sessions WHERE player_id = $1 AND slot IS NOT NULL)",
        ];
        const MOVES: [&str; 2] = [
            "UPDATE sessions SET player_id = $1 WHERE id IN (SELECT id FROM sessions WHERE player_id = $2 LIMIT $3)",
            "UPDATE seats SET player_id = $1
             WHERE (session_id, seat) IN (SELECT session_id, seat FROM seats WHERE player_id = $2 LIMIT $3)",
        ];
        for step in SECOND_TRIES {
            sqlx::query(step).bind(account).bind(guest).execute(&mut *slice.transaction).await?;
        }
        for step in MOVES {
            if slice.run_with_limit(sqlx::query(step).bind(account).bind(guest)).await? == Progress::Unfinished {
                return Ok(Progress::Unfinished);
            }
        }
        Ok(Progress::Done)
    }

    async fn erase(&self, slice: &mut Slice<'_>, Erasure { player, .. }: Erasure) -> Result<Progress> {
        // Only the sessions that go next are looked at, or each slice would pass over all that have been emptied.
        const LOGS: &str = "DELETE FROM session_log WHERE (session_id, version) IN (
            SELECT session_id, version FROM session_log WHERE session_id IN (
                SELECT id FROM sessions WHERE player_id = $1 ORDER BY game, number LIMIT 100) LIMIT $2)";
        const SESSIONS: &str = "DELETE FROM sessions WHERE id IN (
            SELECT id FROM sessions WHERE player_id = $1 ORDER BY game, number LIMIT 100)";
        const ANY_LEFT: &str = "SELECT id FROM sessions WHERE player_id = $1 LIMIT 1";

        let handed_over = hand_over(slice.transaction, player).await?;
        if handed_over > 0 {
            return Ok(Progress::Unfinished);
        }
        if slice.run_with_limit(sqlx::query(LOGS).bind(player)).await? == Progress::Unfinished {
            return Ok(Progress::Unfinished);
        }
        sqlx::query(SESSIONS).bind(player).execute(&mut *slice.transaction).await?;
        let left = sqlx::query(ANY_LEFT).bind(player).fetch_optional(&mut *slice.transaction).await?;
        Ok(Progress::done_if(left.is_none()))
    }
}

/// Gives each of the sessions that go next to another of its players, if it has any. Returns how many it gave.
async fn hand_over(transaction: &mut Transaction, host: PlayerId) -> Result<usize> {
    const HEIRS: &str = "SELECT session_id, MIN(seat) FROM seats WHERE player_id <> $1 AND session_id IN (
        SELECT id FROM sessions WHERE player_id = $1 ORDER BY game, number LIMIT 100) GROUP BY session_id";
    const STEPS: [&str; 2] = [
        "UPDATE sessions SET seat = $2, slot = NULL,
             player_id = (SELECT player_id FROM seats WHERE session_id = $1 AND seat = $2) WHERE id = $1",
        "DELETE FROM seats WHERE session_id = $1 AND seat = $2",
    ];
    let heirs: Vec<(String, i64)> = sqlx::query_as(HEIRS).bind(host).fetch_all(&mut *transaction).await?;
    for (session, seat) in &heirs {
        for step in STEPS {
            sqlx::query(step).bind(session).bind(seat).execute(&mut *transaction).await?;
        }
    }
    Ok(heirs.len())
}
