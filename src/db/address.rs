//! Where a database is, and which kind it is.

use std::fmt;
use std::net::Ipv6Addr;
use std::path::PathBuf;

/// Which of the two databases is in use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    /// What begins a transaction that will write.
    pub fn begin(self) -> &'static str {
        if self == Self::Sqlite { "BEGIN IMMEDIATE" } else { "BEGIN" }
    }

    /// What each new connection is told.
    pub fn settings(self) -> &'static str {
        match self {
            // A commit is on the disk before it is acknowledged. Rare checkpoints write each busy page only once.
            Self::Sqlite => {
                "PRAGMA busy_timeout = 2000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
                 PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 10000;
                 PRAGMA journal_size_limit = 67108864"
            }
            // A connection that has been given up may still be open at the far end, and must not keep its locks.
            // Writers take turns by locking rows. A stricter isolation would fail each one that had to wait.
            Self::Postgres => {
                "SET lock_timeout = '2s'; SET statement_timeout = '4s'; SET idle_in_transaction_session_timeout = '4s';
                 SET client_min_messages = warning; SET default_transaction_isolation = 'read committed'"
            }
        }
    }
}

#[derive(Clone, Debug)]
pub enum Address {
    Sqlite(PathBuf),
    /// A `postgres://` URL.
    Postgres(String),
}

impl std::str::FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once("://") {
            Some(("postgres" | "postgresql", _)) => Ok(Self::Postgres(text.to_owned())),
            None if !text.is_empty() && text != ":memory:" => Ok(Self::Sqlite(text.into())),
            _ => Err("give the path of a file, or a postgres:// URL"),
        }
    }
}

/// Shows nothing that could be a password, however the address was mistyped.
impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) if !may_hold_password(&path.to_string_lossy()) => path.display().fmt(out),
            Self::Postgres(url) if let Some(place) = plain_place(url) => write!(out, "postgres://{place}"),
            _ => out.write_str("that was given"),
        }
    }
}

/// Whether a text has the look of a database's address with a password in it.
pub fn may_hold_password(text: &str) -> bool {
    let text = text.to_lowercase();
    let is_mistyped_url = text.starts_with("postgres") && text.contains([':', '@']);
    let has_user = text.split_once(':').is_some_and(|(_, rest)| rest.contains('@'));
    let has_password_key = text.contains('=') && (text.contains("pass") || text.contains("pwd"));
    text.contains("://") || is_mistyped_url || has_user || has_password_key
}

/// A URL's host, port and database, if it is so well formed that they are surely no more than that.
fn plain_place(url: &str) -> Option<&str> {
    let (_, rest) = url.split_once("://")?;
    let (user, rest) = rest.split_once('@').unwrap_or(("", rest));
    if user.contains(['/', '?', '#']) || rest.contains('@') {
        return None;
    }
    let place = rest.split('?').next()?;
    let (server, database) = place.split_once('/').unwrap_or((place, ""));
    let host = match server.rsplit_once(':') {
        Some((host, port)) if port.parse::<u16>().is_ok() => host,
        _ => server,
    };
    let is_a_host = is_plain_name(host) || host.trim_matches(['[', ']']).parse::<Ipv6Addr>().is_ok();
    (is_a_host && is_plain_name(database)).then_some(place)
}

fn is_plain_name(name: &str) -> bool {
    name.chars().all(|character| character.is_alphanumeric() || "._-".contains(character))
}

/// Why a database cannot be used, in one line.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the database {address}: {reason}")]
pub struct OpenError {
    address: Address,
    reason: String,
}

impl Address {
    pub fn failed(&self, reason: impl fmt::Display) -> OpenError {
        let mut reason = reason.to_string();
        // PostgreSQL quotes the names that it was sent, and a slip can have run the password into any of them.
        if let Self::Postgres(_) = self {
            let pieces = Vec::from_iter(reason.split(['"', '«', '»', '„', '“', '”']));
            if let [before, .., after] = pieces[..] {
                reason = format!("{before}\"…\"{after}");
            }
        }
        OpenError { address: self.clone(), reason }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_shown_without_its_password() {
        let shown = |address: &str| address.parse::<Address>().unwrap().to_string();
        for url in ["postgres://me:secret@db:5432/parlour", "postgresql://db:5432/parlour?password=secret"] {
            assert_eq!(shown(url), "postgres://db:5432/parlour");
        }
        for mistyped in [
            "postgres://me:se@cret@db/parlour",
            "postgres://me:secret/parlour",
            "postgres://me:12/cret@db/parlour",
            "postgres://db/parlour?password=se@cret",
            "postgres://db/parlour&password=secret",
            "postgres:/me:secret@db/parlour",
            "me:secret@db/parlour",
            "host=db password=secret",
        ] {
            assert_eq!(shown(mistyped), "that was given", "{mistyped}");
        }
    }
}
