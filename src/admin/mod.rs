//! Running a site: what admins do, the log of it, and the reports that anyone can send them.

mod api;
mod classes;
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

pub use log::{AuditLog, LogEntry};
pub use players::ManagedPlayer;

use crate::base::player::Player;
use crate::web::site::Site;

/// The feature, as the site knows it. Its registration is in `registration.rs` and `store/lifecycle.rs`.
pub struct AdminFeature;

/// All that an admin can do. It checks nobody's rights: the routes that use it stand behind `admit_admins`.
pub struct Admin<'a> {
    site: &'a Site,
    /// The command line has none.
    account: Option<&'a Player>,
}

impl<'a> Admin<'a> {
    pub fn at_command_line(site: &'a Site) -> Self {
        Self { site, account: None }
    }

    fn log(&self) -> AuditLog<'a> {
        AuditLog::new(&self.site.store, self.account)
    }
}

/// What has been typed to search by, in a form that both databases take.
fn search_text(typed: &str) -> String {
    parlour_core::text::tidy(typed).replace(char::is_control, "")
}
