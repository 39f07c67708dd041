//! What the commands that only read ask of a database. Each statement works on the schema of every release.

use futures_util::{Stream, TryStreamExt};
use sqlx::{AnyConnection, Connection};

use crate::base::clock::Millis;
use crate::db::Result;
use crate::db::address::{Address, OpenError};
use crate::db::columns::from_row;
use crate::db::open::{self, IfNew};

/// A database that is neither created nor migrated.
pub struct Reader(AnyConnection);

/// An account, in a listing.
pub struct AccountLine {
    /// Its name.
    pub name: String,
    /// When its player first came.
    pub created_at: Millis,
    /// When they last came.
    pub seen_at: Millis,
}
from_row!(AccountLine { name, created_at, seen_at });

/// A score, in a listing.
pub struct ScoreLine {
    /// Its number.
    pub id: i64,
    /// Which game.
    pub game: String,
    /// The leaderboard that it counts on.
    pub board: Option<String>,
    /// The points.
    pub score: i64,
    /// When it was scored.
    pub finished_at: Millis,
}
from_row!(ScoreLine { id, game, board, score, finished_at });

impl Reader {
    /// Refuses a database that holds no site.
    pub async fn open(address: &Address) -> Result<Self, OpenError> {
        open::as_it_is(address, IfNew::Refuse).await.map(|(connection, _)| Self(connection))
    }

    /// Every account, by name.
    pub async fn accounts(&mut self) -> Result<Vec<AccountLine>> {
        const ALL: &str = "SELECT name, created_at, seen_at FROM players WHERE name_key IS NOT NULL ORDER BY name_key";
        Ok(sqlx::query_as(ALL).fetch_all(&mut self.0).await?)
    }

    /// The scores of the account whose name folds to `name_key`, newest first, if there is one.
    pub async fn scores(&mut self, name_key: &str) -> Result<Option<impl Stream<Item = Result<ScoreLine>> + Unpin>> {
        const ALL: &str =
            "SELECT id, game, board, score, finished_at FROM scores WHERE player_id = $1 ORDER BY id DESC";
        let account = sqlx::query_scalar("SELECT id FROM players WHERE name_key = $1").bind(name_key);
        let account: Option<i64> = account.fetch_optional(&mut self.0).await?;
        Ok(account.map(|account| sqlx::query_as(ALL).bind(account).fetch(&mut self.0).err_into()))
    }

    /// The id and title of each story that has no owner, by title.
    pub async fn unowned_stories(&mut self) -> Result<Vec<(String, String)>> {
        const ALL: &str = "SELECT id, title FROM stories WHERE owner_id IS NULL ORDER BY title, id";
        Ok(sqlx::query_as(ALL).fetch_all(&mut self.0).await?)
    }

    /// Lets SQLite take its journal away again.
    pub async fn close(self) -> Result<()> {
        Ok(self.0.close().await?)
    }
}
