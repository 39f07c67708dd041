//! Running a site: what admins do, the log of it, and the reports that anyone can send them.

mod invitations;
mod players;
mod reports;
mod uploads;

use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

pub use invitations::{Invitation, NewInvitation};
pub use players::{ManagedPlayer, NewPassword, handle};
pub use reports::{Complaint, MAX_REASON_CHARS, Postbox, Target, WaitingReport};
pub use uploads::Upload;

use crate::accounts::{Accounts, Player};
use crate::base::clock::timestamp;
use crate::base::failure::Result;
use crate::base::text;
use crate::rooms::Rooms;
use crate::store::Store;

/// Who the log says has done what a command did. No account can have this name.
pub const COMMAND_LINE: &str = "(command line)";

/// What one admin can do. Whoever makes one has made sure that they are one.
pub struct Desk<'a> {
    store: &'a Store,
    accounts: &'a Accounts,
    /// The command line has neither of these.
    admin: Option<&'a Player>,
    rooms: Option<&'a Rooms>,
}

/// Part of a listing.
#[derive(Clone, Copy)]
pub struct Slice {
    /// How many come before it.
    pub offset: i64,
    /// At most this many.
    pub limit: usize,
}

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

impl<'a> Desk<'a> {
    /// An admin's desk.
    pub fn of(admin: &'a Player, store: &'a Store, accounts: &'a Accounts, rooms: &'a Rooms) -> Self {
        Self { store, accounts, admin: Some(admin), rooms: Some(rooms) }
    }

    /// That of whoever is at the command line.
    pub fn at_the_command_line(store: &'a Store, accounts: &'a Accounts) -> Self {
        Self { store, accounts, admin: None, rooms: None }
    }

    /// What admins have done, the latest first.
    pub async fn actions(&self, Slice { offset, limit }: Slice) -> Result<Vec<Action>> {
        let rows = self.store.actions(offset, limit).await?.into_iter();
        Ok(rows
            .map(|it| Action { admin: it.admin, action: it.action, subject: it.subject, at: timestamp(it.created_at) })
            .collect())
    }

    /// Enters something that has just been done in the log.
    async fn log(&self, action: &str, subject: &str) -> Result<()> {
        Ok(self.store.log_action(self.admin.map_or(COMMAND_LINE, |admin| &admin.name), action, subject).await?)
    }
}

/// What has been typed to search by, in a form that both databases take.
fn search_text(typed: &str) -> String {
    text::tidy(typed).replace(char::is_control, "")
}
