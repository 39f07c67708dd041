//! The room that things take: a player's, that of the guests at an address, and the whole site's.

use sqlx::{Any, Executor};

use super::address::Dialect;
use super::columns::from_row;
use super::pool::Transaction;
use super::{COUNTED_FOR, PlayerId, Result, Store};
use crate::base::failure::{Failure, Kind};
use crate::base::locale::Message;

/// A week's spelling list is far smaller than this.
const SMALL_BYTES: usize = 16 << 10;

/// A list or a room that is being stored.
#[derive(Clone, Copy)]
pub struct Addition<'a> {
    /// Its size.
    pub bytes: usize,
    /// What stands for the address of the guest who is adding it. A member's has none.
    pub guest_address: Option<&'a str>,
}

impl Addition<'_> {
    /// For a change that only moves what is there.
    pub(super) const NONE: Self = Self { bytes: 0, guest_address: None };
}

/// What a player keeps: their lists, the editions that open games keep for them, and the rooms made from lists.
pub struct ListUsage {
    /// How many lists, deleted or not.
    pub lists: i64,
    /// How many challenges, likewise.
    pub challenges: i64,
    /// How many editions of either.
    pub editions: i64,
    /// How many phrases those hold.
    pub phrases: i64,
    /// How many rooms, each of which has a copy of some phrases.
    pub rooms: i64,
    /// The size of the editions, and of those copies.
    pub bytes: i64,
    /// The same for all the guests at the player's address, if the player is one.
    pub guests_bytes: i64,
    /// How much of that is being added.
    pub added_bytes: usize,
}
from_row!(ListUsage { lists, challenges, editions, phrases, rooms, bytes, guests_bytes } default { added_bytes });

/// How much of a total guests may fill, with something of this size. Large things stop short, and leave room for small.
pub fn guests_limit(total: u64, added_bytes: usize) -> u64 {
    if added_bytes > SMALL_BYTES { total / 5 * 4 } else { total }
}

impl Store {
    /// How many bytes the site's data takes.
    pub async fn size(&self) -> Result<u64> {
        let query = sqlx::query_scalar(match self.readers.dialect() {
            Dialect::Sqlite => {
                "SELECT (page_count - freelist_count) * page_size
                 FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            }
            Dialect::Postgres => {
                "SELECT CAST(SUM(pg_total_relation_size(oid)) AS BIGINT) FROM pg_class
                 WHERE relkind = 'r' AND relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = to_regclass('players'))"
            }
        });
        Ok(query.fetch_one(&self.readers).await.map(i64::unsigned_abs)?)
    }

    /// How many it may take.
    pub fn cap(&self) -> Option<u64> {
        self.cap
    }

    /// Refuses a list or a room that the site's cap has no room for. Guests' stop well short of it, so that games can
    /// still be started.
    pub(super) async fn require_room_for_upload(&self, addition: Addition<'_>) -> Result<()> {
        match self.cap {
            None => Ok(()),
            Some(_) if addition.guest_address.is_none() => self.require_room_for_member(addition.bytes).await,
            Some(cap) => {
                let limit = guests_limit(cap / 4 * 3, addition.bytes);
                self.require_size_within(limit, addition.bytes, "error-site-full-for-guests").await
            }
        }
    }

    /// Refuses a guest's new game, if it would take the site past its cap.
    pub(super) async fn require_room_for_guest(&self, bytes: usize) -> Result<()> {
        let Some(cap) = self.cap else { return Ok(()) };
        self.require_size_within(cap, bytes, "error-site-full").await
    }

    /// The same for anything of a member's. Games under way always go on, so guests can come to fill the site
    /// whatever they are refused. What they have over half of the cap is therefore not held against members.
    pub(super) async fn require_room_for_member(&self, bytes: usize) -> Result<()> {
        let Some(cap) = self.cap else { return Ok(()) };
        if self.size().await? + bytes as u64 <= cap {
            return Ok(());
        }
        let excess = self.size_of_guests().await?.saturating_sub(cap / 2);
        self.require_size_within(cap + excess, bytes, "error-site-full").await
    }

    async fn require_size_within(&self, limit: u64, added_bytes: usize, refusal: &'static str) -> Result<()> {
        if self.size().await? + added_bytes as u64 > limit {
            return Err(Failure::said(Kind::Conflict, "site_full", Message::new(refusal)).into());
        }
        Ok(())
    }

    /// About how much guests' things take. It reads every game's row, so it is asked only of a site that is full.
    async fn size_of_guests(&self) -> Result<u64> {
        /// For a guest's or a game's rows and their indexes. A log's take about as much again as its text.
        const ROW_BYTES: i64 = 500;
        let query = sqlx::query_scalar(
            "SELECT CAST(
                 (SELECT COUNT(*) * $1 FROM players WHERE name_key IS NULL)
                 + (SELECT COALESCE(SUM(bytes), 0) FROM editions WHERE guest_address IS NOT NULL)
                 + (SELECT COALESCE(SUM(length(room_plans.state)), 0)
                    FROM rooms JOIN room_plans USING (code) WHERE guest_address IS NOT NULL)
                 + (SELECT COALESCE(SUM($1 + length(state) + 2 * log_bytes), 0)
                    FROM sessions JOIN players ON players.id = player_id WHERE name_key IS NULL)
             AS BIGINT)",
        );
        Ok(query.bind(ROW_BYTES).fetch_one(&self.readers).await.map(i64::unsigned_abs)?)
    }

    /// What a player keeps, as a connection sees it.
    pub(super) async fn list_usage(
        &self,
        database: impl Executor<'_, Database = Any>,
        owner: PlayerId,
        addition: Addition<'_>,
    ) -> Result<ListUsage> {
        let query = sqlx::query_as(
            "WITH kept AS (
                 SELECT list_id, is_challenge, count, bytes, owner_id, guest_address FROM editions
                 WHERE (owner_id = $1 OR guest_address = $3) AND (
                     EXISTS (SELECT 1 FROM lists WHERE edition_id = editions.id AND lists.owner_id = editions.owner_id)
                     OR EXISTS (SELECT 1 FROM sessions WHERE content_id = editions.id AND finished = 0 AND updated_at > $2))
             ), plans AS (
                 SELECT length(room_plans.state) AS bytes, host_id, guest_address FROM rooms JOIN room_plans USING (code)
                 WHERE host_id = $1 OR guest_address = $3
             )
             SELECT COUNT(DISTINCT CASE WHEN is_challenge = 0 THEN list_id END) AS lists,
                 COUNT(DISTINCT CASE WHEN is_challenge = 1 THEN list_id END) AS challenges,
                 COUNT(*) AS editions, CAST(COALESCE(SUM(count), 0) AS BIGINT) AS phrases,
                 (SELECT COUNT(*) FROM rooms WHERE host_id = $1) AS rooms,
                 CAST(COALESCE(SUM(bytes), 0) + (SELECT COALESCE(SUM(bytes), 0) FROM plans WHERE host_id = $1) AS BIGINT)
                     AS bytes,
                 CAST((SELECT COALESCE(SUM(bytes), 0) FROM kept WHERE guest_address = $3)
                     + (SELECT COALESCE(SUM(bytes), 0) FROM plans WHERE guest_address = $3) AS BIGINT) AS guests_bytes
             FROM kept WHERE owner_id = $1",
        );
        let query = query.bind(owner).bind(self.clock.now() - COUNTED_FOR).bind(addition.guest_address);
        let usage: ListUsage = query.fetch_one(database).await?;
        Ok(ListUsage { added_bytes: addition.bytes, ..usage })
    }
}

/// Stops counting a guest's things against their address, as they become a member's.
pub(super) async fn forget_guest_address(transaction: &mut Transaction, guest: PlayerId) -> Result<()> {
    for step in [
        "UPDATE editions SET guest_address = NULL WHERE owner_id = $1",
        "UPDATE rooms SET guest_address = NULL WHERE host_id = $1",
    ] {
        sqlx::query(step).bind(guest).execute(&mut *transaction).await?;
    }
    Ok(())
}
