//! What the commands that only read ask of a database. Each statement works on the schema of every release.

use futures_util::{Stream, TryStreamExt};
use sqlx::{AnyConnection, Connection};

use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::Result;
use crate::db::address::{Address, OpenError};
use crate::db::columns::from_row;
use crate::db::open::{self, IfNew};

/// A database that is neither created nor migrated.
pub struct ReadOnlyDatabase {
    connection: AnyConnection,
}

pub struct ListedAccount {
    pub name: String,
    pub created_at: Millis,
    pub seen_at: Millis,
}
from_row!(ListedAccount { name, created_at, seen_at });

pub struct ListedScore {
    pub id: i64,
    pub game: String,
    /// The leaderboard that it counts on.
    pub board: Option<String>,
    pub score: i64,
    pub finished_at: Millis,
}
from_row!(ListedScore { id, game, board, score, finished_at });

impl ReadOnlyDatabase {
    /// Refuses a database that holds no site.
    pub async fn open(address: &Address) -> Result<Self, OpenError> {
        let (connection, _) = open::connect_unmigrated(address, IfNew::Refuse).await?;
        Ok(Self { connection })
    }

    /// Every account, by name.
    pub async fn accounts(&mut self) -> Result<Vec<ListedAccount>> {
        const ALL: &str = "SELECT name, created_at, seen_at FROM players WHERE name_key IS NOT NULL ORDER BY name_key";
        Ok(sqlx::query_as(ALL).fetch_all(&mut self.connection).await?)
    }

    pub async fn account_id(&mut self, name_key: &str) -> Result<Option<PlayerId>> {
        let query = sqlx::query_scalar("SELECT id FROM players WHERE name_key = $1").bind(name_key);
        Ok(query.fetch_optional(&mut self.connection).await?)
    }

    /// A player's scores, newest first.
    pub fn scores(&mut self, player: PlayerId) -> impl Stream<Item = Result<ListedScore>> + Unpin {
        const ALL: &str =
            "SELECT id, game, board, score, finished_at FROM scores WHERE player_id = $1 ORDER BY id DESC";
        sqlx::query_as(ALL).bind(player).fetch(&mut self.connection).err_into()
    }

    /// The id and title of each story that has no owner, by title.
    pub async fn unowned_stories(&mut self) -> Result<Vec<(String, String)>> {
        const ALL: &str = "SELECT id, title FROM stories WHERE owner_id IS NULL ORDER BY title, id";
        Ok(sqlx::query_as(ALL).fetch_all(&mut self.connection).await?)
    }

    /// Lets SQLite take its journal away again.
    pub async fn close(self) -> Result<()> {
        Ok(self.connection.close().await?)
    }
}
