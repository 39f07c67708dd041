//! Running a site: what admins do, the log of it, and the reports that anyone can send them.

mod invitations;
mod log;
mod players;
mod renaming;
mod reports;
mod uploads;

pub use invitations::{Invitation, NewInvitation};
pub use log::{Action, Entry, Log};
pub use players::{ManagedPlayer, NewPassword, handle};
pub use reports::{Complaint, MAX_REASON_CHARS, Postbox, Target, WaitingReport};
pub use uploads::Upload;

use crate::accounts::{Accounts, Player};

use crate::rooms::Rooms;
use crate::store::Store;

/// What one admin can do. Whoever makes one has made sure that they are one.
pub struct Desk<'a> {
    store: &'a Store,
    accounts: &'a Accounts,
    rooms: &'a Rooms,
    /// The command line has none.
    admin: Option<&'a Player>,
}

/// Part of a listing.
#[derive(Clone, Copy)]
pub struct Slice {
    /// How many come before it.
    pub offset: i64,
    /// At most this many.
    pub limit: usize,
}

impl<'a> Desk<'a> {
    /// An admin's desk.
    pub fn of(admin: &'a Player, store: &'a Store, accounts: &'a Accounts, rooms: &'a Rooms) -> Self {
        Self { store, accounts, rooms, admin: Some(admin) }
    }

    /// That of whoever is at the command line.
    pub fn at_the_command_line(store: &'a Store, accounts: &'a Accounts, rooms: &'a Rooms) -> Self {
        Self { store, accounts, rooms, admin: None }
    }

    /// The log, as they write in it.
    pub fn log(&self) -> Log<'a> {
        Log::of(self.admin, self.store)
    }
}

/// What has been typed to search by, in a form that both databases take.
fn search_text(typed: &str) -> String {
    parlour_core::text::tidy(typed).replace(char::is_control, "")
}
