//! The site's cookies: reading them, and having an answer change them whatever it turns out to be.

use actix_web::cookie::{Cookie, SameSite, time};
use actix_web::http::header;
use actix_web::{HttpMessage, HttpRequest};
use serde::{Deserialize, Serialize};

use super::site::Site;

/// The name of the player's cookie without the site's mark. Browsers still hold those that version 0.1 set under it.
const PLAIN_NAME: &str = "parlour";

/// Marks a request whose cookie of the plain name has turned out not to be this site's.
struct Disowned;

/// One of the site's cookies.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum CookieName {
    /// The token of whoever is playing.
    Player,
    /// The token of a guest whose browser somebody else has signed in on. It is theirs again afterwards.
    GuestAside,
    /// What the next page is to say has been done.
    Notice,
    /// The language that was chosen with the switch.
    Language,
    /// Which accounts have been signed in to on this browser. It outlasts signing out.
    Browser,
    /// What a teacher's latest cards were made from, so that she can print them.
    Cards,
    /// The size and the typeface that stories are read in.
    Lettering,
}

/// How long a browser keeps a cookie.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Lifetime {
    /// Long enough to load a page.
    Moment,
    Hour,
    /// Until it is closed.
    BrowserSession,
    /// The longest that browsers allow. A token expires on the server's terms.
    Lasting,
}

/// A cookie's new value. An empty one removes it.
#[derive(Clone, Serialize, Deserialize)]
pub struct CookieChange {
    pub name: CookieName,
    pub value: String,
    lifetime: Lifetime,
}

impl CookieName {
    /// Its value in a request, which is empty if it was not sent.
    pub fn read(self, request: &HttpRequest) -> String {
        sent_value(request, &self.key(request)).unwrap_or_default()
    }

    /// Has the answer set it.
    pub fn set(self, request: &HttpRequest, value: String, lifetime: Lifetime) {
        CookieChange { name: self, value, lifetime }.schedule(request);
    }

    /// Has the answer remove it.
    pub fn clear(self, request: &HttpRequest) {
        self.set(request, String::new(), Lifetime::Moment);
    }

    /// A browser sends a host's cookies to all of its ports and paths, so each site's have names of their own.
    /// The player's cookie has the plain name, unless another site may be using that.
    fn key(self, request: &HttpRequest) -> String {
        let site = Site::of(request);
        let stem = match self {
            Self::Player => PLAIN_NAME,
            Self::GuestAside => "parlour_guest",
            Self::Notice => "parlour_notice",
            Self::Language => "parlour_language",
            Self::Browser => "parlour_browser",
            Self::Cards => "parlour_cards",
            Self::Lettering => "parlour_lettering",
        };
        let marked = format!("{stem}_{}", site.authenticator().site_mark());
        let may_be_plain = self == Self::Player && site.settings.links.is_at_root();
        if may_be_plain && sent_value(request, &marked).is_none() && is_plain_name_free(request) {
            return PLAIN_NAME.into();
        }
        marked
    }
}

/// Whether no other site on this host is known to be using the plain name.
fn is_plain_name_free(request: &HttpRequest) -> bool {
    if request.extensions().contains::<Disowned>() {
        return false;
    }
    let Some(token) = sent_value(request, PLAIN_NAME) else { return true };
    !Site::of(request).authenticator().is_anothers(&token)
}

/// The value of a cookie in a request.
fn sent_value(request: &HttpRequest, key: &str) -> Option<String> {
    // actix's parser is not used, since one malformed cookie of another program on this host would hide all of ours.
    for header in request.headers().get_all(header::COOKIE) {
        for cookie in String::from_utf8_lossy(header.as_bytes()).split(';') {
            if let Some((name, value)) = cookie.trim().split_once('=')
                && name == key
            {
                return Some(value.to_owned());
            }
        }
    }
    None
}

impl CookieChange {
    /// The changes that the answer to a request is to make.
    pub fn pending(request: &HttpRequest) -> Vec<Self> {
        request.extensions().get::<Vec<Self>>().cloned().unwrap_or_default()
    }

    /// Has the answer make this change, in place of any earlier change to the same cookie.
    pub fn schedule(self, request: &HttpRequest) {
        let mut extensions = request.extensions_mut();
        let pending = extensions.get_or_insert_with(Vec::<Self>::new);
        pending.retain(|earlier| earlier.name != self.name);
        pending.push(self);
    }

    /// The cookie that the answer's `Set-Cookie` header is to carry.
    pub fn cookie(self, request: &HttpRequest) -> Cookie<'static> {
        let max_age = match self.lifetime {
            _ if self.value.is_empty() => Some(time::Duration::ZERO),
            Lifetime::Moment => Some(time::Duration::minutes(1)),
            Lifetime::Hour => Some(time::Duration::hours(1)),
            Lifetime::BrowserSession => None,
            Lifetime::Lasting => Some(time::Duration::days(400)),
        };
        let settings = &Site::of(request).settings;
        let mut cookie = Cookie::build(self.name.key(request), self.value)
            .path(settings.links.to("/"))
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(settings.origin(request).starts_with("https:"))
            .finish();
        cookie.set_max_age(max_age);
        cookie
    }
}

/// Leaves the cookie of the plain name alone for the rest of a request.
pub fn disown_plain(request: &HttpRequest) {
    request.extensions_mut().insert(Disowned);
}

/// The token by which a browser is known, which is empty if it has none.
pub fn token(request: &HttpRequest) -> String {
    in_use(request).read(request)
}

/// Sets a browser's lasting cookies again, since it would drop each 400 days after it was last set.
pub fn renew(request: &HttpRequest) {
    for name in [in_use(request), CookieName::Language, CookieName::Browser, CookieName::Lettering] {
        let value = name.read(request);
        if !value.is_empty() {
            name.set(request, value, Lifetime::Lasting);
        }
    }
}

/// The cookie that says who is playing.
fn in_use(request: &HttpRequest) -> CookieName {
    if CookieName::Player.read(request).is_empty() { CookieName::GuestAside } else { CookieName::Player }
}
