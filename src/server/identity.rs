//! Who a request is from: a bearer token, or the browser's cookie.

use std::net::IpAddr;

use actix_web::body::BoxBody;
use actix_web::dev::{Payload, ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::{FromRequest, HttpMessage, HttpRequest};
use futures_util::future::{LocalBoxFuture, Ready, ok};

use super::cookies::{self, Lifetime, Name};
use super::cors;
use super::hang_ups::carry_through;
use super::site::Site;
use crate::accounts::{Accounts, Player};
use crate::base::failure::{Failure, Kind, Result};
use crate::base::turns::Turn;
use crate::base::work::Owner;

/// Whoever is asking, if anyone is signed in.
#[derive(Clone)]
pub struct Visitor(pub Option<Player>);

impl Visitor {
    /// Whoever a request has been found to be from, which for a page is known before its handler runs.
    pub fn known(request: &HttpRequest) -> Option<Self> {
        request.extensions().get().cloned()
    }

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
        Box::pin(async move { player_or_guest(&request).await.map(Self) })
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
pub async fn identify(request: &HttpRequest) -> Result<Option<Player>> {
    if let Some(Visitor(player)) = Visitor::known(request) {
        return Ok(player);
    }
    let player = recognise(request).await?;
    if let (Some(player), Some(requests)) = (&player, &Site::of(request).requests) {
        let turn = requests.wait(player.id).await?;
        request.extensions_mut().insert::<Turn>(turn);
    }
    request.extensions_mut().insert(Visitor(player.clone()));
    Ok(player)
}

/// Lets only admins on. It stands before a whole scope, so that nobody else learns anything from any route in it.
pub async fn admit_admins(request: ServiceRequest, next: Next<BoxBody>) -> actix_web::Result<ServiceResponse> {
    let refusal = match identify(request.request()).await {
        // What an admin does takes several writes, and none may be left out.
        Ok(Some(player)) if player.admin => return carry_through(async move { next.call(request).await }).await,
        Ok(Some(_)) => Failure::new(Kind::Forbidden, "admin_needed", "Only the site's admins can do that."),
        Ok(None) => unauthenticated(),
        Err(failure) => failure,
    };
    Ok(request.error_response(refusal))
}

/// Why a browser that has a token is taken for nobody's, if there is more to say than that the token has ended.
pub async fn why_nobody(request: &HttpRequest) -> Option<Failure> {
    Site::of(request).accounts.identify(&cookies::token(request)).await.err()
}

/// Whoever is asking, or else a new guest.
pub async fn player_or_guest(request: &HttpRequest) -> Result<Player> {
    match identify(request).await? {
        Some(player) => Ok(player),
        None => admit_guest(request).await,
    }
}

/// Makes a guest, whose browser this then is.
pub async fn admit_guest(request: &HttpRequest) -> Result<Player> {
    let site = Site::of(request);
    let guest = site.accounts.admit_guest(site.settings.client(request)).await?;
    Name::Player.set(request, guest.token, Lifetime::Lasting);
    request.extensions_mut().insert(Visitor(Some(guest.player.clone())));
    Ok(guest.player)
}

/// The guest whose browser this was until the player signed in, if they have not been taken over.
pub async fn guest_aside(request: &HttpRequest) -> Result<Option<Player>> {
    let token = Name::GuestAside.read(request);
    let player = if token.is_empty() { None } else { Site::of(request).accounts.identify_browser(&token).await? };
    Ok(player.filter(|player| player.guest))
}

async fn recognise(request: &HttpRequest) -> Result<Option<Player>> {
    let accounts = &Site::of(request).accounts;
    if let Some(token) = cors::bearer_token(request) {
        return accounts.identify(token).await;
    }
    let token = cookies::token(request);
    if token.is_empty() || cors::is_foreign_call(request) {
        return Ok(None);
    }
    let player = accounts.identify_browser(&token).await?;
    if player.is_some() || !Accounts::is_unmarked(&token) {
        return Ok(player);
    }
    // It may be all that a guest of another site on this host has.
    cookies::disown_plain(request);
    guest_aside(request).await
}

fn unauthenticated() -> Failure {
    let detail = "Send a live token as `Authorization: Bearer TOKEN`. POST /api/v1/guests gives one.";
    Failure::new(Kind::Unauthenticated, "unauthenticated", detail)
}
