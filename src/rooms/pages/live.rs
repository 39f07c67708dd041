//! What the host's and the pupil's pages share: a part that follows the room, and forms that change it.
//!
//! The server draws that part, for the page and for its stream alike, so the script knows no rules and no language.

use std::sync::Arc;

use actix_web::{HttpRequest, HttpResponse};
use askama::Template;
use parlour_room::{RoomAction, SeatId};
use serde_json::json;

use crate::base::clock::Millis;
use crate::base::failure::{Kind, Result};
use crate::base::player::Player;
use crate::rooms::events::{self, Heartbeat};
use crate::rooms::paths::seat_path;
use crate::rooms::{Drawn, Room};
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;

/// What a room's page is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Screen {
    Projector,
    Pupil(SeatId),
}

#[derive(Template)]
#[template(path = "rooms/page.html")]
struct RoomPage<'a> {
    frame: &'a Frame,
    room: &'a Room,
    screen: Screen,
    path: String,
    drawn: Drawn,
    now: Millis,
    seconds_left: Option<i64>,
}

/// Answers with a room's page.
pub fn show(frame: &Frame, room: &Room, screen: Screen, drawn: Drawn) -> Result<HttpResponse> {
    let path = match screen {
        Screen::Projector => room.host_path(),
        Screen::Pupil(seat) => seat_path(&room.code, seat),
    };
    let now = frame.site.store.clock.now();
    render(frame, &RoomPage { frame, room, screen, path, drawn, now, seconds_left: room.seconds_left(now) })
}

/// Answers with the stream of a page's live part, which says nothing while that stays the same.
pub fn follow(
    request: &HttpRequest,
    room: &Room,
    player: Player,
    draw: impl Fn(&Frame, &Arc<Room>, &Player) -> Result<Drawn> + 'static,
) -> Result<HttpResponse> {
    let frame = Frame::of(request).translated();
    let mut last_html = String::new();
    events::follow(request, room, player, Heartbeat::Named, move |room, player| {
        let Drawn { html, .. } = draw(&frame, &room, player)?;
        if html == last_html {
            return Ok(None);
        }
        last_html = html;
        let event = json!({"version": room.version, "now": frame.site.store.clock.now(), "html": last_html});
        Ok(Some(event.to_string()))
    })
}

/// Does what a form in the live part asks, and gives any notice for the pupil's page.
pub async fn submit(frame: &Frame, room: &Arc<Room>, player: &Player) -> Result<Option<Notice>> {
    let rooms = frame.site.rooms();
    let action = match frame.form.text("action") {
        "lock" => RoomAction::SetLocked(true),
        "unlock" => RoomAction::SetLocked(false),
        "finish" => RoomAction::Finish,
        _ => return rooms.activities.of(room)?.play_form(frame, room, player).await,
    };
    match rooms.manage(room, player, action).await {
        // A conflict is a second click on the button that ends the room, which is no failure.
        Err(failure) if failure.kind != Kind::Conflict => Err(failure),
        _ => Ok(None),
    }
}
