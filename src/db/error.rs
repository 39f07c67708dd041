//! What can go wrong with a statement, in terms that both databases share.

use sqlx::error::{DatabaseError, ErrorKind};

use crate::base::failure::{Failure, Kind};
use crate::base::request_id::RequestId;

pub(super) const SHARE_IS_BUSY: &str = "one player, room or address has too many requests waiting for the database";

/// Why the database did not do as asked. Nothing was written, unless it was a commit's answer that never came.
#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    /// It is locked, full, restarting or out of reach. Trying again may work.
    #[error("the database is unavailable: {0}")]
    Unavailable(String),
    /// Too many requests are waiting for it.
    #[error("too many requests are waiting for the database")]
    Overloaded,
    /// One player, room or address has used up its share of the connections. Others may be served as usual.
    #[error("{SHARE_IS_BUSY}")]
    ShareBusy,
    /// A row with that key exists.
    #[error("that already exists")]
    Duplicate,
    /// A row that this one refers to has been deleted.
    #[error("that no longer exists")]
    Gone,
    /// The change would have passed a quota.
    #[error(transparent)]
    Refused(#[from] Failure),
    /// Anything else: a fault in Parlour or in the data.
    #[error("{0}")]
    Fault(String),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        use sqlx::Error::{Database, Io, PoolClosed, PoolTimedOut, Protocol, Tls, WorkerCrashed};
        match &error {
            Database(cause) if cause.kind() == ErrorKind::UniqueViolation => Self::Duplicate,
            Database(cause) if cause.kind() == ErrorKind::ForeignKeyViolation => Self::Gone,
            Database(cause) if is_transient(cause.as_ref()) => Self::Unavailable(cause.message().to_owned()),
            Database(cause) => Self::Fault(cause.message().to_owned()),
            // The pool gives this error for nothing else.
            PoolTimedOut => Self::ShareBusy,
            Io(_) | Tls(_) | Protocol(_) | PoolClosed | WorkerCrashed => Self::Unavailable(error.to_string()),
            _ => Self::Fault(error.to_string()),
        }
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Unavailable(cause) => {
                tracing::warn!(id = RequestId::current(), %cause, "the database is unavailable");
                unavailable()
            }
            StoreError::ShareBusy => {
                tracing::warn!(id = RequestId::current(), "{SHARE_IS_BUSY}");
                unavailable()
            }
            StoreError::Overloaded => Self::overloaded(),
            StoreError::Gone => Self::new(Kind::NotFound, "not_found", "That has been deleted."),
            StoreError::Refused(failure) => failure,
            StoreError::Duplicate | StoreError::Fault(_) => Self::fault(error),
        }
    }
}

impl From<serde_json::Error> for StoreError {
    fn from(error: serde_json::Error) -> Self {
        Self::Fault(format!("stored JSON does not read: {error}"))
    }
}

fn unavailable() -> Failure {
    Failure::new(Kind::Unavailable, "unavailable", "The database is not available. Try again in a moment.")
}

fn is_transient(error: &dyn DatabaseError) -> bool {
    /// Busy, locked, out of memory, read-only, I/O error, full, cannot open.
    const SQLITE: [u32; 7] = [5, 6, 7, 8, 10, 13, 14];
    /// Connection, read-only standby, idle too long, deadlock, resources, locked or closed, shutdown, system.
    const POSTGRES: [&str; 8] = ["08", "25006", "25P03", "40", "53", "55", "57", "58"];

    let code = error.code().unwrap_or_default();
    if error.try_downcast_ref::<sqlx::sqlite::SqliteError>().is_some() {
        // The low byte of an extended code is its primary code.
        code.parse::<u32>().is_ok_and(|extended| SQLITE.contains(&(extended & 0xff)))
    } else {
        POSTGRES.iter().any(|class| code.starts_with(class))
    }
}
