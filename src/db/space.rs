//! The room that the whole site takes, and how much of its cap guests and members may use.

use sqlx::AssertSqlSafe;

use super::address::Dialect;
use super::{Result, Store};
use crate::base::failure::{Failure, Kind};
use crate::base::locale::Message;

/// A week's spelling list is far smaller than this.
const SMALL_BYTES: usize = 16 << 10;

/// A list or a room that is being stored.
#[derive(Clone, Copy)]
pub struct Addition<'a> {
    pub bytes: usize,
    /// What stands for the address of the guest who is adding it. A member's has none.
    pub guest_address: Option<&'a str>,
}

impl Addition<'_> {
    /// For a change that only moves what is there.
    pub const NONE: Self = Self { bytes: 0, guest_address: None };
}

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
                 WHERE relkind = 'r'
                 AND relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = to_regclass('players'))"
            }
        });
        let bytes: i64 = query.fetch_one(&self.readers).await?;
        Ok(bytes.unsigned_abs())
    }

    /// How many bytes the site's data may take.
    pub fn cap(&self) -> Option<u64> {
        self.cap
    }

    /// Refuses a list or a room that the site's cap has no room for. Guests' stop well short of it, so that games can
    /// still be started.
    pub async fn require_space_for_upload(&self, addition: Addition<'_>) -> Result<()> {
        match self.cap {
            None => Ok(()),
            Some(_) if addition.guest_address.is_none() => self.require_space_for_member(addition.bytes).await,
            Some(cap) => {
                let limit = guests_limit(cap / 4 * 3, addition.bytes);
                self.require_size_within(limit, addition.bytes, "error-site-full-for-guests").await
            }
        }
    }

    /// Refuses a guest's new game, if it would take the site past its cap.
    pub async fn require_space_for_guest(&self, bytes: usize) -> Result<()> {
        let Some(cap) = self.cap else { return Ok(()) };
        self.require_size_within(cap, bytes, "error-site-full").await
    }

    /// Refuses anything of a member's that would take the site past its cap. Games under way always go on, so guests
    /// can come to fill the site. What they have over half of the cap is therefore not held against members.
    pub async fn require_space_for_member(&self, bytes: usize) -> Result<()> {
        let Some(cap) = self.cap else { return Ok(()) };
        if self.size().await? + bytes as u64 <= cap {
            return Ok(());
        }
        let excess = self.size_of_guests().await?.saturating_sub(cap / 2);
        self.require_size_within(cap + excess, bytes, "error-site-full").await
    }

    async fn require_size_within(&self, limit: u64, added_bytes: usize, refusal: &'static str) -> Result<()> {
        if self.size().await? + added_bytes as u64 > limit {
            return Err(Failure::translatable(Kind::Conflict, "site_full", Message::new(refusal)).into());
        }
        Ok(())
    }

    /// About how much guests' things take. It reads every game's row, so it is asked only of a site that is full.
    async fn size_of_guests(&self) -> Result<u64> {
        let parts: Vec<&str> = self.features.iter().filter_map(|feature| feature.guests_bytes()).collect();
        let sql = format!("SELECT CAST({} AS BIGINT)", parts.join(" + "));
        let bytes: i64 = sqlx::query_scalar(AssertSqlSafe(sql)).fetch_one(&self.readers).await?;
        Ok(bytes.unsigned_abs())
    }
}
