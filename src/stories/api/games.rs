//! Playing a story.

use actix_web::{HttpRequest, HttpResponse, get, mime, post, put, web};
use parlour_fiction::Exchange;
use parlour_zmachine::MAX_SAVE_BYTES;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::failure::Result;
use crate::base::player::Player;
use crate::sessions::answers::{show, started};
use crate::sessions::store::log::LogRange;
use crate::sessions::{SessionRef, SessionView};
use crate::stories::hosting::{FictionView, Start, StoryMove};
use crate::stories::schemas;
use crate::web::body::Upload;
use crate::web::extract::{Body, Id, Query};
use crate::web::paging::{Page, Paging, link};
use crate::web::site::SiteData;
use crate::web::stream::download;

pub fn routes(config: &mut ServiceConfig) {
    config.service(play_command).service(start_fiction).service(get_fiction).service(get_transcript);
    config.service(get_save).service(put_save);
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

/// Download a Z-code game's save
///
/// It is what the last `save` command made, as a Quetzal file that Frotz and other interpreters restore.
#[utoipa::path(tag = "fiction", params(("id" = String, Path)), responses(
    (status = OK, description = "Quetzal", body = String, content_type = "application/octet-stream"),
))]
#[get("/fiction/sessions/{id}/save")]
async fn get_save(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    let session = site.story_games().load(&player, &id).await?;
    Ok(download("save.qzl", mime::APPLICATION_OCTET_STREAM).body(session.game.save_file()?.to_vec()))
}

/// Upload a Z-code game's save
///
/// The body is a Quetzal file of the same release of the story. The `restore` command then goes there.
#[utoipa::path(
    tag = "fiction",
    params(("id" = String, Path)),
    request_body(content = String, content_type = "application/octet-stream"),
    responses(
        (
            status = OK,
            description = "The game",
            content((SessionView<FictionView> = "application/json"), (String = "text/plain")),
        ),
    ),
)]
#[put("/fiction/sessions/{id}/save")]
async fn put_save(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    id: Id,
    upload: Upload,
) -> Result<HttpResponse> {
    let (file, _reservation) = upload.file(MAX_SAVE_BYTES).await?;
    let target = SessionRef { player: &player, id: &id, version: None };
    let session = site.story_games().play_story(target, StoryMove::UploadSave(file[..].into())).await?;
    show(HttpResponse::Ok(), &request, &session)
}
