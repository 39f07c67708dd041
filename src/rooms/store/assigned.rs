//! Keeping a class's rooms in step with it. A new version has every server read a room again.

use sqlx::AssertSqlSafe;

use super::locked::lock_in_order;
use crate::base::player::PlayerId;
use crate::classes::store::AFFECTED_ASSIGNMENTS;
use crate::db::pool::Transaction;
use crate::db::{Result, Store};

impl Store {
    /// The code of each live lesson that has closed without its room having ended.
    pub async fn overdue_lessons(&self, class: Option<&str>) -> Result<Vec<String>> {
        let of_class = if class.is_some() { "AND class_id = $2" } else { "" };
        let sql = format!(
            "SELECT code FROM assignments JOIN rooms ON rooms.assignment = assignments.number
             WHERE has_begun = 1 AND assignments.closes_at <= $1 AND due_at IS NOT NULL {of_class} LIMIT 200"
        );
        let mut query = sqlx::query_scalar(AssertSqlSafe(sql)).bind(self.clock.now());
        if let Some(class) = class {
            query = query.bind(class);
        }
        Ok(query.fetch_all(&self.readers).await?)
    }
}

pub async fn touch_rooms_of_class(transaction: &mut Transaction, class: &str) -> Result<()> {
    let sql = touch(transaction, &format!("assignment IN ({AFFECTED_ASSIGNMENTS})"));
    sqlx::query(AssertSqlSafe(sql)).bind(class).execute(transaction).await?;
    Ok(())
}

/// The room must have been given a new version in the same transaction.
pub async fn delete_seat(transaction: &mut Transaction, assignment: i64, pupil: PlayerId) -> Result<()> {
    let query = sqlx::query(
        "DELETE FROM room_seats WHERE player_id = $2 AND code IN (SELECT code FROM rooms WHERE assignment = $1)",
    );
    query.bind(assignment).bind(pupil).execute(transaction).await?;
    Ok(())
}

/// Takes a pupil out of their class's rooms, and hands a teacher's rooms to a colleague.
pub(super) async fn withdraw(transaction: &mut Transaction, player: PlayerId) -> Result<()> {
    const THEIRS: &str = "assignment IS NOT NULL AND code IN (
        SELECT code FROM rooms WHERE host_id = $1 UNION SELECT code FROM room_seats WHERE player_id = $1)";
    const SEATS: &str = "DELETE FROM room_seats WHERE player_id = $1
        AND EXISTS (SELECT 1 FROM rooms WHERE rooms.code = room_seats.code AND assignment IS NOT NULL)";
    const ROOMS: &str = "UPDATE rooms SET host_id = COALESCE((
            SELECT MIN(player_id) FROM assignments JOIN class_teachers USING (class_id)
            WHERE assignments.number = rooms.assignment
        ), host_id) WHERE host_id = $1 AND assignment IS NOT NULL";
    sqlx::query(AssertSqlSafe(touch(transaction, THEIRS))).bind(player).execute(&mut *transaction).await?;
    sqlx::query(SEATS).bind(player).execute(&mut *transaction).await?;
    sqlx::query(ROOMS).bind(player).execute(transaction).await?;
    Ok(())
}

/// The statement that gives a new version to each room where a condition holds.
fn touch(transaction: &Transaction, condition: &str) -> String {
    let lock = lock_in_order(transaction.dialect());
    format!("UPDATE rooms SET version = version + 1 WHERE code IN (SELECT code FROM rooms WHERE {condition} {lock})")
}
