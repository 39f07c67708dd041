//! The table of chores that have been enqueued.

use futures_util::future::LocalBoxFuture;
use sqlx::any::AnyArguments;
use sqlx::query::Query;
use sqlx::{Any, Row};

use super::slice::{Progress, Slice};
use crate::base::player::PlayerId;
use crate::db::Result;
use crate::db::pool::Transaction;

/// A kind of long work, which its feature registers.
pub struct ChoreKind {
    /// Its name in the `chores` table. A chore can outlast an upgrade, so this never changes.
    pub name: &'static str,
    /// Whether a chore's subject is a player's key, whose row is then locked while the chore is worked on.
    pub is_about_player: bool,
    /// Does one slice of a chore, given the number that is stored with it.
    pub run: for<'a> fn(&'a mut Slice<'_>, &'a Chore, i64) -> LocalBoxFuture<'a, Result<Progress>>,
}

/// A piece of long work. Its row also holds a number, its argument, whose meaning depends on its kind.
#[derive(Clone)]
pub struct Chore {
    pub kind: &'static ChoreKind,
    /// The key of what it works on.
    pub subject: String,
}

impl ChoreKind {
    pub fn of(&'static self, subject: impl ToString) -> Chore {
        Chore { kind: self, subject: subject.to_string() }
    }
}

impl Chore {
    /// The subject of a chore that is about a player. No player has the key 0.
    pub fn player(&self) -> PlayerId {
        self.subject.parse().unwrap_or(0)
    }

    /// Enters the chore. If it is there already, the lesser argument stands.
    pub async fn enqueue(&self, transaction: &mut Transaction, argument: i64) -> Result<()> {
        let query = self.keyed(
            "INSERT INTO chores (kind, subject, argument) VALUES ($1, $2, $3)
             ON CONFLICT (kind, subject) DO UPDATE SET argument = $3 WHERE chores.argument > $3",
        );
        query.bind(argument).execute(transaction).await?;
        Ok(())
    }

    /// Notes how far the chore has come.
    pub async fn advance(&self, transaction: &mut Transaction, argument: i64) -> Result<()> {
        let query = self.keyed("UPDATE chores SET argument = $3 WHERE kind = $1 AND subject = $2");
        query.bind(argument).execute(transaction).await?;
        Ok(())
    }

    /// Keeps other servers from the chore until the transaction ends. Gives its argument, unless it has been done.
    pub async fn claim(&self, transaction: &mut Transaction) -> Result<Option<i64>> {
        // Those who enqueue a chore hold its player first, so the order of the locks is the same here.
        if self.kind.is_about_player {
            lock_player(transaction, self.player()).await?;
        }
        let query =
            self.keyed("UPDATE chores SET argument = argument WHERE kind = $1 AND subject = $2 RETURNING argument");
        let Some(row) = query.fetch_optional(transaction).await? else { return Ok(None) };
        Ok(Some(row.try_get(0)?))
    }

    /// Removes a chore that is done.
    pub async fn remove(&self, transaction: &mut Transaction) -> Result<()> {
        self.keyed("DELETE FROM chores WHERE kind = $1 AND subject = $2").execute(transaction).await?;
        Ok(())
    }

    fn keyed(&self, sql: &'static str) -> Query<'static, Any, AnyArguments> {
        sqlx::query(sql).bind(self.kind.name).bind(self.subject.clone())
    }
}

/// Holds a player's row until the transaction ends, so that their quotas and history change one step at a time.
/// False if there is no such player.
pub async fn lock_player(transaction: &mut Transaction, player: PlayerId) -> Result<bool> {
    let query = sqlx::query("UPDATE players SET seen_at = seen_at WHERE id = $1").bind(player);
    Ok(query.execute(transaction).await?.rows_affected() > 0)
}
