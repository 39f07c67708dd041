//! The SQL by which admins find lists and their players, shelve lists and take them down.

use crate::db::{Result, Store};
use crate::sessions::store::moderation::VersionedUploads;

pub const NICKNAMES: &str = "SELECT player_id, nickname FROM results WHERE player_name <> ''";

pub const CLEARED_GUESTS: &str = "SELECT player_id AS id, MAX(player_name) AS name, MAX(nickname) AS nickname,
        MIN(finished_at) AS created_at, MAX(finished_at) AS seen_at
    FROM results WHERE player_name <> '' AND NOT EXISTS (SELECT 1 FROM players WHERE id = player_id)
    GROUP BY player_id";

pub fn select_uploaded_lists(built_in_ids: Vec<&str>) -> String {
    let lists = VersionedUploads {
        table: "lists",
        title_column: "name",
        version_column: "edition_id",
        versions: "SELECT list_id AS upload, id AS version, owner_id FROM editions",
        deleted_title: "A deleted list",
        built_in_ids,
    };
    lists.select()
}

impl Store {
    /// The id under which the shelf has a list's present edition.
    pub async fn shelved_copy_of_list(&self, id: &str) -> Result<Option<String>> {
        const SQL: &str =
            "SELECT id FROM lists WHERE owner_id IS NULL AND edition_id = (SELECT edition_id FROM lists WHERE id = $1)";
        Ok(sqlx::query_scalar(SQL).bind(id).fetch_optional(&self.readers).await?)
    }

    /// The ids of the shelf's copies that have just the phrases that a list has now, whichever edition they are of.
    pub async fn identical_copies_of_list(&self, id: &str) -> Result<Vec<String>> {
        const SQL: &str = "SELECT copy.id FROM lists original
            JOIN editions present ON present.id = original.edition_id
            JOIN editions shelved ON shelved.list_id = present.list_id AND shelved.count = present.count
            JOIN lists copy ON copy.edition_id = shelved.id AND copy.owner_id IS NULL AND copy.id <> original.id
            WHERE original.id = $1 AND NOT EXISTS (
                SELECT 1 FROM phrase_pages ours JOIN phrase_pages theirs ON theirs.page = ours.page
                WHERE ours.edition_id = present.id AND theirs.edition_id = shelved.id AND ours.phrases <> theirs.phrases
            )";
        Ok(sqlx::query_scalar(SQL).bind(id).fetch_all(&self.readers).await?)
    }

    pub async fn copy_list_to_shelf(&self, id: &str, copy_id: &str) -> Result<()> {
        const SQL: &str = "INSERT INTO lists (id, name, challenge, figure, edition_id, created_at)
            SELECT $2, name, challenge, figure, edition_id, $3 FROM lists WHERE id = $1";
        sqlx::query(SQL).bind(id).bind(copy_id).bind(self.clock.now()).execute(&self.writer).await?;
        Ok(())
    }

    /// Deletes a list, and throws away the games on those of its editions that no other list has.
    pub async fn take_down_list(&self, id: &str) -> Result<()> {
        const OWN_EDITIONS: &str = "SELECT id FROM editions
            WHERE (list_id = $1 OR id IN (SELECT edition_id FROM lists WHERE id = $1))
            AND NOT EXISTS (SELECT 1 FROM lists WHERE edition_id = editions.id AND id <> $1)";
        self.discard_games_on(id, OWN_EDITIONS).await?;
        self.delete_list(id).await
    }
}
