//! What an invitation or a link to watch holds: a session's id, and a secret that the session keeps.

use std::fmt::{self, Display};

/// A link needs no table of its own, and stops working when its session goes.
pub struct SecretLink<'a> {
    pub session: &'a str,
    pub key: u64,
}

impl<'a> SecretLink<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (session, key) = text.rsplit_once('-')?;
        Some(Self { session, key: u64::from_str_radix(key, 16).ok()? })
    }
}

impl Display for SecretLink<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}-{:016x}", self.session, self.key)
    }
}
