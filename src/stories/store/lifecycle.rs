//! What becomes of stories, saves and notes when their player is merged or erased. No guest has stories.

use async_trait::async_trait;

use crate::base::player::PlayerId;
use crate::db::Result;
use crate::db::chores::ChoreKind;
use crate::db::pool::Transaction;
use crate::db::registration::{Contents, Merge, StoredData, Table};
use crate::stories::StoriesFeature;
use crate::stories::store::old_saves::TAKE_OUT_SAVE;

const TABLES: [Table; 11] = [
    Table::new("story_versions", Contents::Exported("stories")),
    Table::new("story_pieces", Contents::Exported("stories")),
    Table::new("stories", Contents::Exported("stories")),
    Table::new("story_uploads", Contents::NotExported("it only says which versions count against a quota")),
    Table::new("story_misses", Contents::NotExported("it counts the commands that failed for an author's readers")),
    Table::new("story_briefs", Contents::Site),
    Table::new("submissions", Contents::Exported("submissions")),
    Table::new("story_saves", Contents::Exported("saves")).numbered_by("number"),
    Table::new("story_notes", Contents::Exported("notes")),
    Table::new("story_data", Contents::Exported("data_files")),
    Table::new("story_broadcasts", Contents::NotExported("it holds only the secret of a link")),
];
static CHORES: [&ChoreKind; 1] = [&TAKE_OUT_SAVE];

#[async_trait(?Send)]
impl StoredData for StoriesFeature {
    fn tables(&self) -> &'static [Table] {
        &TABLES
    }

    fn chores(&self) -> &'static [&'static ChoreKind] {
        &CHORES
    }

    /// A save's row and indexes take about 500 bytes.
    fn guests_bytes(&self) -> Option<&'static str> {
        Some(
            "(SELECT COALESCE(SUM(bytes), 0) FROM (
                  SELECT player_id, 500 + length(state) AS bytes FROM story_saves
                  UNION ALL SELECT player_id, octet_length(text) FROM story_notes
                  UNION ALL SELECT player_id, length(files) FROM story_data) kept
              JOIN players ON players.id = player_id WHERE name_key IS NULL AND class_id IS NULL)",
        )
    }

    /// They go even past the account's quotas, which then only stop it from adding more.
    async fn begin_merge(&self, transaction: &mut Transaction, Merge { guest, account }: Merge) -> Result<bool> {
        super::reading::merge(transaction, guest, account).await?;
        Ok(false)
    }

    fn contest_title(&self) -> Option<&'static str> {
        Some("(SELECT stories.title FROM stories WHERE stories.id = contest)")
    }

    async fn begin_erasure(&self, transaction: &mut Transaction, player: PlayerId) -> Result<()> {
        sqlx::query("DELETE FROM stories WHERE owner_id = $1").bind(player).execute(transaction).await?;
        Ok(())
    }
}
