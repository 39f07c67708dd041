//! The player that a request is from.

use std::net::IpAddr;

use super::failure::{Failure, Kind, Result};
use super::locale::Message;
use super::policy::Uploaders;
use super::shares::{Owner, fingerprint};
use super::text;

const SUSPENDED: &str = "suspended";

pub type PlayerId = i64;

/// Whoever made a request.
#[derive(Clone, Debug)]
pub struct Player {
    pub id: PlayerId,
    /// The name that others see.
    pub name: String,
    pub guest: bool,
    pub admin: bool,
    /// The id of their class, if they are a pupil. A pupil is no guest, and has a card in place of a password.
    pub class: Option<String>,
    /// Whether their sign-in outlasts the browser's closing.
    pub is_remembered: bool,
    /// Where their request has come from.
    pub address: IpAddr,
    /// Whether this request's answer is to renew their cookie. That happens once on each day that they visit.
    pub is_cookie_due: bool,
    /// Whom the site lets upload.
    pub uploaders: Uploaders,
    /// The hash of the token that they came with.
    pub token_hash: String,
}

impl Player {
    /// Whom queues and rates charge for what this player does.
    pub fn owner(&self) -> Owner {
        match &self.class {
            Some(class) => Owner::Pupil { id: self.id, class: fingerprint(class) },
            None if self.guest => Owner::Guest { id: self.id, address: self.address },
            None => Owner::Member(self.id),
        }
    }

    pub fn is_pupil(&self) -> bool {
        self.class.is_some()
    }

    /// Refuses a pupil, for whom their teacher does such things.
    pub fn refuse_pupil(&self) -> Result<()> {
        if self.is_pupil() { Err(not_for_pupils()) } else { Ok(()) }
    }

    /// What is stored with a guest's lists and rooms, so that those of one address can be counted together.
    /// It is so short that thousands of addresses have the same, and the address cannot be worked out from it.
    pub fn guest_address(&self) -> Option<String> {
        const HEX_DIGITS: usize = 5;
        self.guest.then(|| text::digest(self.address.to_string())[..HEX_DIGITS].to_owned())
    }

    /// Refuses a guest. `to` says what the account is needed for.
    pub fn require_account(&self, to: &str) -> Result<()> {
        if self.guest {
            let detail = format!("You need an account to {to}. Sign up, and your games come with you.");
            return Err(Failure::new(Kind::Forbidden, "account_needed", detail));
        }
        Ok(())
    }

    /// Refuses somebody whom the site does not let upload or host a room.
    pub fn require_uploader(&self) -> Result<()> {
        let is_allowed = match self.uploaders {
            Uploaders::Anyone => true,
            Uploaders::Members => !self.guest,
            Uploaders::Admins => self.admin,
        };
        if is_allowed { Ok(()) } else { Err(self.uploaders.refusal()) }
    }
}

pub fn not_for_pupils() -> Failure {
    Failure::translatable(Kind::Forbidden, "not_for_pupils", Message::new("error-not-for-pupils"))
}

/// The answer to a player whom an admin keeps out.
pub fn suspended() -> Failure {
    Failure::translatable(Kind::Forbidden, SUSPENDED, Message::new("error-suspended"))
}

pub fn is_suspension(failure: &Failure) -> bool {
    failure.code == SUSPENDED
}
