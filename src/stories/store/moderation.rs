//! The SQL by which admins find stories, shelve them and take them down.

use sqlx::AssertSqlSafe;

use crate::db::{Result, Store};
use crate::sessions::store::moderation::VersionedUploads;

pub fn select_uploaded_stories(built_in_ids: Vec<&str>) -> String {
    let stories = VersionedUploads {
        table: "stories",
        title_column: "title",
        version_column: "version_id",
        versions: "SELECT story_id AS upload, version_id AS version, owner_id FROM story_uploads",
        deleted_title: "A deleted story",
        built_in_ids,
    };
    stories.select()
}

impl Store {
    /// The ids of the stories that have no owner and have this story's present version. Built-in ones are among them.
    pub async fn unowned_copies_of_story(&self, id: &str) -> Result<Vec<String>> {
        const SQL: &str = "SELECT id FROM stories
            WHERE owner_id IS NULL AND version_id = (SELECT version_id FROM stories WHERE id = $1)";
        Ok(sqlx::query_scalar(SQL).bind(id).fetch_all(&self.readers).await?)
    }

    pub async fn copy_story_to_shelf(&self, id: &str, copy_id: &str) -> Result<()> {
        const SQL: &str = "INSERT INTO stories (id, title, format, version_id, created_at)
            SELECT $2, title, format, version_id, $3 FROM stories WHERE id = $1";
        sqlx::query(SQL).bind(id).bind(copy_id).bind(self.clock.now()).execute(&self.writer).await?;
        Ok(())
    }

    /// Deletes a story, and throws away the games and saves on those of its versions that no other story has.
    pub async fn take_down_story(&self, id: &str) -> Result<()> {
        const OWN_VERSIONS: &str = "SELECT version_id FROM (
                SELECT version_id FROM story_uploads WHERE story_id = $1
                UNION SELECT version_id FROM stories WHERE id = $1
            ) own WHERE NOT EXISTS (SELECT 1 FROM stories WHERE version_id = own.version_id AND id <> $1)";
        self.discard_games_on(id, OWN_VERSIONS).await?;
        let saves = format!("DELETE FROM story_saves WHERE version_id IN ({OWN_VERSIONS})");
        sqlx::query(AssertSqlSafe(saves)).bind(id).execute(&self.writer).await?;
        self.delete_story(id).await
    }
}
