//! Browsers that have signed in before. Each has its own allowance of wrong passwords, so nobody can lock it out.
//!
//! Its cookie is a random id, and then a signature for each account whose password has been given on it. A signature
//! shows nothing of its account, and signs nobody in.

use std::net::IpAddr;

use super::{Accounts, names};
use crate::base::player::{Player, PlayerId};
use crate::base::shares::{Owner, fingerprint};
use crate::base::text;

/// How many accounts a shared computer is known to. The one that was used longest ago makes way.
const MAX_SIGNATURES: usize = 64;
/// The length of a browser's id, and of each signature.
const HEX_DIGITS: usize = 16;

/// Whoever is giving an account's password, by what is known of them before it is checked.
#[derive(Clone, Copy)]
pub struct Claimant {
    pub address: IpAddr,
    pub identity: Identity,
}

/// What a claimant's wrong passwords are counted against.
#[derive(Clone, Copy, Hash)]
pub enum Identity {
    /// Anyone at an address.
    Stranger(IpAddr),
    /// A browser that has given the password before, by the fingerprints of the account's name and of its own id.
    KnownBrowser { account: u64, browser: u64 },
    /// The account's player, who is signed in.
    Member(PlayerId),
}

impl Claimant {
    pub fn stranger(address: IpAddr) -> Self {
        Self { address, identity: Identity::Stranger(address) }
    }

    pub fn member(player: &Player) -> Self {
        Self { address: player.address, identity: Identity::Member(player.id) }
    }

    /// Whose share their request draws on.
    pub fn owner(self) -> Owner {
        match self.identity {
            Identity::Stranger(address) => Owner::Address(address),
            Identity::KnownBrowser { account, .. } => Owner::Browser(account),
            Identity::Member(id) => Owner::Member(id),
        }
    }
}

impl Accounts {
    /// Who is signing in to an account, going by their browser's cookie.
    pub(super) fn claimant(&self, name: &str, cookie: &str, address: IpAddr) -> Claimant {
        let (browser_id, signatures) = cookie.split_once('.').unwrap_or_default();
        let wanted = self.signature(browser_id, name);
        let is_known = signatures.split('.').take(MAX_SIGNATURES).any(|signature| signature == wanted);
        if !is_known {
            return Claimant::stranger(address);
        }
        let account = fingerprint(names::key(name));
        let browser = fingerprint(browser_id);
        Claimant { address, identity: Identity::KnownBrowser { account, browser } }
    }

    /// What a browser's cookie becomes once an account's password has been given on it.
    pub(super) fn signed_browser_cookie(&self, name: &str, cookie: &str) -> String {
        let browser_id = browser_id_in(cookie);
        let old_parts = cookie.split('.').filter(|part| is_well_formed(part) && *part != browser_id);
        let signature = self.signature(&browser_id, name);
        let other_signatures = old_parts.filter(|&other| other != signature).take(MAX_SIGNATURES - 1);
        let mut parts = vec![browser_id.as_str(), signature.as_str()];
        parts.extend(other_signatures);
        parts.join(".")
    }

    fn signature(&self, browser_id: &str, name: &str) -> String {
        let signed = format!("{}.{browser_id}.{}", self.browser_secret, names::key(name));
        text::digest(signed)[..HEX_DIGITS].to_owned()
    }
}

/// The id in a browser's cookie, or a new one if it has none.
pub(super) fn browser_id_in(cookie: &str) -> String {
    match cookie.split('.').next() {
        Some(id) if is_well_formed(id) => id.to_owned(),
        _ => hex::encode(rand::random::<[u8; HEX_DIGITS / 2]>()),
    }
}

fn is_well_formed(part: &str) -> bool {
    part.len() == HEX_DIGITS && part.bytes().all(|byte| byte.is_ascii_hexdigit())
}
