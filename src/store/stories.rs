//! Stories, and every version of them that a game is played on.

use sqlx::FromRow;

use super::chores::lock_player;
use super::error::StoreError;
use super::pool::Transaction;
use super::{COUNTED_FOR, PlayerId, Quota, Result, Store};
use crate::base::clock::Millis;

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

/// What an author keeps: their stories, and the versions that open games keep for them.
#[derive(FromRow)]
pub struct StoryUsage {
    /// How many stories, deleted or not.
    pub stories: i64,
    /// How many versions of them.
    pub versions: i64,
    /// The length of all those files.
    pub bytes: i64,
}

impl Store {
    /// Adds a story, or gives a built-in one a new version.
    pub async fn put_story(&self, story: &StoryRow, source: &str, quota: impl Quota<StoryUsage>) -> Result<()> {
        const PUT: &str = "INSERT INTO stories (id, owner_id, title, version_id, report, created_at)
            VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (id) DO UPDATE SET title = $3, version_id = $4, report = $5";
        self.write_story(PUT, story, source, quota).await
    }

    /// Gives a story a new version, unless it has been deleted.
    pub async fn replace_story(&self, story: &StoryRow, source: &str, quota: impl Quota<StoryUsage>) -> Result<()> {
        const REPLACE: &str = "UPDATE stories SET title = $3, version_id = $4, report = $5
            WHERE id = $1 AND owner_id = $2 AND created_at = $6";
        self.write_story(REPLACE, story, source, quota).await
    }

    async fn write_story(
        &self,
        statement: &'static str,
        story: &StoryRow,
        source: &str,
        quota: impl Quota<StoryUsage>,
    ) -> Result<()> {
        const VERSION: &str =
            "INSERT INTO story_versions (id, source) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET retired_at = NULL";
        const UPLOAD: &str = "INSERT INTO story_uploads (story_id, version_id, owner_id, bytes) VALUES ($1, $2, $3, $4)
            ON CONFLICT DO NOTHING";
        let mut transaction = self.writer.begin().await?;
        if let Some(owner) = story.owner_id {
            lock_player(&mut transaction, owner).await?;
        }
        sqlx::query(VERSION).bind(&story.version_id).bind(source).execute(&mut transaction).await?;
        let write = sqlx::query(statement).bind(&story.id).bind(story.owner_id).bind(&story.title);
        let write = write.bind(&story.version_id).bind(&story.report).bind(story.created_at);
        if write.execute(&mut transaction).await?.rows_affected() == 0 {
            return Err(StoreError::Gone);
        }
        if let Some(owner) = story.owner_id {
            let upload = sqlx::query(UPLOAD).bind(&story.id).bind(&story.version_id).bind(owner);
            upload.bind(source.len() as i64).execute(&mut transaction).await?;
            quota(usage(&mut transaction, owner, self.clock.now()).await?)?;
        }
        Ok(transaction.commit().await?)
    }

    /// The story with this id.
    pub async fn story(&self, id: &str) -> Result<Option<StoryRow>> {
        Ok(sqlx::query_as("SELECT * FROM stories WHERE id = $1").bind(id).fetch_optional(&self.readers).await?)
    }

    /// An author's stories, newest first, without their reports.
    pub async fn stories_of(&self, owner: PlayerId) -> Result<Vec<StoryRow>> {
        let query = sqlx::query_as(
            "SELECT id, owner_id, title, version_id, CAST(NULL AS TEXT) AS report, created_at FROM stories
             WHERE owner_id = $1 ORDER BY created_at DESC, id",
        );
        Ok(query.bind(owner).fetch_all(&self.readers).await?)
    }

    /// The file of one version.
    pub async fn story_source(&self, version: &str) -> Result<String> {
        let query = sqlx::query_scalar("SELECT source FROM story_versions WHERE id = $1");
        query.bind(version).fetch_optional(&self.readers).await?.ok_or(StoreError::Gone)
    }

    /// Deletes a story. Its versions stay for as long as games need them.
    pub async fn delete_story(&self, id: &str) -> Result<()> {
        sqlx::query("DELETE FROM stories WHERE id = $1").bind(id).execute(&self.writer).await?;
        Ok(())
    }
}

async fn usage(transaction: &mut Transaction, owner: PlayerId, now: Millis) -> Result<StoryUsage> {
    // An old version that is some story's present one, such as a built-in's, is not kept for this author's sake.
    let query = sqlx::query_as(
        "SELECT COUNT(DISTINCT story_id) AS stories, COUNT(*) AS versions, CAST(COALESCE(SUM(bytes), 0) AS BIGINT) AS bytes
         FROM story_uploads uploads WHERE owner_id = $1 AND (
             EXISTS (SELECT 1 FROM stories WHERE id = story_id AND version_id = uploads.version_id)
             OR NOT EXISTS (SELECT 1 FROM stories WHERE version_id = uploads.version_id)
             AND EXISTS (SELECT 1 FROM sessions WHERE content_id = version_id AND finished = 0 AND updated_at > $2))",
    );
    Ok(query.bind(owner).bind(now - COUNTED_FOR).fetch_one(transaction).await?)
}
