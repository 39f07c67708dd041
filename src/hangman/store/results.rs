//! The rounds played on a list. They are the list's, and outlive the games and the guests that they came from.

use async_trait::async_trait;

use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::chores::ChoreKind;
use crate::db::columns::from_row;
use crate::db::pool::Transaction;
use crate::db::small_writes::Write;
use crate::db::{Result, Store};

/// How many rounds a list keeps. Past it, whoever has the most loses their oldest, so nobody can push others out.
const MAX_RESULTS: i64 = 50_000;
/// How many go at a time, since finding who has the most means counting them all.
const DROPPED_AT_ONCE: i64 = 250;
const PAGE: i64 = 500;

/// A round that has just ended.
pub struct NewResult {
    /// The list that it was played on. A built-in or deleted one keeps no results.
    pub list_id: String,
    pub player_id: PlayerId,
    /// The name that they gave for this game.
    pub nickname: Option<String>,
    pub phrase: String,
    pub won: bool,
    /// Whether they stopped or discarded it before its end.
    pub given_up: bool,
    pub score: i64,
    pub misses: i64,
}

pub struct ResultRow {
    /// Grows with time.
    pub id: i64,
    /// Who played it, whether or not they still exist.
    pub player_id: PlayerId,
    /// Their nickname, or else their name. It is empty once they have deleted their account.
    pub name: String,
    pub phrase: String,
    pub won: bool,
    /// Whether they stopped or discarded it before its end.
    pub given_up: bool,
    pub score: i64,
    pub misses: i64,
    pub finished_at: Millis,
}
from_row!(ResultRow { id, player_id, name, phrase, won, given_up, score, misses, finished_at });

impl Store {
    /// A page of a list's rounds with ids under `before`, newest first, and where the next page begins. A pupil's own
    /// name is left out unless the list's owner is of their class.
    pub async fn results(&self, list: &str, before: i64) -> Result<(Vec<ResultRow>, Option<i64>)> {
        let query = sqlx::query_as(
            "SELECT results.id, player_id, phrase, won, given_up, score, misses, finished_at,
                 CASE WHEN name = '' THEN ''
                 WHEN results.nickname IS NOT NULL THEN results.nickname
                 WHEN players.class_id NOT IN (
                     SELECT class_id FROM class_teachers JOIN lists ON owner_id = player_id WHERE lists.id = $1
                     UNION SELECT COALESCE(class_id, '') FROM players JOIN lists ON owner_id = players.id
                     WHERE lists.id = $1
                 ) THEN 'A pupil'
                 ELSE COALESCE(name, player_name) END AS name
             FROM results LEFT JOIN players ON players.id = player_id
             WHERE list_id = $1 AND results.id < $2 ORDER BY results.id DESC LIMIT $3",
        );
        let rows: Vec<ResultRow> = query.bind(list).bind(before).bind(PAGE).fetch_all(&self.readers).await?;
        let next = rows.get(PAGE as usize - 1).map(|last| last.id);
        Ok((rows, next))
    }
}

/// A round that a player has played on somebody's list.
pub struct OwnRoundRow {
    pub list: String,
    pub round: ResultRow,
}
from_row!(OwnRoundRow { list } flatten { round });

impl Store {
    /// A page of the rounds that have a player's name on them, newest first, and where the next page begins.
    pub async fn results_of(&self, player: PlayerId, before: i64) -> Result<(Vec<OwnRoundRow>, Option<i64>)> {
        let query = sqlx::query_as(
            "SELECT results.id, player_id, phrase, won, given_up, score, misses, finished_at, lists.name AS list,
                COALESCE(nickname, player_name) AS name
             FROM results JOIN lists ON lists.id = list_id
             WHERE player_id = $1 AND player_name <> '' AND results.id < $2 ORDER BY results.id DESC LIMIT $3",
        );
        let rows: Vec<OwnRoundRow> = query.bind(player).bind(before).bind(PAGE).fetch_all(&self.readers).await?;
        let next = rows.get(PAGE as usize - 1).map(|last| last.round.id);
        Ok((rows, next))
    }
}

async fn record(transaction: &mut Transaction, new: &NewResult, now: Millis) -> Result<()> {
    const COUNT: &str = "UPDATE lists SET result_count = result_count + 1
     WHERE id = $1 AND owner_id IS NOT NULL RETURNING result_count";
    let count: Option<i64> = sqlx::query_scalar(COUNT).bind(&new.list_id).fetch_optional(&mut *transaction).await?;
    let Some(count) = count else { return Ok(()) };
    sqlx::query(
        "INSERT INTO results
         (list_id, player_id, player_name, nickname, phrase, won, score, misses, finished_at, given_up)
         SELECT $1, id, name, $3, $4, $5, $6, $7, $8, $9 FROM players WHERE id = $2",
    )
    .bind(&new.list_id)
    .bind(new.player_id)
    .bind(&new.nickname)
    .bind(&new.phrase)
    .bind(i64::from(new.won))
    .bind(new.score)
    .bind(new.misses)
    .bind(now)
    .bind(i64::from(new.given_up))
    .execute(&mut *transaction)
    .await?;
    if count > MAX_RESULTS { make_room(transaction, &new.list_id).await } else { Ok(()) }
}

async fn make_room(transaction: &mut Transaction, list: &str) -> Result<()> {
    const BUSIEST: &str = "SELECT player_id, COUNT(*) FROM results WHERE list_id = $1
        GROUP BY player_id ORDER BY COUNT(*) DESC, player_id LIMIT 1";
    const OLDEST: &str = "DELETE FROM results
        WHERE id IN (SELECT id FROM results WHERE list_id = $1 AND player_id = $2 ORDER BY id LIMIT $3)";
    let (player, rounds): (PlayerId, i64) = sqlx::query_as(BUSIEST).bind(list).fetch_one(&mut *transaction).await?;
    let dropped = (rounds / 10).clamp(1, DROPPED_AT_ONCE);
    sqlx::query(OLDEST).bind(list).bind(player).bind(dropped).execute(&mut *transaction).await?;
    let recount = sqlx::query("UPDATE lists SET result_count = result_count - $2 WHERE id = $1");
    recount.bind(list).bind(dropped).execute(transaction).await?;
    Ok(())
}

#[async_trait]
impl Write for NewResult {
    async fn write(&self, transaction: &mut Transaction, now: Millis) -> Result<i64> {
        record(transaction, self, now).await?;
        Ok(0)
    }
}

/// Deletes the results of a deleted list.
pub static CLEAR_RESULTS: ChoreKind = ChoreKind {
    name: "clear_results",
    is_about_player: false,
    run: |slice, chore, _| {
        const SOME: &str = "DELETE FROM results WHERE id IN (SELECT id FROM results WHERE list_id = $1 LIMIT $2)";
        Box::pin(slice.run_with_limit(sqlx::query(SOME).bind(&chore.subject)))
    },
};
