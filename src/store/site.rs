//! Site-wide settings, and the health check.

use super::saves::Save;
use super::{Result, Store};

impl Store {
    /// A setting's value. Whichever server asks first gives it `initial`.
    pub async fn setting(&self, name: &str, initial: &str) -> Result<String> {
        let query = sqlx::query_scalar(
            "INSERT INTO settings (name, value) VALUES ($1, $2)
             ON CONFLICT (name) DO UPDATE SET value = settings.value RETURNING value",
        );
        Ok(query.bind(name).bind(initial).fetch_one(&self.writer).await?)
    }

    /// Fails unless a move could be played: it goes a move's whole way, with a session that does not exist.
    pub async fn check_health(&self) -> Result<()> {
        let nothing = || "health".to_owned();
        let (holder, load) = (self.holders.ask(nothing()), self.loads.ask(nothing()));
        let save = self.save(Save { id: nothing(), ..Save::default() });
        futures_util::future::try_join3(holder, load, save).await.map(drop)
    }
}
