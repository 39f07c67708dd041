//! Following somebody's story as they play it.

use actix_web::{HttpResponse, get, web};
use askama::Template;
use parlour_reading::{Paint, PaneContent};
use serde::Deserialize;

use super::lettering::Lettering;
use super::pictures::{crop, pictures_link};
use super::story_map::MapDrawing;
use super::styles::{blocks, placement_class, style_classes, upper_rows};
use super::turns::latest_turns;
use crate::base::failure::Result;
use crate::stories::hosting::{FictionView, TranscriptEntry};
use crate::web::extract::{Id, Query};
use crate::web::frame::{Frame, render};

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(follow_story);
}

pub fn following_path(broadcast: &str) -> String {
    format!("/fiction/live/{broadcast}")
}

#[derive(Template)]
#[template(path = "stories/following.html")]
struct FollowingPage<'a> {
    frame: &'a Frame,
    lettering: Lettering,
    version: i64,
    view: FictionView,
    turns: Vec<(i64, TranscriptEntry)>,
    map: MapDrawing,
    pictures: String,
}

#[derive(Deserialize)]
struct Seen {
    /// The version that the asker has. If the game is still at it, the answer is empty.
    seen: Option<i64>,
}

#[get("/fiction/live/{id}")]
async fn follow_story(frame: Frame, id: Id, Query(query): Query<Seen>) -> Result<HttpResponse> {
    let frame = &frame.live();
    let games = frame.site.story_games();
    let followed = games.find_broadcast(frame.viewer.as_ref(), &id).await?;
    if query.seen == Some(followed.version) {
        return Ok(HttpResponse::NoContent().finish());
    }
    let session = games.follow(frame.viewer.as_ref(), followed).await?;
    let turns = latest_turns(&frame.site, &session.id).await?;
    let view = session.view()?.view;
    let map = MapDrawing::of(&view.map);
    let pictures = pictures_link(frame, &session.content_id);
    let lettering = Lettering::of(&frame.request);
    render(frame, &FollowingPage { frame, lettering, version: session.version, view, turns, map, pictures })
}
