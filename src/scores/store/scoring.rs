//! Recording a score, and marking it as a record or a best.

use jiff::ZonedDateTime;
use parlour_core::Score;

use super::boards::{self, BoardPosition, Period};
use super::recalculation::recalculate_from;
use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::Result;
use crate::db::columns::{Column, from_row};
use crate::db::pool::Transaction;

/// How many scores a player keeps. Past it, the oldest go that are neither records nor bests.
const MAX_SCORES: i64 = 1_000_000;

/// A score, and whose it is.
pub struct SeatScore {
    pub seat: i64,
    pub score: Score,
}

/// A list or story that is on no board, and so has bests of its own.
pub struct Subject {
    /// Its id, which no board has.
    pub id: String,
    /// Its name for people.
    pub title: String,
}

/// What a history says of a score, besides its points.
#[derive(Default)]
pub struct ScoreDetails {
    /// What it is a best at, if it is on no board.
    pub subject: Option<Subject>,
    /// The seed that plays its game again, unless that is a secret.
    pub seed: Option<i64>,
    /// How far its game got.
    pub wave: Option<i64>,
}

/// Whose a score is, and what the same part of the session has scored before.
struct Scorer {
    /// `None` if the seat's player has been deleted.
    player: Option<PlayerId>,
    game: String,
    slot: Option<String>,
    earlier_id: Option<i64>,
    earlier_score: Option<i64>,
}
from_row!(Scorer { player, game, slot, earlier_id, earlier_score });

/// Records a score, unless its part of the session has as good a one already. True if it leaves a chore.
pub async fn record(
    transaction: &mut Transaction,
    session: &str,
    new: &SeatScore,
    details: &ScoreDetails,
    local: &ZonedDateTime,
) -> Result<bool> {
    let now = local.timestamp().as_millisecond();
    let score = &new.score;
    let subject = details.subject.as_ref();
    let part = i64::from(new.score.part);
    let query = sqlx::query_as(
        "SELECT CASE WHEN sessions.seat = $3 THEN sessions.player_id
                 ELSE (SELECT player_id FROM seats WHERE session_id = $1 AND seat = $3) END AS player,
             sessions.game, slot, scores.id AS earlier_id, score AS earlier_score
         FROM sessions LEFT JOIN scores ON session_id = $1 AND part = $2 AND scores.seat = $3 WHERE sessions.id = $1",
    );
    let scorer: Scorer = query.bind(session).bind(part).bind(new.seat).fetch_one(&mut *transaction).await?;
    let Some(player) = scorer.player else { return Ok(false) };
    if scorer.earlier_score.is_some_and(|earlier| earlier >= score.points) {
        return Ok(false);
    }
    let added = if scorer.earlier_id.is_some() { 0 } else { 1 };
    add_to_count(transaction, player, added, now).await?;
    let mut was_best = false;
    if let Some(earlier) = scorer.earlier_id {
        let delete = sqlx::query("DELETE FROM scores WHERE id = $1 RETURNING is_best").bind(earlier);
        if let Some(deleted) = delete.fetch_optional(&mut *transaction).await? {
            was_best = bool::read(&deleted, "is_best")?;
        }
    }
    // A guest's game loses its slot if the account that they sign in to has had its own try.
    let may_rank = scorer.slot.is_some() || !score.needs_first_try;
    let board = if may_rank { score.board.as_deref() } else { None };
    let contest = board.or(subject.map(|subject| subject.id.as_str())).unwrap_or_default();
    let score_id: i64 = sqlx::query_scalar(
        "INSERT INTO scores (player_id, game, board, session_id, part, score, finished_at, seat, contest, title,
            seed, wave, record, is_best)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, CASE WHEN $6 <= (
            SELECT score FROM scores WHERE player_id = $1 AND game = $2 AND record = 1 ORDER BY id DESC LIMIT 1
        ) THEN 0 ELSE 1 END, CASE WHEN $6 <= (
            SELECT score FROM scores WHERE player_id = $1 AND game = $2 AND contest = $9 AND is_best = 1
            ORDER BY id DESC LIMIT 1
        ) THEN 0 ELSE 1 END) RETURNING id",
    )
    .bind(player)
    .bind(scorer.game)
    .bind(board)
    .bind(session)
    .bind(part)
    .bind(score.points)
    .bind(now)
    .bind(new.seat)
    .bind(contest)
    .bind(subject.map(|subject| subject.title.as_str()))
    .bind(details.seed)
    .bind(details.wave)
    .fetch_one(&mut *transaction)
    .await?;
    if let Some(board) = board {
        let periods = Period::ALL.map(|period| period.key(local));
        boards::enter(transaction, player, board, BoardPosition { score: score.points, score_id }, &periods).await?;
    }
    // Scores that the deleted one overshadowed may now be records or bests.
    match scorer.earlier_id {
        Some(earlier) if was_best => recalculate_from(transaction, player, earlier, local).await,
        _ => Ok(false),
    }
}

/// Locks a player and counts their new scores. Past the quota, some old ones make way.
async fn add_to_count(transaction: &mut Transaction, player: PlayerId, added: i64, now: Millis) -> Result<()> {
    const COUNT: &str =
        "UPDATE players SET score_count = score_count + $2, seen_at = $3 WHERE id = $1 RETURNING score_count";
    const MAKE_WAY: &str = "DELETE FROM scores WHERE id IN (SELECT id FROM scores
        WHERE player_id = $1 AND is_best = 0 AND id NOT IN (SELECT score_id FROM bests WHERE player_id = $1)
        ORDER BY id LIMIT 100)";
    let count: i64 = sqlx::query_scalar(COUNT).bind(player).bind(added).bind(now).fetch_one(&mut *transaction).await?;
    if count > MAX_SCORES {
        let dropped = sqlx::query(MAKE_WAY).bind(player).execute(&mut *transaction).await?.rows_affected() as i64;
        sqlx::query(COUNT).bind(player).bind(-dropped).bind(now).execute(transaction).await?;
    }
    Ok(())
}
