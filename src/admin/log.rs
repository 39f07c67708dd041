//! The log of what admins do. An entry is written before its deed, so that nothing can be done unseen.

use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::Slice;
use crate::base::clock::timestamp;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::db::Store;

/// Who the log says has done what a command did. No account can have this name.
const COMMAND_LINE: &str = "(command line)";
/// What follows an entry's action until its deed is known to be done.
const UNCONFIRMED: &str = " (unconfirmed)";

/// Something that an admin has done.
#[derive(Serialize, ToSchema)]
#[schema(as = AdminAction)]
pub struct Action {
    /// Their name at the time, or `(command line)`.
    pub admin: String,
    /// What they did, in words.
    pub action: String,
    /// What they did it to.
    pub subject: String,
    /// When.
    #[schema(value_type = String, format = DateTime)]
    pub at: Timestamp,
}

/// What the log is to say of a deed.
pub struct Entry {
    action: String,
    subject: String,
}

impl Entry {
    /// An action in the past tense, and what it is done to.
    pub fn new(action: impl Into<String>, subject: impl Into<String>) -> Self {
        Self { action: action.into(), subject: subject.into() }
    }
}

/// The log, as one admin writes in it.
pub struct Log<'a> {
    store: &'a Store,
    admin: &'a str,
}

impl<'a> Log<'a> {
    /// For an admin, or with none for whoever is at the command line.
    pub fn of(admin: Option<&'a Player>, store: &'a Store) -> Self {
        Self { store, admin: admin.map_or(COMMAND_LINE, |admin| &admin.name) }
    }

    /// What admins have done, the latest first.
    pub async fn actions(&self, Slice { offset, limit }: Slice) -> Result<Vec<Action>> {
        let rows = self.store.actions(offset, limit).await?.into_iter();
        Ok(rows
            .map(|it| Action { admin: it.admin, action: it.action, subject: it.subject, at: timestamp(it.created_at) })
            .collect())
    }

    /// Does a deed, with its entries in the log. One that is refused leaves none.
    pub async fn record<T>(&self, entries: &[Entry], deed: impl Future<Output = Result<T>>) -> Result<T> {
        let mut keys = Vec::new();
        for Entry { action, subject } in entries {
            keys.push(self.store.add_action(self.admin, &format!("{action}{UNCONFIRMED}"), subject).await?);
        }
        let outcome = deed.await;
        for (key, entry) in keys.into_iter().zip(entries) {
            let settled = match &outcome {
                Ok(_) => self.store.reword_action(key, &entry.action).await,
                // The database may have done some or all of it before it failed.
                Err(failure) if failure.is_passing() => Ok(()),
                Err(_) => self.store.delete_action(key).await,
            };
            // The admin must still be told how it went, and be given any new password.
            if let Err(cause) = settled {
                tracing::warn!(%cause, "an entry of the admins' log has been left unconfirmed");
            }
        }
        outcome
    }
}
