//! A list's own page, for its owner: the link to share, and the results.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;

use super::invitation;
use crate::accounts::SIGN_IN_DAYS;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::hangman::lists::{Counted, PlayerResult, Results};
use crate::hangman::store::lists::ListRow;
use crate::web::extract::Id;
use crate::web::frame::{Frame, render_filled};
use crate::web::notice::Notice;
use crate::web::site::SiteData;
use crate::web::stream::Streamed;

/// How many of the hardest phrases are shown.
const HARDEST: usize = 20;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_list).service(delete_list);
}

#[derive(Template)]
#[template(path = "hangman/list.html")]
struct ListPage<'a> {
    frame: &'a Frame,
    link: String,
    list: ListRow,
    results: Results,
}

impl ListPage<'_> {
    /// One of the figures, for the whole class.
    fn class_total(&self, figure: fn(&PlayerResult) -> usize) -> usize {
        self.results.players.iter().filter(|player| !player.is_owner).map(figure).sum()
    }

    fn class_summary(&self) -> String {
        let players = self.class_total(|_| 1);
        let won = self.class_total(|player| player.won);
        let finished = self.class_total(|player| player.rounds);
        let given_up = self.class_total(|player| player.given_up);
        format!("Players: {players}. Rounds won: {won}, lost: {}, given up: {given_up}.", finished - won)
    }
}

#[get("/hangman/lists/{id}")]
async fn show_list(site: SiteData, request: HttpRequest, frame: Frame, id: Id) -> Result<HttpResponse> {
    let list = site.lists().find_for(frame.viewer.as_ref(), &id).await?;
    let invitation = invitation::path_of(&list.id);
    // An owner may well pass on the address of this page rather than the link on it.
    let Some(owner) = frame.viewer.as_ref().filter(|player| list.owner_id == Some(player.id)) else {
        return Ok(site.settings.links.redirect(&invitation));
    };
    let streamed = Streamed::admit(&site, owner.owner(), Results::bytes_for(&list)).await?;
    let frame = &frame;
    let link = site.settings.url(&request, &invitation);
    let results = site.lists().results(&list, Counted::ByTheClass).await?;
    let page = ListPage { frame, link, results, list };
    render_filled(streamed, frame, &page, async |_, _| Ok(())).await
}

#[post("/hangman/lists/{id}/delete")]
async fn delete_list(site: SiteData, request: HttpRequest, player: Player, id: Id) -> Result<HttpResponse> {
    site.lists().delete(&player, &id).await?;
    Ok(Notice::Deleted.on(&request, "/hangman"))
}
