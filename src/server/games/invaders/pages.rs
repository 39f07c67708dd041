//! Space Invasion's pages: the hangar, the canvas, and replays. The script does the rest through the API.

use actix_web::{HttpResponse, get, post, web};
use askama::Template;
use serde::Deserialize;

use crate::accounts::Player;
use crate::base::failure::Result;
use crate::games::invaders::{Invaders, Mode, ShipKind, View};
use crate::play::Hosted;
use crate::play::invaders::Start;
use crate::server::extract::Id;
use crate::server::forms::Fields;
use crate::server::identity::Entrant;
use crate::server::links::game_path;
use crate::server::pages::frame::{Frame, render};
use crate::server::site::Shared;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_hangar).service(start_game).service(show_game).service(show_replay);
}

#[derive(Template)]
#[template(path = "invaders/hangar.html")]
struct HangarPage<'a> {
    frame: &'a Frame,
}

#[derive(Template)]
#[template(path = "invaders/game.html")]
struct GamePage<'a> {
    frame: &'a Frame,
    id: &'a str,
    is_duo: bool,
}

#[derive(Template)]
#[template(path = "invaders/replay.html")]
struct ReplayPage<'a> {
    frame: &'a Frame,
    id: &'a str,
    name: String,
    view: View,
}

#[derive(Deserialize)]
struct Choice {
    #[serde(default)]
    ship: ShipKind,
    #[serde(default)]
    partner: ShipKind,
    #[serde(default)]
    duo: bool,
}

#[get("/invaders")]
async fn show_hangar(frame: Frame) -> Result<HttpResponse> {
    render(&frame, &HangarPage { frame: &frame })
}

#[post("/invaders")]
async fn start_game(site: Shared, Fields(choice): Fields<Choice>, entrant: Entrant) -> Result<HttpResponse> {
    let ships = [choice.ship].into_iter().chain(choice.duo.then_some(choice.partner)).collect();
    let start = Start { mode: Some(Mode::Live), ships: Some(ships), ..Start::default() };
    let session = site.sessions.start_invaders(&entrant.0, start).await?;
    Ok(site.settings.links.redirect(&game_path(Invaders::ID, &session.id)))
}

#[get("/invaders/games/{id}")]
async fn show_game(site: Shared, frame: Frame, player: Player, id: Id) -> Result<HttpResponse> {
    let is_duo = site.sessions.load::<Invaders>(&player, &id).await?.view()?.view.ships.len() == 2;
    let frame = &frame.live();
    render(frame, &GamePage { frame, id: &id, is_duo })
}

#[get("/invaders/replays/{id}")]
async fn show_replay(site: Shared, frame: Frame, id: Id) -> Result<HttpResponse> {
    let (session, name) = site.sessions.watch(frame.viewer.as_ref(), &id).await?;
    if !session.game.has_ended() {
        return Ok(site.settings.links.redirect(&game_path(Invaders::ID, &id)));
    }
    render(&frame, &ReplayPage { frame: &frame, id: &id, name, view: session.view()?.view })
}
