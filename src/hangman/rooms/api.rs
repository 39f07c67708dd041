//! Opening a room, joining it, and playing in it.

use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder, delete, get, patch, post, web};
use parlour_hangman::lesson::{Act, Attempt, Turn};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::events::{self, Heartbeat};
use super::extract::AtRoom;
use super::link_url;
use super::opening::RoomOptions;
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::rooms::{Part, Room, RoomListing, RoomView};
use crate::web::answers::created;
use crate::web::extract::{Body, Id, Query};
use crate::web::paging::{Page, Paging};
use crate::web::site::{Shared, Site};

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
    /// The whole phrase. Case, spacing and punctuation do not matter.
    phrase: Option<String>,
    /// Refuse the move unless your board is at this turn.
    turn: Option<Turn>,
}

/// A move that needs no more said.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({}))]
struct RoomMove {
    /// Refuse the move if the room has gone on from this turn's round, or for a tally, from its vote.
    turn: Option<Turn>,
}

/// A change to a room.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"locked": true}))]
struct RoomLock {
    /// Whether newcomers are turned away.
    locked: bool,
}

/// A room, as its host or one of its players sees it.
#[derive(Serialize, ToSchema)]
#[schema(as = RoomView)]
pub struct LinkedRoom<'a> {
    #[serde(flatten)]
    view: RoomView<'a>,
    /// The link that its QR code holds, where a pupil gives a nickname.
    url: String,
}

/// Answers with a room, as a player sees it.
pub fn show(request: &HttpRequest, mut head: HttpResponseBuilder, room: &Room, player: &Player) -> HttpResponse {
    head.json(LinkedRoom { view: room.view_for(player), url: link_url(request, room) })
}

/// Plays a move, and answers with the room.
pub async fn play(
    request: &HttpRequest,
    AtRoom(player, room): AtRoom,
    act: Act,
    turn: Option<Turn>,
) -> Result<HttpResponse> {
    let moved = Site::of(request).rooms().play(&room, &player, act, turn).await?;
    Ok(show(request, HttpResponse::Ok(), &moved.room, &player))
}

/// Open a room
#[utoipa::path(tag = "rooms", request_body = RoomOptions, responses((status = CREATED, description = "The room", body = LinkedRoom)))]
#[post("/hangman/rooms")]
async fn open_room(
    site: Shared,
    request: HttpRequest,
    player: Player,
    options: Body<RoomOptions>,
) -> Result<HttpResponse> {
    let room = super::opening::open(&site, &player, &options.0).await?;
    Ok(show(&request, created(&site, &super::host_path(&room.code)), &room, &player))
}

/// List the rooms that you host
#[utoipa::path(tag = "rooms", params(Paging), responses((status = OK, description = "Newest first", body = Page<RoomListing>)))]
#[get("/hangman/rooms")]
async fn list_rooms(
    site: Shared,
    request: HttpRequest,
    player: Player,
    Query(paging): Query<Paging>,
) -> Result<web::Json<Page<RoomListing>>> {
    let rooms = site.rooms().list(&player, Part::Host, paging.window()).await?;
    Ok(web::Json(paging.page(&request, rooms, |room| room.number)))
}

/// Read a room that you are in
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), responses((status = OK, description = "The room", body = LinkedRoom)))]
#[get("/hangman/rooms/{code}")]
async fn get_room(request: HttpRequest, AtRoom(player, room): AtRoom) -> Result<HttpResponse> {
    room.require_member(&player)?;
    Ok(show(&request, HttpResponse::Ok(), &room, &player))
}

/// Lock or unlock your room
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), request_body = RoomLock, responses(
    (status = OK, description = "The room", body = LinkedRoom),
))]
#[patch("/hangman/rooms/{code}")]
async fn change_room(request: HttpRequest, at: AtRoom, change: Body<RoomLock>) -> Result<HttpResponse> {
    play(&request, at, Act::Lock(change.0.locked), None).await
}

/// Delete your room
///
/// Its results go with it.
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), responses((status = NO_CONTENT, description = "It is gone")))]
#[delete("/hangman/rooms/{code}")]
async fn delete_room(site: Shared, player: Player, code: Id) -> Result<HttpResponse> {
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
async fn follow_room(request: HttpRequest, AtRoom(player, room): AtRoom) -> Result<HttpResponse> {
    let url = link_url(&request, &room);
    events::follow(&request, &room, player, Heartbeat::Silent, move |room, player| {
        Ok(Some(serde_json::to_string(&LinkedRoom { view: room.view_for(player), url: url.clone() })?))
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
async fn start_room_round(request: HttpRequest, at: AtRoom, body: Body<RoomMove>) -> Result<HttpResponse> {
    play(&request, at, Act::NextRound, body.0.turn).await
}

/// Guess, or vote for a guess
///
/// A vote can be changed until it is counted.
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), request_body = RoomGuess, responses(
    (status = OK, description = "The room", body = LinkedRoom),
))]
#[post("/hangman/rooms/{code}/guesses")]
async fn guess_in_room(request: HttpRequest, at: AtRoom, Body(guess): Body<RoomGuess>) -> Result<HttpResponse> {
    let attempt = match (guess.letter, guess.phrase) {
        (Some(letter), None) => Attempt::Letter(letter),
        (None, Some(phrase)) => Attempt::Phrase(phrase),
        _ => return Err(Failure::invalid("Give either `letter` or `phrase`.")),
    };
    play(&request, at, Act::Guess(attempt), guess.turn).await
}

/// Show the hint in a room
///
/// It costs nothing. On a shared board, only the host can.
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), request_body = RoomMove, responses(
    (status = OK, description = "The room", body = LinkedRoom),
))]
#[post("/hangman/rooms/{code}/hint")]
async fn show_room_hint(request: HttpRequest, at: AtRoom, body: Body<RoomMove>) -> Result<HttpResponse> {
    play(&request, at, Act::Hint, body.0.turn).await
}

/// Count the votes now
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), request_body = RoomMove, responses(
    (status = OK, description = "The room", body = LinkedRoom),
))]
#[post("/hangman/rooms/{code}/tally")]
async fn tally_votes(request: HttpRequest, at: AtRoom, body: Body<RoomMove>) -> Result<HttpResponse> {
    play(&request, at, Act::Tally, body.0.turn).await
}

/// End the round now
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), request_body = RoomMove, responses(
    (status = OK, description = "The room", body = LinkedRoom),
))]
#[post("/hangman/rooms/{code}/reveal")]
async fn reveal_phrase(request: HttpRequest, at: AtRoom, body: Body<RoomMove>) -> Result<HttpResponse> {
    play(&request, at, Act::Reveal, body.0.turn).await
}

/// Practise a phrase that you missed
///
/// Once your homework is done or closed, this deals those phrases in turn, for no marks.
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), request_body = RoomMove, responses(
    (status = OK, description = "The room", body = LinkedRoom),
))]
#[post("/hangman/rooms/{code}/practice")]
async fn practise(request: HttpRequest, at: AtRoom, body: Body<RoomMove>) -> Result<HttpResponse> {
    play(&request, at, Act::Practise, body.0.turn).await
}

/// End your room
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), request_body = RoomMove, responses(
    (status = OK, description = "The room", body = LinkedRoom),
))]
#[post("/hangman/rooms/{code}/finish")]
async fn finish_room(request: HttpRequest, at: AtRoom, body: Body<RoomMove>) -> Result<HttpResponse> {
    play(&request, at, Act::Finish, body.0.turn).await
}
