//! Who may sign up, and who may put things on the site.

use clap::ValueEnum;

use super::failure::{Failure, Kind};
use super::locale::Message;

/// What whoever runs the site has decided.
#[derive(Clone, Copy, Default)]
pub struct Policy {
    pub sign_ups: SignUps,
    pub uploaders: Uploaders,
}

/// Who may make an account.
#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum SignUps {
    /// Anyone
    #[default]
    Open,
    /// Whoever has an invitation from an admin
    Invited,
    /// Nobody: only admins make accounts
    Closed,
}

/// Who may upload, set challenges and host rooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub enum Uploaders {
    /// Guests too, though a story needs an account
    #[default]
    Anyone,
    /// Whoever has an account or a pupil's card
    Members,
    /// Only admins
    Admins,
}

impl SignUps {
    /// The answer to somebody who has no good invitation.
    pub fn refusal(self) -> Failure {
        let key = if self == Self::Closed { "error-sign-ups-closed" } else { "error-invitation-needed" };
        Failure::translatable(Kind::Forbidden, "invitation_needed", Message::new(key)).about("invitation")
    }
}

impl Uploaders {
    /// The answer to somebody who may not upload.
    pub fn refusal(self) -> Failure {
        match self {
            Self::Admins => Failure::translatable(Kind::Forbidden, "admin_needed", Message::new("error-admins-upload")),
            _ => Failure::translatable(Kind::Forbidden, "account_needed", Message::new("error-members-upload")),
        }
    }
}
