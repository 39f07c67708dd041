//! What goes with a reading: the reader's notes, and the link by which others follow it.

use actix_web::{HttpRequest, HttpResponse, delete, get, post, put, web};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::failure::Result;
use crate::base::player::Player;
use crate::stories::hosting::FictionView;
use crate::stories::pages::following_path;
use crate::web::answers::created;
use crate::web::extract::{Body, Id};
use crate::web::identity::Visitor;
use crate::web::site::SiteData;

pub fn routes(config: &mut ServiceConfig) {
    config.service(get_notes).service(put_notes);
    config.service(begin_story_broadcast).service(end_story_broadcast).service(get_story_broadcast);
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = StoryNotes)]
struct Notes {
    /// Of up to 10,000 characters. Only you see it.
    text: String,
}

#[derive(Serialize, ToSchema)]
struct StoryBroadcast {
    /// What it is read by.
    id: String,
    /// The page to give out.
    url: String,
}

/// A game as anyone with its link sees it.
#[derive(Serialize, ToSchema)]
struct FollowedStory {
    /// Goes up with each move.
    version: i64,
    #[serde(flatten)]
    view: FictionView,
}

/// Read your notes on a story
#[utoipa::path(tag = "fiction", params(("id" = String, Path)), responses(
    (status = OK, description = "They are empty if you have none", body = Notes),
))]
#[get("/fiction/stories/{id}/notes")]
async fn get_notes(site: SiteData, player: Player, id: Id) -> Result<web::Json<Notes>> {
    let story = site.stories().find_for(Some(&player), &id).await?;
    Ok(web::Json(Notes { text: site.store.notes(player.id, &story.id).await? }))
}

/// Replace your notes on a story
#[utoipa::path(tag = "fiction", params(("id" = String, Path)), request_body = Notes, responses(
    (status = OK, description = "The notes as they were stored", body = Notes),
))]
#[put("/fiction/stories/{id}/notes")]
async fn put_notes(site: SiteData, player: Player, id: Id, Body(notes): Body<Notes>) -> Result<web::Json<Notes>> {
    let story = site.stories().find_for(Some(&player), &id).await?;
    Ok(web::Json(Notes { text: site.stories().put_notes(&player, &story.id, &notes.text, None).await? }))
}

/// Let others follow a story
///
/// Asking again gives the same link.
#[utoipa::path(tag = "fiction", params(("id" = String, Path)), responses(
    (status = CREATED, description = "The link", body = StoryBroadcast),
))]
#[post("/fiction/sessions/{id}/broadcast")]
async fn begin_story_broadcast(site: SiteData, request: HttpRequest, player: Player, id: Id) -> Result<HttpResponse> {
    let id = site.story_games().begin_broadcast(&player, &id).await?;
    let url = site.settings.url(&request, &following_path(&id));
    Ok(created(&site, &format!("/fiction/broadcasts/{id}")).json(StoryBroadcast { id, url }))
}

/// Stop others following a story
#[utoipa::path(tag = "fiction", params(("id" = String, Path)), responses(
    (status = NO_CONTENT, description = "The link no longer works"),
))]
#[delete("/fiction/sessions/{id}/broadcast")]
async fn end_story_broadcast(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    site.story_games().end_broadcast(&player, &id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Follow somebody's story
#[utoipa::path(tag = "fiction", security((), ("token" = [])), params(("id" = String, Path)), responses(
    (status = OK, description = "The game as it stands", body = FollowedStory),
))]
#[get("/fiction/broadcasts/{id}")]
async fn get_story_broadcast(site: SiteData, visitor: Visitor, id: Id) -> Result<web::Json<FollowedStory>> {
    let games = site.story_games();
    let followed = games.find_broadcast(visitor.0.as_ref(), &id).await?;
    let session = games.follow(visitor.0.as_ref(), followed).await?;
    Ok(web::Json(FollowedStory { version: session.version, view: session.view()?.view }))
}
