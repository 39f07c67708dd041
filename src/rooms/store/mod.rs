//! Rooms: opening, reading, listing and deleting them.

pub mod assigned;
mod lifecycle;
mod locked;
pub mod moderation;

use parlour_core::stored::{Damaged, Stored};
use sqlx::{Any, AssertSqlSafe, Executor};

use crate::base::clock::Millis;
use crate::base::paging::Window;
use crate::base::player::PlayerId;
use crate::classes::store::assignments::{self, NewAssignment, Terms};
use crate::db::chores::lock_player;
use crate::db::columns::from_row;
use crate::db::lookup::LookupQuery;
use crate::db::pool::Transaction;
use crate::db::space::Addition;
use crate::db::sweep::step;
use crate::db::{Result, Store};

pub use locked::{LockedRooms, RoomChange};

pub const STAMPS: LookupQuery = LookupQuery { select: "version, due_at", from: "rooms WHERE code = wanted_key" };

/// Enough of a room to tell whether a cached copy of it is still good.
#[derive(Clone, Copy)]
pub struct RoomStamp {
    /// Goes up with any change.
    pub version: i64,
    /// Its next deadline.
    pub due_at: Option<Millis>,
}
from_row!(RoomStamp { version, due_at });

/// Something encoded, with the version of its layout.
pub struct Encoded {
    pub format: i64,
    pub state: Vec<u8>,
}
from_row!(Encoded { format, state });

impl Encoded {
    pub fn of<Part: Stored>(part: &Part) -> Self {
        Self { format: Part::LATEST_FORMAT, state: part.encode() }
    }

    pub fn decode<Part: Stored>(&self) -> Result<Part, Damaged> {
        Part::decode(self.format, &self.state)
    }
}

/// A room's plan, with the style that tells which activity can decode it.
pub struct PlanRow {
    pub style: String,
    pub plan: Encoded,
}
from_row!(PlanRow { style } flatten { plan });

pub struct SeatRow {
    /// Its number in the room.
    pub seat: i64,
    pub player_id: PlayerId,
    /// What the pupil is called, for admins to search by. It is written, and never read back.
    pub nickname: String,
    pub pupil: Encoded,
}
from_row!(SeatRow { seat, player_id } flatten { pupil } default { nickname });

/// A stored room, without its plan.
pub struct RoomRows {
    pub host_id: PlayerId,
    /// What stands for the host's address, if they are a guest.
    pub guest_address: Option<String>,
    pub is_host_pupil: bool,
    /// The number of its assignment, if it is set for a class.
    assignment: Option<i64>,
    /// That assignment's terms. They are read after the room, and so are never older than its version.
    pub terms: Option<Terms>,
    /// Goes up with any change.
    pub version: i64,
    /// Where it has got to.
    pub stage: Encoded,
    /// In order of number.
    pub seats: Vec<SeatRow>,
}

/// A room about to be stored.
pub struct NewRoom<'a> {
    pub code: &'a str,
    pub host_id: PlayerId,
    /// What stands for the host's address, if they are a guest.
    pub guest_address: Option<&'a str>,
    /// It tells which activity the room has.
    pub style: &'a str,
    /// It has a column of its own, so that a listing decodes no room.
    pub title: &'a str,
    /// When it ends by itself.
    pub closes_at: Millis,
    /// What never changes.
    pub plan: &'a Encoded,
    /// Its first state.
    pub stage: &'a Encoded,
    pub assignment: Option<NewAssignment<'a>>,
}

/// A room in a listing.
pub struct RoomSummary {
    /// Its place in the order of opening.
    pub number: i64,
    pub code: String,
    pub style: String,
    pub title: String,
    /// How many seats are taken.
    pub players: i64,
    /// When it was opened.
    pub created_at: Millis,
    /// When it ends, or ended.
    pub closes_at: Millis,
}
from_row!(RoomSummary { number, code, style, title, players, created_at, closes_at });

impl Store {
    /// Clears the rooms that closed before a time. A class's rooms stay for as long as their assignments name them.
    pub async fn sweep_rooms(&self, closed_before: Millis) -> Result<()> {
        let ended = step!("DELETE FROM rooms", "rooms", "number", "closes_at < $1 AND assignment IS NULL");
        let disowned = step!(
            "DELETE FROM rooms",
            "rooms",
            "number",
            "assignment IN (SELECT number FROM assignments WHERE room IS NULL AND closes_at <= $1)"
        );
        self.clear::<i64>(&ended, closed_before).await?;
        self.clear::<i64>(&disowned, self.clock.now()).await
    }

    /// Adds a room at version 1. A code that is in use is a `Duplicate`.
    pub async fn add_room(
        &self,
        room: NewRoom<'_>,
        check_quota: impl AsyncFn(&mut Transaction, Addition<'_>) -> Result<()>,
    ) -> Result<()> {
        let addition = Addition { bytes: room.plan.state.len(), guest_address: room.guest_address };
        self.require_space_for_upload(addition).await?;
        let mut transaction = self.writer.begin().await?;
        let now = self.clock.now();
        lock_player(&mut transaction, room.host_id).await?;
        let assignment = match &room.assignment {
            Some(new) => Some(assignments::insert(&mut transaction, new, now).await?),
            None => None,
        };
        const ADD_ROOM: &str = "INSERT INTO rooms (
                code, host_id, style, title, version, due_at, closes_at, created_at, updated_at,
                format, state, guest_address, assignment
            ) VALUES ($1, $2, $3, $4, 1, $5, $5, $6, $6, $7, $8, $9, $10)";
        sqlx::query(ADD_ROOM)
            .bind(room.code)
            .bind(room.host_id)
            .bind(room.style)
            .bind(room.title)
            .bind(room.closes_at)
            .bind(now)
            .bind(room.stage.format)
            .bind(&room.stage.state)
            .bind(room.guest_address)
            .bind(assignment)
            .execute(&mut transaction)
            .await?;
        sqlx::query("INSERT INTO room_plans (code, format, state) VALUES ($1, $2, $3)")
            .bind(room.code)
            .bind(room.plan.format)
            .bind(&room.plan.state)
            .execute(&mut transaction)
            .await?;
        check_quota(&mut transaction, addition).await?;
        Ok(transaction.commit().await?)
    }

    /// A room and its seats, as they were at one moment.
    pub async fn room(&self, code: &str) -> Result<Option<RoomRows>> {
        let Some(mut rows) = read_room(&self.readers, code).await? else { return Ok(None) };
        if let Some(assignment) = rows.assignment {
            let Some(terms) = assignments::terms(&self.readers, assignment).await? else { return Ok(None) };
            rows.terms = Some(terms);
        }
        Ok(Some(rows))
    }

    pub async fn room_plan(&self, code: &str) -> Result<Option<PlanRow>> {
        let query = sqlx::query_as(
            "SELECT style, room_plans.format AS format, room_plans.state AS state
             FROM room_plans JOIN rooms USING (code) WHERE code = $1",
        );
        Ok(query.bind(code).fetch_optional(&self.readers).await?)
    }

    /// Some of the rooms in these styles that a player hosts, newest first.
    pub async fn rooms_hosted(
        &self,
        player: PlayerId,
        styles: &[&'static str],
        window: Window,
    ) -> Result<Vec<RoomSummary>> {
        self.room_summaries("host_id = $1", player, styles, window).await
    }

    /// Some of the rooms in these styles where a player has a seat, newest first.
    pub async fn rooms_joined(
        &self,
        player: PlayerId,
        styles: &[&'static str],
        window: Window,
    ) -> Result<Vec<RoomSummary>> {
        let is_seated = "code IN (SELECT code FROM room_seats WHERE player_id = $1)";
        self.room_summaries(is_seated, player, styles, window).await
    }

    /// Deletes a room with its seats. False if this player has no such room, or if it is a class's.
    pub async fn delete_room(&self, code: &str, host: PlayerId) -> Result<bool> {
        let query = sqlx::query("DELETE FROM rooms WHERE code = $1 AND host_id = $2 AND assignment IS NULL");
        let query = query.bind(code).bind(host);
        Ok(query.execute(&self.writer).await?.rows_affected() > 0)
    }

    /// A class's rooms are left out, since they are listed as its assignments.
    async fn room_summaries(
        &self,
        condition: &'static str,
        player: PlayerId,
        styles: &[&'static str],
        window: Window,
    ) -> Result<Vec<RoomSummary>> {
        // Styles are constants of the program, so they can stand in the statement.
        let styles = styles.join("', '");
        let sql = format!(
            "SELECT number, code, style, title, created_at, closes_at,
                 (SELECT COUNT(*) FROM room_seats WHERE room_seats.code = rooms.code) AS players
             FROM rooms WHERE {condition} AND style IN ('{styles}') AND assignment IS NULL AND number < $2
             ORDER BY number DESC LIMIT $3"
        );
        let query = sqlx::query_as(AssertSqlSafe(sql)).bind(player).bind(window.before).bind(window.limit as i64);
        Ok(query.fetch_all(&self.readers).await?)
    }
}

/// One statement, so that no commit can come between the room and its seats. The room is the row with seat 0.
async fn read_room(database: impl Executor<'_, Database = Any>, code: &str) -> Result<Option<RoomRows>> {
    struct Row {
        version: i64,
        guest_address: Option<String>,
        assignment: Option<i64>,
        hosts_class: Option<String>,
        rest: SeatRow,
    }
    from_row!(Row { version, guest_address, assignment, hosts_class } flatten { rest });
    let query = sqlx::query_as(
        "SELECT version, guest_address, assignment, (SELECT class_id FROM players WHERE id = host_id) AS hosts_class,
             CAST(0 AS BIGINT) AS seat, host_id AS player_id, format, state
         FROM rooms WHERE code = $1
         UNION ALL SELECT 0, NULL, NULL, NULL, seat, player_id, format, state FROM room_seats WHERE code = $1
         ORDER BY seat",
    );
    let mut rows = query.bind(code).fetch_all(database).await?.into_iter();
    let Some(Row { version, guest_address, assignment, hosts_class, rest: room }) = rows.next() else {
        return Ok(None);
    };
    Ok(Some(RoomRows {
        host_id: room.player_id,
        guest_address,
        is_host_pupil: hosts_class.is_some(),
        assignment,
        terms: None,
        version,
        stage: room.pupil,
        seats: rows.map(|row| row.rest).collect(),
    }))
}
