//! Each player's history of scores, with the records marked.

use sqlx::{AssertSqlSafe, FromRow};

use super::boards::{self, Mark, Period};
use super::chores::{Chore, lock_player, reckon_from};
use super::pool::Transaction;
use super::{PlayerId, Result, Store};
use crate::base::clock::Millis;
use crate::games::Score;

/// How many scores a player keeps. Past it, the oldest go that are neither records nor bests.
const MAX_SCORES: i64 = 1_000_000;

/// A score, and whose it is.
pub struct SeatScore {
    /// The seat that earned it.
    pub seat: i64,
    /// What it earned.
    pub score: Score,
}

/// An entry in a player's history.
#[derive(Clone, Debug, FromRow)]
pub struct ScoreRow {
    /// Grows with time.
    pub id: i64,
    /// Which game.
    pub game: String,
    /// The leaderboard that it counts on.
    pub board: Option<String>,
    /// The session that it came from.
    pub session_id: String,
    /// The points.
    pub score: i64,
    /// The player's best in the game, up to and including this entry.
    pub max_score: i64,
    /// 1 if this entry set it.
    pub record: i64,
    /// When it was scored.
    pub finished_at: Millis,
}

/// Which of a player's scores to read.
#[derive(Clone, Copy, Debug)]
pub struct ScoreFilter<'a> {
    /// Only this game's.
    pub game: Option<&'a str>,
    /// Only the records.
    pub records: bool,
    /// Only those with a smaller id.
    pub before: i64,
    /// At most this many.
    pub limit: i64,
}

impl Store {
    /// A player's scores, newest first.
    pub async fn scores(&self, player: PlayerId, filter: ScoreFilter<'_>) -> Result<Vec<ScoreRow>> {
        // The conditions are spelled out so that each combination is planned with its own index.
        let sql = format!(
            "SELECT id, game, board, session_id, score, record, finished_at,
                 (SELECT best.score FROM scores best
                  WHERE best.player_id = $1 AND best.game = scores.game AND best.record = 1 AND best.id <= scores.id
                  ORDER BY best.id DESC LIMIT 1) AS max_score
             FROM scores WHERE player_id = $1 AND id < $2 AND game {} $3 {} ORDER BY id DESC LIMIT $4",
            if filter.game.is_some() { "=" } else { "<>" },
            if filter.records { "AND record = 1" } else { "" },
        );
        let query = sqlx::query_as(AssertSqlSafe(sql)).bind(player).bind(filter.before);
        Ok(query.bind(filter.game.unwrap_or("")).bind(filter.limit).fetch_all(&self.readers).await?)
    }

    /// A player's best score in each game that they have finished.
    pub async fn max_scores(&self, player: PlayerId) -> Result<Vec<(String, i64)>> {
        let query =
            sqlx::query_as("SELECT game, MAX(score) FROM scores WHERE player_id = $1 AND record = 1 GROUP BY game");
        Ok(query.bind(player).fetch_all(&self.readers).await?)
    }

    /// Whether this part of a session set a record for the player at a seat.
    pub async fn is_record(&self, session: &str, part: u32, seat: i64) -> Result<bool> {
        let query =
            sqlx::query("SELECT id FROM scores WHERE session_id = $1 AND part = $2 AND seat = $3 AND record = 1");
        Ok(query.bind(session).bind(i64::from(part)).bind(seat).fetch_optional(&self.readers).await?.is_some())
    }

    /// The name of the player who has a ranked score from this session.
    pub async fn ranked_player(&self, session: &str) -> Result<Option<String>> {
        let query = sqlx::query_scalar(
            "SELECT name FROM scores JOIN players ON players.id = player_id
             WHERE session_id = $1 AND board IS NOT NULL AND name <> '' LIMIT 1",
        );
        Ok(query.bind(session).fetch_optional(&self.readers).await?)
    }

    /// Deletes a score, and works the player's records and bests out again. False if there is none with that id.
    pub async fn delete_score(&self, id: i64) -> Result<bool> {
        const STEPS: [&str; 3] = [
            "DELETE FROM scores WHERE id = $2 AND player_id = $1",
            "DELETE FROM bests WHERE player_id = $1 AND score_id = $2",
            "UPDATE players SET score_count = score_count - 1 WHERE id = $1",
        ];
        let mut transaction = self.writer.begin().await?;
        let owner = sqlx::query_scalar("SELECT player_id FROM scores WHERE id = $1").bind(id);
        let Some(player) = owner.fetch_optional(&mut transaction).await? else { return Ok(false) };
        lock_player(&mut transaction, player).await?;
        for step in STEPS {
            sqlx::query(step).bind(player).bind(id).execute(&mut transaction).await?;
        }
        Chore::Reckon(player).promise(&mut transaction, 0).await?;
        transaction.commit().await?;
        self.begin_chore(Chore::Reckon(player)).await;
        Ok(true)
    }
}

/// Whose a score is, and what the same part of the session has scored before.
#[derive(FromRow)]
struct Scorer {
    /// `None` if the seat's player has been deleted.
    player: Option<PlayerId>,
    game: String,
    slot: Option<String>,
    earlier_id: Option<i64>,
    earlier_score: Option<i64>,
}

/// Records a score, unless its part of the session has as good a one already. True if it leaves a chore.
pub(super) async fn record(transaction: &mut Transaction, session: &str, new: &SeatScore, now: Millis) -> Result<bool> {
    let (score, part) = (&new.score, i64::from(new.score.part));
    let query = sqlx::query_as(
        "SELECT CASE WHEN sessions.seat = $3 THEN sessions.player_id
                 ELSE (SELECT player_id FROM seats WHERE session_id = $1 AND seat = $3) END AS player,
             sessions.game, slot, scores.id AS earlier_id, score AS earlier_score
         FROM sessions LEFT JOIN scores ON session_id = $1 AND part = $2 AND scores.seat = $3 WHERE sessions.id = $1",
    );
    let scorer: Scorer = query.bind(session).bind(part).bind(new.seat).fetch_one(&mut *transaction).await?;
    let Some(player) = scorer.player.filter(|_| scorer.earlier_score < Some(score.points)) else { return Ok(false) };
    count(transaction, player, i64::from(scorer.earlier_id.is_none()), now).await?;
    let mut was_record = false;
    if let Some(earlier) = scorer.earlier_id {
        let delete = sqlx::query_scalar("DELETE FROM scores WHERE id = $1 RETURNING record").bind(earlier);
        was_record = delete.fetch_optional(&mut *transaction).await? == Some(1_i64);
    }
    // A guest's game loses its slot if the account that they sign in to has had its own try.
    let board = score.board.as_deref().filter(|_| scorer.slot.is_some() || !score.needs_first_try);
    let score_id: i64 = sqlx::query_scalar(
        "INSERT INTO scores (player_id, game, board, session_id, part, score, finished_at, seat, record)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, CASE WHEN $6 <= (
             SELECT score FROM scores WHERE player_id = $1 AND game = $2 AND record = 1 ORDER BY id DESC LIMIT 1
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
    .fetch_one(&mut *transaction)
    .await?;
    if let Some(board) = board {
        let periods = Period::ALL.map(|period| period.key(now));
        boards::enter(transaction, player, board, Mark { score: score.points, score_id }, &periods).await?;
    }
    // Scores that the deleted one overshadowed may now be records.
    match scorer.earlier_id.filter(|_| was_record) {
        Some(earlier) => reckon_from(transaction, player, earlier, now).await,
        None => Ok(false),
    }
}

/// Locks a player and counts their new scores. Past the quota, some old ones make way.
async fn count(transaction: &mut Transaction, player: PlayerId, added: i64, now: Millis) -> Result<()> {
    const COUNT: &str =
        "UPDATE players SET score_count = score_count + $2, seen_at = $3 WHERE id = $1 RETURNING score_count";
    const MAKE_WAY: &str = "DELETE FROM scores WHERE id IN (SELECT id FROM scores
        WHERE player_id = $1 AND record = 0 AND id NOT IN (SELECT score_id FROM bests WHERE player_id = $1)
        ORDER BY id LIMIT 100)";
    let count: i64 = sqlx::query_scalar(COUNT).bind(player).bind(added).bind(now).fetch_one(&mut *transaction).await?;
    if count > MAX_SCORES {
        let dropped = sqlx::query(MAKE_WAY).bind(player).execute(&mut *transaction).await?.rows_affected() as i64;
        sqlx::query(COUNT).bind(player).bind(-dropped).bind(now).execute(transaction).await?;
    }
    Ok(())
}
