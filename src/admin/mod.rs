//! Running a site: what admins do, the log of it, and the reports that anyone can send them.

mod api;
mod invitations;
mod log;
mod pages;
mod players;
mod registration;
mod report_api;
mod report_page;
mod reports;
mod store;
mod uploads;

pub use invitations::{Invitation, NewInvitation};
pub use log::{Action, Entry, Log};
pub use players::{ManagedPlayer, NewPassword, handle};
pub use reports::{Complaint, MAX_REASON_CHARS, Postbox, Target, WaitingReport};
pub use uploads::Upload;

use crate::accounts::Accounts;
use crate::base::player::Player;
use crate::db::Store;
use crate::rooms::Rooms;
use crate::web::site::Site;

/// The feature, as the site knows it. Its registration is in `registration.rs` and `store/lifecycle.rs`.
pub struct AdminFeature;

/// How long a report, or an entry in the admins' log, is kept.
pub const RECORDS_KEPT_DAYS: i64 = 400;

/// What one admin can do. Whoever makes one has made sure that they are one.
pub struct Desk<'a> {
    site: &'a Site,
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
    /// What an admin can do. At the command line there is no admin to name.
    pub fn new(site: &'a Site, admin: Option<&'a Player>) -> Self {
        Self { site, store: &site.store, accounts: site.accounts(), rooms: site.rooms(), admin }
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
