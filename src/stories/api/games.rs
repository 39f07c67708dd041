//! Playing a story.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use parlour_fiction::Exchange;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::sessions::answers::{show, started};
use crate::sessions::store::log::LogRange;
use crate::sessions::{SessionRef, SessionView};
use crate::stories::hosting::{FictionView, Start, StoryMove};
use crate::stories::schemas;
use crate::web::extract::{Body, Id, Query};
use crate::web::paging::{Page, Paging, link};
use crate::web::site::SiteData;

pub fn routes(config: &mut ServiceConfig) {
    config.service(play_command).service(start_fiction).service(get_fiction).service(get_transcript);
    config.service(send_event);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Command {
    /// What a player would type. While the story `awaits` a key, it is that key, and nothing at all is Enter.
    #[schema(example = "look")]
    command: String,
    /// Refuse the move unless the session is at this version.
    version: Option<i64>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = StoryEvent)]
struct Event {
    #[serde(rename = "type")]
    #[schema(inline)]
    kind: EventKind,
    /// The value of the link to follow. A timer has none.
    value: Option<u32>,
    /// Refuse the event unless the session is at this version.
    version: Option<i64>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum EventKind {
    Timer,
    Link,
}

/// Begin a story
#[utoipa::path(
    tag = "fiction",
    request_body = Option<Start>,
    responses(
        (
            status = CREATED,
            description = "The game",
            content((SessionView<FictionView> = "application/json"), (String = "text/plain")),
        ),
    ),
)]
#[post("/fiction/sessions")]
async fn start_fiction(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    start: Body<Start>,
) -> Result<HttpResponse> {
    let session = site.story_games().start_fiction(&player, start.0).await?;
    show(started(&site, &session), &request, &session)
}

/// Read where you are in a story
#[utoipa::path(
    tag = "fiction",
    params(("id" = String, Path)),
    responses(
        (
            status = OK,
            description = "The game",
            content((SessionView<FictionView> = "application/json"), (String = "text/plain")),
        ),
    ),
)]
#[get("/fiction/sessions/{id}")]
async fn get_fiction(site: SiteData, request: HttpRequest, player: Player, id: Id) -> Result<HttpResponse> {
    let session = site.story_games().load(&player, &id).await?;
    show(HttpResponse::Ok(), &request, &session)
}

/// Type a command
///
/// A command that the story cannot follow is still 200: the reply says why.
#[utoipa::path(
    tag = "fiction",
    params(("id" = String, Path)),
    request_body = Command,
    responses(
        (
            status = OK,
            description = "The game",
            content((SessionView<FictionView> = "application/json"), (String = "text/plain")),
        ),
    ),
)]
#[post("/fiction/sessions/{id}/commands")]
async fn play_command(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    id: Id,
    Body(body): Body<Command>,
) -> Result<HttpResponse> {
    let target = SessionRef { player: &player, id: &id, version: body.version };
    let session = site.story_games().play_story(target, StoryMove::Type(body.command)).await?;
    show(HttpResponse::Ok(), &request, &session)
}

/// Fire a story's timer, or follow a link
///
/// Send `timer` each time that the view's `timer_ms` goes by with nothing typed. While that is null, it is 409
/// `no_timer`. Send `link` with the `value` of one of its `links`. If the story takes none, it is 409 `no_link`.
#[utoipa::path(
    tag = "fiction",
    params(("id" = String, Path)),
    request_body = Event,
    responses(
        (
            status = OK,
            description = "The game",
            content((SessionView<FictionView> = "application/json"), (String = "text/plain")),
        ),
    ),
)]
#[post("/fiction/sessions/{id}/events")]
async fn send_event(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    id: Id,
    Body(event): Body<Event>,
) -> Result<HttpResponse> {
    let action = match (event.kind, event.value) {
        (EventKind::Timer, None) => StoryMove::Timer,
        (EventKind::Link, Some(value)) => StoryMove::Link(value),
        _ => return Err(Failure::invalid("A link needs a `value`, and a timer takes none.").about("value")),
    };
    let target = SessionRef { player: &player, id: &id, version: event.version };
    let session = site.story_games().play_story(target, action).await?;
    show(HttpResponse::Ok(), &request, &session)
}

/// Read the transcript
///
/// A page has fewer items when they are long. A transcript that has come to 4 MB has lost its oldest turns.
#[utoipa::path(tag = "fiction", params(("id" = String, Path), Paging), responses(
    (status = OK, description = "Oldest first", body = Page<schemas::Exchange>),
))]
#[get("/fiction/sessions/{id}/transcript")]
async fn get_transcript(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    id: Id,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<Exchange>>> {
    let session = site.story_games().load(&player, &id).await?;
    let range = LogRange::After { version: paging.cursor_or(0), limit: paging.limit() as i64 };
    let exchanges = site.story_games().transcript(&session.id, range).await?;
    let last = exchanges.last().map(|&(version, _)| version).filter(|&version| version < session.version);
    let next = last.map(|version| link(&request, "cursor", version));
    let items = exchanges.into_iter().map(|(_, entry)| entry.into_exchange()).collect();
    Ok(web::Json(Page { items, next }))
}
