//! Stories, and every version of them that a game is played on.

use sqlx::FromRow;

use super::{Millis, PlayerId, Result, Store, StoreError};

/// A stored story.
#[derive(Clone, Debug, FromRow)]
pub struct StoryRow {
    /// The key.
    pub id: String,
    /// A built-in story has no owner.
    pub owner_id: Option<PlayerId>,
    /// The title that its file gives.
    pub title: String,
    /// The version that new games begin on.
    pub version_id: String,
    /// The checker's report on an upload, in JSON.
    pub report: Option<String>,
    /// When it was first uploaded.
    pub created_at: Millis,
}

impl Store {
    /// Adds a story, or gives it a new version.
    pub async fn put_story(&self, story: &StoryRow, source: &str) -> Result<()> {
        let mut transaction = self.pools.begin().await?;
        let version = sqlx::query(
            "INSERT INTO story_versions (id, source) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET retired_at = NULL",
        );
        version.bind(&story.version_id).bind(source).execute(&mut *transaction).await?;
        sqlx::query(
            "INSERT INTO stories (id, owner_id, title, version_id, report, created_at) VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (id) DO UPDATE SET title = $3, version_id = $4, report = $5",
        )
        .bind(&story.id)
        .bind(story.owner_id)
        .bind(&story.title)
        .bind(&story.version_id)
        .bind(&story.report)
        .bind(story.created_at)
        .execute(&mut *transaction)
        .await?;
        Ok(transaction.commit().await?)
    }

    /// The story with this id.
    pub async fn story(&self, id: &str) -> Result<Option<StoryRow>> {
        Ok(sqlx::query_as("SELECT * FROM stories WHERE id = $1").bind(id).fetch_optional(&self.pools.readers).await?)
    }

    /// An author's stories, newest first.
    pub async fn stories_of(&self, owner: PlayerId) -> Result<Vec<StoryRow>> {
        let query = sqlx::query_as("SELECT * FROM stories WHERE owner_id = $1 ORDER BY created_at DESC, id");
        Ok(query.bind(owner).fetch_all(&self.pools.readers).await?)
    }

    /// The file of one version.
    pub async fn story_source(&self, version: &str) -> Result<String> {
        let query = sqlx::query_scalar("SELECT source FROM story_versions WHERE id = $1");
        query.bind(version).fetch_optional(&self.pools.readers).await?.ok_or(StoreError::Gone)
    }

    /// Deletes a story. Its versions stay for as long as games need them.
    pub async fn delete_story(&self, id: &str) -> Result<()> {
        sqlx::query("DELETE FROM stories WHERE id = $1").bind(id).execute(&self.pools.writer).await?;
        Ok(())
    }
}
