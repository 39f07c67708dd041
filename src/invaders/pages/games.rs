//! Space Invasion's pages: the hangar and the canvas. The script does the rest through the API.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use parlour_invaders::seated::SeatedGame;
use parlour_invaders::{Mode, ShipKind};
use serde::Deserialize;

use super::together::invitation_path;
use crate::accounts::visitors::PlayerOrGuest;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::invaders::hosting::Start;
use crate::sessions::{Audience, Hosted, Seat};
use crate::web::external_address::{ExternalAddress, Reach};
use crate::web::extract::Id;
use crate::web::forms::Fields;
use crate::web::frame::{Frame, render};
use crate::web::links::game_path;
use crate::web::site::SiteData;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_hangar).service(start_game).service(show_game);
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
    /// The colour of the player's ship, if the game is online.
    colour: Option<&'static str>,
    /// Where the site is, and the path that a friend joins by, while a seat is free.
    lobby: Option<(ExternalAddress, String)>,
    /// Whether the player has come from the pair's last game, so that their friend needs no link.
    is_sequel: bool,
}

impl GamePage<'_> {
    fn link_label(&self) -> &'static str {
        if self.is_sequel { "The link to this game" } else { "Send your friend this link" }
    }
}

#[derive(Deserialize)]
struct StartForm {
    #[serde(default)]
    ship: ShipKind,
    #[serde(default)]
    partner: ShipKind,
    #[serde(default)]
    duo: bool,
    #[serde(default)]
    online: bool,
}

#[get("/invaders")]
async fn show_hangar(frame: Frame) -> Result<HttpResponse> {
    render(&frame, &HangarPage { frame: &frame })
}

#[post("/invaders")]
async fn start_game(site: SiteData, Fields(form): Fields<StartForm>, player: PlayerOrGuest) -> Result<HttpResponse> {
    let mut ships = vec![form.ship];
    if form.duo || form.online {
        ships.push(form.partner);
    }
    let start = Start { mode: Some(Mode::Live), ships: Some(ships), online: form.online, ..Start::default() };
    let session = site.invaders().start_invaders(&player.0, start).await?;
    Ok(site.settings.links.redirect(&game_path(SeatedGame::ID, &session.id)))
}

#[get("/invaders/games/{id}")]
async fn show_game(site: SiteData, request: HttpRequest, frame: Frame, player: Player, id: Id) -> Result<HttpResponse> {
    let session = site.invaders().load(&player, &id).await?;
    let is_duo = session.view()?.view.game.ships.len() == 2;
    let mut colour = None;
    let mut lobby = None;
    if let Some(crew) = &session.game.crew {
        let is_first_seat = session.audience == Audience::Seat(Seat::FIRST);
        colour = Some(if is_first_seat { "blue" } else { "gold" });
        if crew.free_seat().is_some()
            && let Some(invitation) = session.invitation()
        {
            lobby = Some((ExternalAddress::of(&request), invitation_path(&invitation)));
        }
    }
    let is_sequel = request.query_string().starts_with("again");
    let frame = &frame.live();
    render(frame, &GamePage { frame, id: &id, is_duo, colour, lobby, is_sequel })
}
