//! Who a request is from: a bearer token, or the browser's cookie.

use std::net::IpAddr;

use actix_web::body::BoxBody;
use actix_web::dev::{Payload, ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::{FromRequest, HttpMessage, HttpRequest};
use futures_util::future::{LocalBoxFuture, Ready, ok};

use super::cookies::{self, CookieName};
use super::cors;
use super::site::Site;
use super::tasks::run_to_completion;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::keyed_semaphore::KeyedPermit;
use crate::base::player::{Player, is_suspension};
use crate::base::shares::Owner;

/// Whoever is asking, if anyone is signed in.
#[derive(Clone)]
pub struct Visitor(pub Option<Player>);

impl Visitor {
    /// Whoever a request has been found to be from, which for a page is known before its handler runs.
    pub fn known(request: &HttpRequest) -> Option<Self> {
        request.extensions().get().cloned()
    }

    /// Whom queues and rates charge for what this visitor does.
    pub fn owner(&self, Client(address): Client) -> Owner {
        self.0.as_ref().map_or(Owner::Address(address), Player::owner)
    }
}

impl FromRequest for Visitor {
    type Error = Failure;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move { Ok(Self(identify(&request).await?)) })
    }
}

impl FromRequest for Player {
    type Error = Failure;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move { identify(&request).await?.ok_or_else(|| refuse_nobody(&request)) })
    }
}

/// Marks a request from the browser of a player who is suspended.
struct Suspension(Failure);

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
    let player = find_player(request).await?;
    if let Some(player) = &player {
        player.owner().make_current();
        if let Some(requests) = &Site::of(request).requests {
            let permit = requests.wait(player.id).await?;
            request.extensions_mut().insert::<KeyedPermit>(permit);
        }
    }
    request.extensions_mut().insert(Visitor(player.clone()));
    Ok(player)
}

/// Refuses all but admins. It stands before a whole scope, so that nobody else learns anything from any route in it.
pub async fn admit_admins(request: ServiceRequest, next: Next<BoxBody>) -> actix_web::Result<ServiceResponse> {
    let refusal = match identify(request.request()).await {
        // What an admin does takes several writes, and none may be left out.
        Ok(Some(player)) if player.admin => return run_to_completion(async move { next.call(request).await }).await,
        Ok(Some(_)) => Failure::new(Kind::Forbidden, "admin_needed", "Only the site's admins can do that."),
        Ok(None) => refuse_nobody(request.request()),
        Err(failure) => failure,
    };
    Ok(request.error_response(refusal))
}

/// Why a browser's player is taken for nobody, if it is because an admin keeps them out.
pub fn suspension(request: &HttpRequest) -> Option<Failure> {
    request.extensions().get::<Suspension>().map(|Suspension(failure)| failure.clone())
}

/// The player that a browser's token stands for. One who is suspended is nobody, so that the next person can use it.
pub async fn identify_browser(request: &HttpRequest, token: &str) -> Result<Option<Player>> {
    let site = Site::of(request);
    match site.authenticator().identify(token, site.settings.client(request)).await {
        Err(failure) if is_suspension(&failure) => Ok(None),
        player => player,
    }
}

/// The guest whose browser this was until the player signed in, if they have not been taken over.
pub async fn guest_aside(request: &HttpRequest) -> Result<Option<Player>> {
    let token = CookieName::GuestAside.read(request);
    if token.is_empty() {
        return Ok(None);
    }
    let player = identify_browser(request, &token).await?;
    Ok(player.filter(|player| player.guest))
}

async fn find_player(request: &HttpRequest) -> Result<Option<Player>> {
    let authenticator = Site::of(request).authenticator();
    let from = Site::of(request).settings.client(request);
    if let Some(token) = cors::bearer_token(request) {
        return authenticator.identify(token, from).await;
    }
    let token = cookies::token(request);
    if token.is_empty() || cors::is_foreign_call(request) {
        return Ok(None);
    }
    let player = match authenticator.identify(&token, from).await {
        Err(failure) if is_suspension(&failure) => {
            // The browser is nobody's, so that the next person can use it.
            request.extensions_mut().insert(Suspension(failure));
            return Ok(None);
        }
        player => player?,
    };
    // A guest who was set aside may have been let into a class since, and must then use their card.
    let is_aside = CookieName::Player.read(request).is_empty();
    let player = player.filter(|player| player.guest || !is_aside);
    if player.as_ref().is_some_and(|player| player.is_cookie_due) {
        cookies::renew(request);
    }
    if player.is_some() || !authenticator.is_unmarked(&token) {
        return Ok(player);
    }
    // This site does not know the token. It may belong to a guest of another site on this host, who has no other.
    cookies::disown_plain(request);
    guest_aside(request).await
}

/// The answer to a request that needs a player, and has none.
fn refuse_nobody(request: &HttpRequest) -> Failure {
    if let Some(failure) = suspension(request) {
        return failure;
    }
    let detail = "Send a live token as `Authorization: Bearer TOKEN`. POST /api/v1/guests gives one.";
    Failure::new(Kind::Unauthenticated, "unauthenticated", detail)
}
