//! The SQL of saved games.

use sqlx::any::AnyArguments;
use sqlx::query::QueryAs;
use sqlx::{Any, AssertSqlSafe};

use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::columns::from_row;
use crate::db::pool::Transaction;
use crate::db::{Result, Store};

const LISTED: &str = "SELECT id, player_id, story_id, title, version_id, session_id, playthrough, name, place,
    created_at, has_file FROM story_saves WHERE player_id = $1";

/// All of a save but its state.
#[derive(Clone)]
pub struct SaveRow {
    pub id: String,
    pub player_id: PlayerId,
    pub story_id: String,
    /// The story's title.
    pub title: String,
    pub version_id: String,
    /// The game that it was made in or brought to.
    pub session_id: Option<String>,
    /// The playthrough of that game, if it was made there.
    pub playthrough: Option<i64>,
    pub name: String,
    pub place: String,
    pub created_at: Millis,
    /// Whether it can be downloaded.
    pub has_file: bool,
}
from_row!(SaveRow {
    id,
    player_id,
    story_id,
    title,
    version_id,
    session_id,
    playthrough,
    name,
    place,
    created_at,
    has_file
});

pub struct SaveState {
    /// What its story is written in.
    pub engine: String,
    pub format: i64,
    pub state: Vec<u8>,
}
from_row!(SaveState { engine, format, state });

/// What one reader keeps.
pub struct SaveUsage {
    pub of_story: i64,
    pub in_all: i64,
    pub bytes: i64,
}
from_row!(SaveUsage { of_story, in_all, bytes });

impl Store {
    pub async fn save_of(&self, reader: PlayerId, id: &str) -> Result<Option<SaveRow>> {
        let query = sqlx::query_as(AssertSqlSafe(format!("{LISTED} AND id = $2")));
        Ok(query.bind(reader).bind(id).fetch_optional(&self.readers).await?)
    }

    /// Newest first.
    pub async fn saves_of_story(&self, reader: PlayerId, story: &str, limit: i64) -> Result<Vec<SaveRow>> {
        let query = sqlx::query_as(AssertSqlSafe(format!("{LISTED} AND story_id = $2 ORDER BY number DESC LIMIT $3")));
        Ok(query.bind(reader).bind(story).bind(limit).fetch_all(&self.readers).await?)
    }

    /// Newest first.
    pub async fn all_saves(&self, reader: PlayerId) -> Result<Vec<SaveRow>> {
        let query = sqlx::query_as(AssertSqlSafe(format!("{LISTED} ORDER BY number DESC")));
        Ok(query.bind(reader).fetch_all(&self.readers).await?)
    }

    /// A game's latest save, or else its reader's latest of that story.
    pub async fn latest_save(&self, reader: PlayerId, story: &str, session: &str) -> Result<Option<SaveRow>> {
        let query = sqlx::query_as(AssertSqlSafe(format!(
            "{LISTED} AND story_id = $2 ORDER BY CASE WHEN session_id = $3 THEN 0 ELSE 1 END, number DESC LIMIT 1"
        )));
        Ok(query.bind(reader).bind(story).bind(session).fetch_optional(&self.readers).await?)
    }

    pub async fn save_state(&self, id: &str) -> Result<Option<SaveState>> {
        let query = sqlx::query_as("SELECT engine, format, state FROM story_saves WHERE id = $1");
        Ok(query.bind(id).fetch_optional(&self.readers).await?)
    }

    pub async fn save_usage(&self, save: &SaveRow) -> Result<SaveUsage> {
        Ok(usage_query(save).fetch_one(&self.readers).await?)
    }

    pub async fn rename_save(&self, id: &str, name: &str) -> Result<()> {
        sqlx::query("UPDATE story_saves SET name = $2 WHERE id = $1").bind(id).bind(name).execute(&self.writer).await?;
        Ok(())
    }

    pub async fn delete_save(&self, id: &str) -> Result<()> {
        sqlx::query("DELETE FROM story_saves WHERE id = $1").bind(id).execute(&self.writer).await?;
        Ok(())
    }
}

/// What a save's reader keeps already.
pub async fn usage(transaction: &mut Transaction, save: &SaveRow) -> Result<SaveUsage> {
    Ok(usage_query(save).fetch_one(transaction).await?)
}

fn usage_query(save: &SaveRow) -> QueryAs<'static, Any, SaveUsage, AnyArguments> {
    let query = sqlx::query_as(
        "SELECT COUNT(CASE WHEN story_id = $2 THEN 1 END) AS of_story, COUNT(*) AS in_all,
             CAST(COALESCE(SUM(length(state)), 0) AS BIGINT) AS bytes
         FROM story_saves WHERE player_id = $1",
    );
    query.bind(save.player_id).bind(save.story_id.clone())
}

pub async fn insert(transaction: &mut Transaction, save: &SaveRow, state: &SaveState) -> Result<()> {
    sqlx::query(
        "INSERT INTO story_saves (id, player_id, story_id, title, version_id, session_id, playthrough, name, place,
             created_at, has_file, engine, format, state)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)",
    )
    .bind(&save.id)
    .bind(save.player_id)
    .bind(&save.story_id)
    .bind(&save.title)
    .bind(&save.version_id)
    .bind(&save.session_id)
    .bind(save.playthrough)
    .bind(&save.name)
    .bind(&save.place)
    .bind(save.created_at)
    .bind(i64::from(save.has_file))
    .bind(&state.engine)
    .bind(state.format)
    .bind(&state.state)
    .execute(transaction)
    .await?;
    Ok(())
}
