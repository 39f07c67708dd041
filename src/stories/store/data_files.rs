//! The SQL of the data files that stories keep for their readers.

use crate::base::player::PlayerId;
use crate::db::pool::Transaction;
use crate::db::{Result, Store};

/// How much a reader's files for all other stories come to.
const BYTES_ELSEWHERE: &str = "SELECT CAST(COALESCE(SUM(length(files)), 0) AS BIGINT) FROM story_data
    WHERE player_id = $1 AND story_id <> $2";

pub struct DataRow {
    pub player_id: PlayerId,
    pub story_id: String,
    pub format: i64,
    pub files: Vec<u8>,
}

impl Store {
    /// The format of a story's files, and the files.
    pub async fn story_data(&self, reader: PlayerId, story: &str) -> Result<Option<(i64, Vec<u8>)>> {
        let query = sqlx::query_as("SELECT format, files FROM story_data WHERE player_id = $1 AND story_id = $2");
        Ok(query.bind(reader).bind(story).fetch_optional(&self.readers).await?)
    }

    /// The stories that keep files for a reader.
    pub async fn stories_with_data(&self, reader: PlayerId) -> Result<Vec<String>> {
        let query = sqlx::query_scalar("SELECT story_id FROM story_data WHERE player_id = $1 ORDER BY story_id");
        Ok(query.bind(reader).fetch_all(&self.readers).await?)
    }

    pub async fn story_data_bytes_besides(&self, row: &DataRow) -> Result<i64> {
        Ok(sqlx::query_scalar(BYTES_ELSEWHERE).bind(row.player_id).bind(&row.story_id).fetch_one(&self.readers).await?)
    }

    pub async fn delete_story_data(&self, reader: PlayerId, story: &str) -> Result<()> {
        let query = sqlx::query("DELETE FROM story_data WHERE player_id = $1 AND story_id = $2");
        query.bind(reader).bind(story).execute(&self.writer).await?;
        Ok(())
    }
}

pub async fn bytes_besides(transaction: &mut Transaction, row: &DataRow) -> Result<i64> {
    Ok(sqlx::query_scalar(BYTES_ELSEWHERE).bind(row.player_id).bind(&row.story_id).fetch_one(transaction).await?)
}

pub async fn put(transaction: &mut Transaction, row: &DataRow) -> Result<()> {
    let query = sqlx::query(
        "INSERT INTO story_data (player_id, story_id, format, files) VALUES ($1, $2, $3, $4)
         ON CONFLICT (player_id, story_id) DO UPDATE SET format = $3, files = $4",
    );
    query.bind(row.player_id).bind(&row.story_id).bind(row.format).bind(&row.files).execute(transaction).await?;
    Ok(())
}
