//! What admins have done.

use sqlx::FromRow;

use super::{Result, Store};
use crate::base::clock::Millis;

/// A stored entry of the log.
#[derive(FromRow)]
pub struct ActionRow {
    /// Who did it.
    pub admin: String,
    /// What they did.
    pub action: String,
    /// What they did it to.
    pub subject: String,
    /// When.
    pub created_at: Millis,
}

impl Store {
    /// Adds an entry.
    pub async fn log_action(&self, admin: &str, action: &str, subject: &str) -> Result<()> {
        let query = sqlx::query("INSERT INTO admin_log (admin, action, subject, created_at) VALUES ($1, $2, $3, $4)");
        Ok(query.bind(admin).bind(action).bind(subject).bind(self.clock.now()).execute(&self.writer).await.map(drop)?)
    }

    /// Some entries, newest first.
    pub async fn actions(&self, offset: i64, limit: usize) -> Result<Vec<ActionRow>> {
        let query = sqlx::query_as("SELECT * FROM admin_log ORDER BY id DESC LIMIT $1 OFFSET $2");
        Ok(query.bind(limit as i64).bind(offset).fetch_all(&self.readers).await?)
    }
}
