//! What becomes of stories when their author is erased. Only members have stories, so none is ever merged.

use async_trait::async_trait;

use crate::base::player::PlayerId;
use crate::db::Result;
use crate::db::pool::Transaction;
use crate::db::registration::{Contents, StoredData, Table};
use crate::stories::StoriesFeature;

const TABLES: [Table; 7] = [
    Table::new("story_versions", Contents::Exported("stories")),
    Table::new("story_pieces", Contents::Exported("stories")),
    Table::new("stories", Contents::Exported("stories")),
    Table::new("story_uploads", Contents::NotExported("it only says which versions count against a quota")),
    Table::new("story_misses", Contents::NotExported("it counts the commands that failed for an author's readers")),
    Table::new("story_briefs", Contents::Site),
    Table::new("submissions", Contents::Exported("submissions")),
];

#[async_trait(?Send)]
impl StoredData for StoriesFeature {
    fn tables(&self) -> &'static [Table] {
        &TABLES
    }

    fn contest_title(&self) -> Option<&'static str> {
        Some("(SELECT stories.title FROM stories WHERE stories.id = contest)")
    }

    async fn begin_erasure(&self, transaction: &mut Transaction, player: PlayerId) -> Result<()> {
        sqlx::query("DELETE FROM stories WHERE owner_id = $1").bind(player).execute(transaction).await?;
        Ok(())
    }
}
