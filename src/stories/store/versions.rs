//! Stories, and every version of them that a game is played on.

use std::ops::Range;

use sqlx::Any;
use sqlx::any::AnyArguments;
use sqlx::query::Query;

use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::chores::lock_player;
use crate::db::columns::from_row;
use crate::db::error::StoreError;
use crate::db::pool::Transaction;
use crate::db::sweep::{Step, step};
use crate::db::{COUNTED_FOR, Quota, Result, Store};

/// The length of a file's pieces. It is part of the stored format, and three divides it, for base64's sake.
const PIECE_BYTES: usize = 120 << 10;

#[derive(Clone, Debug)]
pub struct StoryRow {
    pub id: String,
    /// A story that is built in, or on the site's shelf, has no owner.
    pub owner_id: Option<PlayerId>,
    /// The title that its file gives.
    pub title: String,
    /// What its present version is written in.
    pub format: String,
    /// The version that new games begin on.
    pub version_id: String,
    /// The checker's report on an upload, in JSON.
    pub report: Option<String>,
    /// When it was first uploaded.
    pub created_at: Millis,
    /// It has one if it is the copy that was kept when its author handed it in.
    pub assignment: Option<i64>,
}
from_row!(StoryRow { id, owner_id, title, format, version_id, report, created_at, assignment });

/// What an author keeps: their stories, and the versions that open games keep for them.
pub struct StoryUsage {
    /// How many stories, deleted or not.
    pub stories: i64,
    /// How many versions of them.
    pub versions: i64,
    /// The length of the versions in TOML.
    pub toml_bytes: i64,
    /// The length of the versions in Z-code and Glulx.
    pub compiled_bytes: i64,
}
from_row!(StoryUsage { stories, versions, toml_bytes, compiled_bytes });

pub struct VersionRow {
    /// What it is written in.
    pub format: String,
    /// Its text, or for a compiled story, what is where in its file.
    pub source: String,
}
from_row!(VersionRow { format, source });

/// A version about to be stored.
#[derive(Clone, Copy)]
pub struct NewVersion<'a> {
    /// Its text, or for a compiled story, what is where in its file.
    pub source: &'a str,
    /// The file, if the story is compiled.
    pub file: Option<&'a [u8]>,
}

impl Store {
    /// Clears the story versions that no story, game or save needs.
    pub async fn sweep_story_versions(&self) -> Result<()> {
        const RETIRE: Step = step!(
            "UPDATE story_versions SET retired_at = $1",
            "story_versions",
            "id",
            "retired_at IS NULL AND NOT EXISTS (SELECT 1 FROM stories WHERE version_id = story_versions.id)"
        );
        const DELETE: Step = step!(
            "DELETE FROM story_versions",
            "story_versions",
            "id",
            "retired_at < $1 AND NOT EXISTS (SELECT 1 FROM sessions WHERE content_id = story_versions.id)
             AND NOT EXISTS (SELECT 1 FROM story_saves WHERE version_id = story_versions.id)"
        );
        self.retire_and_delete(&RETIRE, &[DELETE]).await
    }

    /// Adds one of the site's own stories, or gives it a new version.
    pub async fn put_story(&self, story: &StoryRow, version: NewVersion<'_>) -> Result<()> {
        const PUT: &str = "INSERT INTO stories (id, owner_id, title, version_id, report, created_at, format)
            VALUES ($1, $2, $3, $4, $5, $6, $7)
            ON CONFLICT (id) DO UPDATE SET title = $3, version_id = $4, report = $5, format = $7";
        self.write_story(bind_story(PUT, story), story, version, |_| Ok(())).await
    }

    /// Adds an author's story. It is `Gone` if there is one with that id already.
    pub async fn add_story(
        &self,
        story: &StoryRow,
        version: NewVersion<'_>,
        quota: impl Quota<StoryUsage>,
    ) -> Result<()> {
        const ADD: &str = "INSERT INTO stories (id, owner_id, title, version_id, report, created_at, format)
            VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (id) DO NOTHING";
        self.write_story(bind_story(ADD, story), story, version, quota).await
    }

    /// Gives a story a new version. It is `Gone` if it has been deleted, or has moved on from any `based_on`.
    pub async fn replace_story(
        &self,
        story: &StoryRow,
        version: NewVersion<'_>,
        based_on: Option<&str>,
        quota: impl Quota<StoryUsage>,
    ) -> Result<()> {
        const REPLACE: &str = "UPDATE stories SET title = $3, version_id = $4, report = $5, format = $7
            WHERE id = $1 AND owner_id = $2 AND created_at = $6 AND version_id = COALESCE($8, version_id)";
        self.write_story(bind_story(REPLACE, story).bind(based_on), story, version, quota).await
    }

    async fn write_story(
        &self,
        write: Query<'_, Any, AnyArguments>,
        story: &StoryRow,
        NewVersion { source, file }: NewVersion<'_>,
        quota: impl Quota<StoryUsage>,
    ) -> Result<()> {
        const VERSION: &str = "INSERT INTO story_versions (id, source, format) VALUES ($1, $2, $3)
            ON CONFLICT (id) DO UPDATE SET retired_at = NULL";
        const PIECE: &str =
            "INSERT INTO story_pieces (version_id, piece, bytes) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        const UPLOAD: &str = "INSERT INTO story_uploads (story_id, version_id, owner_id, bytes, format)
            VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING";
        if story.owner_id.is_some() {
            self.require_space_for_member(source.len() + file.map_or(0, <[u8]>::len)).await?;
        }
        let mut transaction = self.writer.begin().await?;
        if let Some(owner) = story.owner_id {
            lock_player(&mut transaction, owner).await?;
        }
        sqlx::query(VERSION).bind(&story.version_id).bind(source).bind(&story.format).execute(&mut transaction).await?;
        if write.execute(&mut transaction).await?.rows_affected() == 0 {
            return Err(StoreError::Gone);
        }
        if let Some(owner) = story.owner_id {
            let upload = sqlx::query(UPLOAD).bind(&story.id).bind(&story.version_id).bind(owner);
            let bytes = file.map_or(source.len(), <[u8]>::len) as i64;
            upload.bind(bytes).bind(&story.format).execute(&mut transaction).await?;
            let usage = usage(&mut transaction, owner, self.clock.now()).await?;
            quota(usage)?;
        }
        // The pieces come last, so that a file that is over the quota is never written.
        for (piece, bytes) in (0_i64..).zip(file.unwrap_or_default().chunks(PIECE_BYTES)) {
            sqlx::query(PIECE).bind(&story.version_id).bind(piece).bind(bytes).execute(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn story(&self, id: &str) -> Result<Option<StoryRow>> {
        Ok(sqlx::query_as("SELECT * FROM stories WHERE id = $1").bind(id).fetch_optional(&self.readers).await?)
    }

    /// An author's stories, newest first, without their reports.
    pub async fn stories_of(&self, owner: PlayerId) -> Result<Vec<StoryRow>> {
        let query = sqlx::query_as(
            "SELECT id, owner_id, title, format, version_id, CAST(NULL AS TEXT) AS report, created_at, assignment
             FROM stories WHERE owner_id = $1 AND assignment IS NULL ORDER BY created_at DESC, id",
        );
        Ok(query.bind(owner).fetch_all(&self.readers).await?)
    }

    /// The stories that have no owner, by title, without their reports.
    pub async fn unowned_stories(&self) -> Result<Vec<StoryRow>> {
        let query = sqlx::query_as(
            "SELECT id, owner_id, title, format, version_id, CAST(NULL AS TEXT) AS report, created_at, assignment
             FROM stories WHERE owner_id IS NULL ORDER BY title, id",
        );
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// The commands that a story's author has saved with it, one on each line.
    pub async fn walkthrough(&self, story: &str) -> Result<String> {
        let query = sqlx::query_scalar("SELECT walkthrough FROM stories WHERE id = $1");
        Ok(query.bind(story).fetch_optional(&self.readers).await?.unwrap_or_default())
    }

    pub async fn put_walkthrough(&self, story: &str, walkthrough: &str) -> Result<()> {
        let query = sqlx::query("UPDATE stories SET walkthrough = $2 WHERE id = $1");
        query.bind(story).bind(walkthrough).execute(&self.writer).await?;
        Ok(())
    }

    pub async fn story_version(&self, version: &str) -> Result<VersionRow> {
        let query = sqlx::query_as("SELECT format, source FROM story_versions WHERE id = $1");
        query.bind(version).fetch_optional(&self.readers).await?.ok_or(StoreError::Gone)
    }

    pub async fn has_glulx_version(&self, version: &str) -> Result<bool> {
        let query = sqlx::query("SELECT 1 FROM story_versions WHERE id = $1 AND format = 'glulx'");
        Ok(query.bind(version).fetch_optional(&self.readers).await?.is_some())
    }

    /// As much of a part of a version's file as is in the piece where that begins.
    pub async fn story_piece(&self, version: &str, part: Range<usize>) -> Result<Vec<u8>> {
        let query = sqlx::query_scalar("SELECT bytes FROM story_pieces WHERE version_id = $1 AND piece = $2");
        let piece = query.bind(version).bind((part.start / PIECE_BYTES) as i64).fetch_optional(&self.readers).await?;
        let piece: Vec<u8> = piece.ok_or(StoreError::Gone)?;
        Ok(piece.into_iter().skip(part.start % PIECE_BYTES).take(part.len()).collect())
    }

    /// Deletes a story. Its versions stay for as long as games need them.
    pub async fn delete_story(&self, id: &str) -> Result<()> {
        sqlx::query("DELETE FROM stories WHERE id = $1").bind(id).execute(&self.writer).await?;
        Ok(())
    }
}

/// A statement, with a story's fields as its first seven parameters.
fn bind_story(statement: &'static str, story: &StoryRow) -> Query<'static, Any, AnyArguments> {
    let query = sqlx::query(statement).bind(&story.id).bind(story.owner_id).bind(&story.title);
    query.bind(&story.version_id).bind(&story.report).bind(story.created_at).bind(&story.format)
}

async fn usage(transaction: &mut Transaction, owner: PlayerId, now: Millis) -> Result<StoryUsage> {
    // An old version that is some story's present one, such as a built-in's, is not kept for this author's sake.
    let query = sqlx::query_as(
        "SELECT COUNT(DISTINCT story_id) AS stories, COUNT(*) AS versions,
             CAST(COALESCE(SUM(CASE WHEN format = 'toml' THEN bytes END), 0) AS BIGINT) AS toml_bytes,
             CAST(COALESCE(SUM(CASE WHEN format <> 'toml' THEN bytes END), 0) AS BIGINT) AS compiled_bytes
         FROM story_uploads uploads WHERE owner_id = $1 AND (
             EXISTS (SELECT 1 FROM stories WHERE id = story_id AND version_id = uploads.version_id)
             OR NOT EXISTS (SELECT 1 FROM stories WHERE version_id = uploads.version_id)
             AND EXISTS (SELECT 1 FROM sessions WHERE content_id = version_id AND finished = 0 AND updated_at > $2))",
    );
    Ok(query.bind(owner).bind(now - COUNTED_FOR).fetch_one(transaction).await?)
}
