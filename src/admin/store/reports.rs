//! What people have asked the admins to look at.

use crate::base::clock::Millis;
use crate::base::paging::PageRange;
use crate::db::columns::from_row;
use crate::db::{Result, Store};

/// More reports of one thing would tell nobody anything, and would bury the rest.
const MAX_FOR_ONE_SUBJECT: i64 = 10;

/// What a report is about.
pub struct Subject {
    /// The thing's id. For a name that is no account's, it is the name.
    pub id: String,
    /// What the thing was called at the time.
    pub title: String,
}

pub struct ReportRow {
    pub id: i64,
    pub kind: String,
    pub subject: String,
    pub title: String,
    pub reason: String,
    pub created_at: Millis,
}
from_row!(ReportRow { id, kind, subject, title, reason, created_at });

impl Store {
    /// Adds a report, unless it says nothing new.
    pub async fn add_report(&self, kind: &str, subject: &Subject, reason: &str) -> Result<()> {
        const SQL: &str = "INSERT INTO reports (kind, subject, title, reason, created_at) SELECT $1, $2, $3, $4, $5
            WHERE (SELECT COUNT(*) FROM reports WHERE subject = $2) < $6 ON CONFLICT DO NOTHING";
        sqlx::query(SQL)
            .bind(kind)
            .bind(&subject.id)
            .bind(&subject.title)
            .bind(reason)
            .bind(self.clock.now())
            .bind(MAX_FOR_ONE_SUBJECT)
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    pub async fn reports(&self, range: PageRange) -> Result<Vec<ReportRow>> {
        let query = sqlx::query_as("SELECT * FROM reports ORDER BY id DESC LIMIT $1 OFFSET $2");
        Ok(query.bind(range.limit as i64).bind(range.offset).fetch_all(&self.readers).await?)
    }

    pub async fn report(&self, id: i64) -> Result<Option<ReportRow>> {
        Ok(sqlx::query_as("SELECT * FROM reports WHERE id = $1").bind(id).fetch_optional(&self.readers).await?)
    }

    pub async fn delete_report(&self, id: i64) -> Result<()> {
        sqlx::query("DELETE FROM reports WHERE id = $1").bind(id).execute(&self.writer).await?;
        Ok(())
    }

    pub async fn delete_reports_of(&self, subject: &str) -> Result<()> {
        sqlx::query("DELETE FROM reports WHERE subject = $1").bind(subject).execute(&self.writer).await?;
        Ok(())
    }
}
