//! A pupil's own screen.

use std::sync::Arc;

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use parlour_room::{RoomError, SeatId};

use super::join::{FROM_SEAT, turn_away, viewers_seat};
use super::live::{self, Screen};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::rooms::extract::room_in_path;
use crate::rooms::paths::{door_path, seat_path};
use crate::rooms::{Drawn, Room};
use crate::web::frame::Frame;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_seat).service(submit_form).service(follow_seat);
}

/// A room's code and a seat's number.
type SeatInPath = web::Path<(String, SeatId)>;

fn draw(frame: &Frame, room: &Arc<Room>, player: &Player) -> Result<Drawn> {
    let activity = frame.site.rooms().activities.of(room)?;
    activity.draw_seat(frame, room, player)
}

fn sits_at(room: &Room, player: &Player, seat: SeatId) -> bool {
    room.seat_of(player.id).is_some_and(|own| own.id == seat)
}

/// The browser's player, if the seat in the path is theirs.
fn seated_viewer(frame: &Frame, room: &Room, seat: SeatId) -> Option<Player> {
    frame.viewer.clone().filter(|viewer| sits_at(room, viewer, seat))
}

/// Where anybody else is sent. A window may have been left open while the next pupil joined in another.
fn back_to_door(frame: &Frame, room: &Room) -> HttpResponse {
    // A classmate must not be led on to their own seat by a key that was pressed in the last pupil's window.
    if room.is_for_a_class() {
        return frame.site.settings.links.redirect("/");
    }
    let query = if viewers_seat(frame, room).is_some() { "" } else { FROM_SEAT };
    frame.site.settings.links.redirect(&(door_path(&room.code) + query))
}

fn show(frame: Frame, room: &Arc<Room>, player: &Player, seat: SeatId) -> Result<HttpResponse> {
    let frame = &frame.translated().live().returning_to(door_path(&room.code));
    let drawn = draw(frame, room, player)?;
    live::show(frame, room, Screen::Pupil(seat), drawn)
}

#[get("/{code}/{seat}")]
async fn show_seat(request: HttpRequest, frame: Frame, path: SeatInPath) -> Result<HttpResponse> {
    let (code, seat) = path.into_inner();
    let room = match room_in_path(&request).await {
        Ok(room) => room,
        Err(failure) => return turn_away(frame, failure, &code).await,
    };
    match seated_viewer(&frame, &room, seat) {
        Some(player) => {
            let room = frame.site.rooms().greet(&room, &player).await?;
            show(frame, &room, &player, seat)
        }
        None => Ok(back_to_door(&frame, &room)),
    }
}

#[post("/{code}/{seat}")]
async fn submit_form(request: HttpRequest, frame: Frame, path: SeatInPath) -> Result<HttpResponse> {
    let (_, seat) = path.into_inner();
    let room = room_in_path(&request).await?;
    let Some(player) = seated_viewer(&frame, &room, seat) else { return Ok(back_to_door(&frame, &room)) };
    let page = seat_path(&room.code, seat);
    match live::submit(&frame, &room, &player).await {
        Ok(Some(notice)) => Ok(notice.on(&request, &page)),
        Ok(None) => Ok(frame.site.settings.links.redirect(&page)),
        Err(failure) => show(frame.refusing(failure), &room, &player, seat),
    }
}

#[get("/{code}/{seat}/events")]
async fn follow_seat(request: HttpRequest, player: Player, path: SeatInPath) -> Result<HttpResponse> {
    let (_, seat) = path.into_inner();
    let room = room_in_path(&request).await?;
    if !sits_at(&room, &player, seat) {
        return Err(RoomError::NotSeated.into());
    }
    live::follow(&request, &room, player, draw)
}
