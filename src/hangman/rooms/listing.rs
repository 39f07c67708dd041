//! The rooms that a host has opened.

use actix_web::{HttpResponse, get, web};
use askama::Template;
use serde::Deserialize;

use crate::base::failure::Result;
use crate::base::paging::Window;
use crate::base::player::Player;
use crate::rooms::{KEPT_DAYS, Part, RoomListing};
use crate::web::extract::Query;
use crate::web::frame::{Frame, render};

const ROWS: usize = 30;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_rooms);
}

#[derive(Deserialize)]
struct Which {
    before: Option<i64>,
}

#[derive(Template)]
#[template(path = "hangman/rooms/listing.html")]
struct ListingPage<'a> {
    frame: &'a Frame,
    rooms: &'a [RoomListing],
    /// Where the next page begins, if there is one.
    older: Option<i64>,
}

#[get("/hangman/rooms")]
async fn show_rooms(frame: Frame, player: Player, Query(which): Query<Which>) -> Result<HttpResponse> {
    let window = Window { before: which.before.unwrap_or(i64::MAX), limit: ROWS + 1 };
    let fetched = frame.site.rooms().list(&player, Part::Host, window).await?;
    let (frame, rooms) = (&frame.translated().live(), &fetched[..fetched.len().min(ROWS)]);
    let older = rooms.last().filter(|_| fetched.len() > ROWS).map(|last| last.number);
    render(frame, &ListingPage { frame, rooms, older })
}
