//! The site as a whole: its settings, its size, and its health.

use super::address::Dialect;
use super::batch::Batcher;
use super::pool::Pool;
use super::saves::Save;
use super::{Result, Store};
use crate::base::clock::Clock;
use crate::base::failure::{Failure, Kind};
use crate::base::locale::Message;

impl Store {
    /// A setting's value. Whichever server asks first gives it `initial`.
    pub async fn setting(&self, name: &str, initial: &str) -> Result<String> {
        let query = sqlx::query_scalar(
            "INSERT INTO settings (name, value) VALUES ($1, $2)
             ON CONFLICT (name) DO UPDATE SET value = settings.value RETURNING value",
        );
        Ok(query.bind(name).bind(initial).fetch_one(&self.writer).await?)
    }

    pub(super) async fn stored_setting(&self, name: &str) -> Result<Option<String>> {
        let query = sqlx::query_scalar("SELECT value FROM settings WHERE name = $1").bind(name);
        Ok(query.fetch_optional(&self.readers).await?)
    }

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

    /// Refuses something new of this size, if it would take the site past its cap.
    pub(super) async fn require_room_for(&self, bytes: usize) -> Result<()> {
        match self.cap {
            Some(cap) if self.size().await? + bytes as u64 > cap => {
                Err(Failure::said(Kind::Conflict, "site_full", Message::new("error-site-full")).into())
            }
            _ => Ok(()),
        }
    }

    /// Fails unless a move could be played. It goes a move's whole way, with a session that does not exist, and since
    /// that writes nothing, it changes a setting too.
    pub async fn check_health(&self) -> Result<()> {
        let nothing = || "health".to_owned();
        let (holder, load) = (self.holders.ask(nothing()), self.loads.ask(nothing()));
        let save = self.save(Save { id: nothing(), ..Save::default() });
        futures_util::future::try_join4(holder, load, save, self.trial_writes.ask(())).await.map(drop)
    }
}

/// Anyone can ask for a check, so those that wait at the same moment share one commit, and cannot hold up the moves.
pub(super) fn start_trial_writes(writer: Pool, clock: Clock) -> Batcher<(), ()> {
    const WRITE: &str = "INSERT INTO settings (name, value) VALUES ('checked_at', $1)
        ON CONFLICT (name) DO UPDATE SET value = $1";
    Batcher::start(move |checks: Vec<()>| {
        let (writer, now) = (writer.clone(), clock.now().to_string());
        async move {
            let written = sqlx::query(WRITE).bind(now).execute(&writer).await;
            vec![written.map(drop).map_err(Into::into); checks.len()]
        }
    })
}
