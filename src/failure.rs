//! Why a request was not carried out, in terms that do not depend on HTTP.

use std::time::Duration;

use crate::games::Refusal;
use crate::request_id::RequestId;
use crate::store::StoreError;

/// The result of anything that a player asks for.
pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// The broad causes of failure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// The request could not be read at all.
    Unreadable,
    /// Nobody is signed in, or the name or password is wrong.
    Unknown,
    /// The player may not do this.
    Forbidden,
    /// There is no such thing, or it is somebody else's.
    NotFound,
    /// The thing exists, but is not asked for in that way.
    WrongMethod,
    /// Not possible in the present state.
    Conflict,
    /// Past a size limit.
    TooLarge,
    /// A value is wrong.
    Invalid,
    /// Too much, too soon: try again after this long.
    TooSoon(Duration),
    /// The server cannot do it just now.
    Unavailable,
    /// A fault in the server.
    Fault,
}

/// A refused or failed request. Nothing was changed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{detail}")]
pub struct Failure {
    /// The broad cause.
    pub kind: Kind,
    /// A stable name for programs.
    pub code: &'static str,
    /// What went wrong and what to do, for people.
    pub detail: String,
}

impl Failure {
    /// A failure of any kind.
    pub fn new(kind: Kind, code: &'static str, detail: impl Into<String>) -> Self {
        Self { kind, code, detail: detail.into() }
    }

    /// A wrong value.
    pub fn invalid(detail: impl Into<String>) -> Self {
        Self::new(Kind::Invalid, "invalid", detail)
    }

    /// No such `thing`.
    pub fn not_found(thing: &str) -> Self {
        Self::new(Kind::NotFound, "not_found", format!("There is no such {thing}. Check the address."))
    }

    /// Past a size limit.
    pub fn too_large(detail: impl Into<String>) -> Self {
        Self::new(Kind::TooLarge, "too_large", detail)
    }

    /// More work is waiting than the server takes on.
    pub fn overloaded() -> Self {
        Self::new(Kind::Unavailable, "overloaded", "The server is very busy. Try again in a moment.")
    }

    /// A fault, whose cause goes to the log and not to the player.
    pub fn fault(cause: impl std::fmt::Display) -> Self {
        tracing::error!(id = RequestId::current(), %cause, "fault");
        Self::new(Kind::Fault, "internal", "Something went wrong in the server. Its log has the cause.")
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Invalid(reason) => Self::invalid(reason),
            Refusal::NotNow { code, reason } => Self::new(Kind::Conflict, code, reason),
        }
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Unavailable(cause) => {
                tracing::warn!(id = RequestId::current(), %cause, "the database is unavailable");
                Self::new(Kind::Unavailable, "unavailable", "The database is not available. Try again in a moment.")
            }
            StoreError::Overloaded => Self::overloaded(),
            StoreError::Gone => Self::new(Kind::NotFound, "not_found", "That has been deleted."),
            StoreError::Duplicate | StoreError::Fault(_) => Self::fault(error),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::fault(error)
    }
}
