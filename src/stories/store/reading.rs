//! The SQL of what goes with a reading: which game to go on with, the reader's notes, and the link to follow it.

use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::chores::lock_player;
use crate::db::columns::from_row;
use crate::db::pool::Transaction;
use crate::db::{Quota, Result, Store};

/// How many of a reader's games are looked through for the stories that they are reading.
const RECENT_GAMES: i64 = 500;

#[derive(Clone)]
pub struct GameRow {
    pub id: String,
    pub finished: bool,
    pub updated_at: Millis,
    /// The start of its state.
    head: Vec<u8>,
}
from_row!(GameRow { id, finished, updated_at, head });

impl GameRow {
    /// Every format of every engine begins with it.
    pub fn story_id(&self) -> Option<&str> {
        postcard::take_from_bytes(&self.head).ok().map(|(id, _)| id)
    }
}

impl Store {
    /// The games of stories that a reader has played most lately, the latest first.
    pub async fn recent_story_games(&self, reader: PlayerId) -> Result<Vec<GameRow>> {
        let query = sqlx::query_as(
            "SELECT id, finished, updated_at, substr(state, 1, 80) AS head FROM sessions WHERE number IN (
                 SELECT number FROM sessions WHERE player_id = $1 AND game = 'fiction' AND discarded = 0
                 ORDER BY updated_at DESC LIMIT $2)
             ORDER BY updated_at DESC, number DESC",
        );
        Ok(query.bind(reader).bind(RECENT_GAMES).fetch_all(&self.readers).await?)
    }

    pub async fn notes(&self, reader: PlayerId, story: &str) -> Result<String> {
        let query = sqlx::query_scalar("SELECT text FROM story_notes WHERE player_id = $1 AND story_id = $2");
        Ok(query.bind(reader).bind(story).fetch_optional(&self.readers).await?.unwrap_or_default())
    }

    /// Each story's id, with the reader's notes on it.
    pub async fn all_notes(&self, reader: PlayerId) -> Result<Vec<(String, String)>> {
        let query = sqlx::query_as("SELECT story_id, text FROM story_notes WHERE player_id = $1 ORDER BY story_id");
        Ok(query.bind(reader).fetch_all(&self.readers).await?)
    }

    /// Replaces a reader's notes with what `change` makes of them, and returns that. `quota` is told how many stories
    /// they have notes on, if this adds one.
    pub async fn change_notes(
        &self,
        reader: PlayerId,
        story: &str,
        change: impl Fn(String) -> String,
        quota: impl Quota<i64>,
    ) -> Result<String> {
        const TAKE: &str = "DELETE FROM story_notes WHERE player_id = $1 AND story_id = $2 RETURNING text";
        const COUNT: &str = "SELECT COUNT(*) + 1 FROM story_notes WHERE player_id = $1";
        const PUT: &str = "INSERT INTO story_notes (player_id, story_id, text) VALUES ($1, $2, $3)";
        let mut transaction = self.writer.begin().await?;
        lock_player(&mut transaction, reader).await?;
        let old: Option<String> =
            sqlx::query_scalar(TAKE).bind(reader).bind(story).fetch_optional(&mut transaction).await?;
        if old.is_none() {
            quota(sqlx::query_scalar(COUNT).bind(reader).fetch_one(&mut transaction).await?)?;
        }
        let text = change(old.unwrap_or_default());
        if !text.is_empty() {
            sqlx::query(PUT).bind(reader).bind(story).bind(&text).execute(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(text)
    }

    /// The id by which others follow a game, if they may.
    pub async fn story_broadcast(&self, session: &str) -> Result<Option<String>> {
        let query = sqlx::query_scalar("SELECT id FROM story_broadcasts WHERE session_id = $1");
        Ok(query.bind(session).fetch_optional(&self.readers).await?)
    }

    /// Gives a game this broadcast unless it has one, and returns the one that it has.
    pub async fn add_story_broadcast(&self, session: &str, id: &str) -> Result<String> {
        let query = sqlx::query_scalar(
            "INSERT INTO story_broadcasts (session_id, id) VALUES ($1, $2)
             ON CONFLICT (session_id) DO UPDATE SET id = story_broadcasts.id RETURNING id",
        );
        let mut transaction = self.writer.begin().await?;
        let id = query.bind(session).bind(id).fetch_one(&mut transaction).await?;
        transaction.commit().await?;
        Ok(id)
    }

    pub async fn delete_story_broadcast(&self, session: &str) -> Result<()> {
        sqlx::query("DELETE FROM story_broadcasts WHERE session_id = $1").bind(session).execute(&self.writer).await?;
        Ok(())
    }

    /// The id, the reader and the version of the game that a broadcast is of.
    pub async fn broadcast_game(&self, broadcast: &str) -> Result<Option<(String, PlayerId, i64)>> {
        let query = sqlx::query_as(
            "SELECT session_id, player_id, version FROM story_broadcasts JOIN sessions ON sessions.id = session_id
             WHERE story_broadcasts.id = $1 AND discarded = 0",
        );
        Ok(query.bind(broadcast).fetch_optional(&self.readers).await?)
    }
}

/// Gives a guest's saves, notes and data files to an account. Where both have notes on a story, the guest's go after
/// the others. Two sets of one story's files cannot be joined, so the account keeps its own.
pub async fn merge(transaction: &mut Transaction, guest: PlayerId, account: PlayerId) -> Result<()> {
    const STEPS: [&str; 4] = [
        "UPDATE story_saves SET player_id = $1 WHERE player_id = $2",
        "INSERT INTO story_notes SELECT $1, story_id, text FROM story_notes WHERE player_id = $2
         ON CONFLICT (player_id, story_id) DO UPDATE SET text = story_notes.text || '\n\n' || excluded.text",
        "DELETE FROM story_notes WHERE player_id = $2 AND player_id <> $1",
        "UPDATE story_data SET player_id = $1
         WHERE player_id = $2 AND story_id NOT IN (SELECT story_id FROM story_data WHERE player_id = $1)",
    ];
    for step in STEPS {
        sqlx::query(step).bind(account).bind(guest).execute(&mut *transaction).await?;
    }
    Ok(())
}
