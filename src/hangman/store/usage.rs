//! How much a player keeps in lists and rooms, and how much they may.

use sqlx::{Any, Executor};

use crate::base::failure::{Failure, Kind};
use crate::base::limits::Limits;
use crate::base::locale::Message;
use crate::base::player::PlayerId;
use crate::db::columns::from_row;
use crate::db::space::{Addition, guests_limit};
use crate::db::{COUNTED_FOR, Result, Store};

/// How many lists a player may keep, and as many challenges again.
const MAX_LISTS: i64 = 200;
/// How many editions a player may keep, with those that open games keep.
const MAX_EDITIONS: i64 = 2000;
/// How many phrases a player may keep in all their editions.
const MAX_KEPT_PHRASES: i64 = 1_000_000;
/// How many rooms a player may keep, open or ended. A class's rooms count against the class instead.
const MAX_ROOMS: i64 = 1000;
/// How much a player's editions and rooms may take.
const MAX_KEPT_MEGABYTES: i64 = 128;
/// How much all the guests at one address may keep together. A million short phrases fit.
const MAX_GUESTS_MEGABYTES: u64 = 80;

/// What a player keeps: their lists, the editions that open games keep for them, and the rooms made from lists.
pub struct ListUsage {
    /// How many lists, deleted or not.
    pub lists: i64,
    /// How many challenges, deleted or not.
    pub challenges: i64,
    /// How many editions of either.
    pub editions: i64,
    /// How many phrases those hold.
    pub phrases: i64,
    /// How many rooms, each of which has a copy of some phrases.
    pub rooms: i64,
    /// The size of the editions, and of those copies.
    pub bytes: i64,
    /// What all the guests at the player's address keep, if the player is a guest.
    pub guests_bytes: i64,
    /// How many of the bytes are being added just now.
    pub added_bytes: usize,
}
from_row!(ListUsage { lists, challenges, editions, phrases, rooms, bytes, guests_bytes } default { added_bytes });

impl ListUsage {
    /// Refuses a usage that is past any quota.
    pub fn check(&self, limits: Limits) -> Result<(), Failure> {
        let counted = |things| format!("{things}, counting old and deleted ones that unfinished games are played on");
        limits.check_quota(self.lists, MAX_LISTS, &counted("lists"))?;
        limits.check_quota(self.challenges, MAX_LISTS, &counted("challenges"))?;
        limits.check_quota(self.editions, MAX_EDITIONS, &counted("versions of your lists"))?;
        limits.check_quota(self.rooms, MAX_ROOMS, "rooms")?;
        limits.check_quota(self.phrases, MAX_KEPT_PHRASES, &counted("phrases in all your lists"))?;
        let megabytes = self.bytes.unsigned_abs().div_ceil(1 << 20) as i64;
        limits.check_quota(megabytes, MAX_KEPT_MEGABYTES, &counted("MB of lists and rooms"))?;

        let guests_total = guests_limit(MAX_GUESTS_MEGABYTES << 20, self.added_bytes);
        if limits == Limits::Enforced && self.guests_bytes > guests_total as i64 {
            let message = Message::new("error-guests-total").with("most", guests_total >> 20);
            return Err(Failure::translatable(Kind::Conflict, "quota_reached", message));
        }
        Ok(())
    }
}

impl Store {
    /// What a player keeps, as a connection sees it.
    pub async fn list_usage(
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
                     OR EXISTS (SELECT 1 FROM sessions WHERE content_id = editions.id AND finished = 0
                      AND updated_at > $2))
             ), plans AS (
                 SELECT length(room_plans.state) AS bytes, host_id, guest_address
                  FROM rooms JOIN room_plans USING (code)
                 WHERE host_id = $1 OR guest_address = $3
             )
             SELECT COUNT(DISTINCT CASE WHEN is_challenge = 0 THEN list_id END) AS lists,
                 COUNT(DISTINCT CASE WHEN is_challenge = 1 THEN list_id END) AS challenges,
                 COUNT(*) AS editions, CAST(COALESCE(SUM(count), 0) AS BIGINT) AS phrases,
                 (SELECT COUNT(*) FROM rooms WHERE host_id = $1 AND assignment IS NULL) AS rooms,
                 CAST(COALESCE(SUM(bytes), 0)
                  + (SELECT COALESCE(SUM(bytes), 0) FROM plans WHERE host_id = $1) AS BIGINT)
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
