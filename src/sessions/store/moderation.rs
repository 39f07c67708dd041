//! The SQL that admins need for any upload that games are played on.

use sqlx::AssertSqlSafe;

use crate::db::{Result, Store};

/// Where a feature keeps uploads that have versions. A session's `content_id` is the id of one version.
pub struct VersionedUploads<'a> {
    /// The table has the columns `id`, `owner_id` and `created_at`, beside those of the title and the version.
    pub table: &'static str,
    pub title_column: &'static str,
    pub version_column: &'static str,
    /// A `SELECT` of every stored version. Its columns are `upload`, `version` and `owner_id`.
    pub versions: &'static str,
    /// The title of an upload whose row has been deleted.
    pub deleted_title: &'static str,
    pub built_in_ids: Vec<&'a str>,
}

impl VersionedUploads<'_> {
    /// The `SELECT` of all but the built-in ones. Deleting one must not put it out of the admins' reach, so it is among
    /// them for as long as it is played. It is then dated by its first game, since nothing else is known.
    pub fn select(&self) -> String {
        let Self { table, title_column, version_column, versions, deleted_title, .. } = self;
        let built_in: Vec<String> = self.built_in_ids.iter().map(|id| quoted(id)).collect();
        let built_in = built_in.join(", ");
        format!(
            "SELECT id, {title_column} AS title, owner_id, created_at, 0 AS deleted
             FROM {table} WHERE id NOT IN ({built_in})
             UNION ALL
             SELECT upload, {}, MAX(owner_id), MIN(begun_at), 1 FROM (
                 SELECT *, (
                     SELECT MIN(created_at) FROM sessions WHERE content_id = versions.version AND finished = 0
                 ) AS begun_at
                 FROM ({versions}) versions WHERE upload NOT IN ({built_in})
                 AND NOT EXISTS (SELECT 1 FROM {table} WHERE id = versions.upload)
                 AND NOT EXISTS (SELECT 1 FROM {table} WHERE {version_column} = versions.version)
             ) remains WHERE begun_at IS NOT NULL GROUP BY upload",
            quoted(deleted_title)
        )
    }
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

impl Store {
    /// Throws away the games on an upload. Their scores stay, untitled.
    ///
    /// `own_versions` is a `SELECT` of the ids of the versions that no other upload has, with this one's id as `$1`.
    pub async fn discard_games_on(&self, upload: &str, own_versions: &'static str) -> Result<()> {
        const FORGET_TITLE: &str = "UPDATE scores SET title = NULL WHERE contest = $1 AND board IS NULL";
        let games = format!("SELECT id FROM sessions WHERE content_id IN ({own_versions})");
        // Without a `WHERE`, SQLite takes `ON CONFLICT` for the start of a join's condition.
        let clear_logs = format!(
            "INSERT INTO chores SELECT 'clear_log', id, 0 FROM ({games}) games WHERE true ON CONFLICT DO NOTHING"
        );
        let discard = format!(
            "UPDATE sessions SET discarded = 1, finished = 1, version = version + 1, state = $2, content_id = ''
             WHERE id IN ({games})"
        );
        let empty_state: Vec<u8> = Vec::new();

        let mut transaction = self.writer.begin().await?;
        sqlx::query(FORGET_TITLE).bind(upload).execute(&mut transaction).await?;
        sqlx::query(AssertSqlSafe(clear_logs)).bind(upload).execute(&mut transaction).await?;
        sqlx::query(AssertSqlSafe(discard)).bind(upload).bind(empty_state).execute(&mut transaction).await?;
        transaction.commit().await?;
        self.wake_janitor();
        Ok(())
    }
}
