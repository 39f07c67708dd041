//! The page that plays a game again, and the same player on a contest's big screen.

use actix_web::{HttpResponse, get, web};
use askama::Template;
use parlour_invaders::seated::SeatedGame;
use parlour_invaders::{Tick, View};

use crate::base::failure::{Failure, Result};
use crate::invaders::hosting::Watched;
use crate::sessions::Hosted;
use crate::web::extract::Id;
use crate::web::frame::{Frame, render};
use crate::web::identity::{Client, Visitor};
use crate::web::links::game_path;
use crate::web::stream::Streamed;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_replay);
}

/// What the player's template shows.
struct ReplayPlayer {
    id: String,
    names: String,
    view: View,
    /// The ticks on which a ship was hit.
    hits: Vec<Tick>,
}

#[derive(Template)]
#[template(path = "invaders/replay.html")]
struct ReplayPage<'a> {
    frame: &'a Frame,
    replay: ReplayPlayer,
}

#[derive(Template)]
#[template(path = "invaders/replay_on_screen.html")]
struct ReplayOnScreen<'a> {
    frame: &'a Frame,
    replay: ReplayPlayer,
}

impl ReplayPlayer {
    async fn of(frame: &Frame, watched: &Watched, hits: Vec<Tick>) -> Result<Self> {
        let id = watched.session.id.clone();
        let names = frame.site.invaders().player_names(&id).await?;
        Ok(Self { id, names, view: watched.session.view()?.view.game, hits })
    }
}

#[get("/invaders/replays/{id}")]
async fn show_replay(frame: Frame, visitor: Visitor, client: Client, id: Id) -> Result<HttpResponse> {
    let site = &frame.site;
    let watched = Watched::find(site, frame.viewer.as_ref(), &id).await?;
    if !watched.has_replay() {
        return Ok(site.settings.links.redirect(&game_path(SeatedGame::ID, &id)));
    }
    let owner = visitor.owner(client);
    let _reservation = Streamed::admit(site, owner, watched.replay_bytes()).await?;
    let hits = watched.hits(site, owner).await?;
    let replay = ReplayPlayer::of(&frame, &watched, hits).await?;
    render(&frame, &ReplayPage { frame: &frame, replay })
}

/// The player as HTML, without the inspector, since a bot's notes are not for the whole class.
pub async fn player_for_big_screen(frame: &Frame, session: &str) -> Result<String> {
    let watched = Watched::find(&frame.site, frame.viewer.as_ref(), session).await?;
    let replay = ReplayPlayer::of(frame, &watched, Vec::new()).await?;
    ReplayOnScreen { frame, replay }.render().map_err(Failure::fault)
}
