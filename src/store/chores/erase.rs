//! Deleting a player, and the other things that can have very many rows.

use super::ledger::{Chore, Progress};
use super::slice::Slice;
use crate::base::clock::Millis;
use crate::store::pool::Transaction;
use crate::store::{PlayerId, Result};

/// Why a player is being deleted.
#[derive(Clone, Copy)]
pub enum Parting {
    /// They, or whoever runs the site, asked for it. Their rounds stay in others' results with no name.
    Asked,
    /// They are a guest who has not come since this time. Their rounds stay as they are.
    IdleSince(Millis),
}

/// Takes away at once all of a player that can be reached, and promises to delete the rest. False if nothing is due.
pub async fn shut_out(transaction: &mut Transaction, player: PlayerId, parting: Parting) -> Result<bool> {
    const STEPS: [&str; 5] = [
        "DELETE FROM tokens WHERE player_id = $1",
        "DELETE FROM bests WHERE player_id = $1",
        "INSERT INTO chores SELECT 'clear_results', id, 0 FROM lists WHERE owner_id = $1 AND result_count > 0",
        "DELETE FROM lists WHERE owner_id = $1",
        "DELETE FROM stories WHERE owner_id = $1",
    ];
    let due = match parting {
        Parting::Asked => sqlx::query(
            "UPDATE players SET name = '', nickname = NULL, name_key = NULL, password_hash = NULL, look = NULL,
             folded_look = NULL WHERE id = $1",
        )
        .bind(player),
        Parting::IdleSince(time) => {
            let still_idle = "UPDATE players SET name = name WHERE id = $1 AND name_key IS NULL AND seen_at < $2";
            sqlx::query(still_idle).bind(player).bind(time)
        }
    };
    // A guest who has been cleared has no row, and may still be named in results.
    let is_due = due.execute(&mut *transaction).await?.rows_affected() > 0 || matches!(parting, Parting::Asked);
    if !is_due {
        return Ok(false);
    }
    for step in STEPS {
        sqlx::query(step).bind(player).execute(&mut *transaction).await?;
    }
    Chore::Erase(player).promise(transaction, i64::from(matches!(parting, Parting::Asked))).await?;
    Ok(true)
}

/// Deletes some of what is left of a player, and at last their row.
pub async fn player(slice: &mut Slice<'_>, player: PlayerId, takes_name: bool) -> Result<Progress> {
    const FORGET_NAME: &str = "UPDATE results SET player_name = '', nickname = NULL
        WHERE id IN (SELECT id FROM results WHERE player_id = $1 AND player_name <> '' LIMIT $2)";
    const SCORES: &str = "DELETE FROM scores WHERE id IN (SELECT id FROM scores WHERE player_id = $1 LIMIT $2)";
    // Only the sessions that go next are looked at, or each slice would pass over all that have been emptied.
    const LOGS: &str = "DELETE FROM session_log WHERE (session_id, version) IN (
        SELECT session_id, version FROM session_log WHERE session_id IN (
            SELECT id FROM sessions WHERE player_id = $1 ORDER BY game, number LIMIT 100) LIMIT $2)";
    const SESSIONS: &str = "DELETE FROM sessions WHERE id IN (
        SELECT id FROM sessions WHERE player_id = $1 ORDER BY game, number LIMIT 100)";
    const PLAYER: &str =
        "DELETE FROM players WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM sessions WHERE player_id = $1)";
    // Each takes its plan and up to some hundreds of seats with it.
    const ROOMS: &str = "DELETE FROM rooms WHERE number IN (SELECT number FROM rooms WHERE host_id = $1 LIMIT 4)";

    if sqlx::query(ROOMS).bind(player).execute(&mut *slice.transaction).await?.rows_affected() > 0 {
        return Ok(Progress::Unfinished);
    }
    for step in takes_name.then_some(FORGET_NAME).into_iter().chain([SCORES]) {
        if !slice.completes(sqlx::query(step).bind(player)).await? {
            return Ok(Progress::Unfinished);
        }
    }
    if !hand_over(slice.transaction, player).await? || !slice.completes(sqlx::query(LOGS).bind(player)).await? {
        return Ok(Progress::Unfinished);
    }
    let sessions = sqlx::query(SESSIONS).bind(player).execute(&mut *slice.transaction).await?.rows_affected();
    let players = sqlx::query(PLAYER).bind(player).execute(&mut *slice.transaction).await?.rows_affected();
    Ok(if players > 0 || sessions == 0 { Progress::Done } else { Progress::Unfinished })
}

/// Of the sessions that go next, gives each that has other players to one of those. True if there were none.
async fn hand_over(transaction: &mut Transaction, host: PlayerId) -> Result<bool> {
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
    Ok(heirs.is_empty())
}

/// Deletes some of a session's log.
pub async fn log(slice: &mut Slice<'_>, session: &str) -> Result<Progress> {
    const SOME: &str = "DELETE FROM session_log
        WHERE session_id = $1 AND version IN (SELECT version FROM session_log WHERE session_id = $1 LIMIT $2)";
    Ok(if slice.completes(sqlx::query(SOME).bind(session)).await? { Progress::Done } else { Progress::Unfinished })
}

/// Deletes some of a list's results.
pub async fn results(slice: &mut Slice<'_>, list: &str) -> Result<Progress> {
    const SOME: &str = "DELETE FROM results WHERE id IN (SELECT id FROM results WHERE list_id = $1 LIMIT $2)";
    Ok(if slice.completes(sqlx::query(SOME).bind(list)).await? { Progress::Done } else { Progress::Unfinished })
}
