//! Starting, loading, listing and discarding game sessions.

use sqlx::AssertSqlSafe;

use super::log::{self, CLEAR_LOG, NewEntry};
use super::saves::Saved;
use super::seats::{self, SeatedPlayer};
use crate::base::clock::{DAY, Millis};
use crate::base::player::PlayerId;
use crate::db::chores::lock_player;
use crate::db::columns::from_row;
use crate::db::pool::Transaction;
use crate::db::small_writes::Write;
use crate::db::sweep::step;
use crate::db::{Result, Store, lookup};

pub const LOADS: lookup::LookupQuery = lookup::LookupQuery {
    select: "player_id, seat, game, content_id, version, format, state, log_bytes, assignment_id",
    from: "sessions WHERE id = wanted_key AND discarded = 0",
};
/// The columns of [`LOADS`]. They are read by position, since every move would pay for finding them by name.
pub type SessionColumns = (PlayerId, i64, String, String, i64, i64, Vec<u8>, i64, Option<String>);

#[derive(Clone, Debug)]
pub struct SessionRow {
    pub id: String,
    /// The player whose quota it counts against.
    pub host: PlayerId,
    pub host_seat: i64,
    pub game: String,
    /// The edition, story version or rules that it is played on.
    pub content_id: String,
    /// How many moves have been saved, plus one.
    pub version: i64,
    /// The version of the state's layout.
    pub format: i64,
    /// The game, encoded.
    pub state: Vec<u8>,
    /// The length of its log.
    pub log_bytes: i64,
    /// The id of the assignment that it is played for, if any.
    pub assignment: Option<String>,
}

impl SessionRow {
    pub fn of(id: String, columns: SessionColumns) -> Self {
        let (host, host_seat, game, content_id, version, format, state, log_bytes, assignment) = columns;
        Self { id, host, host_seat, game, content_id, version, format, state, log_bytes, assignment }
    }
}

/// A session in a listing.
#[derive(Clone, Debug)]
pub struct SessionSummary {
    /// Its place in the order of starting.
    pub number: i64,
    pub created_at: Millis,
    /// When it was last played.
    pub updated_at: Millis,
    pub id: String,
    /// How many moves have been saved, plus one.
    pub version: i64,
    pub finished: bool,
    /// The name under which its player can have only one session.
    pub slot: Option<String>,
}
from_row!(SessionSummary { number, created_at, updated_at, id, version, finished, slot });

/// Which of a player's sessions to list.
#[derive(Clone, Copy)]
pub struct SessionFilter<'a> {
    pub game: &'a str,
    /// Only those that have ended, or only those that have not.
    pub finished: Option<bool>,
    /// Only those with a smaller number.
    pub before: i64,
    pub limit: i64,
}

/// A session about to be stored.
pub struct NewSession<'a> {
    pub row: &'a SessionRow,
    /// The players at the seats after the host's.
    pub others: &'a [PlayerId],
    /// A name under which the host can have only one session.
    pub slot: Option<&'a str>,
    /// The first entry of its log.
    pub entry: Option<&'a str>,
    /// Its host's own name for it.
    pub label: Option<&'a str>,
    pub is_host_guest: bool,
}

impl<'a> NewSession<'a> {
    /// A session for one member, with no slot and an empty log.
    pub fn of(row: &'a SessionRow) -> Self {
        Self { row, others: &[], slot: None, entry: None, label: None, is_host_guest: false }
    }
}

/// How many sessions a player may have.
#[derive(Clone, Copy)]
pub struct SessionQuota {
    /// How many may be started in any 24 hours.
    pub per_day: i64,
    /// How many may be kept. The oldest finished one then goes, unless it is a once-only game, an assignment's, or a
    /// best on a board.
    pub kept: i64,
}

/// What came of adding a session.
#[derive(Debug, PartialEq)]
pub enum Added {
    Stored,
    /// The session with this id has its slot.
    SlotTaken(String),
    /// The player has started too many, until this time.
    TooManyUntil(Millis),
    /// The player keeps too many, and none can make way.
    Full,
}

impl Store {
    /// Deletes what is left of discarded games. For a day, one still counts among those that its player has started.
    pub async fn clear_discarded_sessions(&self) -> Result<()> {
        let discarded = step!(
            "DELETE FROM sessions",
            "sessions",
            "number",
            "discarded = 1 AND updated_at < $1 AND slot IS NULL
             AND NOT EXISTS (SELECT 1 FROM assignments WHERE assignments.id = assignment_id)
             AND NOT EXISTS (SELECT 1 FROM scores WHERE session_id = sessions.id)"
        );
        self.clear::<i64>(&discarded, self.clock.now() - DAY).await
    }

    /// Stores a new session, if its host is allowed one.
    pub async fn add_session(&self, new: NewSession<'_>, quota: Option<SessionQuota>) -> Result<Added> {
        let bytes = new.row.state.len();
        // A full disk is reported only later, since a player who already has the slot needs no room.
        let room_check = if new.is_host_guest {
            self.require_space_for_guest(bytes).await
        } else {
            self.require_space_for_member(bytes).await
        };
        let host = new.row.host;
        let now = self.clock.now();
        let mut transaction = self.writer.begin().await?;
        if quota.is_some() || new.slot.is_some() {
            lock_player(&mut transaction, host).await?;
        }
        if let Some(slot) = new.slot {
            let taken = sqlx::query_scalar("SELECT id FROM sessions WHERE player_id = $1 AND slot = $2");
            if let Some(id) = taken.bind(host).bind(slot).fetch_optional(&mut transaction).await? {
                return Ok(Added::SlotTaken(id));
            }
        }
        room_check?;
        if let Some(quota) = quota {
            let next_start = next_allowed_start(&mut transaction, host, quota.per_day).await?;
            if let Some(time) = next_start
                && time > now
            {
                return Ok(Added::TooManyUntil(time));
            }
            if !make_room(&mut transaction, host, quota.kept, now).await? {
                return Ok(Added::Full);
            }
        }
        insert(&mut transaction, new, now).await?;
        transaction.commit().await?;
        Ok(Added::Stored)
    }

    /// A session that was played for an assignment, even if its player has discarded it.
    pub async fn assigned_session(&self, id: &str, game: &str) -> Result<Option<SessionRow>> {
        let sql = format!(
            "SELECT {} FROM sessions WHERE id = $1 AND game = $2 AND assignment_id IS NOT NULL AND length(state) > 0",
            LOADS.select
        );
        let columns = sqlx::query_as(AssertSqlSafe(sql)).bind(id).bind(game).fetch_optional(&self.readers).await?;
        Ok(columns.map(|columns| SessionRow::of(id.to_owned(), columns)))
    }

    /// What a listing would say of a session.
    pub async fn session_summary(&self, id: &str) -> Result<Option<SessionSummary>> {
        let query = sqlx::query_as(
            "SELECT number, id, version, finished, created_at, updated_at, slot FROM sessions WHERE id = $1",
        );
        Ok(query.bind(id).fetch_optional(&self.readers).await?)
    }

    /// The sessions at which a player sits, newest first.
    pub async fn sessions(&self, player: PlayerId, filter: SessionFilter<'_>) -> Result<Vec<SessionSummary>> {
        let query = sqlx::query_as(
            "SELECT * FROM (
                 SELECT number, id, version, finished, created_at, updated_at, slot FROM sessions
                 WHERE player_id = $1 AND game = $2 AND number < $3 AND finished <> $4 AND discarded <> 1
                 ORDER BY number DESC LIMIT $5
             ) hosted UNION
             SELECT number, id, version, finished, created_at, updated_at, slot
             FROM seats CROSS JOIN sessions WHERE seats.player_id = $1 AND id = session_id
                 AND game = $2 AND number < $3 AND finished <> $4 AND discarded <> 1
             ORDER BY number DESC LIMIT $5",
        );
        // No row has -1, so that leaves nothing out.
        let unwanted = filter.finished.map_or(-1, |finished| i64::from(!finished));
        let query = query.bind(player).bind(filter.game).bind(filter.before).bind(unwanted).bind(filter.limit);
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// Throws a session's state and log away, and keeps its scores, unless it is no longer at this version.
    pub async fn discard_session(&self, id: &str, version: i64, forfeit: Option<&dyn Write>) -> Result<Saved> {
        let mut transaction = self.writer.begin().await?;
        let now = self.clock.now();
        let is_discarded = discard(&mut transaction, id, version, now).await?;
        if is_discarded && let Some(forfeit) = forfeit {
            forfeit.write(&mut transaction, now).await?;
        }
        transaction.commit().await?;
        self.begin_chore(CLEAR_LOG.of(id)).await;
        Ok(if is_discarded { Saved::Committed } else { Saved::Overtaken })
    }
}

/// Stores a new session, with no look at any quota.
pub async fn insert(transaction: &mut Transaction, new: NewSession<'_>, now: Millis) -> Result<()> {
    let row = new.row;
    sqlx::query(
        "INSERT INTO sessions (id, player_id, seat, game, content_id, slot, version, finished, created_at, updated_at,
             format, state, log_bytes, assignment_id, label)
         VALUES ($1, $2, $3, $4, $5, $6, $7, 0, $8, $8, $9, $10, $11, $12, $13)",
    )
    .bind(&row.id)
    .bind(row.host)
    .bind(row.host_seat)
    .bind(&row.game)
    .bind(&row.content_id)
    .bind(new.slot)
    .bind(row.version)
    .bind(now)
    .bind(row.format)
    .bind(&row.state)
    .bind(row.log_bytes)
    .bind(&row.assignment)
    .bind(new.label)
    .execute(&mut *transaction)
    .await?;
    for (seat, &player) in (row.host_seat + 1..).zip(new.others) {
        seats::add(transaction, &row.id, SeatedPlayer { seat, player }).await?;
    }
    let entry = new.entry.map(|entry| NewEntry { session: &row.id, version: row.version, entry });
    log::append(transaction, entry.as_slice(), now).await
}

/// When a day will have passed since the player began their last `per_day` sessions.
async fn next_allowed_start(transaction: &mut Transaction, player: PlayerId, per_day: i64) -> Result<Option<Millis>> {
    let query = sqlx::query_scalar(
        "SELECT created_at FROM sessions WHERE player_id = $1 ORDER BY created_at DESC LIMIT 1 OFFSET $2",
    );
    let started: Option<Millis> = query.bind(player).bind(per_day - 1).fetch_optional(transaction).await?;
    Ok(started.map(|time| time + DAY))
}

/// Discards a player's oldest finished sessions if they have `kept` already. False if they have, and none can go.
async fn make_room(transaction: &mut Transaction, player: PlayerId, kept: i64, now: Millis) -> Result<bool> {
    // A guest's games can take an account over its quota. Two then go for each new one, until it is back within it.
    const EXCESS: &str = "SELECT COUNT(*) FROM (
        SELECT number FROM sessions WHERE player_id = $1 AND discarded = 0 LIMIT 2 OFFSET $2) past";
    const OLDEST: &str = "SELECT id, version FROM sessions
        WHERE player_id = $1 AND discarded = 0 AND finished = 1 AND slot IS NULL AND assignment_id IS NULL
            AND id NOT IN (SELECT session_id FROM bests JOIN scores ON scores.id = score_id WHERE bests.player_id = $1)
            AND NOT EXISTS (SELECT 1 FROM seats WHERE session_id = sessions.id)
        ORDER BY number LIMIT $2";
    let excess: i64 = sqlx::query_scalar(EXCESS).bind(player).bind(kept - 1).fetch_one(&mut *transaction).await?;
    if excess == 0 {
        return Ok(true);
    }
    let oldest: Vec<(String, i64)> =
        sqlx::query_as(OLDEST).bind(player).bind(excess).fetch_all(&mut *transaction).await?;
    for (id, version) in &oldest {
        discard(transaction, id, *version, now).await?;
    }
    Ok(!oldest.is_empty())
}

/// Returns false if the session is no longer at this version.
async fn discard(transaction: &mut Transaction, id: &str, version: i64, now: Millis) -> Result<bool> {
    const HIDE: &str = "UPDATE sessions SET discarded = 1, finished = 1, version = version + 1, updated_at = $3
        WHERE id = $1 AND version = $2 RETURNING slot, assignment_id";
    const EMPTY: &str = "UPDATE sessions SET state = $2, content_id = '' WHERE id = $1";
    let hide = sqlx::query_as(HIDE).bind(id).bind(version).bind(now);
    let hidden: Option<(Option<String>, Option<String>)> = hide.fetch_optional(&mut *transaction).await?;
    let Some((slot, assignment)) = hidden else { return Ok(false) };
    // An assignment's game still counts, so its teacher can still watch it.
    if assignment.is_some() {
        return Ok(true);
    }
    sqlx::query(EMPTY).bind(id).bind(Vec::<u8>::new()).execute(&mut *transaction).await?;
    // A once-only game keeps its log, since streaks are read from it.
    if slot.is_none() {
        CLEAR_LOG.of(id).enqueue(transaction, 0).await?;
    }
    Ok(true)
}
