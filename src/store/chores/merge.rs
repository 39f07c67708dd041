//! Giving a guest's games, scores and results to the account that they have signed in to.

use jiff::ZonedDateTime;

use super::ledger::{Chore, Progress, lock_player};
use super::reckon::reckon_from;
use super::slice::Slice;
use crate::store::{PlayerId, Result};

/// Moves some of what is left of a guest, and at last deletes their row.
pub async fn guest(slice: &mut Slice<'_>, guest: PlayerId, account: PlayerId, now: &ZonedDateTime) -> Result<Progress> {
    // A once-only game that both have started stays in the history, but the guest's try stops counting.
    const SECOND_TRIES: [&str; 2] = [
        "UPDATE scores SET board = NULL, contest = '' WHERE session_id IN (
             SELECT id FROM sessions WHERE player_id = $2 AND slot IN (
                 SELECT slot FROM sessions WHERE player_id = $1 AND slot IS NOT NULL))",
        "UPDATE sessions SET slot = NULL WHERE player_id = $2 AND slot IN (
             SELECT slot FROM sessions WHERE player_id = $1 AND slot IS NOT NULL)",
    ];
    const MOVES: [&str; 4] = [
        "UPDATE sessions SET player_id = $1 WHERE id IN (SELECT id FROM sessions WHERE player_id = $2 LIMIT $3)",
        "UPDATE seats SET player_id = $1
         WHERE (session_id, seat) IN (SELECT session_id, seat FROM seats WHERE player_id = $2 LIMIT $3)",
        "UPDATE scores SET player_id = $1 WHERE id IN (SELECT id FROM scores WHERE player_id = $2 LIMIT $3)",
        "UPDATE results SET player_id = $1, player_name = (SELECT name FROM players WHERE id = $1)
         WHERE id IN (SELECT id FROM results WHERE player_id = $2 AND player_name <> '' LIMIT $3)",
    ];
    const LAST_STEPS: [&str; 2] = [
        "UPDATE players SET score_count = score_count + COALESCE((SELECT score_count FROM players WHERE id = $2), 0)
         WHERE id = $1",
        "DELETE FROM players WHERE id = $2",
    ];
    let statement = |sql: &'static str| sqlx::query(sql).bind(account).bind(guest);

    if !lock_player(slice.transaction, account).await? {
        // The account has been deleted meanwhile, and this was its own.
        Chore::Erase(guest).promise(slice.transaction, 1).await?;
        return Ok(Progress::Done);
    }
    for step in SECOND_TRIES {
        statement(step).execute(&mut *slice.transaction).await?;
    }
    for step in MOVES {
        if !slice.completes(statement(step)).await? {
            return Ok(Progress::Unfinished);
        }
    }
    for step in LAST_STEPS {
        statement(step).execute(&mut *slice.transaction).await?;
    }
    reckon_from(slice.transaction, account, 0, now).await?;
    Ok(Progress::Done)
}
