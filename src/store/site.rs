//! The site as a whole: its settings and its health.

use super::batch::Batcher;
use super::pool::Pool;
use super::saves::Save;
use super::{Result, Store};
use crate::base::clock::Clock;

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
