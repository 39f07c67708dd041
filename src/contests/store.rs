//! The SQL of contests.

use sqlx::AssertSqlSafe;

use crate::base::player::PlayerId;
use crate::classes::store::assignments::AssignmentDraft;
use crate::classes::store::marks::WorkStatus;
use crate::db::columns::from_row;
use crate::db::pool::Transaction;
use crate::db::{Result, Store, rows};
use crate::sessions::store::rows::{self as sessions, NewSession, SessionRow};

pub struct ContestRow {
    pub game: String,
    /// How many games make an entry.
    pub games: i64,
    /// How many entries each pupil has.
    pub entries: i64,
    /// Whether everyone's first entry plays the same deal, and so on.
    pub shares_deals: bool,
    pub deals: i64,
}
from_row!(ContestRow { game, games, entries, shares_deals, deals });

/// One game of one entry.
pub struct GameRow {
    pub session_id: String,
    pub player_id: PlayerId,
    /// Counted from 1.
    pub entry: i64,
    pub score: i64,
    pub finished: bool,
    pub summary: String,
    /// Whether its session can still be seen.
    pub has_session: bool,
}
from_row!(GameRow { session_id, player_id, entry, score, finished, summary, has_session });

/// The digest of the moves in one game. There is none until the game has scored or ended.
pub struct MovesRow {
    pub player_id: PlayerId,
    pub entry: i64,
    pub moves: Option<i64>,
}
from_row!(MovesRow { player_id, entry, moves });

const GAMES: &str = "SELECT games.*,
        (SELECT COUNT(*) FROM sessions WHERE id = session_id AND length(state) > 0) AS has_session
    FROM contest_games games WHERE assignment = $1";

impl Store {
    pub async fn contest(&self, assignment: i64) -> Result<Option<ContestRow>> {
        let query = sqlx::query_as("SELECT * FROM contests WHERE assignment = $1");
        Ok(query.bind(assignment).fetch_optional(&self.readers).await?)
    }

    /// The games of all of a pupil's entries, in order.
    pub async fn contest_games_of(&self, assignment: i64, pupil: PlayerId) -> Result<Vec<GameRow>> {
        let query = sqlx::query_as(AssertSqlSafe(format!("{GAMES} AND player_id = $2 ORDER BY entry, place")));
        Ok(query.bind(assignment).bind(pupil).fetch_all(&self.readers).await?)
    }

    /// The games of each pupil's latest entry, pupil by pupil.
    pub async fn counted_games(&self, assignment: i64) -> Result<Vec<GameRow>> {
        let query = sqlx::query_as(AssertSqlSafe(format!(
            "{GAMES} AND (player_id, entry) IN (
                 SELECT player_id, MAX(entry) FROM contest_games WHERE assignment = $1 GROUP BY player_id)
             ORDER BY player_id, place"
        )));
        Ok(query.bind(assignment).fetch_all(&self.readers).await?)
    }

    /// Every game's moves: first entries first, and within those pupil by pupil.
    pub async fn contest_moves(&self, assignment: i64) -> Result<Vec<MovesRow>> {
        let query = sqlx::query_as(
            "SELECT player_id, entry, moves FROM contest_games WHERE assignment = $1 ORDER BY entry, player_id, place",
        );
        Ok(query.bind(assignment).fetch_all(&self.readers).await?)
    }
}

pub async fn add_contest(
    store: &Store,
    draft: &AssignmentDraft,
    default_title: &str,
    terms: &ContestRow,
    deals: &[String],
) -> Result<()> {
    const CONTEST: &str =
        "INSERT INTO contests (assignment, game, games, entries, shares_deals, deals) VALUES ($1, $2, $3, $4, $5, $6)";
    let mut transaction = store.writer.begin().await?;
    let number = draft.insert(&mut transaction, default_title, None, store.clock.now()).await?;
    let contest = sqlx::query(CONTEST).bind(number).bind(&terms.game).bind(terms.games).bind(terms.entries);
    contest.bind(i64::from(terms.shares_deals)).bind(terms.deals).execute(&mut transaction).await?;
    let numbered: Vec<(i64, &String)> = (0..).zip(deals).collect();
    for run in rows::runs(&numbered) {
        let values = rows::placeholders(transaction.dialect(), run.len(), 3);
        let sql = format!("INSERT INTO contest_deals (assignment, place, deal) VALUES {values}");
        let mut query = sqlx::query(AssertSqlSafe(sql));
        for &(place, deal) in run {
            query = query.bind(number).bind(place).bind(deal);
        }
        query.execute(&mut transaction).await?;
    }
    Ok(transaction.commit().await?)
}

/// How many entries a pupil has made.
pub async fn count_entries(transaction: &mut Transaction, assignment: i64, pupil: PlayerId) -> Result<i64> {
    const COUNT: &str = "SELECT COALESCE(MAX(entry), 0) FROM contest_games WHERE assignment = $1 AND player_id = $2";
    Ok(sqlx::query_scalar(COUNT).bind(assignment).bind(pupil).fetch_one(transaction).await?)
}

/// The deal for a pupil's entry with this number.
pub async fn take_deal(
    transaction: &mut Transaction,
    assignment: i64,
    terms: &ContestRow,
    entry: i64,
) -> Result<String> {
    const NEXT: &str = "UPDATE contests SET dealt = dealt + 1 WHERE assignment = $1 RETURNING dealt";
    const DEAL: &str = "SELECT deal FROM contest_deals WHERE assignment = $1 AND place = $2";
    let number = if terms.shares_deals {
        entry
    } else {
        sqlx::query_scalar(NEXT).bind(assignment).fetch_one(&mut *transaction).await?
    };
    let place = (number - 1) % terms.deals;
    Ok(sqlx::query_scalar(DEAL).bind(assignment).bind(place).fetch_one(transaction).await?)
}

/// Stores the sessions of a new entry.
pub async fn add_entry(
    transaction: &mut Transaction,
    assignment: i64,
    entry: i64,
    games: &[SessionRow],
    now: i64,
) -> Result<()> {
    const GAME: &str =
        "INSERT INTO contest_games (session_id, assignment, player_id, entry, place) VALUES ($1, $2, $3, $4, $5)";
    for (place, session) in (0_i64..).zip(games) {
        sessions::insert(transaction, NewSession::of(session), now).await?;
        let game = sqlx::query(GAME).bind(&session.id).bind(assignment).bind(session.host);
        game.bind(entry).bind(place).execute(&mut *transaction).await?;
    }
    Ok(())
}

/// Sets a pupil's mark from their latest entry. The mark must be locked.
pub async fn update_mark(transaction: &mut Transaction, assignment: i64, pupil: PlayerId) -> Result<()> {
    const LATEST: &str = "SELECT COUNT(*), CAST(SUM(score) AS BIGINT), CAST(SUM(finished) AS BIGINT) FROM contest_games
        WHERE assignment = $1 AND player_id = $2
            AND entry = (SELECT MAX(entry) FROM contest_games WHERE assignment = $1 AND player_id = $2)";
    const MARK: &str = "UPDATE marks SET status = $3, mark = $4 WHERE assignment = $1 AND player_id = $2";
    let (games, total, finished): (i64, i64, i64) =
        sqlx::query_as(LATEST).bind(assignment).bind(pupil).fetch_one(&mut *transaction).await?;
    let status = if finished == games { WorkStatus::Done } else { WorkStatus::Started };
    let mean = (total as f64 / games as f64).round() as i64;
    sqlx::query(MARK).bind(assignment).bind(pupil).bind(status as i64).bind(mean).execute(transaction).await?;
    Ok(())
}
