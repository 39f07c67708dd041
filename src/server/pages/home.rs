//! The front page: each game with the player's bests at it, and the games that they played last.

use actix_web::{HttpResponse, get, web};
use askama::Template;
use askama::filters::Safe;

use crate::base::failure::Result;
use crate::scores::Best;
use crate::sessions::pages::Unfinished;
use crate::web::feature::SharedPage;
use crate::web::frame::{Frame, render};
use crate::web::game::GameId;
use crate::web::site::SiteData;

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
    parts: Safe<String>,
}

impl HomePage<'_> {
    fn bests_at(&self, game: &GameId) -> Vec<&Best> {
        self.bests.iter().filter(|best| best.game == *game).take(BESTS_SHOWN).collect()
    }
}

#[get("/")]
async fn show_home(site: SiteData, frame: Frame) -> Result<HttpResponse> {
    let frame = &frame.translated();
    let parts = SharedPage::Home.parts(frame).await?;
    let mut page = HomePage { frame, name: String::new(), bests: Vec::new(), unfinished: Unfinished::default(), parts };
    if let Some(player) = &frame.viewer {
        page.name = match site.accounts().nickname(player).await? {
            Some(nickname) if player.guest => nickname,
            _ => player.name.clone(),
        };
        page.bests = site.scores().bests(player.id, 0, BESTS_READ).await?;
        page.unfinished = Unfinished::of(&site, player, 0, OFFERED).await?;
    }
    render(frame, &page)
}
