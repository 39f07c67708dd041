//! The site's cookies: reading them, and having an answer change them whatever it turns out to be.

use actix_web::cookie::{Cookie, SameSite, time};
use actix_web::http::header;
use actix_web::{HttpMessage, HttpRequest};
use serde::{Deserialize, Serialize};

use super::site::Site;

const PLAIN: &str = "parlour";

/// Marks a request whose cookie of that name has turned out not to be this site's.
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
}

/// How long a browser keeps a cookie.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Lifetime {
    /// Long enough to load a page.
    Moment,
    /// Until it is closed.
    BrowserSession,
    /// The longest that browsers allow. A token expires on the server's terms.
    Lasting,
}

/// A cookie's new value. An empty one removes it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Change {
    pub name: CookieName,
    pub value: String,
    lifetime: Lifetime,
}

impl CookieName {
    /// Its value in a request, or nothing.
    pub fn read(self, request: &HttpRequest) -> String {
        sent(request, &self.key(request)).unwrap_or_default()
    }

    /// Has the answer set it.
    pub fn set(self, request: &HttpRequest, value: String, lifetime: Lifetime) {
        Change { name: self, value, lifetime }.make(request);
    }

    /// Has the answer remove it.
    pub fn clear(self, request: &HttpRequest) {
        self.set(request, String::new(), Lifetime::Moment);
    }

    /// A browser sends a host's cookies to all of its ports and paths, so each site's have names of their own.
    /// The player's has the plain name that release 1 gave it, unless another site may be using that.
    fn key(self, request: &HttpRequest) -> String {
        let site = Site::of(request);
        let stem = match self {
            Self::Player => PLAIN,
            Self::GuestAside => "parlour_guest",
            Self::Notice => "parlour_notice",
            Self::Language => "parlour_language",
            Self::Browser => "parlour_browser",
        };
        let own = format!("{stem}_{}", site.authenticator().site_mark());
        let is_plain_free = || {
            !request.extensions().contains::<Disowned>()
                && sent(request, PLAIN).is_none_or(|token| !site.authenticator().is_anothers(&token))
        };
        let is_plain = self == Self::Player
            && site.settings.links.is_at_root()
            && sent(request, &own).is_none()
            && is_plain_free();
        if is_plain { PLAIN.into() } else { own }
    }
}

/// The value of a cookie in a request.
fn sent(request: &HttpRequest, key: &str) -> Option<String> {
    // Another program on this host may have set a cookie that does not parse, which must not hide ours.
    let mut headers = request.headers().get_all(header::COOKIE).map(|value| String::from_utf8_lossy(value.as_bytes()));
    let ours = |cookie: &str| Some(cookie.trim().strip_prefix(key)?.strip_prefix('=')?.to_owned());
    headers.find_map(|cookies| cookies.split(';').find_map(ours))
}

impl Change {
    /// Those that the answer to a request is to make.
    pub fn pending(request: &HttpRequest) -> Vec<Self> {
        request.extensions().get::<Vec<Self>>().cloned().unwrap_or_default()
    }

    /// Adds it to those, in place of any earlier change to the same cookie.
    pub fn make(self, request: &HttpRequest) {
        let mut extensions = request.extensions_mut();
        let pending = extensions.get_or_insert_with(Vec::<Self>::new);
        pending.retain(|earlier| earlier.name != self.name);
        pending.push(self);
    }

    /// As the answer's header has it.
    pub fn cookie(self, request: &HttpRequest) -> Cookie<'static> {
        let max_age = match self.lifetime {
            _ if self.value.is_empty() => Some(time::Duration::ZERO),
            Lifetime::Moment => Some(time::Duration::minutes(1)),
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

/// The token by which a browser is known, or nothing.
pub fn token(request: &HttpRequest) -> String {
    in_use(request).read(request)
}

/// Sets a browser's lasting cookies again, since it would drop each 400 days after it was last set.
pub fn renew(request: &HttpRequest) {
    for name in [in_use(request), CookieName::Language, CookieName::Browser] {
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
