//! A room's results, for its host's own eyes.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;

use super::extract::Hosting;
use super::host_path;
use crate::accounts::SIGN_IN_DAYS;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::rooms::{Ending, Room, RoomResults};
use crate::web::extract::Id;
use crate::web::frame::{Frame, render_filled};
use crate::web::language::language_of;
use crate::web::notice::Notice;
use crate::web::site::Shared;
use crate::web::stream::Streamed;

/// How many of the most missed phrases are shown.
const HARDEST: usize = 10;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_results).service(list_missed).service(delete_room);
}

#[derive(Template)]
#[template(path = "hangman/rooms/results.html")]
struct ResultsPage<'a> {
    frame: &'a Frame,
    room: &'a Room,
    path: String,
    results: RoomResults,
    /// In the order of [`Ending`], and said once rather than for each of thousands of cells.
    endings: [(&'static str, &'static str, String); 4],
}

impl ResultsPage<'_> {
    /// A cell's class, its sign, and what that means.
    fn ending(&self, ending: &Ending) -> &(&'static str, &'static str, String) {
        &self.endings[*ending as usize]
    }
}

#[get("/hangman/rooms/{code}/results")]
async fn show_results(site: Shared, frame: Frame, Hosting(host, room): Hosting) -> Result<HttpResponse> {
    let streamed = Streamed::admit_whole(&site, host.owner(), RoomResults::bytes_for(&room)).await?;
    let frame = &frame.translated().live();
    let endings = [
        ("won", "✓", "mark-won"),
        ("lost", "✗", "mark-lost"),
        ("stopped", "○", "mark-stopped"),
        ("open", "…", "mark-open"),
    ];
    let endings = endings.map(|(class, sign, key)| (class, sign, frame.say(key).to_string()));
    let page =
        ResultsPage { frame, room: &room, path: host_path(&room.code), results: RoomResults::of(&room), endings };
    render_filled(streamed, frame, &page, async |_, _| Ok(())).await
}

#[post("/hangman/rooms/{code}/missed")]
async fn list_missed(site: Shared, request: HttpRequest, Hosting(host, room): Hosting) -> Result<HttpResponse> {
    let list = site.rooms().list_missed(site.lists(), &room, &host, language_of(&request)).await?;
    Ok(Notice::Saved.on(&request, &format!("/hangman/lists/{}", list.id)))
}

#[post("/hangman/rooms/{code}/delete")]
async fn delete_room(site: Shared, request: HttpRequest, player: Player, code: Id) -> Result<HttpResponse> {
    site.rooms().delete(&player, &code).await?;
    Ok(Notice::Deleted.on(&request, "/hangman/rooms"))
}
