//! Each player's history of scores, with the records and bests marked.

use sqlx::AssertSqlSafe;

use super::recalculation::RECALCULATE;
use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::chores::lock_player;
use crate::db::columns::from_row;
use crate::db::{Result, Store};

/// An entry in a player's history.
#[derive(Clone, Debug)]
pub struct ScoreRow {
    /// Grows with time.
    pub id: i64,
    pub game: String,
    /// The leaderboard that it counts on.
    pub board: Option<String>,
    pub session_id: String,
    pub score: i64,
    /// The player's best in the game, up to and including this entry.
    pub max_score: i64,
    /// Whether this entry set `max_score`.
    pub record: bool,
    /// Its kind within the game: its board, or else its list or story, or else nothing.
    pub contest: String,
    /// The name of that list or story.
    pub title: Option<String>,
    /// The player's best of the kind, up to and including this entry.
    pub best: i64,
    /// Whether this entry set `best`.
    pub is_best: bool,
    /// Whether its session has been thrown away.
    pub discarded: bool,
    pub finished_at: Millis,
    pub label: Option<String>,
    pub seed: Option<i64>,
    pub wave: Option<i64>,
}
from_row!(ScoreRow {
    id,
    game,
    board,
    session_id,
    score,
    max_score,
    record,
    contest,
    title,
    best,
    is_best,
    discarded,
    finished_at,
    label,
    seed,
    wave
});

/// Which of a player's scores to read.
#[derive(Clone, Copy, Debug)]
pub struct ScoreFilter<'a> {
    pub game: Option<&'a str>,
    pub records: bool,
    /// Only those that set a best.
    pub bests: bool,
    /// Only those of this kind.
    pub contest: Option<&'a str>,
    /// Only those with a smaller id.
    pub before: i64,
    pub limit: i64,
}

impl ScoreFilter<'_> {
    /// The newest `limit`, of any kind.
    pub fn newest(limit: i64) -> Self {
        Self { game: None, records: false, bests: false, contest: None, before: i64::MAX, limit }
    }
}

/// The start of a statement that gives [`ScoreRow`]s. Each one's `best` is that up to the score with the id `until`.
/// While a history is being recalculated, a score may have no record or best before it, and then stands for both.
fn select_scores(store: &Store, until: &str) -> String {
    let present_titles: Vec<&str> = store.features.iter().filter_map(|feature| feature.contest_title()).collect();
    // `COALESCE` needs two arguments, even if no feature has titles.
    let present_titles = if present_titles.is_empty() { "NULL".to_owned() } else { present_titles.join(", ") };
    format!(
        "SELECT id, game, board, session_id, score, record, contest, is_best, finished_at, seed, wave,
            COALESCE((SELECT top.score FROM scores top
            WHERE top.player_id = scores.player_id AND top.game = scores.game AND top.record = 1 AND top.id <= scores.id
            ORDER BY top.id DESC LIMIT 1), score) AS max_score,
            COALESCE((SELECT top.score FROM scores top
            WHERE top.player_id = scores.player_id AND top.game = scores.game AND top.contest = scores.contest
                AND top.is_best = 1 AND top.id <= {until}
            ORDER BY top.id DESC LIMIT 1), score) AS best,
            COALESCE({present_titles}, title) AS title,
            (SELECT label FROM sessions WHERE sessions.id = session_id) AS label,
            (SELECT discarded FROM sessions WHERE sessions.id = session_id) AS discarded
        FROM scores"
    )
}

impl Store {
    /// A player's scores, newest first.
    pub async fn scores(&self, player: PlayerId, filter: ScoreFilter<'_>) -> Result<Vec<ScoreRow>> {
        // The conditions are spelled out so that each combination is planned with its own index.
        let sql = format!(
            "{} WHERE player_id = $1 AND id < $2 AND game {} $3 {} {} {} ORDER BY id DESC LIMIT $4",
            select_scores(self, "scores.id"),
            if filter.game.is_some() { "=" } else { "<>" },
            if filter.records { "AND record = 1" } else { "" },
            if filter.bests { "AND is_best = 1" } else { "" },
            if filter.contest.is_some() { "AND contest = $5" } else { "" },
        );
        let query = sqlx::query_as(AssertSqlSafe(sql)).bind(player).bind(filter.before);
        let mut query = query.bind(filter.game.unwrap_or("")).bind(filter.limit);
        if let Some(contest) = filter.contest {
            query = query.bind(contest);
        }
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// Some of the scores that are a player's present bests: those on boards, and then the latest first.
    pub async fn personal_bests(&self, player: PlayerId, offset: i64, limit: i64) -> Result<Vec<ScoreRow>> {
        const ORDER: &str = "ORDER BY CASE WHEN board IS NULL THEN 1 ELSE 0 END, id DESC";
        let sql = format!(
            "{} WHERE id IN (SELECT id FROM scores WHERE id IN (
                SELECT MAX(id) FROM scores WHERE player_id = $1 AND is_best = 1 GROUP BY game, contest
            ) {ORDER} LIMIT $2 OFFSET $3) {ORDER}",
            select_scores(self, "scores.id")
        );
        Ok(sqlx::query_as(AssertSqlSafe(sql)).bind(player).bind(limit).bind(offset).fetch_all(&self.readers).await?)
    }

    /// A player's best score in each game that they have finished.
    pub async fn max_scores(&self, player: PlayerId) -> Result<Vec<(String, i64)>> {
        let query =
            sqlx::query_as("SELECT game, MAX(score) FROM scores WHERE player_id = $1 AND record = 1 GROUP BY game");
        Ok(query.bind(player).fetch_all(&self.readers).await?)
    }

    /// What a seat scored in one part of a session. Its `best` is the player's present one.
    pub async fn score_of(&self, session: &str, part: u32, seat: i64) -> Result<Option<ScoreRow>> {
        let sql = format!("{} WHERE session_id = $1 AND part = $2 AND seat = $3", select_scores(self, "$4"));
        let query = sqlx::query_as(AssertSqlSafe(sql)).bind(session).bind(i64::from(part)).bind(seat);
        Ok(query.bind(i64::MAX).fetch_optional(&self.readers).await?)
    }

    /// Whether a player who is still here has a ranked score from this session.
    pub async fn is_ranked(&self, session: &str) -> Result<bool> {
        let query = sqlx::query(
            "SELECT name FROM scores JOIN players ON players.id = player_id
             WHERE session_id = $1 AND board IS NOT NULL AND name <> '' LIMIT 1",
        );
        Ok(query.bind(session).fetch_optional(&self.readers).await?.is_some())
    }

    pub async fn score_owner(&self, id: i64) -> Result<Option<PlayerId>> {
        let query = sqlx::query_scalar("SELECT player_id FROM scores WHERE id = $1");
        Ok(query.bind(id).fetch_optional(&self.readers).await?)
    }

    /// Deletes a player's score, and works their records and bests out again.
    pub async fn delete_score(&self, player: PlayerId, id: i64) -> Result<()> {
        const STEPS: [&str; 3] = [
            "UPDATE players SET score_count = score_count - 1
             WHERE id = $1 AND EXISTS (SELECT 1 FROM scores WHERE id = $2 AND player_id = $1)",
            "DELETE FROM scores WHERE id = $2 AND player_id = $1",
            "DELETE FROM bests WHERE player_id = $1 AND score_id = $2",
        ];
        let mut transaction = self.writer.begin().await?;
        lock_player(&mut transaction, player).await?;
        for step in STEPS {
            sqlx::query(step).bind(player).bind(id).execute(&mut transaction).await?;
        }
        RECALCULATE.of(player).enqueue(&mut transaction, 0).await?;
        transaction.commit().await?;
        self.begin_chore(RECALCULATE.of(player)).await;
        Ok(())
    }
}
