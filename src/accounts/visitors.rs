//! Making a browser's visitor a guest, and what its cookies say of who has used it before.

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpMessage, HttpRequest};
use futures_util::future::LocalBoxFuture;

use super::browsers::browser_id_in;
use super::{Claimant, SignedIn};
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::web::cookies::{self, CookieName, Lifetime};
use crate::web::feature::Holdings;
use crate::web::identity::{Visitor, identify};
use crate::web::site::Site;

/// Whoever is asking, made a guest if they were nobody. Only a posted form may ask for this.
pub struct PlayerOrGuest(pub Player);

impl FromRequest for PlayerOrGuest {
    type Error = Failure;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move { player_or_guest(&request).await.map(Self) })
    }
}

/// Whoever is asking, or else a new guest.
pub async fn player_or_guest(request: &HttpRequest) -> Result<Player> {
    if let Some(player) = identify(request).await? {
        return Ok(player);
    }
    let site = Site::of(request);
    let from = site.settings.client(request);
    let guest = site.accounts().admit_guest(from, Owner::Address(from)).await?;
    hand_browser_to(request, &guest);
    Ok(guest.player)
}

/// Has a new guest begin something, and only then gives them the browser. If they are refused, its last player stays.
/// The guest counts against `room` if they are made for a seat there, and otherwise against their address.
pub async fn start_afresh<T>(
    request: &HttpRequest,
    room: Option<Owner>,
    begin: impl AsyncFnOnce(&Player) -> Result<T>,
) -> Result<T> {
    let site = Site::of(request);
    let previous_player = identify(request).await?;
    let from = site.settings.client(request);
    let payer = room.unwrap_or(Owner::Address(from));
    let guest = site.accounts().admit_guest(from, payer).await?;
    let begun = match begin(&guest.player).await {
        Ok(begun) => begun,
        Err(refusal) => {
            // A guest who cannot be withdrawn just now is cleared in time, like any other.
            let _ = site.accounts().withdraw_guest(&guest.player, payer).await;
            return Err(refusal);
        }
    };
    if let Some(player) = previous_player {
        site.accounts().sign_out(&player).await?;
    }
    hand_browser_to(request, &guest);
    Ok(begun)
}

/// Gives the browser to whoever has this token. Its last player is signed out, unless they are a guest who has
/// something. Such a guest has no other way back in, and so is set aside.
pub async fn change_player(request: &HttpRequest, token: String, lifetime: Lifetime) -> Result<()> {
    let site = Site::of(request);
    if let Some(last_player) = identify(request).await? {
        if last_player.guest && !Holdings::of(site, &last_player).await?.is_empty() {
            CookieName::GuestAside.set(request, cookies::token(request), Lifetime::Lasting);
        } else {
            site.accounts().sign_out(&last_player).await?;
        }
    }
    CookieName::Player.set(request, token, lifetime);
    Ok(())
}

fn hand_browser_to(request: &HttpRequest, guest: &SignedIn) {
    CookieName::Player.set(request, guest.token.clone(), Lifetime::Lasting);
    request.extensions_mut().insert(Visitor(Some(guest.player.clone())));
}

/// Who is giving the password of the account with this name. The rest of the request draws on their share.
pub(super) fn claimant(request: &HttpRequest, name: &str) -> Claimant {
    let site = Site::of(request);
    let cookie = CookieName::Browser.read(request);
    let claimant = site.accounts().claimant(name, &cookie, site.settings.client(request));
    claimant.owner().make_current();
    claimant
}

/// Makes a browser known from now on to the account whose password it has just given.
pub(super) fn remember_browser(request: &HttpRequest, account: &Player) {
    let old_cookie = CookieName::Browser.read(request);
    let cookie = Site::of(request).accounts().signed_browser_cookie(&account.name, &old_cookie);
    CookieName::Browser.set(request, cookie, Lifetime::Lasting);
}

/// A random id that stays with a browser, whoever uses it.
pub fn browser_id(request: &HttpRequest) -> String {
    let cookie = CookieName::Browser.read(request);
    let id = browser_id_in(&cookie);
    if !cookie.starts_with(&id) {
        CookieName::Browser.set(request, id.clone(), Lifetime::Lasting);
    }
    id
}
