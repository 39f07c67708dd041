//! Working out afresh which of a player's scores were records or bests, and which stand on the boards.

use std::collections::HashMap;

use jiff::ZonedDateTime;
use sqlx::AssertSqlSafe;

use super::boards::{self, BoardPosition, Period};
use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::Result;
use crate::db::chores::{ChoreKind, Progress};
use crate::db::columns::from_row;
use crate::db::pool::Transaction;

/// Works out a player's records and bests afresh. The argument is the first score that is left to look at.
pub static RECALCULATE: ChoreKind = ChoreKind {
    name: "reckon",
    is_about_player: true,
    run: |slice, chore, first| {
        Box::pin(async move {
            let clock = &slice.store.clock;
            recalculate_slice(slice.transaction, chore.player(), first, &clock.local(clock.now())).await
        })
    },
};

/// How many scores a slice reads. Few of them need to be changed.
const SCORES_PER_SLICE: i64 = 1000;

struct StoredScore {
    id: i64,
    game: String,
    board: Option<String>,
    score: i64,
    record: bool,
    contest: String,
    is_best: bool,
    finished_at: Millis,
}
from_row!(StoredScore { id, game, board, score, record, contest, is_best, finished_at });

/// Recalculates a locked player's history from the score with the id `first`.
///
/// What does not fit in one slice is left as a chore, and true is then returned.
pub async fn recalculate_from(
    transaction: &mut Transaction,
    player: PlayerId,
    first: i64,
    now: &ZonedDateTime,
) -> Result<bool> {
    let chore = RECALCULATE.of(player);
    chore.enqueue(transaction, first).await?;
    let first = chore.claim(transaction).await?.unwrap_or(first);
    let is_done = recalculate_slice(transaction, player, first, now).await? == Progress::Done;
    if is_done {
        chore.remove(transaction).await?;
    }
    Ok(!is_done)
}

/// Recalculates some of a player's scores from the id `first` on, given that those before it are right.
async fn recalculate_slice(
    transaction: &mut Transaction,
    player: PlayerId,
    first: i64,
    now: &ZonedDateTime,
) -> Result<Progress> {
    const RECORDS: &str =
        "SELECT game, MAX(score) FROM scores WHERE player_id = $1 AND record = 1 AND id < $2 GROUP BY game";
    const BESTS: &str = "SELECT game || ' ' || contest, MAX(score) FROM scores
        WHERE player_id = $1 AND is_best = 1 AND id < $2 AND (game, contest) IN (
            SELECT game, contest FROM scores WHERE player_id = $1 AND id >= $2 ORDER BY id LIMIT $3
        ) GROUP BY game, contest";
    const NEXT: &str = "SELECT id, game, board, score, record, contest, is_best, finished_at FROM scores
        WHERE player_id = $1 AND id >= $2 ORDER BY id LIMIT $3";
    let records = sqlx::query_as(RECORDS).bind(player).bind(first).fetch_all(&mut *transaction).await?;
    let bests =
        sqlx::query_as(BESTS).bind(player).bind(first).bind(SCORES_PER_SLICE).fetch_all(&mut *transaction).await?;
    let scores: Vec<StoredScore> =
        sqlx::query_as(NEXT).bind(player).bind(first).bind(SCORES_PER_SLICE).fetch_all(&mut *transaction).await?;
    let wrong_records = wrongly_marked(&scores, records, |stored| (stored.game.clone(), stored.record));
    flip_flag(transaction, "record", &wrong_records).await?;
    let wrong_bests =
        wrongly_marked(&scores, bests, |stored| (format!("{} {}", stored.game, stored.contest), stored.is_best));
    flip_flag(transaction, "is_best", &wrong_bests).await?;
    for period in Period::ALL {
        for (board, position) in bests_since(&scores, period.start(now)) {
            boards::enter(transaction, player, board, position, &[period.key(now)]).await?;
        }
    }
    let Some(last) = scores.get(SCORES_PER_SLICE as usize - 1) else { return Ok(Progress::Done) };
    RECALCULATE.of(player).advance(transaction, last.id + 1).await?;
    Ok(Progress::Unfinished)
}

async fn flip_flag(transaction: &mut Transaction, column: &'static str, ids: &[String]) -> Result<()> {
    if ids.is_empty() {
        return Ok(());
    }
    let sql = format!("UPDATE scores SET {column} = 1 - {column} WHERE id IN ({})", ids.join(", "));
    sqlx::query(AssertSqlSafe(sql)).persistent(false).execute(transaction).await?;
    Ok(())
}

/// The ids of the scores that are wrongly marked as the highest of their group so far, after these maxima.
fn wrongly_marked(
    scores: &[StoredScore],
    maxima: Vec<(String, i64)>,
    group_and_mark: fn(&StoredScore) -> (String, bool),
) -> Vec<String> {
    let mut maxima = HashMap::<_, _>::from_iter(maxima);
    let mut wrong = Vec::new();
    for stored in scores {
        let (group, mark) = group_and_mark(stored);
        let is_highest = maxima.get(&group).is_none_or(|&max| stored.score > max);
        if is_highest {
            maxima.insert(group, stored.score);
        }
        if is_highest != mark {
            wrong.push(stored.id.to_string());
        }
    }
    wrong
}

/// The earliest of the highest scores on each board.
fn bests_since(scores: &[StoredScore], start: Millis) -> HashMap<&str, BoardPosition> {
    let mut bests: HashMap<&str, BoardPosition> = HashMap::new();
    for stored in scores.iter().filter(|stored| stored.finished_at >= start) {
        if let Some(board) = stored.board.as_deref()
            && bests.get(board).is_none_or(|best| stored.score > best.score)
        {
            bests.insert(board, BoardPosition { score: stored.score, score_id: stored.id });
        }
    }
    bests
}
