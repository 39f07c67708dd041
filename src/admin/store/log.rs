//! What admins have done.

use crate::base::clock::Millis;
use crate::base::paging::PageRange;
use crate::db::columns::from_row;
use crate::db::{Result, Store};

pub struct ActionRow {
    pub admin: String,
    pub action: String,
    pub subject: String,
    pub created_at: Millis,
}
from_row!(ActionRow { admin, action, subject, created_at });

impl Store {
    /// Adds an entry to the log, and gives its id.
    pub async fn add_action(&self, admin: &str, action: &str, subject: &str) -> Result<i64> {
        let query = sqlx::query_scalar(
            "INSERT INTO admin_log (admin, action, subject, created_at) VALUES ($1, $2, $3, $4) RETURNING id",
        );
        Ok(query.bind(admin).bind(action).bind(subject).bind(self.clock.now()).fetch_one(&self.writer).await?)
    }

    pub async fn reword_action(&self, id: i64, action: &str) -> Result<()> {
        let query = sqlx::query("UPDATE admin_log SET action = $2 WHERE id = $1");
        query.bind(id).bind(action).execute(&self.writer).await?;
        Ok(())
    }

    pub async fn delete_action(&self, id: i64) -> Result<()> {
        sqlx::query("DELETE FROM admin_log WHERE id = $1").bind(id).execute(&self.writer).await?;
        Ok(())
    }

    pub async fn actions(&self, range: PageRange) -> Result<Vec<ActionRow>> {
        let query = sqlx::query_as("SELECT * FROM admin_log ORDER BY id DESC LIMIT $1 OFFSET $2");
        Ok(query.bind(range.limit as i64).bind(range.offset).fetch_all(&self.readers).await?)
    }
}
