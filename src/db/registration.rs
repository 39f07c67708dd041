//! What a feature tells shared code about the data that it stores.

use async_trait::async_trait;

use super::chores::{ChoreKind, Progress, Slice};
use super::pool::Transaction;
use super::{Result, Store};
use crate::base::limits::Limits;
use crate::base::player::PlayerId;

/// One of a feature's tables.
#[derive(Clone, Copy)]
pub struct Table {
    pub name: &'static str,
    /// The column that the database numbers by itself, whose counter a copy of the site must carry over.
    pub serial_column: Option<&'static str>,
    #[cfg_attr(not(test), allow(dead_code, reason = "a test holds the schema and the export against it"))]
    pub contents: Contents,
}

/// Whose data a table holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contents {
    /// No row belongs to a player.
    Site,
    /// Rows belong to players, and are in their export under this key.
    Exported(&'static str),
    /// Rows belong to players, and are left out of their export for this reason.
    NotExported(&'static str),
}

impl Table {
    pub const fn new(name: &'static str, contents: Contents) -> Self {
        Self { name, serial_column: None, contents }
    }

    pub const fn numbered_by(self, column: &'static str) -> Self {
        Self { serial_column: Some(column), ..self }
    }
}

/// A guest's things going to an account.
#[derive(Clone, Copy)]
pub struct Merge {
    pub guest: PlayerId,
    pub account: PlayerId,
}

/// A player's things being deleted.
#[derive(Clone, Copy)]
pub struct Erasure {
    pub player: PlayerId,
    /// Whether their name also goes from what others keep, such as a teacher's results. An idle guest's stays.
    pub takes_name: bool,
}

/// The half of a feature's registration that runs inside the database's transactions.
///
/// Merging and erasing each have two steps. The first is committed before the player is answered, and must be quick.
/// The second is a chore, which is called again with a new slice until it says that it is done, and may be called again
/// after that.
#[async_trait(?Send)]
pub trait StoredData: Sync {
    /// The feature's tables, each after those that it refers to.
    fn tables(&self) -> &'static [Table];

    /// The kinds of long work that it enqueues.
    fn chores(&self) -> &'static [&'static ChoreKind] {
        &[]
    }

    /// An SQL condition on a row of `players`. While it holds, the player is not treated as idle since the time `$1`.
    fn needs_player(&self) -> Option<&'static str> {
        None
    }

    /// An SQL expression for about how many bytes guests have in the feature's tables.
    fn guests_bytes(&self) -> Option<&'static str> {
        None
    }

    /// An SQL expression for the present title of the upload whose id is in the column `contest`, or else NULL.
    fn contest_title(&self) -> Option<&'static str> {
        None
    }

    /// Called when a guest becomes a member, and when an admin suspends a player or lets them back in.
    async fn update_standing(&self, _transaction: &mut Transaction, _player: PlayerId) -> Result<()> {
        Ok(())
    }

    /// Hands over what the account must have at once. True if any of that counts against a quota.
    async fn begin_merge(&self, _transaction: &mut Transaction, _merge: Merge) -> Result<bool> {
        Ok(false)
    }

    /// Refuses a merge that has taken the account past one of the feature's quotas.
    async fn check_merge(
        &self,
        _store: &Store,
        _transaction: &mut Transaction,
        _merge: Merge,
        _limits: Limits,
    ) -> Result<()> {
        Ok(())
    }

    /// Hands over some of the rest.
    async fn merge(&self, _slice: &mut Slice<'_>, _merge: Merge) -> Result<Progress> {
        Ok(Progress::Done)
    }

    /// Takes away what others could still reach of a player's.
    async fn begin_erasure(&self, _transaction: &mut Transaction, _player: PlayerId) -> Result<()> {
        Ok(())
    }

    /// Deletes some of the rest.
    async fn erase(&self, _slice: &mut Slice<'_>, _erasure: Erasure) -> Result<Progress> {
        Ok(Progress::Done)
    }
}
