//! What admins have done.

use crate::base::clock::Millis;
use crate::db::columns::from_row;
use crate::db::{Result, Store};

/// A stored entry of the log.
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
from_row!(ActionRow { admin, action, subject, created_at });

impl Store {
    /// Adds an entry, and gives its key.
    pub async fn add_action(&self, admin: &str, action: &str, subject: &str) -> Result<i64> {
        let query = sqlx::query_scalar(
            "INSERT INTO admin_log (admin, action, subject, created_at) VALUES ($1, $2, $3, $4) RETURNING id",
        );
        Ok(query.bind(admin).bind(action).bind(subject).bind(self.clock.now()).fetch_one(&self.writer).await?)
    }

    /// Changes what an entry says was done.
    pub async fn reword_action(&self, id: i64, action: &str) -> Result<()> {
        let query = sqlx::query("UPDATE admin_log SET action = $2 WHERE id = $1");
        Ok(query.bind(id).bind(action).execute(&self.writer).await.map(drop)?)
    }

    /// Deletes an entry.
    pub async fn delete_action(&self, id: i64) -> Result<()> {
        Ok(sqlx::query("DELETE FROM admin_log WHERE id = $1").bind(id).execute(&self.writer).await.map(drop)?)
    }

    /// Some entries, newest first.
    pub async fn actions(&self, offset: i64, limit: usize) -> Result<Vec<ActionRow>> {
        let query = sqlx::query_as("SELECT * FROM admin_log ORDER BY id DESC LIMIT $1 OFFSET $2");
        Ok(query.bind(limit as i64).bind(offset).fetch_all(&self.readers).await?)
    }
}
