//! Opening a room, joining it, and playing in it.

use std::sync::Arc;

use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder, delete, get, patch, post, web};
use jiff::Timestamp;
use parlour_hangman::lesson::{Action, Attempt, Lesson, LessonMove, RoomTurn};
use parlour_room::RoomAction;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::listing::RoomListing;
use super::opening::RoomOptions;
use super::view::RoomView;
use super::{AtLesson, LessonRoom};
use crate::base::deadline;
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::hangman::schemas;
use crate::rooms::events::{self, Heartbeat};
use crate::rooms::extract::AtRoom;
use crate::rooms::paths::link_url;
use crate::web::answers::created;
use crate::web::extract::{Body, Id, Query};
use crate::web::paging::{Page, Paging};
use crate::web::site::{Site, SiteData};

pub fn routes(config: &mut ServiceConfig) {
    config.service(guess_in_room).service(open_room).service(list_rooms).service(get_room).service(change_room);
    config.service(delete_room).service(follow_room);
    config.service(start_room_round).service(show_room_hint).service(tally_votes).service(reveal_phrase);
    config.service(practise).service(finish_room);
}

/// One of `letter` and `phrase`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"letter": "e"}))]
struct RoomGuess {
    /// Any one letter.
    letter: Option<String>,
    /// The whole phrase. In hangman, its case, spacing and punctuation do not matter.
    phrase: Option<String>,
    /// Refuse the move unless your board is at this turn.
    #[schema(value_type = Option<schemas::RoomTurn>)]
    turn: Option<RoomTurn>,
}

/// A move that needs no more said.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({}))]
struct RoomMove {
    /// Refuse the move if the room has gone on from this turn's round, or for a tally, from its vote.
    #[schema(value_type = Option<schemas::RoomTurn>)]
    turn: Option<RoomTurn>,
}

/// Changes to a room. What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = RoomLock, example = json!({"locked": true}))]
struct RoomSettings {
    /// Whether newcomers are turned away.
    locked: Option<bool>,
    /// A new closing time, in the future and within a year. It opens a room that has ended.
    #[schema(value_type = Option<String>, format = DateTime)]
    closes_at: Option<Timestamp>,
}

/// A room, as its host or one of its players sees it.
#[derive(Serialize, ToSchema)]
#[schema(as = RoomView)]
pub struct LinkedRoom<'a> {
    #[serde(flatten)]
    view: RoomView<'a>,
    /// The link that its QR code holds, where a pupil gives a nickname.
    url: String,
    /// In homework with no class, the code that takes your seat to another device.
    #[schema(required)]
    seat_code: Option<String>,
}

/// Answers with a room, as a player sees it.
pub fn show(request: &HttpRequest, mut head: HttpResponseBuilder, room: &LessonRoom, player: &Player) -> HttpResponse {
    let seat_code = Site::of(request).rooms().seat_code_of(room, player);
    head.json(LinkedRoom { view: room.view_for(player), url: link_url(request, room), seat_code })
}

/// Plays a move, and answers with the room.
async fn play(
    request: &HttpRequest,
    AtRoom(player, room): AtLesson,
    action: Action,
    turn: Option<RoomTurn>,
) -> Result<HttpResponse> {
    let room = Site::of(request).rooms().play(&room, &player, LessonMove { action, turn }).await?;
    Ok(show(request, HttpResponse::Ok(), &room, &player))
}

/// Makes one of the host's changes, and answers with the room.
pub async fn manage(request: &HttpRequest, AtRoom(player, room): AtLesson, action: RoomAction) -> Result<HttpResponse> {
    let room = Site::of(request).rooms().manage(&room, &player, action).await?;
    Ok(show(request, HttpResponse::Ok(), &LessonRoom::new(room)?, &player))
}

/// Open a room
#[utoipa::path(tag = "rooms", request_body = RoomOptions, responses((status = CREATED, description = "The room", body = LinkedRoom)))]
#[post("/hangman/rooms")]
async fn open_room(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    options: Body<RoomOptions>,
) -> Result<HttpResponse> {
    let room = super::opening::open(&site, &player, &options.0, None).await?;
    Ok(show(&request, created(&site, &room.host_path()), &room, &player))
}

/// List the rooms that you host
#[utoipa::path(tag = "rooms", params(Paging), responses((status = OK, description = "Newest first", body = Page<RoomListing>)))]
#[get("/hangman/rooms")]
async fn list_rooms(
    site: SiteData,
    request: HttpRequest,
    player: Player,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<RoomListing>>> {
    let listed = site.rooms().list_hosted::<Lesson>(&player, paging.window()).await?;
    let rooms = listed.into_iter().filter_map(RoomListing::of).collect();
    Ok(web::Json(paging.page(&request, rooms, |room| room.number)))
}

/// Read a room that you are in
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), responses((status = OK, description = "The room", body = LinkedRoom)))]
#[get("/hangman/rooms/{code}")]
async fn get_room(request: HttpRequest, AtRoom(player, room): AtLesson) -> Result<HttpResponse> {
    room.require_member(&player)?;
    Ok(show(&request, HttpResponse::Ok(), &room, &player))
}

/// Lock your room, or move its closing time
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), request_body = RoomSettings, responses(
    (status = OK, description = "The room", body = LinkedRoom),
))]
#[patch("/hangman/rooms/{code}")]
async fn change_room(
    site: SiteData,
    request: HttpRequest,
    AtRoom(host, room): AtLesson,
    Body(settings): Body<RoomSettings>,
) -> Result<HttpResponse> {
    let closes_at = settings.closes_at.map(|time| deadline::check(time, site.store.clock.now())).transpose()?;
    let actions = [closes_at.map(RoomAction::Reschedule), settings.locked.map(RoomAction::SetLocked)];
    if actions.iter().all(Option::is_none) {
        return Err(Failure::invalid("Give `locked`, `closes_at` or both."));
    }
    let mut changed = Arc::clone(&room);
    for action in actions.into_iter().flatten() {
        changed = site.rooms().manage(&changed, &host, action).await?;
    }
    Ok(show(&request, HttpResponse::Ok(), &LessonRoom::new(changed)?, &host))
}

/// Delete your room
///
/// Its results go with it.
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), responses((status = NO_CONTENT, description = "It is gone")))]
#[delete("/hangman/rooms/{code}")]
async fn delete_room(site: SiteData, player: Player, code: Id) -> Result<HttpResponse> {
    site.rooms().delete(&player, &code).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Follow a room that you are in
///
/// Each event's data is your view, and the first comes at once. Changes that come close together share an event.
/// The stream ends when the room or your seat goes, when the server stops, or when it is full and others have
/// far fewer streams.
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), responses(
    (status = OK, description = "Server-sent events", body = String, content_type = "text/event-stream"),
))]
#[get("/hangman/rooms/{code}/events")]
async fn follow_room(request: HttpRequest, AtRoom(player, room): AtLesson) -> Result<HttpResponse> {
    let url = link_url(&request, &room);
    let seat_code = Site::of(&request).rooms().seat_code_of(&room, &player);
    events::follow(&request, &room, player, Heartbeat::Silent, move |room, player| {
        let room = LessonRoom::new(room)?;
        let linked = LinkedRoom { view: room.view_for(player), url: url.clone(), seat_code: seat_code.clone() };
        Ok(Some(serde_json::to_string(&linked)?))
    })
}

/// Start the next round
///
/// In a live room the host does. That ends any round that is open, and after the last one it ends the room.
/// In homework each player does, for themselves.
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), request_body = RoomMove, responses(
    (status = OK, description = "The room", body = LinkedRoom),
))]
#[post("/hangman/rooms/{code}/rounds")]
async fn start_room_round(request: HttpRequest, at: AtLesson, body: Body<RoomMove>) -> Result<HttpResponse> {
    play(&request, at, Action::NextRound, body.0.turn).await
}

/// Guess, or vote for a guess
///
/// A vote can be changed until it is counted. In a spelling test, `phrase` is your one answer.
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), request_body = RoomGuess, responses(
    (status = OK, description = "The room", body = LinkedRoom),
))]
#[post("/hangman/rooms/{code}/guesses")]
async fn guess_in_room(request: HttpRequest, at: AtLesson, Body(guess): Body<RoomGuess>) -> Result<HttpResponse> {
    let attempt = match (guess.letter, guess.phrase) {
        (Some(letter), None) => Attempt::Letter(letter),
        (None, Some(phrase)) => Attempt::Phrase(phrase),
        _ => return Err(Failure::invalid("Give either `letter` or `phrase`.")),
    };
    play(&request, at, Action::Guess(attempt), guess.turn).await
}

/// Show the hint in a room
///
/// It costs nothing. On a shared board, only the host can.
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), request_body = RoomMove, responses(
    (status = OK, description = "The room", body = LinkedRoom),
))]
#[post("/hangman/rooms/{code}/hint")]
async fn show_room_hint(request: HttpRequest, at: AtLesson, body: Body<RoomMove>) -> Result<HttpResponse> {
    play(&request, at, Action::Hint, body.0.turn).await
}

/// Count the votes now
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), request_body = RoomMove, responses(
    (status = OK, description = "The room", body = LinkedRoom),
))]
#[post("/hangman/rooms/{code}/tally")]
async fn tally_votes(request: HttpRequest, at: AtLesson, body: Body<RoomMove>) -> Result<HttpResponse> {
    play(&request, at, Action::Tally, body.0.turn).await
}

/// End the round now
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), request_body = RoomMove, responses(
    (status = OK, description = "The room", body = LinkedRoom),
))]
#[post("/hangman/rooms/{code}/reveal")]
async fn reveal_phrase(request: HttpRequest, at: AtLesson, body: Body<RoomMove>) -> Result<HttpResponse> {
    play(&request, at, Action::Reveal, body.0.turn).await
}

/// Practise a phrase that you missed
///
/// Once your homework is done or closed, this deals those phrases in turn, for no marks.
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), request_body = RoomMove, responses(
    (status = OK, description = "The room", body = LinkedRoom),
))]
#[post("/hangman/rooms/{code}/practice")]
async fn practise(request: HttpRequest, at: AtLesson, body: Body<RoomMove>) -> Result<HttpResponse> {
    play(&request, at, Action::Practise, body.0.turn).await
}

/// End your room
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), request_body = RoomMove, responses(
    (status = OK, description = "The room", body = LinkedRoom),
))]
#[post("/hangman/rooms/{code}/finish")]
async fn finish_room(request: HttpRequest, at: AtLesson, _body: Body<RoomMove>) -> Result<HttpResponse> {
    manage(&request, at, RoomAction::Finish).await
}
