//! Each player's history of scores, with the records marked.

use sqlx::{AssertSqlSafe, FromRow};

use super::{Millis, PlayerId, Result, Store, Transaction, boards, players};
use crate::games::Score;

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
        Ok(query.bind(filter.game.unwrap_or("")).bind(filter.limit).fetch_all(&self.pools.readers).await?)
    }

    /// A player's best score in each game that they have finished.
    pub async fn max_scores(&self, player: PlayerId) -> Result<Vec<(String, i64)>> {
        let query =
            sqlx::query_as("SELECT game, MAX(score) FROM scores WHERE player_id = $1 AND record = 1 GROUP BY game");
        Ok(query.bind(player).fetch_all(&self.pools.readers).await?)
    }

    /// Whether this part of a session set a record.
    pub async fn is_record(&self, session: &str, part: u32) -> Result<bool> {
        let query = sqlx::query("SELECT id FROM scores WHERE session_id = $1 AND part = $2 AND record = 1");
        Ok(query.bind(session).bind(i64::from(part)).fetch_optional(&self.pools.readers).await?.is_some())
    }

    /// The name of the player who has a ranked score from this session.
    pub async fn ranked_player(&self, session: &str) -> Result<Option<String>> {
        let query = sqlx::query_scalar(
            "SELECT name FROM scores JOIN players ON players.id = player_id
             WHERE session_id = $1 AND board IS NOT NULL LIMIT 1",
        );
        Ok(query.bind(session).fetch_optional(&self.pools.readers).await?)
    }

    /// Deletes a score. False if there is none with that id.
    pub async fn delete_score(&self, id: i64, now: Millis) -> Result<bool> {
        let mut transaction = self.pools.begin().await?;
        let delete = sqlx::query_scalar("DELETE FROM scores WHERE id = $1 RETURNING player_id").bind(id);
        let Some(player) = delete.fetch_optional(&mut *transaction).await? else { return Ok(false) };
        players::lock(&mut transaction, player, now).await?;
        mark_records(&mut transaction, player).await?;
        boards::rebuild(&mut transaction, player, now).await?;
        transaction.commit().await?;
        Ok(true)
    }
}

/// Records a score, unless its part of the session has as good a one already.
pub(super) async fn record(transaction: &mut Transaction, session: &str, score: &Score, now: Millis) -> Result<()> {
    let part = i64::from(score.part);
    let (player, game, slot, earlier): (PlayerId, String, Option<String>, Option<i64>) = sqlx::query_as(
        "SELECT player_id, game, slot, (SELECT score FROM scores WHERE session_id = $1 AND part = $2)
         FROM sessions WHERE id = $1",
    )
    .bind(session)
    .bind(part)
    .fetch_one(&mut **transaction)
    .await?;
    if earlier >= Some(score.points) {
        return Ok(());
    }
    players::lock(transaction, player, now).await?;
    if earlier.is_some() {
        let delete = sqlx::query("DELETE FROM scores WHERE session_id = $1 AND part = $2");
        delete.bind(session).bind(part).execute(&mut **transaction).await?;
        mark_records(transaction, player).await?;
    }
    // A guest's game loses its slot if the account that they sign in to has had its own try.
    let board = score.board.as_deref().filter(|_| slot.is_some() || !score.needs_first_try);
    let id: i64 = sqlx::query_scalar(
        "INSERT INTO scores (player_id, game, board, session_id, part, score, finished_at, record)
         VALUES ($1, $2, $3, $4, $5, $6, $7, CASE WHEN EXISTS (
             SELECT 1 FROM scores WHERE player_id = $1 AND game = $2 AND record = 1 AND score >= $6
         ) THEN 0 ELSE 1 END) RETURNING id",
    )
    .bind(player)
    .bind(game)
    .bind(board)
    .bind(session)
    .bind(part)
    .bind(score.points)
    .bind(now)
    .fetch_one(&mut **transaction)
    .await?;
    match board {
        Some(board) => boards::enter(transaction, player, board, (id, score.points), now).await,
        None => Ok(()),
    }
}

/// Works out afresh which of a player's scores were records.
pub(super) async fn mark_records(transaction: &mut Transaction, player: PlayerId) -> Result<()> {
    sqlx::query(
        "WITH marks (score_id, mark) AS (
             SELECT id, CASE WHEN score <= MAX(score) OVER (
                 PARTITION BY game ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
             ) THEN 0 ELSE 1 END FROM scores WHERE player_id = $1)
         UPDATE scores SET record = mark FROM marks WHERE id = score_id AND record <> mark",
    )
    .bind(player)
    .execute(&mut **transaction)
    .await?;
    Ok(())
}
