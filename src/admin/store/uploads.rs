//! Everybody's lists, stories and rooms, as admins find them, shelve them and take them down.

use sqlx::AssertSqlSafe;

use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::columns::from_row;
use crate::db::{Result, Store, search};

/// The kinds of thing that players put on the site.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UploadKind {
    /// A list or a challenge.
    List,
    /// A story.
    Story,
    /// A lesson or a homework.
    Room,
}

/// One of those, in a listing.
pub struct UploadRow {
    /// Its id, or a room's code.
    pub id: String,
    /// Its name.
    pub title: String,
    /// What is on the site's shelf has no owner.
    pub owner_id: Option<PlayerId>,
    /// The owner's name.
    pub owner: Option<String>,
    /// When it was made. Of a deleted one, all that is known is when its first game began.
    pub created_at: Millis,
    /// Whether its owner has deleted it, and games on it go on.
    pub deleted: i64,
}
from_row!(UploadRow { id, title, owner_id, owner, created_at, deleted });

impl UploadKind {
    /// What one is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::List => "list",
            Self::Story => "story",
            Self::Room => "room",
        }
    }

    /// All of them but the built-in ones, whose ids are shorter than those that are given out. Deleting one must not
    /// put it out of the admins' reach, so it is among them for as long as it is played.
    fn select(self) -> String {
        let with_deleted = |table: &str, title: &str, content: &str, versions: &str| {
            format!(
                "SELECT id, {title} AS title, owner_id, created_at, 0 AS deleted FROM {table} WHERE length(id) = 36
                 UNION ALL SELECT upload, 'A deleted {}', MAX(owner_id), MIN(begun_at), 1 FROM (
                     SELECT *, (
                         SELECT MIN(created_at) FROM sessions WHERE content_id = content AND finished = 0
                     ) AS begun_at
                     FROM ({versions}) versions WHERE length(upload) = 36
                     AND NOT EXISTS (SELECT 1 FROM {table} WHERE id = upload)
                     AND NOT EXISTS (SELECT 1 FROM {table} WHERE {content} = content)
                 ) remains WHERE begun_at IS NOT NULL GROUP BY upload",
                self.noun()
            )
        };
        let rows = match self {
            Self::List => {
                let versions = "SELECT list_id AS upload, id AS content, owner_id FROM editions";
                with_deleted("lists", "name", "edition_id", versions)
            }
            Self::Story => {
                let versions = "SELECT story_id AS upload, version_id AS content, owner_id FROM story_uploads";
                with_deleted("stories", "title", "version_id", versions)
            }
            Self::Room => "SELECT code AS id, title, host_id AS owner_id, created_at, 0 AS deleted FROM rooms".into(),
        };
        format!(
            "SELECT uploads.id, title, players.id AS owner_id, name AS owner, uploads.created_at,
                 CAST(deleted AS BIGINT) AS deleted
             FROM ({rows}) uploads LEFT JOIN players ON players.id = uploads.owner_id"
        )
    }
}

impl Store {
    /// Some of those with a text in their title or their owner's name, or with it as their id, newest first.
    pub async fn uploads(&self, kind: UploadKind, text: &str, offset: i64, limit: usize) -> Result<Vec<UploadRow>> {
        let (has, pattern) = search::containing(self.readers.dialect(), text);
        let query = sqlx::query_as(AssertSqlSafe(format!(
            "{} WHERE uploads.id = $1 OR title {has} $2 OR name {has} $2
             ORDER BY uploads.created_at DESC, uploads.id LIMIT $3 OFFSET $4",
            kind.select()
        )));
        Ok(query.bind(text).bind(pattern).bind(limit as i64).bind(offset).fetch_all(&self.readers).await?)
    }

    /// Some of one player's, newest first.
    pub async fn uploads_of(
        &self,
        kind: UploadKind,
        owner: PlayerId,
        offset: i64,
        limit: usize,
    ) -> Result<Vec<UploadRow>> {
        let query = sqlx::query_as(AssertSqlSafe(format!(
            "{} WHERE uploads.owner_id = $1 ORDER BY uploads.created_at DESC, uploads.id LIMIT $2 OFFSET $3",
            kind.select()
        )));
        Ok(query.bind(owner).bind(limit as i64).bind(offset).fetch_all(&self.readers).await?)
    }

    /// The one with this id.
    pub async fn upload(&self, kind: UploadKind, id: &str) -> Result<Option<UploadRow>> {
        let query = sqlx::query_as(AssertSqlSafe(format!("{} WHERE uploads.id = $1", kind.select())));
        Ok(query.bind(id).fetch_optional(&self.readers).await?)
    }

    /// The id under which the site's shelf has a list or a story, just as that is now.
    pub async fn shelved_as(&self, kind: UploadKind, id: &str) -> Result<Option<String>> {
        let query = sqlx::query_scalar(match kind {
            UploadKind::List => {
                "SELECT id FROM lists WHERE owner_id IS NULL AND edition_id = (SELECT edition_id FROM lists WHERE id = $1)"
            }
            UploadKind::Story => {
                "SELECT id FROM stories WHERE owner_id IS NULL AND length(id) = 36
                 AND version_id = (SELECT version_id FROM stories WHERE id = $1)"
            }
            UploadKind::Room => return Ok(None),
        });
        Ok(query.bind(id).fetch_optional(&self.readers).await?)
    }

    /// The ids of the shelf's copies that have just what a list or a story has now, whichever save they were made from.
    pub async fn copies_on_shelf(&self, kind: UploadKind, id: &str) -> Result<Vec<String>> {
        if kind != UploadKind::List {
            return Ok(self.shelved_as(kind, id).await?.into_iter().filter(|copy| copy != id).collect());
        }
        let query = sqlx::query_scalar(
            "SELECT copy.id FROM lists original
             JOIN editions present ON present.id = original.edition_id
             JOIN editions shelved ON shelved.list_id = present.list_id AND shelved.count = present.count
             JOIN lists copy ON copy.edition_id = shelved.id AND copy.owner_id IS NULL AND copy.id <> original.id
             WHERE original.id = $1 AND NOT EXISTS (
                SELECT 1 FROM phrase_pages ours JOIN phrase_pages theirs ON theirs.page = ours.page
                WHERE ours.edition_id = present.id AND theirs.edition_id = shelved.id AND ours.phrases <> theirs.phrases
             )",
        );
        Ok(query.bind(id).fetch_all(&self.readers).await?)
    }

    /// Puts a copy of a list or a story on the site's shelf.
    pub async fn shelve(&self, kind: UploadKind, id: &str, copy_id: &str) -> Result<()> {
        let query = sqlx::query(match kind {
            UploadKind::List => {
                "INSERT INTO lists (id, name, challenge, figure, edition_id, created_at)
                 SELECT $2, name, challenge, figure, edition_id, $3 FROM lists WHERE id = $1"
            }
            UploadKind::Story => {
                "INSERT INTO stories (id, title, format, version_id, created_at)
                 SELECT $2, title, format, version_id, $3 FROM stories WHERE id = $1"
            }
            UploadKind::Room => return Ok(()),
        });
        Ok(query.bind(id).bind(copy_id).bind(self.clock.now()).execute(&self.writer).await.map(drop)?)
    }

    /// Deletes one, and throws away the games that are played on it and on nothing else. Their scores stay, untitled.
    pub async fn take_down(&self, kind: UploadKind, upload: &UploadRow) -> Result<()> {
        let contents = match kind {
            UploadKind::List => {
                "SELECT id FROM editions WHERE (list_id = $1 OR id IN (SELECT edition_id FROM lists WHERE id = $1))
                 AND NOT EXISTS (SELECT 1 FROM lists WHERE edition_id = editions.id AND id <> $1)"
            }
            UploadKind::Story => {
                "SELECT version_id FROM (
                     SELECT version_id FROM story_uploads WHERE story_id = $1
                     UNION SELECT version_id FROM stories WHERE id = $1
                 ) own WHERE NOT EXISTS (SELECT 1 FROM stories WHERE version_id = own.version_id AND id <> $1)"
            }
            UploadKind::Room => {
                return self.delete_room(&upload.id, upload.owner_id.unwrap_or_default()).await.map(drop);
            }
        };
        let games = format!("SELECT id FROM sessions WHERE content_id IN ({contents})");
        let mut transaction = self.writer.begin().await?;
        for step in [
            "UPDATE scores SET title = NULL WHERE contest = $1 AND board IS NULL".into(),
            format!(
                "INSERT INTO chores SELECT 'clear_log', id, 0 FROM ({games}) games WHERE true ON CONFLICT DO NOTHING"
            ),
        ] {
            sqlx::query(AssertSqlSafe(step)).bind(&upload.id).execute(&mut transaction).await?;
        }
        let discard = sqlx::query(AssertSqlSafe(format!(
            "UPDATE sessions SET discarded = 1, finished = 1, version = version + 1, state = $2, content_id = ''
             WHERE id IN ({games})"
        )));
        discard.bind(&upload.id).bind(Vec::<u8>::new()).execute(&mut transaction).await?;
        transaction.commit().await?;
        self.wake_janitor();
        if kind == UploadKind::List { self.delete_list(&upload.id).await } else { self.delete_story(&upload.id).await }
    }
}
