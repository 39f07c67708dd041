//! Leaderboards. Each player's best is kept ready, so reading a board never scans the scores.

use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use utoipa::ToSchema;

use super::{DAY, Millis, PlayerId, Result, Store, Transaction, timestamp};

/// The stretch of time that a board covers, in UTC. A week begins on Monday.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    /// Today.
    Day,
    /// This week.
    Week,
    /// All time.
    #[default]
    All,
}

impl Period {
    /// Every period, shortest first.
    pub const ALL: [Self; 3] = [Self::Day, Self::Week, Self::All];

    pub(super) fn key(self, now: Millis) -> String {
        match self {
            Self::Day => timestamp(now).strftime("%F").to_string(),
            Self::Week => timestamp(now).strftime("%G-W%V").to_string(),
            Self::All => "all".into(),
        }
    }

    fn start(self, now: Millis) -> Millis {
        let midnight = now - now.rem_euclid(DAY);
        match self {
            Self::Day => midnight,
            Self::Week => {
                let weekday = TimeZone::UTC.to_datetime(timestamp(now)).weekday();
                midnight - DAY * Millis::from(weekday.to_monday_zero_offset())
            }
            Self::All => Millis::MIN,
        }
    }
}

/// A position on a board: a score, and the id that orders equal ones.
pub type Mark = (i64, i64);

/// A player's best on a board.
#[derive(Clone, Debug, FromRow)]
pub struct BestRow {
    /// The player's name.
    pub name: String,
    /// The board.
    pub board: String,
    /// The points.
    pub score: i64,
    /// Orders equal scores: the earlier comes first.
    pub score_id: i64,
    /// The session that they came from.
    pub session_id: String,
}

impl Store {
    /// The accounts on a board, best first, beginning `offset` places below `from`.
    pub async fn board(
        &self,
        (board, period): (&str, (Period, Millis)),
        from: Mark,
        offset: i64,
        limit: i64,
    ) -> Result<Vec<BestRow>> {
        let query = sqlx::query_as(
            "SELECT name, page.board, page.score, score_id, session_id FROM (
                 SELECT board, score, score_id, player_id FROM bests
                 WHERE board = $1 AND period = $2 AND listed = 1 AND score <= $3 AND (score < $3 OR score_id >= $4)
                 ORDER BY score DESC, score_id LIMIT $5 OFFSET $6
             ) page JOIN players ON players.id = page.player_id JOIN scores ON scores.id = score_id
             ORDER BY page.score DESC, score_id",
        );
        let query = query.bind(board).bind(period.0.key(period.1)).bind(from.0).bind(from.1).bind(limit).bind(offset);
        Ok(query.fetch_all(&self.pools.readers).await?)
    }

    /// Where the accounts just above `best` stand, nearest first.
    pub async fn marks_above(&self, best: &BestRow, period: (Period, Millis), limit: i64) -> Result<Vec<Mark>> {
        let query = sqlx::query_as(
            "SELECT score, score_id FROM bests
             WHERE board = $1 AND period = $2 AND listed = 1 AND score >= $3 AND (score > $3 OR score_id < $4)
             ORDER BY score, score_id DESC LIMIT $5",
        );
        let query = query.bind(&best.board).bind(period.0.key(period.1)).bind(best.score).bind(best.score_id);
        Ok(query.bind(limit).fetch_all(&self.pools.readers).await?)
    }

    /// A player's best on each board.
    pub async fn bests(&self, player: PlayerId, period: (Period, Millis)) -> Result<Vec<BestRow>> {
        let query = sqlx::query_as(
            "SELECT name, bests.board, bests.score, score_id, session_id
             FROM bests JOIN players ON players.id = bests.player_id JOIN scores ON scores.id = score_id
             WHERE bests.player_id = $1 AND period = $2 ORDER BY bests.board",
        );
        Ok(query.bind(player).bind(period.0.key(period.1)).fetch_all(&self.pools.readers).await?)
    }

    /// How many accounts have more points than `best`. It takes longer the lower that is.
    pub async fn count_higher(&self, best: &BestRow, period: (Period, Millis)) -> Result<i64> {
        let query = sqlx::query_scalar(
            "SELECT COUNT(*) FROM bests WHERE board = $1 AND period = $2 AND listed = 1 AND score > $3",
        );
        Ok(query.bind(&best.board).bind(period.0.key(period.1)).bind(best.score).fetch_one(&self.pools.readers).await?)
    }

    /// How many accounts reached the same points as `best` sooner.
    pub async fn count_sooner(&self, best: &BestRow, period: (Period, Millis)) -> Result<i64> {
        let query = sqlx::query_scalar(
            "SELECT COUNT(*) FROM bests WHERE board = $1 AND period = $2 AND listed = 1 AND score = $3 AND score_id < $4",
        );
        let query = query.bind(&best.board).bind(period.0.key(period.1)).bind(best.score).bind(best.score_id);
        Ok(query.fetch_one(&self.pools.readers).await?)
    }
}

/// Enters a new `(id, points)` score wherever it beats the player's best.
pub(super) async fn enter(
    transaction: &mut Transaction,
    player: PlayerId,
    board: &str,
    (score_id, points): (i64, i64),
    now: Millis,
) -> Result<()> {
    let query = sqlx::query(
        "WITH periods (name) AS (VALUES ($5), ($6), ($7))
         INSERT INTO bests (player_id, board, period, listed, score, score_id)
         SELECT id, $2, periods.name, CASE WHEN name_key IS NULL THEN 0 ELSE 1 END, $3, $4
         FROM players, periods WHERE id = $1
         ON CONFLICT (player_id, board, period) DO UPDATE SET score = excluded.score, score_id = excluded.score_id
         WHERE excluded.score > bests.score",
    );
    let query = query.bind(player).bind(board).bind(points).bind(score_id);
    Period::ALL.iter().fold(query, |query, period| query.bind(period.key(now))).execute(&mut **transaction).await?;
    Ok(())
}

/// Works out a player's bests afresh from their scores.
pub(super) async fn rebuild(transaction: &mut Transaction, player: PlayerId, now: Millis) -> Result<()> {
    sqlx::query("DELETE FROM bests WHERE player_id = $1").bind(player).execute(&mut **transaction).await?;
    for period in Period::ALL {
        let query = sqlx::query(
            "INSERT INTO bests (player_id, board, period, listed, score, score_id)
             SELECT players.id, board, $2, CASE WHEN name_key IS NULL THEN 0 ELSE 1 END, score, ranked.id FROM players, (
                 SELECT id, board, score, ROW_NUMBER() OVER (PARTITION BY board ORDER BY score DESC, id) AS place
                 FROM scores WHERE player_id = $1 AND board IS NOT NULL AND finished_at >= $3
             ) ranked WHERE players.id = $1 AND place = 1",
        );
        query.bind(player).bind(period.key(now)).bind(period.start(now)).execute(&mut **transaction).await?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_week_runs_from_monday_across_the_new_year() {
        let at = |time: &str| time.parse::<jiff::Timestamp>().unwrap().as_millisecond();
        let sunday = at("2027-01-03T23:59:59Z");
        assert_eq!(Period::ALL.map(|period| period.key(sunday)), ["2027-01-03", "2026-W53", "all"]);
        assert_eq!(Period::Week.start(sunday), at("2026-12-28T00:00:00Z"));
        assert_eq!(Period::Week.key(sunday + 1000), "2027-W01");
    }
}
