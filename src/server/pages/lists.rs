//! A list's own page, for its owner: the link to share, and the results.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;

use super::{Frame, Id, Site, redirect, render, when};
use crate::accounts::Player;
use crate::failure::Result;
use crate::library::Results;
use crate::server::identity::Visitor;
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
async fn show_list(site: Site, request: HttpRequest, visitor: Visitor, id: Id) -> Result<HttpResponse> {
    let list = site.library.list(&id).await?;
    let invitation = format!("/hangman/play/{}", list.id);
    // An owner may well pass on the address of this page rather than the link on it.
    let Some(owner) = visitor.0.filter(|player| list.owner_id == Some(player.id)) else {
        return Ok(redirect(&invitation));
    };
    let (frame, link) = (&Frame::new("hangman", owner), site.settings.origin(&request) + &invitation);
    render(frame, &ListPage { frame, link, results: site.library.results(&list).await?, list })
}

#[post("/hangman/lists/{id}/delete")]
async fn delete_list(site: Site, player: Player, id: Id) -> Result<HttpResponse> {
    site.library.delete_list(&player, &id).await?;
    Ok(redirect("/hangman"))
}
