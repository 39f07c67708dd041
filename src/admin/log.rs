//! The log of what admins do. An entry is written before its action is taken, so that nothing can be done unseen.

use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::store::log::ActionRow;
use crate::base::clock::timestamp;
use crate::base::failure::Result;
use crate::base::paging::PageRange;
use crate::base::player::Player;
use crate::db::Store;

/// Who the log says has done what a command did. No account can have this name.
const COMMAND_LINE: &str = "(command line)";
/// What follows an entry's action until the action is known to be done.
const UNCONFIRMED: &str = " (unconfirmed)";

/// Something that an admin has done.
#[derive(Serialize, ToSchema)]
pub struct AdminAction {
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

impl AdminAction {
    fn of(row: ActionRow) -> Self {
        Self { admin: row.admin, action: row.action, subject: row.subject, at: timestamp(row.created_at) }
    }
}

/// An action in the past tense, and what it is done to.
pub struct LogEntry {
    action: String,
    subject: String,
}

impl LogEntry {
    pub fn new(action: impl Into<String>, subject: impl Into<String>) -> Self {
        Self { action: action.into(), subject: subject.into() }
    }
}

/// The log, as one admin writes in it.
pub struct AuditLog<'a> {
    store: &'a Store,
    admin_name: &'a str,
}

impl<'a> AuditLog<'a> {
    /// With no admin, entries are put down to the command line.
    pub fn new(store: &'a Store, admin: Option<&'a Player>) -> Self {
        Self { store, admin_name: admin.map_or(COMMAND_LINE, |admin| &admin.name) }
    }

    /// What admins have done, the latest first.
    pub(super) async fn actions(&self, range: PageRange) -> Result<Vec<AdminAction>> {
        let rows = self.store.actions(range).await?;
        Ok(rows.into_iter().map(AdminAction::of).collect())
    }

    /// Does some work, and logs it with these entries. Work that is refused leaves none.
    pub async fn record<T>(&self, entries: &[LogEntry], work: impl Future<Output = Result<T>>) -> Result<T> {
        let mut ids = Vec::new();
        for entry in entries {
            let action = format!("{}{UNCONFIRMED}", entry.action);
            ids.push(self.store.add_action(self.admin_name, &action, &entry.subject).await?);
        }
        let outcome = work.await;
        for (id, entry) in ids.into_iter().zip(entries) {
            let settled = match &outcome {
                Ok(_) => self.store.reword_action(id, &entry.action).await,
                // The database may have done some or all of it before it failed.
                Err(failure) if failure.is_passing() => Ok(()),
                Err(_) => self.store.delete_action(id).await,
            };
            // The admin must still be told how it went, and be given any new password.
            if let Err(cause) = settled {
                tracing::warn!(%cause, "an entry of the admins' log has been left unconfirmed");
            }
        }
        outcome
    }
}
