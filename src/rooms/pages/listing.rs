//! The rooms that a host has opened, and deleting one.

use actix_web::{HttpRequest, HttpResponse, web};
use askama::Template;
use serde::Deserialize;

use crate::base::failure::Result;
use crate::base::paging::Window;
use crate::base::player::Player;
use crate::rooms::{HostedActivity, KEPT_DAYS, ListedRoom};
use crate::web::extract::{Id, Query};
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;
use crate::web::site::SiteData;

const PAGE_SIZE: usize = 30;

pub fn routes<A: HostedActivity>(config: &mut web::ServiceConfig) {
    let room_path = A::INFO.host_path("{code}");
    config.route(A::INFO.path, web::get().to(show_rooms::<A>));
    config.route(&format!("{room_path}/delete"), web::post().to(delete_room::<A>));
}

#[derive(Deserialize)]
struct PageQuery {
    before: Option<i64>,
}

#[derive(Template)]
#[template(path = "rooms/listing.html")]
struct ListingPage<'a> {
    frame: &'a Frame,
    rooms: Vec<ListedRoom>,
    /// The game's front page, from which a room is opened.
    game_path: String,
    /// Where the next page begins, if there is one.
    older: Option<i64>,
}

async fn show_rooms<A: HostedActivity>(
    frame: Frame,
    host: Player,
    Query(query): Query<PageQuery>,
) -> Result<HttpResponse> {
    // One more than a page is read, to tell whether there is another.
    let window = Window { before: query.before.unwrap_or(i64::MAX), limit: PAGE_SIZE + 1 };
    let mut rooms = frame.site.rooms().list_hosted::<A>(&host, window).await?;
    let has_older = rooms.len() > PAGE_SIZE;
    rooms.truncate(PAGE_SIZE);
    let older = if has_older { rooms.last().map(|last| last.number) } else { None };
    let frame = &frame.translated().live();
    render(frame, &ListingPage { frame, rooms, game_path: format!("/{}", A::INFO.game.0), older })
}

async fn delete_room<A: HostedActivity>(
    site: SiteData,
    request: HttpRequest,
    host: Player,
    code: Id,
) -> Result<HttpResponse> {
    site.rooms().delete(&host, &code).await?;
    Ok(Notice::Deleted.on(&request, A::INFO.path))
}
