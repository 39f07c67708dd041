//! Who a request is from: a bearer token, or the browser's cookie.

use std::net::IpAddr;

use actix_web::cookie::{Cookie, SameSite, time};
use actix_web::dev::Payload;
use actix_web::http::header;
use actix_web::{FromRequest, HttpMessage, HttpRequest};
use futures_util::future::{LocalBoxFuture, Ready, ok};

use super::site::Site;
use crate::accounts::Player;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::turns::Turn;
use crate::base::work::Owner;

const COOKIE: &str = "parlour";
/// The longest that browsers allow. The token inside expires on the server's terms.
const COOKIE_DAYS: i64 = 400;

/// Whoever is asking, if anyone is signed in.
pub struct Visitor(pub Option<Player>);

impl Visitor {
    /// Whose turn their slow work takes.
    pub fn owner(&self, Client(address): Client) -> Owner {
        self.0.as_ref().map_or(Owner::Address(address), Player::owner)
    }
}

impl FromRequest for Visitor {
    type Error = Failure;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move { identify(&request).await.map(Self) })
    }
}

impl FromRequest for Player {
    type Error = Failure;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move { identify(&request).await?.ok_or_else(unauthenticated) })
    }
}

/// Whoever is asking, made a guest if they were nobody. Only a posted form may ask for this.
pub struct Entrant(pub Player);

impl FromRequest for Entrant {
    type Error = Failure;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            if let Some(player) = identify(&request).await? {
                return Ok(Self(player));
            }
            let site = Site::of(&request);
            let guest = site.accounts.admit_guest(site.settings.client(&request)).await?;
            set_cookie(&request, Some(guest.token));
            Ok(Self(guest.player))
        })
    }
}

/// The address that a request counts against.
pub struct Client(pub IpAddr);

impl FromRequest for Client {
    type Error = Failure;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ok(Self(Site::of(request).settings.client(request)))
    }
}

/// Finds who is asking, and waits until they have few enough other requests under way.
async fn identify(request: &HttpRequest) -> Result<Option<Player>> {
    let player = recognise(request).await?;
    if let (Some(player), Some(requests)) = (&player, &Site::of(request).requests) {
        let turn = requests.wait(player.id).await?;
        request.extensions_mut().insert::<Turn>(turn);
    }
    Ok(player)
}

async fn recognise(request: &HttpRequest) -> Result<Option<Player>> {
    let accounts = &Site::of(request).accounts;
    // Any other scheme is a proxy's own business, and leaves the cookie to speak.
    let authorization =
        request.headers().get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    if let Some((_, token)) = authorization.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) {
        return accounts.identify(token.trim()).await;
    }
    // Another program on this host may have set a cookie that does not parse, which must not hide ours.
    let headers = request.headers().get_all(header::COOKIE).map(|value| String::from_utf8_lossy(value.as_bytes()));
    let ours = |cookies: std::borrow::Cow<str>| {
        cookies.split(';').find_map(|cookie| Some(cookie.trim().strip_prefix(COOKIE)?.strip_prefix('=')?.to_owned()))
    };
    let Some(token) = headers.filter_map(ours).next() else { return Ok(None) };
    let player = accounts.identify(&token).await?;
    // An error page shows who is signed in.
    request.extensions_mut().insert(player.clone());
    Ok(player)
}

fn unauthenticated() -> Failure {
    let detail = "Send a live token as `Authorization: Bearer TOKEN`. POST /api/v1/guests gives one.";
    Failure::new(Kind::Unauthenticated, "unauthenticated", detail)
}

/// Has the answer, whatever it turns out to be, set the cookie to a token or, given none, clear it.
pub fn set_cookie(request: &HttpRequest, token: Option<String>) {
    let days = if token.is_some() { COOKIE_DAYS } else { 0 };
    let cookie = Cookie::build(COOKIE, token.unwrap_or_default())
        .path(Site::of(request).settings.links.to("/"))
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(Site::of(request).settings.origin(request).starts_with("https:"))
        .max_age(time::Duration::days(days))
        .finish();
    request.extensions_mut().insert::<Cookie<'static>>(cookie);
}
