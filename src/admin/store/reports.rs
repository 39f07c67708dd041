//! What people have asked the admins to look at.

use crate::base::clock::Millis;
use crate::db::columns::from_row;
use crate::db::{Result, Store};

/// More reports of one thing would tell nobody anything, and would bury the rest.
const MAX_FOR_ONE_SUBJECT: i64 = 10;

/// A stored report.
pub struct ReportRow {
    /// The key.
    pub id: i64,
    /// What kind of thing it is about.
    pub kind: String,
    /// That thing's id.
    pub subject: String,
    /// What that was called at the time.
    pub title: String,
    /// What is said to be wrong with it.
    pub reason: String,
    /// When it was made.
    pub created_at: Millis,
}
from_row!(ReportRow { id, kind, subject, title, reason, created_at });

impl Store {
    /// Adds a report, unless it says nothing new. Its key is ignored.
    pub async fn add_report(&self, new: &ReportRow) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO reports (kind, subject, title, reason, created_at) SELECT $1, $2, $3, $4, $5
             WHERE (SELECT COUNT(*) FROM reports WHERE subject = $2) < $6 ON CONFLICT DO NOTHING",
        );
        let query = query.bind(&new.kind).bind(&new.subject).bind(&new.title).bind(&new.reason).bind(new.created_at);
        Ok(query.bind(MAX_FOR_ONE_SUBJECT).execute(&self.writer).await.map(drop)?)
    }

    /// Some reports, newest first.
    pub async fn reports(&self, offset: i64, limit: usize) -> Result<Vec<ReportRow>> {
        let query = sqlx::query_as("SELECT * FROM reports ORDER BY id DESC LIMIT $1 OFFSET $2");
        Ok(query.bind(limit as i64).bind(offset).fetch_all(&self.readers).await?)
    }

    /// The report with this key.
    pub async fn report(&self, id: i64) -> Result<Option<ReportRow>> {
        Ok(sqlx::query_as("SELECT * FROM reports WHERE id = $1").bind(id).fetch_optional(&self.readers).await?)
    }

    /// Deletes a report.
    pub async fn delete_report(&self, id: i64) -> Result<()> {
        Ok(sqlx::query("DELETE FROM reports WHERE id = $1").bind(id).execute(&self.writer).await.map(drop)?)
    }

    /// Deletes the reports of a thing that has been dealt with.
    pub async fn delete_reports_of(&self, subject: &str) -> Result<()> {
        Ok(sqlx::query("DELETE FROM reports WHERE subject = $1").bind(subject).execute(&self.writer).await.map(drop)?)
    }
}
