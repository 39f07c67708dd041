//! The reader's language: which it is, and how messages and failures are put into it.

use std::fmt;

use actix_web::HttpRequest;
use actix_web::http::header::{AcceptLanguage, Header, Quality};
use askama::filters::HtmlSafe;

use super::cookies::CookieName;
use crate::base::failure::{Failure, Kind};
use crate::base::locale::{Locale, Message, ToValue};

/// The language that a browser has chosen with the switch, or else the first that it asks for and the site has.
pub fn language_of(request: &HttpRequest) -> Locale {
    let chosen = Locale::find(&CookieName::Language.read(request));
    chosen.or_else(|| accepted_language(request)).unwrap_or(Locale::ENGLISH)
}

fn accepted_language(request: &HttpRequest) -> Option<Locale> {
    let mut accepted = AcceptLanguage::parse(request).ok()?;
    accepted.retain(|language| language.quality > Quality::ZERO);
    accepted.ranked().iter().find_map(|language| Locale::find(language.item()?.as_str()))
}

/// A message in a language, as a template writes it.
pub struct Localized {
    pub(super) locale: Locale,
    pub(super) message: Message,
}

impl Localized {
    pub fn with(self, name: &'static str, value: impl ToValue) -> Self {
        Self { message: self.message.with(name, value), ..self }
    }
}

impl fmt::Display for Localized {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.locale.html(&self.message))
    }
}

impl HtmlSafe for Localized {}

/// Why something failed, in a language. Where only the English says what is wrong, that is given as well.
pub fn explain(locale: Locale, failure: &Failure) -> Localized {
    let message = match (&failure.message, failure.kind) {
        (Some(message), _) => Message::clone(message),
        _ if locale == Locale::ENGLISH => Message::new("error-detail").with("detail", &failure.detail),
        (None, Kind::NotFound) => Message::new("error-not-found"),
        (None, Kind::RateLimited(wait)) => Message::new("error-too-soon").with("count", wait.as_secs()),
        (None, Kind::Unavailable) => Message::new("error-busy"),
        (None, Kind::Fault) => Message::new("error-fault"),
        (None, Kind::Unreadable) => Message::new("error-unreadable"),
        (None, Kind::TooLarge) => Message::new("error-too-large"),
        (None, _) => Message::new("error-detail").with("detail", &failure.detail),
    };
    Localized { locale, message }
}
