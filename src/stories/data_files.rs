//! The data files that a story keeps for a reader, such as its settings or the endings that they have seen.

use async_trait::async_trait;
use parlour_core::stored::Stored;
use parlour_reading::DataFiles;

use super::Stories;
use super::store::data_files::{self as store, DataRow};
use crate::base::clock::Millis;
use crate::base::failure::{Failure, Result};
use crate::base::limits::Limits;
use crate::base::player::Player;
use crate::base::text;
use crate::db;
use crate::db::chores::lock_player;
use crate::db::pool::Transaction;
use crate::db::small_writes::Write;

/// How much all stories together may keep for one reader.
const MAX_KILOBYTES: i64 = 8 << 10;

/// A story's files, ready to be stored by themselves or with the move that has changed them.
pub struct ChangedFiles {
    row: DataRow,
    limits: Limits,
}

impl ChangedFiles {
    fn check_quota(&self, bytes_elsewhere: i64) -> Result<()> {
        let kilobytes = (bytes_elsewhere + self.row.files.len() as i64) >> 10;
        self.limits.check_quota(kilobytes, MAX_KILOBYTES, "KB of stories' data files")
    }
}

#[async_trait]
impl Write for ChangedFiles {
    async fn write(&self, transaction: &mut Transaction, _: Millis) -> db::Result<i64> {
        lock_player(transaction, self.row.player_id).await?;
        self.check_quota(store::bytes_besides(transaction, &self.row).await?)?;
        store::put(transaction, &self.row).await?;
        Ok(0)
    }
}

impl Stories {
    /// The story may have been deleted since it wrote them.
    pub async fn data_files(&self, reader: &Player, story: &str) -> Result<DataFiles> {
        if !text::is_id(story) {
            return Err(Failure::not_found("story"));
        }
        match self.store.story_data(reader.id, story).await? {
            Some((format, files)) => Ok(DataFiles::decode(format, &files)?),
            None => Ok(DataFiles::default()),
        }
    }

    /// Checks that a reader has room for a story's files.
    pub async fn changed_files(&self, reader: &Player, story: &str, files: &DataFiles) -> Result<ChangedFiles> {
        let row = DataRow {
            player_id: reader.id,
            story_id: story.into(),
            format: DataFiles::LATEST_FORMAT,
            files: files.encode(),
        };
        let changed = ChangedFiles { row, limits: self.limiter.limits };
        // It is checked again as it is stored, but a refusal there would hold up the others in that commit.
        changed.check_quota(self.store.story_data_bytes_besides(&changed.row).await?)?;
        self.require_space(reader, changed.row.files.len()).await?;
        Ok(changed)
    }

    pub async fn delete_data_files(&self, reader: &Player, story: &str) -> Result<()> {
        if !text::is_id(story) {
            return Err(Failure::not_found("story"));
        }
        Ok(self.store.delete_story_data(reader.id, story).await?)
    }
}
