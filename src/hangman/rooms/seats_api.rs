//! Taking a seat in a room, and the host's changes to seats.

use std::collections::BTreeSet;

use actix_web::{HttpRequest, HttpResponse, delete, patch, post};
use parlour_room::{Removal, RoomAction, RoomError, SeatId};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::api::{LinkedRoom, manage, show};
use super::{AtLesson, LessonRoom};
use crate::base::failure::{Failure, Result};
use crate::rooms::extract::AtRoom;
use crate::rooms::{self, Entrant};
use crate::web::answers::created;
use crate::web::extract::Body;
use crate::web::site::SiteData;

pub fn routes(config: &mut ServiceConfig) {
    config.service(join_room).service(change_seat).service(remove_seat).service(remove_seats);
}

/// Who is joining.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"nickname": "Mo"}))]
struct Joining {
    /// Up to 40 characters. Letter case does not make another one.
    nickname: String,
    /// The `seat_code` that you were given on another device. It brings that seat, with this nickname, to you.
    seat_code: Option<String>,
}

/// Changes to a seat. What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"nickname": "Mo B."}))]
struct SeatChange {
    /// A new nickname.
    nickname: Option<String>,
    /// Whether the next to join with its nickname takes the seat over, with its marks and its board.
    released: Option<bool>,
}

/// One of `players` and `after`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"after": 30}))]
struct SeatRemoval {
    /// The ids of those to remove. Any that have gone already are passed over.
    #[schema(value_type = Option<Vec<u32>>)]
    players: Option<BTreeSet<SeatId>>,
    /// The id of the last player to keep. Everyone who joined later is removed, and with 0 that is everyone.
    #[schema(value_type = Option<u32>)]
    after: Option<SeatId>,
}

/// The seat in a path, which is looked at only once the asker is known to be the host.
fn seat_in(request: &HttpRequest, AtRoom(player, room): &AtLesson) -> Result<SeatId> {
    room.require_host(player)?;
    request.match_info().query("id").parse().map_err(|_| RoomError::NoSuchSeat.into())
}

/// Join a room
#[utoipa::path(tag = "rooms", params(
    ("code" = String, Path),
    ("key" = Option<String>, Query, description = "From the room's `url`. With it you get in even while codes are being slowed."),
), request_body = Joining, responses(
    (status = CREATED, description = "The room, with a seat that is new to you", body = LinkedRoom),
    (status = OK, description = "The room, with the seat that you had", body = LinkedRoom),
))]
#[post("/hangman/rooms/{code}/players")]
async fn join_room(
    site: SiteData,
    request: HttpRequest,
    AtRoom(player, room): AtLesson,
    joining: Body<Joining>,
) -> Result<HttpResponse> {
    let nickname = rooms::nickname(&joining.0.nickname)?;
    let entrant = Entrant { nickname, seat_code: joining.0.seat_code.as_deref().unwrap_or_default(), browser: None };
    let newcomer = site.rooms().screen(&room, Some(&player), entrant)?;
    let joined = site.rooms().join(&room, &player, &newcomer).await?;
    let head = if joined.has_changed { created(&site, &room.host_path()) } else { HttpResponse::Ok() };
    Ok(show(&request, head, &LessonRoom::new(joined.room)?, &player))
}

/// Rename a player, or give their seat back
///
/// Nobody can then join under the old nickname.
#[utoipa::path(tag = "rooms", params(("code" = String, Path), ("id" = u32, Path)), request_body = SeatChange, responses(
    (status = OK, description = "The room", body = LinkedRoom),
))]
#[patch("/hangman/rooms/{code}/players/{id}")]
async fn change_seat(request: HttpRequest, at: AtLesson, Body(change): Body<SeatChange>) -> Result<HttpResponse> {
    let seat = seat_in(&request, &at)?;
    let nickname = change.nickname.as_deref().map(rooms::nickname).transpose()?;
    manage(&request, at, RoomAction::ChangeSeat { seat, nickname, is_released: change.released }).await
}

/// Remove a player
///
/// Their marks go too. They can join again under another nickname, unless the room is locked.
#[utoipa::path(tag = "rooms", params(("code" = String, Path), ("id" = u32, Path)), responses(
    (status = NO_CONTENT, description = "The seat is gone"),
))]
#[delete("/hangman/rooms/{code}/players/{id}")]
async fn remove_seat(site: SiteData, request: HttpRequest, at: AtLesson) -> Result<HttpResponse> {
    let removal = Removal::One(seat_in(&request, &at)?);
    let AtRoom(host, room) = at;
    site.rooms().manage(&room, &host, RoomAction::Remove(removal)).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Remove many players
///
/// It is as if each were removed in turn. Lock the room first, to keep others from taking their place.
#[utoipa::path(tag = "rooms", params(("code" = String, Path)), request_body = SeatRemoval, responses(
    (status = OK, description = "The room", body = LinkedRoom),
))]
#[post("/hangman/rooms/{code}/removals")]
async fn remove_seats(request: HttpRequest, at: AtLesson, Body(which): Body<SeatRemoval>) -> Result<HttpResponse> {
    let removal = match (which.players, which.after) {
        (Some(seats), None) => Removal::Several(seats),
        (None, Some(last_kept)) => Removal::After(last_kept),
        _ => return Err(Failure::invalid("Give either `players` or `after`.")),
    };
    manage(&request, at, RoomAction::Remove(removal)).await
}
