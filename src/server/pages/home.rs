//! The front page: each game with the player's bests at it, and the games that they played last.

use actix_web::{HttpResponse, get, web};
use askama::Template;

use crate::base::failure::Result;
use crate::scores::Best;
use crate::sessions::pages::Unfinished;
use crate::web::frame::{Frame, render};
use crate::web::game::GameId;
use crate::web::site::Shared;

/// How many unfinished games are offered.
const OFFERED: usize = 6;
/// How many bests are shown for each game, out of the first `BESTS_READ` of them all.
const BESTS_SHOWN: usize = 4;
const BESTS_READ: usize = 60;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_home);
}

#[derive(Template)]
#[template(path = "server/home.html")]
struct HomePage<'a> {
    frame: &'a Frame,
    /// What the player goes by.
    name: String,
    bests: Vec<Best>,
    unfinished: Unfinished,
}

impl HomePage<'_> {
    fn bests_at(&self, game: &GameId) -> Vec<&Best> {
        self.bests.iter().filter(|best| best.game == *game).take(BESTS_SHOWN).collect()
    }
}

#[get("/")]
async fn show_home(site: Shared, frame: Frame) -> Result<HttpResponse> {
    let (name, bests, unfinished) = match &frame.viewer {
        Some(player) => (
            site.accounts().nickname(player).await?.filter(|_| player.guest).unwrap_or_else(|| player.name.clone()),
            site.scores().bests(player.id, 0, BESTS_READ).await?,
            Unfinished::of(&site, player, 0, OFFERED).await?,
        ),
        None => Default::default(),
    };
    let frame = &frame.translated();
    render(frame, &HomePage { frame, name, bests, unfinished })
}
