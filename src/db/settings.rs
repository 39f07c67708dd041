//! The site as a whole: its settings and its health.

use jiff::tz::TimeZone;

use super::batch::Batcher;
use super::pool::Pool;
use super::{Result, Store};
use crate::base::clock::Clock;

impl Store {
    /// Sets the clock to the zone that a server was last started in.
    pub(super) async fn recall_zone(&self) -> Result<()> {
        let zone = self.stored_setting("time_zone").await?.and_then(|name| TimeZone::get(&name).ok());
        self.clock.set_zone(zone.unwrap_or(TimeZone::UTC));
        Ok(())
    }

    /// A secret of this many random bytes, in hexadecimal. It is made when it is first asked for, and then stays.
    pub async fn secret<const BYTES: usize>(&self, name: &str) -> Result<String> {
        self.setting(name, &hex::encode(rand::random::<[u8; BYTES]>())).await
    }

    /// Fails unless the database can be written to.
    pub async fn try_writing(&self) -> Result<()> {
        self.trial_writes.ask(()).await
    }

    /// A setting's value. Whichever server asks first gives it `initial`.
    pub async fn setting(&self, name: &str, initial: &str) -> Result<String> {
        let query = sqlx::query_scalar(
            "INSERT INTO settings (name, value) VALUES ($1, $2)
             ON CONFLICT (name) DO UPDATE SET value = settings.value RETURNING value",
        );
        Ok(query.bind(name).bind(initial).fetch_one(&self.writer).await?)
    }

    pub async fn stored_setting(&self, name: &str) -> Result<Option<String>> {
        let query = sqlx::query_scalar("SELECT value FROM settings WHERE name = $1").bind(name);
        Ok(query.fetch_optional(&self.readers).await?)
    }
}

/// Anyone can ask for a check, so those that wait at the same moment share one commit, and cannot hold up the moves.
pub(super) fn start_trial_writes(writer: Pool, clock: Clock) -> Batcher<(), ()> {
    const WRITE: &str = "INSERT INTO settings (name, value) VALUES ('checked_at', $1)
        ON CONFLICT (name) DO UPDATE SET value = $1";
    Batcher::start(move |checks: Vec<()>| {
        let writer = writer.clone();
        let now = clock.now().to_string();
        async move {
            let written = sqlx::query(WRITE).bind(now).execute(&writer).await;
            let outcome = match written {
                Ok(_) => Ok(()),
                Err(error) => Err(error.into()),
            };
            vec![outcome; checks.len()]
        }
    })
}
