//! What a page says that the form before it has done. It travels in a cookie, and is said once.

use actix_web::{HttpRequest, HttpResponse};
use serde::{Deserialize, Serialize};

use super::cookies::{CookieName, Lifetime};
use super::site::Site;

/// Something that has just been done.
#[derive(Serialize, Deserialize)]
pub enum Notice {
    Saved,
    Deleted,
    Discarded,
    PasswordChanged,
    TakenOver,
    /// It holds the token's secret.
    TokenMade(String),
    TokenRevoked,
    /// An admin has made a password, and is to pass it on.
    PasswordMade {
        name: String,
        password: String,
    },
    Reported,
    SeatReleased,
    VoteLate,
    /// It holds what was typed for the card, to be corrected.
    WrongCard(String),
    Assigned,
    HandedIn,
    AnotherTry,
    StaysSignedIn,
}

impl Notice {
    /// The notice that a request has brought.
    pub fn of(request: &HttpRequest) -> Option<Self> {
        let json = hex::decode(CookieName::Notice.read(request)).ok()?;
        serde_json::from_slice(&json).ok()
    }

    /// Sends the browser on to a page, which says it.
    pub fn on(self, request: &HttpRequest, path: &str) -> HttpResponse {
        let json = serde_json::json!(self).to_string();
        CookieName::Notice.set(request, hex::encode(json), Lifetime::Moment);
        Site::of(request).settings.links.redirect(path)
    }

    /// The key of the message that says it.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Saved | Self::PasswordMade { .. } => "notice-saved",
            Self::Deleted => "notice-deleted",
            Self::Discarded => "notice-discarded",
            Self::PasswordChanged => "notice-password-changed",
            Self::TakenOver => "notice-taken-over",
            Self::TokenMade(_) => "notice-token-made",
            Self::TokenRevoked => "notice-token-revoked",
            Self::Reported => "notice-reported",
            Self::SeatReleased => "notice-seat-released",
            Self::VoteLate => "notice-vote-late",
            Self::WrongCard(_) => "error-card",
            Self::Assigned => "notice-assigned",
            Self::HandedIn => "notice-handed-in",
            Self::AnotherTry => "notice-another-try",
            Self::StaysSignedIn => "notice-stays-signed-in",
        }
    }
}
