//! Leaderboards. Each player's best is kept ready, so reading a board never scans the scores.

use jiff::{ToSpan, ZonedDateTime};
use serde::{Deserialize, Serialize};
use sqlx::AssertSqlSafe;
use utoipa::ToSchema;

use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::columns::from_row;
use crate::db::pool::Transaction;
use crate::db::{Result, Store};

/// The stretch of time that a board covers, in the site's time zone. A week begins on Monday.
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

    pub fn key(self, now: &ZonedDateTime) -> String {
        match self {
            Self::Day => now.strftime("%F").to_string(),
            Self::Week => now.strftime("%G-W%V").to_string(),
            Self::All => "all".into(),
        }
    }

    pub fn start(self, now: &ZonedDateTime) -> Millis {
        let days = match self {
            Self::Day => 0,
            Self::Week => now.weekday().to_monday_zero_offset(),
            Self::All => return Millis::MIN,
        };
        let midnight = now.date().saturating_sub(days.days()).to_zoned_datetime(now.time_zone().clone());
        midnight.map_or(Millis::MIN, |midnight| midnight.timestamp().as_millisecond())
    }
}

/// One particular day or week, or all time.
#[derive(Clone, Copy)]
pub struct PeriodAt {
    pub period: Period,
    /// Any time within the period.
    pub at: Millis,
}

/// A position on a board.
#[derive(Clone, Copy)]
pub struct BoardPosition {
    pub score: i64,
    /// Orders equal scores: the earlier comes first.
    pub score_id: i64,
}
from_row!(BoardPosition { score, score_id });

impl BoardPosition {
    /// Above every score.
    pub const TOP: Self = Self { score: i64::MAX, score_id: 0 };
}

/// Some consecutive places on a board.
#[derive(Clone, Copy)]
pub struct BoardRange {
    /// Where the counting starts.
    pub from: BoardPosition,
    /// How many places below that the first one is.
    pub offset: i64,
    pub limit: i64,
}

/// A player's best on a board.
#[derive(Clone, Debug)]
pub struct BestRow {
    pub name: String,
    pub board: String,
    pub score: i64,
    /// Orders equal scores: the earlier comes first.
    pub score_id: i64,
    pub session_id: String,
}
from_row!(BestRow { name, board, score, score_id, session_id });

impl Store {
    /// Clears the leaderboards of days and weeks that are over.
    pub async fn clear_past_boards(&self) -> Result<()> {
        const PAST: &str = "SELECT board, period FROM bests WHERE period NOT IN ($1, $2, $3) LIMIT 1";
        const SOME: &str = "DELETE FROM bests WHERE board = $1 AND period = $2
            AND player_id IN (SELECT player_id FROM bests WHERE board = $1 AND period = $2 LIMIT 500)";
        let now = &self.clock.local(self.clock.now());
        loop {
            let mut find = sqlx::query_as(PAST);
            for period in Period::ALL {
                find = find.bind(period.key(now));
            }
            let past: Option<(String, String)> = find.fetch_optional(&self.readers).await?;
            let Some((board, period)) = past else { return Ok(()) };
            loop {
                let deleted = sqlx::query(SOME).bind(&board).bind(&period).execute(&self.writer).await?;
                if deleted.rows_affected() == 0 {
                    break;
                }
            }
        }
    }

    fn key_of(&self, period_at: PeriodAt) -> String {
        period_at.period.key(&self.clock.local(period_at.at))
    }

    /// The accounts in a range of a board, best first.
    pub async fn board(&self, board: &str, period_at: PeriodAt, range: BoardRange) -> Result<Vec<BestRow>> {
        let BoardRange { from, offset, limit } = range;
        let query = sqlx::query_as(
            "SELECT name, page.board, page.score, score_id, session_id FROM (
                 SELECT board, score, score_id, player_id FROM bests
                 WHERE board = $1 AND period = $2 AND listed = 1 AND score <= $3 AND (score < $3 OR score_id >= $4)
                 ORDER BY score DESC, score_id LIMIT $5 OFFSET $6
             ) page JOIN players ON players.id = page.player_id JOIN scores ON scores.id = score_id
             ORDER BY page.score DESC, score_id",
        );
        let query = query
            .bind(board)
            .bind(self.key_of(period_at))
            .bind(from.score)
            .bind(from.score_id)
            .bind(limit)
            .bind(offset);
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// Where the accounts just above `best` stand, nearest first.
    pub async fn positions_above(&self, best: &BestRow, period_at: PeriodAt, limit: i64) -> Result<Vec<BoardPosition>> {
        let query = sqlx::query_as(
            "SELECT score, score_id FROM bests
             WHERE board = $1 AND period = $2 AND listed = 1 AND score >= $3 AND (score > $3 OR score_id < $4)
             ORDER BY score, score_id DESC LIMIT $5",
        );
        let query = query.bind(&best.board).bind(self.key_of(period_at)).bind(best.score).bind(best.score_id);
        Ok(query.bind(limit).fetch_all(&self.readers).await?)
    }

    /// A player's best on each board.
    pub async fn bests(&self, player: PlayerId, period_at: PeriodAt) -> Result<Vec<BestRow>> {
        let query = sqlx::query_as(
            "SELECT name, bests.board, bests.score, score_id, session_id
             FROM bests JOIN players ON players.id = bests.player_id JOIN scores ON scores.id = score_id
             WHERE bests.player_id = $1 AND period = $2 ORDER BY bests.board",
        );
        Ok(query.bind(player).bind(self.key_of(period_at)).fetch_all(&self.readers).await?)
    }

    /// How many accounts have more points than `best`. It takes longer the lower that is.
    pub async fn count_higher(&self, best: &BestRow, period_at: PeriodAt) -> Result<i64> {
        let query = sqlx::query_scalar(
            "SELECT COUNT(*) FROM bests WHERE board = $1 AND period = $2 AND listed = 1 AND score > $3",
        );
        Ok(query.bind(&best.board).bind(self.key_of(period_at)).bind(best.score).fetch_one(&self.readers).await?)
    }

    /// How many accounts reached the same points as `best` sooner.
    pub async fn count_sooner(&self, best: &BestRow, period_at: PeriodAt) -> Result<i64> {
        let query = sqlx::query_scalar(
            "SELECT COUNT(*) FROM bests
             WHERE board = $1 AND period = $2 AND listed = 1 AND score = $3 AND score_id < $4",
        );
        let query = query.bind(&best.board).bind(self.key_of(period_at)).bind(best.score).bind(best.score_id);
        Ok(query.fetch_one(&self.readers).await?)
    }
}

/// Enters a score on a board, in each of the periods with these keys where it is better than the player's best.
pub async fn enter(
    transaction: &mut Transaction,
    player: PlayerId,
    board: &str,
    position: BoardPosition,
    periods: &[String],
) -> Result<()> {
    let placeholders: Vec<_> = (0..periods.len()).map(|index| format!("(${})", index + 5)).collect();
    let placeholders = placeholders.join(", ");
    let sql = format!(
        "WITH periods (name) AS (VALUES {placeholders})
         INSERT INTO bests (player_id, board, period, listed, score, score_id)
         SELECT id, $2, periods.name, CASE WHEN name_key IS NULL OR suspended = 1 THEN 0 ELSE 1 END, $3, $4
         FROM players, periods WHERE id = $1
         ON CONFLICT (player_id, board, period) DO UPDATE SET score = excluded.score, score_id = excluded.score_id
         WHERE excluded.score > bests.score OR excluded.score = bests.score AND excluded.score_id < bests.score_id"
    );
    let mut query =
        sqlx::query(AssertSqlSafe(sql)).bind(player).bind(board).bind(position.score).bind(position.score_id);
    for period in periods {
        query = query.bind(period);
    }
    query.execute(transaction).await?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_week_runs_from_monday_across_the_new_year() {
        let at = |time: &str| format!("{time}[Pacific/Auckland]").parse::<ZonedDateTime>().unwrap();
        let sunday = &at("2027-01-03T23:59:59");
        assert_eq!(Period::ALL.map(|period| period.key(sunday)), ["2027-01-03", "2026-W53", "all"]);
        assert_eq!(Period::Week.start(sunday), at("2026-12-28T00:00:00").timestamp().as_millisecond());
        assert_eq!(Period::Week.key(&at("2027-01-04T00:00:00")), "2027-W01");
    }
}
