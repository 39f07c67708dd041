//! Finding uploads of any kind, with their owners. Each method takes as `uploads` the SQL of `UploadKind::select`.

use sqlx::AssertSqlSafe;

use crate::base::clock::Millis;
use crate::base::paging::PageRange;
use crate::base::player::PlayerId;
use crate::db::columns::from_row;
use crate::db::{Result, Store, search};

pub struct UploadRow {
    pub id: String,
    pub title: String,
    /// What is on the site's shelf has no owner.
    pub owner_id: Option<PlayerId>,
    pub owner_name: Option<String>,
    pub created_at: Millis,
    /// Whether its owner has deleted it, and games on it go on.
    pub deleted: bool,
}
from_row!(UploadRow { id, title, owner_id, owner_name, created_at, deleted });

impl Store {
    /// The uploads with a text in their title or their owner's name, or with it as their id, newest first.
    pub async fn search_uploads(&self, uploads: &str, text: &str, range: PageRange) -> Result<Vec<UploadRow>> {
        let (matches, pattern) = search::containing(self.readers.dialect(), text);
        let query = sqlx::query_as(AssertSqlSafe(format!(
            "{} WHERE uploads.id = $1 OR title {matches} $2 OR name {matches} $2
             ORDER BY uploads.created_at DESC, uploads.id LIMIT $3 OFFSET $4",
            with_owners(uploads)
        )));
        Ok(query.bind(text).bind(pattern).bind(range.limit as i64).bind(range.offset).fetch_all(&self.readers).await?)
    }

    /// One player's uploads, newest first.
    pub async fn uploads_of(&self, uploads: &str, owner: PlayerId, range: PageRange) -> Result<Vec<UploadRow>> {
        let query = sqlx::query_as(AssertSqlSafe(format!(
            "{} WHERE uploads.owner_id = $1 ORDER BY uploads.created_at DESC, uploads.id LIMIT $2 OFFSET $3",
            with_owners(uploads)
        )));
        Ok(query.bind(owner).bind(range.limit as i64).bind(range.offset).fetch_all(&self.readers).await?)
    }

    pub async fn upload(&self, uploads: &str, id: &str) -> Result<Option<UploadRow>> {
        let query = sqlx::query_as(AssertSqlSafe(format!("{} WHERE uploads.id = $1", with_owners(uploads))));
        Ok(query.bind(id).fetch_optional(&self.readers).await?)
    }
}

fn with_owners(uploads: &str) -> String {
    format!(
        "SELECT uploads.id, title, players.id AS owner_id, name AS owner_name, uploads.created_at,
             CAST(deleted AS BIGINT) AS deleted
         FROM ({uploads}) uploads LEFT JOIN players ON players.id = uploads.owner_id"
    )
}
