//! Why a request was not carried out, in terms that do not depend on HTTP.

use std::time::Duration;

use parlour_core::Refusal;
use parlour_core::stored::Damaged;

use super::locale::{Locale, Message};
use super::request_id::RequestId;

/// The code of a refused edit that was based on a text which has since been changed.
pub const CHANGED_MEANWHILE: &str = "changed_meanwhile";
const DAMAGED: &str = "damaged";

/// The result of anything that a player asks for.
pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// The broad causes of failure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// The request could not be read at all.
    Unreadable,
    /// Nobody is signed in, or the name or password is wrong.
    Unauthenticated,
    /// The player may not do this.
    Forbidden,
    /// There is no such thing, or it is somebody else's.
    NotFound,
    /// The thing exists, but is not asked for in that way.
    WrongMethod,
    /// Not possible in the present state.
    Conflict,
    /// Not possible until this long has passed.
    NotYet(Duration),
    /// Past a size limit.
    TooLarge,
    /// A value is wrong.
    Invalid,
    /// Too much, too soon: try again after this long.
    RateLimited(Duration),
    /// The server cannot do it just now.
    Unavailable,
    /// A fault in the server.
    Fault,
}

/// A refused or failed request. Nothing was changed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{detail}")]
pub struct Failure {
    pub kind: Kind,
    /// A stable name for programs.
    pub code: &'static str,
    /// What went wrong and what to do, for people.
    pub detail: String,
    /// What is wrong in a refused file, line by line.
    pub mistakes: Vec<Mistake>,
    /// The field of a form that is at fault.
    pub field: Option<&'static str>,
    /// What a page says of it, in any language. Without one, a page in English gives the detail.
    pub message: Option<Box<Message>>,
}

/// Something wrong at one line of a file.
#[derive(Clone, Debug, serde::Serialize, utoipa::ToSchema)]
pub struct Mistake {
    /// The line, counting from 1.
    pub line: usize,
    /// What is wrong, and what to do.
    pub message: String,
}

impl Failure {
    pub fn new(kind: Kind, code: &'static str, detail: impl Into<String>) -> Self {
        Self { kind, code, detail: detail.into(), mistakes: Vec::new(), field: None, message: None }
    }

    /// A failure whose detail is a message of the catalogues, in English.
    pub fn translatable(kind: Kind, code: &'static str, message: Message) -> Self {
        Self::new(kind, code, Locale::ENGLISH.text(&message)).with_message(message)
    }

    /// Gives pages a translated message to show in place of the detail.
    pub fn with_message(self, message: Message) -> Self {
        Self { message: Some(Box::new(message)), ..self }
    }

    /// Names the field of a form that is at fault.
    pub fn about(self, field: &'static str) -> Self {
        Self { field: Some(field), ..self }
    }

    /// Whether the same request may well work in a moment.
    pub fn is_passing(&self) -> bool {
        matches!(self.kind, Kind::RateLimited(_) | Kind::Unavailable | Kind::Fault)
    }

    pub fn invalid(detail: impl Into<String>) -> Self {
        Self::new(Kind::Invalid, "invalid", detail)
    }

    /// A wrong value, explained by a message of the catalogues.
    pub fn invalid_translatable(message: Message) -> Self {
        Self::translatable(Kind::Invalid, "invalid", message)
    }

    pub fn not_found(thing: &str) -> Self {
        Self::new(Kind::NotFound, "not_found", format!("There is no such {thing}. Check the address."))
    }

    pub fn too_large(detail: impl Into<String>) -> Self {
        Self::new(Kind::TooLarge, "too_large", detail)
    }

    /// More work is waiting than the server takes on.
    pub fn overloaded() -> Self {
        Self::busy("The server is very busy. Try again in a moment.")
    }

    /// An overload whose detail says what there is too much of.
    pub fn busy(detail: &str) -> Self {
        Self::new(Kind::Unavailable, "overloaded", detail)
    }

    /// A job that would take more than its budget.
    pub fn too_much_work(detail: &str) -> Self {
        Self::new(Kind::Invalid, "too_much_work", detail)
    }

    /// Whether a stored game cannot be played on.
    pub fn is_damage(&self) -> bool {
        self.code == DAMAGED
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

impl From<Damaged> for Failure {
    fn from(cause: Damaged) -> Self {
        tracing::warn!(id = RequestId::current(), %cause, "a stored game cannot be opened");
        Self::new(Kind::Conflict, DAMAGED, format!("This game cannot be opened: {cause}. You can discard it."))
            .with_message(Message::new("error-damaged"))
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::fault(error)
    }
}
