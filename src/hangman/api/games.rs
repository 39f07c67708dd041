//! Playing hangman.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use parlour_hangman::Move;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::hangman::daily::Daily;
use crate::hangman::hosting::Start;
use crate::hangman::schemas;
use crate::sessions::answers::{show, started};
use crate::sessions::{SessionRef, SessionView};
use crate::web::extract::{Body, Id};
use crate::web::site::SiteData;

pub fn routes(config: &mut ServiceConfig) {
    config.service(guess).service(start_hangman).service(get_hangman).service(show_hint).service(start_round);
    config.service(finish_hangman).service(get_daily);
}

/// One of `letter` and `phrase`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"letter": "e"}))]
struct Guess {
    /// Any one letter.
    letter: Option<String>,
    /// The whole phrase. Case, spacing and punctuation do not matter.
    phrase: Option<String>,
    /// Refuse the move unless the session is at this version.
    version: Option<i64>,
}

/// A move that needs no more said.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({}))]
struct PlainMove {
    /// Refuse the move unless the session is at this version.
    version: Option<i64>,
}

async fn play(site: &SiteData, request: &HttpRequest, target: SessionRef<'_>, action: Move) -> Result<HttpResponse> {
    let session = site.hangman().play_hangman(target, action).await?;
    show(HttpResponse::Ok(), request, &session)
}

/// Start a game of hangman
#[utoipa::path(
    tag = "hangman",
    request_body = Option<Start>,
    responses(
        (
            status = CREATED,
            description = "The game",
            content((SessionView<schemas::View> = "application/json"), (String = "text/plain")),
        ),
    ),
)]
#[post("/hangman/sessions")]
async fn start_hangman(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    start: Body<Start>,
) -> Result<HttpResponse> {
    let session = site.hangman().start_hangman(&player, start.0).await?;
    show(started(&site, &session), &request, &session)
}

/// Read a game of hangman
#[utoipa::path(tag = "hangman", params(("id" = String, Path)), responses(
    (status = OK, description = "The game", content(
        (SessionView<schemas::View> = "application/json"),
        (String = "text/plain"),
    )),
))]
#[get("/hangman/sessions/{id}")]
async fn get_hangman(site: SiteData, request: HttpRequest, player: Player, id: Id) -> Result<HttpResponse> {
    let session = site.hangman().load(&player, &id).await?;
    show(HttpResponse::Ok(), &request, &session)
}

/// Guess a letter or the phrase
#[utoipa::path(tag = "hangman", params(("id" = String, Path)), request_body = Guess, responses(
    (status = OK, description = "The game", content(
        (SessionView<schemas::View> = "application/json"),
        (String = "text/plain"),
    )),
))]
#[post("/hangman/sessions/{id}/guesses")]
async fn guess(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    id: Id,
    Body(body): Body<Guess>,
) -> Result<HttpResponse> {
    let action = match (body.letter, body.phrase) {
        (Some(letter), None) => Move::Letter(letter),
        (None, Some(phrase)) => Move::Phrase(phrase),
        _ => return Err(Failure::invalid("Give either `letter` or `phrase`.")),
    };
    play(&site, &request, SessionRef { player: &player, id: &id, version: body.version }, action).await
}

/// Show the hint
///
/// It costs nothing.
#[utoipa::path(tag = "hangman", params(("id" = String, Path)), request_body = Option<PlainMove>, responses(
    (status = OK, description = "The game", content(
        (SessionView<schemas::View> = "application/json"),
        (String = "text/plain"),
    )),
))]
#[post("/hangman/sessions/{id}/hint")]
async fn show_hint(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    id: Id,
    body: Body<PlainMove>,
) -> Result<HttpResponse> {
    play(&site, &request, SessionRef { player: &player, id: &id, version: body.0.version }, Move::Hint).await
}

/// Start another round
#[utoipa::path(tag = "hangman", params(("id" = String, Path)), request_body = Option<PlainMove>, responses(
    (status = OK, description = "The game", content(
        (SessionView<schemas::View> = "application/json"),
        (String = "text/plain"),
    )),
))]
#[post("/hangman/sessions/{id}/rounds")]
async fn start_round(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    id: Id,
    body: Body<PlainMove>,
) -> Result<HttpResponse> {
    let target = SessionRef { player: &player, id: &id, version: body.0.version };
    let session = site.hangman().next_hangman_round(target).await?;
    show(HttpResponse::Ok(), &request, &session)
}

/// Stop playing
///
/// A round that is still open is not scored. If it has had a guess, the list's owner sees it as given up.
#[utoipa::path(tag = "hangman", params(("id" = String, Path)), request_body = Option<PlainMove>, responses(
    (status = OK, description = "The game", content(
        (SessionView<schemas::View> = "application/json"),
        (String = "text/plain"),
    )),
))]
#[post("/hangman/sessions/{id}/finish")]
async fn finish_hangman(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    id: Id,
    body: Body<PlainMove>,
) -> Result<HttpResponse> {
    play(&site, &request, SessionRef { player: &player, id: &id, version: body.0.version }, Move::Finish).await
}

/// Read your daily streak
#[utoipa::path(tag = "hangman", responses((status = OK, description = "Where you stand today", body = Daily)))]
#[get("/hangman/daily")]
async fn get_daily(site: SiteData, player: Player) -> Result<web::Json<Daily>> {
    Ok(web::Json(site.hangman().daily(&player).await?))
}
