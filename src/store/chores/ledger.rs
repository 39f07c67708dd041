//! The table of chores that have been promised.

use crate::store::pool::{Pool, Transaction};
use crate::store::{PlayerId, Result};

/// A piece of long work. Its row also holds a number, its argument.
#[derive(Clone, Debug)]
pub enum Chore {
    /// Delete all that a player had. The argument is 1 if their name goes from lists' results too.
    Erase(PlayerId),
    /// Give all that a guest had to an account, whose key is the argument.
    Merge(PlayerId),
    /// Work out a player's records and bests afresh. The argument is the first score that is left to look at.
    Reckon(PlayerId),
    /// Delete the log of a discarded session.
    ClearLog(String),
    /// Delete the results of a deleted list.
    ClearResults(String),
}

/// How a slice of a chore ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Done,
    Unfinished,
}

impl Chore {
    /// Some of the chores that are waiting.
    pub async fn waiting(pool: &Pool) -> Result<Vec<Self>> {
        let rows = sqlx::query_as("SELECT kind, subject FROM chores LIMIT 100").fetch_all(pool).await?;
        let chore = |(kind, subject): (String, String)| {
            Some(match kind.as_str() {
                "erase" => Self::Erase(subject.parse().ok()?),
                "merge" => Self::Merge(subject.parse().ok()?),
                "reckon" => Self::Reckon(subject.parse().ok()?),
                "clear_log" => Self::ClearLog(subject),
                "clear_results" => Self::ClearResults(subject),
                _ => return None,
            })
        };
        Ok(rows.into_iter().filter_map(chore).collect())
    }

    /// Enters the chore. If it is there already, the lesser argument stands.
    pub async fn promise(&self, transaction: &mut Transaction, argument: i64) -> Result<()> {
        let query = self.keyed(
            "INSERT INTO chores (kind, subject, argument) VALUES ($1, $2, $3)
             ON CONFLICT (kind, subject) DO UPDATE SET argument = $3 WHERE chores.argument > $3",
        );
        Ok(query.bind(argument).execute(transaction).await.map(drop)?)
    }

    /// Notes how far the chore has come.
    pub async fn advance(&self, transaction: &mut Transaction, argument: i64) -> Result<()> {
        let query = self.keyed("UPDATE chores SET argument = $3 WHERE kind = $1 AND subject = $2");
        Ok(query.bind(argument).execute(transaction).await.map(drop)?)
    }

    /// Keeps other servers from the chore until the transaction ends. Gives its argument, unless it has been done.
    pub async fn claim(&self, transaction: &mut Transaction) -> Result<Option<i64>> {
        // Those who promise a chore hold its player first, so the order of the locks is the same here.
        if let Self::Erase(player) | Self::Merge(player) | Self::Reckon(player) = *self {
            lock_player(transaction, player).await?;
        }
        let query =
            self.keyed("UPDATE chores SET argument = argument WHERE kind = $1 AND subject = $2 RETURNING argument");
        Ok(query.fetch_optional(transaction).await?.map(|row| sqlx::Row::try_get(&row, 0)).transpose()?)
    }

    /// Removes a chore that is done.
    pub async fn strike_off(&self, transaction: &mut Transaction) -> Result<()> {
        Ok(self.keyed("DELETE FROM chores WHERE kind = $1 AND subject = $2").execute(transaction).await.map(drop)?)
    }

    fn keyed(&self, sql: &'static str) -> sqlx::query::Query<'static, sqlx::Any, sqlx::any::AnyArguments> {
        let (kind, subject) = match self {
            Self::Erase(player) => ("erase", player.to_string()),
            Self::Merge(guest) => ("merge", guest.to_string()),
            Self::Reckon(player) => ("reckon", player.to_string()),
            Self::ClearLog(session) => ("clear_log", session.clone()),
            Self::ClearResults(list) => ("clear_results", list.clone()),
        };
        sqlx::query(sql).bind(kind).bind(subject)
    }
}

/// Holds a player's row until the transaction ends, so that their quotas and history change one step at a time.
/// False if there is no such player.
pub async fn lock_player(transaction: &mut Transaction, player: PlayerId) -> Result<bool> {
    let query = sqlx::query("UPDATE players SET seen_at = seen_at WHERE id = $1").bind(player);
    Ok(query.execute(transaction).await?.rows_affected() > 0)
}
