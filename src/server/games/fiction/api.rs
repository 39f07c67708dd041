//! Playing a story.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::accounts::Player;
use crate::base::failure::Result;
use crate::games::fiction::{Exchange, Fiction, View};
use crate::play::fiction::Start;
use crate::play::{SessionView, Target};
use crate::server::api::answers::{show, started};
use crate::server::api::paging::{Page, Paging, link};
use crate::server::extract::{Body, Id, Query};
use crate::server::site::Shared;
use crate::store::LogRange;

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
async fn start_fiction(site: Shared, request: HttpRequest, player: Player, start: Body<Start>) -> Result<HttpResponse> {
    let session = site.sessions.start_fiction(&player, start.0).await?;
    show(started(&site, &session), &request, &session)
}

/// Read where you are in a story
#[utoipa::path(tag = "fiction", params(("id" = String, Path)), responses(
    (status = OK, description = "The game", content((SessionView<View> = "application/json"), (String = "text/plain"))),
))]
#[get("/fiction/sessions/{id}")]
async fn get_fiction(site: Shared, request: HttpRequest, player: Player, id: Id) -> Result<HttpResponse> {
    show(HttpResponse::Ok(), &request, &site.sessions.load::<Fiction>(&player, &id).await?)
}

/// Type a command
///
/// A command that the story cannot follow is still 200: the reply says why.
#[utoipa::path(tag = "fiction", params(("id" = String, Path)), request_body = Command, responses(
    (status = OK, description = "The game", content((SessionView<View> = "application/json"), (String = "text/plain"))),
))]
#[post("/fiction/sessions/{id}/commands")]
async fn play_command(
    site: Shared,
    request: HttpRequest,
    player: Player,
    id: Id,
    Body(body): Body<Command>,
) -> Result<HttpResponse> {
    let session =
        site.sessions.play_command(Target { player: &player, id: &id, version: body.version }, &body.command).await?;
    show(HttpResponse::Ok(), &request, &session)
}

/// Read the transcript
///
/// A page has fewer items when they are long. A transcript that has come to 4 MB has lost its oldest turns.
#[utoipa::path(tag = "fiction", params(("id" = String, Path), Paging), responses(
    (status = OK, description = "Oldest first", body = Page<Exchange>),
))]
#[get("/fiction/sessions/{id}/transcript")]
async fn get_transcript(
    site: Shared,
    request: HttpRequest,
    player: Player,
    id: Id,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<Exchange>>> {
    let session = site.sessions.load(&player, &id).await?;
    let range = LogRange::After { version: paging.cursor_or(0), limit: paging.limit() as i64 };
    let exchanges = site.sessions.transcript(&session, range).await?;
    let last = exchanges.last().map(|&(version, _)| version).filter(|&version| version < session.version);
    let next = last.map(|version| link(&request, "cursor", version));
    Ok(web::Json(Page { items: exchanges.into_iter().map(|(_, exchange)| exchange).collect(), next }))
}
