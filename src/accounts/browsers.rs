//! Browsers that have signed in before. Each has its own allowance of wrong passwords, so nobody can lock it out.
//!
//! Its cookie is a random number, and then a seal for each account whose password has been given on it. A seal shows
//! nothing of its account, and signs nobody in.

use std::net::IpAddr;

use super::{Accounts, names};
use crate::base::shares::{Owner, fingerprint};
use crate::base::text;

/// How many accounts a shared computer is known to. The one that was used longest ago makes way.
const MAX_SEALS: usize = 64;
/// The length of the number, and of each seal.
const HEX_DIGITS: usize = 16;

/// Whoever is giving an account's password, by what is known of them before it is checked.
#[derive(Clone, Copy, Hash)]
pub enum Claimant {
    /// Anyone at an address.
    Stranger(IpAddr),
    /// A browser that has given it before, by the fingerprints of the account's name and of its own number.
    KnownBrowser { account: u64, browser: u64 },
    /// The account's player, who is signed in.
    Member(i64),
}

impl Claimant {
    /// Whose share their request draws on.
    pub fn owner(self) -> Owner {
        match self {
            Self::Stranger(address) => Owner::Address(address),
            Self::KnownBrowser { account, .. } => Owner::Browser(account),
            Self::Member(id) => Owner::Member(id),
        }
    }
}

impl Accounts {
    /// Who is signing in to an account, going by their browser's cookie.
    pub fn claimant(&self, name: &str, cookie: &str, address: IpAddr) -> Claimant {
        let (number, seals) = cookie.split_once('.').unwrap_or_default();
        let wanted = self.seal(number, name);
        if seals.split('.').take(MAX_SEALS).any(|seal| seal == wanted) {
            Claimant::KnownBrowser { account: fingerprint(names::key(name)), browser: fingerprint(number) }
        } else {
            Claimant::Stranger(address)
        }
    }

    /// A browser's cookie, once an account's password has been given on it.
    pub fn cookie_vouching_for(&self, name: &str, cookie: &str) -> String {
        let is_well_formed = |part: &&str| part.len() == HEX_DIGITS && part.bytes().all(|it| it.is_ascii_hexdigit());
        let mut parts = cookie.split('.').filter(is_well_formed);
        let number = parts.next().map_or_else(|| hex::encode(rand::random::<[u8; HEX_DIGITS / 2]>()), String::from);
        let seal = self.seal(&number, name);
        let mut kept = vec![number.as_str(), seal.as_str()];
        kept.extend(parts.filter(|&other| other != seal).take(MAX_SEALS - 1));
        kept.join(".")
    }

    fn seal(&self, number: &str, name: &str) -> String {
        let sealed = format!("{}.{number}.{}", self.browser_secret, names::key(name));
        text::digest(sealed)[..HEX_DIGITS].to_owned()
    }
}
