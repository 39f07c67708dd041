//! What becomes of rooms and seats when their player signs up, is merged or is erased.

use async_trait::async_trait;

use crate::base::player::PlayerId;
use crate::db::Result;
use crate::db::chores::{Progress, Slice};
use crate::db::pool::Transaction;
use crate::db::registration::{Contents, Erasure, Merge, StoredData, Table};
use crate::rooms::RoomsFeature;

const TABLES: [Table; 3] = [
    Table::new("rooms", Contents::Exported("rooms")).numbered_by("number"),
    Table::new("room_plans", Contents::Exported("rooms")),
    Table::new("room_seats", Contents::Exported("seats")),
];

#[async_trait(?Send)]
impl StoredData for RoomsFeature {
    fn tables(&self) -> &'static [Table] {
        &TABLES
    }

    /// Anyone is needed while a room that they host or sit in is open.
    fn needs_player(&self) -> Option<&'static str> {
        Some(
            "EXISTS (SELECT 1 FROM rooms WHERE host_id = players.id AND (closes_at >= $1 OR updated_at >= $1))
             OR EXISTS (
                 SELECT 1 FROM room_seats JOIN rooms ON rooms.code = room_seats.code
                 WHERE room_seats.player_id = players.id AND closes_at >= $1
             )",
        )
    }

    fn guests_bytes(&self) -> Option<&'static str> {
        Some(
            "(SELECT COALESCE(SUM(length(room_plans.state)), 0)
              FROM rooms JOIN room_plans USING (code) WHERE guest_address IS NOT NULL)",
        )
    }

    /// A member's rooms no longer count against the address that they were made from.
    async fn update_standing(&self, transaction: &mut Transaction, player: PlayerId) -> Result<()> {
        const FORGET_ADDRESS: &str = "UPDATE rooms SET guest_address = NULL
            WHERE guest_address IS NOT NULL
            AND host_id IN (SELECT id FROM players WHERE id = $1 AND COALESCE(name_key, class_id) IS NOT NULL)";
        sqlx::query(FORGET_ADDRESS).bind(player).execute(transaction).await?;
        Ok(())
    }

    /// Where both have a seat in one room, the account keeps its own.
    async fn begin_merge(&self, transaction: &mut Transaction, Merge { guest, account }: Merge) -> Result<bool> {
        // A new version has every server read the room again.
        const TOUCH: &str = "UPDATE rooms SET version = version + 1 WHERE code IN (
            SELECT code FROM rooms WHERE host_id = $1 UNION SELECT code FROM room_seats WHERE player_id = $1)";
        const SEATS: &str = "UPDATE room_seats SET player_id = $2
            WHERE player_id = $1 AND code NOT IN (SELECT code FROM room_seats WHERE player_id = $2)";
        const ROOMS: &str = "UPDATE rooms SET host_id = $2, guest_address = NULL WHERE host_id = $1";
        sqlx::query(TOUCH).bind(guest).execute(&mut *transaction).await?;
        sqlx::query(SEATS).bind(guest).bind(account).execute(&mut *transaction).await?;
        let rooms = sqlx::query(ROOMS).bind(guest).bind(account).execute(transaction).await?;
        Ok(rooms.rows_affected() > 0)
    }

    async fn begin_erasure(&self, transaction: &mut Transaction, player: PlayerId) -> Result<()> {
        super::assigned::withdraw(transaction, player).await
    }

    async fn erase(&self, slice: &mut Slice<'_>, erasure: Erasure) -> Result<Progress> {
        // Each room takes its plan and up to some hundreds of seats with it.
        const SOME: &str = "DELETE FROM rooms WHERE number IN (SELECT number FROM rooms WHERE host_id = $1 LIMIT 4)";
        let deleted = sqlx::query(SOME).bind(erasure.player).execute(&mut *slice.transaction).await?;
        Ok(Progress::done_if(deleted.rows_affected() == 0))
    }
}
