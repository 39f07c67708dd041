//! A list's own page, for its owner: the link to share, and the results.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;

use crate::accounts::Player;
use crate::base::failure::Result;
use crate::lists::Results;
use crate::server::extract::Id;
use crate::server::identity::Visitor;
use crate::server::pages::frame::{Frame, render_filled, when};
use crate::server::site::Shared;
use crate::server::stream::Streamed;
use crate::store::ListRow;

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

#[get("/hangman/lists/{id}")]
async fn show_list(site: Shared, request: HttpRequest, visitor: Visitor, id: Id) -> Result<HttpResponse> {
    let list = site.library.lists.find(&id).await?;
    let invitation = format!("/hangman/play/{}", list.id);
    // An owner may well pass on the address of this page rather than the link on it.
    let Some(owner) = visitor.0.filter(|player| list.owner_id == Some(player.id)) else {
        return Ok(site.settings.links.redirect(&invitation));
    };
    let streamed = Streamed::admit(&site, owner.owner(), Results::bytes_for(&list)).await?;
    let (frame, link) = (&Frame::new(&site, "hangman", owner), site.settings.url(&request, &invitation));
    let page = ListPage { frame, link, results: site.library.lists.results(&list).await?, list };
    render_filled(streamed, frame, &page, async |_| Ok(())).await
}

#[post("/hangman/lists/{id}/delete")]
async fn delete_list(site: Shared, player: Player, id: Id) -> Result<HttpResponse> {
    site.library.lists.delete(&player, &id).await?;
    Ok(site.settings.links.redirect("/hangman"))
}
