//! Changing rooms. They are locked while moves are played on them, so that two servers take turns and never retry.

use std::collections::HashMap;

use sqlx::AssertSqlSafe;

use super::{Encoded, RoomRows, SeatRow, read_room};
use crate::base::clock::Millis;
use crate::classes::store::assignments::terms;
use crate::classes::store::marks::{self, AssignmentProgress};
use crate::db::address::Dialect;
use crate::db::pool::Transaction;
use crate::db::{Result, Store, rows};

/// Rooms that nobody else can change until this is committed or dropped.
pub struct LockedRooms {
    transaction: Transaction,
    versions: HashMap<String, i64>,
}

/// What some moves have changed in one room.
pub struct RoomChange {
    pub code: String,
    /// Its next deadline.
    pub due_at: Option<Millis>,
    /// When it ends, or ended.
    pub closes_at: Millis,
    pub stage: Encoded,
    /// The seats that are new or have changed.
    pub seats: Vec<SeatRow>,
    /// The numbers of the seats that have gone.
    pub removed: Vec<i64>,
}

/// The end of a `SELECT` of rooms that locks them. SQLite has only one writer. On PostgreSQL, the order keeps two
/// transactions from each waiting for the other.
pub(super) fn lock_in_order(dialect: Dialect) -> &'static str {
    if dialect == Dialect::Postgres { "ORDER BY code FOR NO KEY UPDATE" } else { "" }
}

impl Store {
    /// Locks those of these rooms that exist.
    pub async fn lock_rooms(&self, codes: &[&str]) -> Result<LockedRooms> {
        let mut transaction = self.writer.begin().await?;
        let size = rows::padded(codes.len());
        let lock = lock_in_order(transaction.dialect());
        let wanted = rows::placeholders(transaction.dialect(), 1, size);
        let sql = format!("SELECT code, version FROM rooms WHERE code IN {wanted} {lock}");
        let mut query = sqlx::query_as(AssertSqlSafe(sql));
        for index in 0..size {
            // The padding is the empty code, which no room has.
            query = query.bind(codes.get(index).copied().unwrap_or_default());
        }
        let versions = query.fetch_all(&mut transaction).await?.into_iter().collect();
        Ok(LockedRooms { transaction, versions })
    }
}

impl LockedRooms {
    /// The version that a room is at, unless it has been deleted.
    pub fn version(&self, code: &str) -> Option<i64> {
        self.versions.get(code).copied()
    }

    /// One of the rooms, with its seats.
    pub async fn read(&mut self, code: &str) -> Result<Option<RoomRows>> {
        let Some(mut rows) = read_room(&mut self.transaction, code).await? else { return Ok(None) };
        if let Some(assignment) = rows.assignment {
            let Some(terms) = terms(&mut self.transaction, assignment).await? else { return Ok(None) };
            rows.terms = Some(terms);
        }
        Ok(Some(rows))
    }

    /// Stores the changes, each as its room's next version, with the marks that they earn. Returns once all is on the disk.
    pub async fn commit(mut self, changes: &[RoomChange], progress: &[AssignmentProgress], now: Millis) -> Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        for run in rows::runs(changes) {
            self.update_rooms(run, now).await?;
        }
        let mut seats = Vec::new();
        for change in changes {
            for seat in &change.seats {
                seats.push((change.code.as_str(), seat));
            }
        }
        for run in rows::runs(&seats) {
            self.put_seats(run).await?;
        }
        for change in changes {
            for seat in &change.removed {
                let remove = sqlx::query("DELETE FROM room_seats WHERE code = $1 AND seat = $2");
                remove.bind(&change.code).bind(seat).execute(&mut self.transaction).await?;
            }
        }
        for progress in progress {
            marks::record(&mut self.transaction, progress, now).await?;
        }
        Ok(self.transaction.commit().await?)
    }

    async fn update_rooms(&mut self, changes: &[RoomChange], now: Millis) -> Result<()> {
        let sql = format!(
            "WITH changes (room, due, closes, changed, layout, encoded) AS (VALUES {})
             UPDATE rooms SET version = version + 1, due_at = due, closes_at = closes, updated_at = changed,
                 format = layout, state = encoded
             FROM changes WHERE code = room",
            rows::placeholders(self.transaction.dialect(), changes.len(), 6),
        );
        let mut query = sqlx::query(AssertSqlSafe(sql));
        for change in changes {
            query = query.bind(&change.code).bind(change.due_at).bind(change.closes_at).bind(now);
            query = query.bind(change.stage.format).bind(&change.stage.state);
        }
        query.execute(&mut self.transaction).await?;
        Ok(())
    }

    async fn put_seats(&mut self, seats: &[(&str, &SeatRow)]) -> Result<()> {
        let sql = format!(
            "INSERT INTO room_seats (code, seat, player_id, nickname, format, state) VALUES {}
             ON CONFLICT (code, seat) DO UPDATE SET
             player_id = excluded.player_id, nickname = excluded.nickname,
             format = excluded.format, state = excluded.state",
            rows::placeholders(self.transaction.dialect(), seats.len(), 6),
        );
        let mut query = sqlx::query(AssertSqlSafe(sql));
        for &(code, row) in seats {
            query = query.bind(code).bind(row.seat).bind(row.player_id).bind(&row.nickname);
            query = query.bind(row.pupil.format).bind(&row.pupil.state);
        }
        query.execute(&mut self.transaction).await?;
        Ok(())
    }
}
