//! Where a database is, and which kind it is.

use std::fmt;
use std::path::PathBuf;

/// The two databases, where they differ.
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
            Self::Postgres => {
                "SET lock_timeout = '2s'; SET statement_timeout = '4s'; SET idle_in_transaction_session_timeout = '4s';
                 SET client_min_messages = warning"
            }
        }
    }
}

/// Where a database is.
#[derive(Clone, Debug)]
pub enum Address {
    /// A file.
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

/// Leaves out the parts of a URL that can hold a password.
impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(out),
            Self::Postgres(url) => {
                let place = url.rsplit_once('@').or(url.split_once("://")).map_or("", |(_, place)| place);
                write!(out, "postgres://{}", place.split('?').next().unwrap_or_default())
            }
        }
    }
}

/// Why a database cannot be used, in one line.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the database {address}: {reason}")]
pub struct OpenError {
    address: Address,
    reason: String,
}

impl Address {
    pub(super) fn failed(&self, reason: impl fmt::Display) -> OpenError {
        OpenError { address: self.clone(), reason: reason.to_string() }
    }

    /// Refuses a SQLite file that is not there, for commands that should not create one.
    pub fn existing(&self) -> Result<&Self, OpenError> {
        match self {
            Self::Sqlite(path) if !path.is_file() => Err(self.failed("there is no such file")),
            _ => Ok(self),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_shown_without_its_password() {
        for url in ["postgres://me:se@cret@db:5432/parlour", "postgresql://db:5432/parlour?password=secret"] {
            assert_eq!(url.parse::<Address>().unwrap().to_string(), "postgres://db:5432/parlour");
        }
    }
}
