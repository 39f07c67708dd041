//! Playing a story.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::paging::{Page, Paging};
use super::{Id, Site, show, started};
use crate::accounts::Player;
use crate::failure::Result;
use crate::games::fiction::{Exchange, Fiction, View};
use crate::play::fiction::Start;
use crate::play::{SessionView, Target};
use crate::server::extract::{Body, Query};

pub fn routes(config: &mut ServiceConfig) {
    config.service(play_command).service(start_fiction).service(get_fiction).service(get_transcript);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Command {
    /// What a player would type.
    #[schema(example = "look")]
    command: String,
    /// Refuse the move unless the session is at this version.
    version: Option<i64>,
}

/// Begin a story
#[utoipa::path(tag = "fiction", request_body = Option<Start>, responses(
    (status = CREATED, description = "The game", content((SessionView<View> = "application/json"), (String = "text/plain"))),
))]
#[post("/fiction/sessions")]
async fn start_fiction(site: Site, request: HttpRequest, player: Player, start: Body<Start>) -> Result<HttpResponse> {
    let view = site.sessions.start_fiction(&player, start.0).await?.view();
    Ok(show(started(&view), &request, &view))
}

/// Read where you are in a story
#[utoipa::path(tag = "fiction", params(("id" = String, Path)), responses(
    (status = OK, description = "The game", content((SessionView<View> = "application/json"), (String = "text/plain"))),
))]
#[get("/fiction/sessions/{id}")]
async fn get_fiction(site: Site, request: HttpRequest, player: Player, id: Id) -> Result<HttpResponse> {
    Ok(show(HttpResponse::Ok(), &request, &site.sessions.load::<Fiction>(&player, &id).await?.view()))
}

/// Type a command
///
/// A command that the story cannot follow is still 200: the reply says why.
#[utoipa::path(tag = "fiction", params(("id" = String, Path)), request_body = Command, responses(
    (status = OK, description = "The game", content((SessionView<View> = "application/json"), (String = "text/plain"))),
))]
#[post("/fiction/sessions/{id}/commands")]
async fn play_command(
    site: Site,
    request: HttpRequest,
    player: Player,
    id: Id,
    Body(body): Body<Command>,
) -> Result<HttpResponse> {
    let session =
        site.sessions.play_command(Target { player: &player, id: &id, version: body.version }, &body.command).await?;
    Ok(show(HttpResponse::Ok(), &request, &session.view()))
}

/// Read the transcript
#[utoipa::path(tag = "fiction", params(("id" = String, Path), Paging), responses(
    (status = OK, description = "Oldest first", body = Page<Exchange>),
))]
#[get("/fiction/sessions/{id}/transcript")]
async fn get_transcript(
    site: Site,
    request: HttpRequest,
    player: Player,
    id: Id,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<Exchange>>> {
    let session = site.sessions.load(&player, &id).await?;
    let exchanges = site.sessions.transcript(&session, paging.cursor_or(0), paging.fetch()).await?;
    let Page { items, next } = paging.page(&request, exchanges, |&(version, _)| version);
    Ok(web::Json(Page { items: items.into_iter().map(|(_, exchange)| exchange).collect(), next }))
}
