//! The pages behind the links that a player gives out: one to join them, and one to watch.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use parlour_invaders::ShipKind;
use parlour_invaders::seated::SeatedGame;
use serde::Deserialize;

use crate::accounts::visitors::PlayerOrGuest;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::sessions::{Audience, Hosted};
use crate::web::external_address::{ExternalAddress, Reach};
use crate::web::extract::Id;
use crate::web::forms::Fields;
use crate::web::frame::{Frame, render};
use crate::web::identity::Visitor;
use crate::web::links::game_path;
use crate::web::site::SiteData;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_invitation).service(accept_invitation).service(show_invitation_code);
    config.service(begin_broadcast).service(end_broadcast).service(show_sharing).service(show_broadcast);
}

#[derive(Template)]
#[template(path = "invaders/invitation.html")]
struct InvitationPage<'a> {
    frame: &'a Frame,
    path: String,
    names: String,
    free_seat: Option<usize>,
}

#[derive(Template)]
#[template(path = "invaders/sharing.html")]
struct SharingPage<'a> {
    frame: &'a Frame,
    game_path: String,
    path: String,
    outside: ExternalAddress,
}

#[derive(Template)]
#[template(path = "invaders/broadcast.html")]
struct BroadcastPage<'a> {
    frame: &'a Frame,
    id: &'a str,
    names: Vec<String>,
}

#[derive(Deserialize)]
struct JoinForm {
    ship: Option<ShipKind>,
}

/// The path of the page where a friend joins.
pub fn invitation_path(invitation: &str) -> String {
    format!("/invaders/join/{invitation}")
}

/// The path of the page where anyone watches.
pub fn broadcast_path(broadcast: &str) -> String {
    format!("/invaders/live/{broadcast}")
}

#[get("/invaders/join/{invitation}")]
async fn show_invitation(site: SiteData, frame: Frame, invitation: Id) -> Result<HttpResponse> {
    let session = site.invaders().invited_to(frame.viewer.as_ref(), &invitation).await?;
    if session.audience != Audience::Spectator {
        return Ok(site.settings.links.redirect(&game_path(SeatedGame::ID, &session.id)));
    }
    let free_seat = session.game.crew.and_then(|crew| crew.free_seat());
    let frame = &frame.live();
    let names = site.invaders().player_names(&session.id).await?;
    render(frame, &InvitationPage { frame, path: invitation_path(&invitation), names, free_seat })
}

#[post("/invaders/join/{invitation}")]
async fn accept_invitation(
    site: SiteData,
    invitation: Id,
    form: Fields<JoinForm>,
    player: PlayerOrGuest,
) -> Result<HttpResponse> {
    let session = site.invaders().accept_invitation(&player.0, &invitation, form.0.ship).await?;
    Ok(site.settings.links.redirect(&game_path(SeatedGame::ID, &session.id)))
}

#[get("/invaders/join/{invitation}/qr.svg")]
async fn show_invitation_code(
    site: SiteData,
    request: HttpRequest,
    visitor: Visitor,
    invitation: Id,
) -> Result<HttpResponse> {
    site.invaders().invited_to(visitor.0.as_ref(), &invitation).await?;
    ExternalAddress::of(&request).qr_code(&invitation_path(&invitation))
}

/// It is posted to the game's own address, which follows the script from one game to the next.
#[post("/invaders/games/{id}")]
async fn begin_broadcast(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    site.invaders().begin_broadcast(&player, &id).await?;
    Ok(site.settings.links.redirect(&format!("{}/sharing", game_path(SeatedGame::ID, &id))))
}

#[post("/invaders/games/{id}/sharing")]
async fn end_broadcast(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    site.invaders().end_broadcast(&player, &id).await?;
    Ok(site.settings.links.redirect(&game_path(SeatedGame::ID, &id)))
}

#[get("/invaders/games/{id}/sharing")]
async fn show_sharing(
    site: SiteData,
    request: HttpRequest,
    frame: Frame,
    player: Player,
    id: Id,
) -> Result<HttpResponse> {
    let game_path = game_path(SeatedGame::ID, &id);
    let Some(broadcast) = site.invaders().load(&player, &id).await?.broadcast() else {
        return Ok(site.settings.links.redirect(&game_path));
    };
    let frame = &frame.live();
    let outside = ExternalAddress::of(&request);
    render(frame, &SharingPage { frame, game_path, path: broadcast_path(&broadcast), outside })
}

#[get("/invaders/live/{id}")]
async fn show_broadcast(site: SiteData, frame: Frame, id: Id) -> Result<HttpResponse> {
    let broadcast = site.invaders().spectate(frame.viewer.as_ref(), &id, true).await?;
    let names = broadcast.seats.into_iter().filter_map(|seat| seat.name).collect();
    let frame = &frame.live();
    render(frame, &BroadcastPage { frame, id: &id, names })
}
