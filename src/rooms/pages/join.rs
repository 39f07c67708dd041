//! Where a pupil gives a code and a nickname. The computer may be shared, so no page here shows anything of a seat.

use std::sync::Arc;

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use parlour_room::{Nickname, RoomError, Seat};

use super::served_activities;
use crate::accounts::is_same_name;
use crate::accounts::visitors::{browser_id, start_afresh};
use crate::base::failure::{Failure, Kind, Result};
use crate::base::paging::Window;
use crate::base::player::Player;
use crate::base::text::MAX_NICKNAME_CHARS;
use crate::rooms::errors::CARD_FIELD;
use crate::rooms::extract::{room_in_path, room_with_code};
use crate::rooms::joining::{Entrant, Screened, nickname};
use crate::rooms::paths::{door_path, link_path, seat_path};
use crate::rooms::{ListedRoom, Role, Room};
use crate::web::feature::Holdings;
use crate::web::frame::{Frame, render};
use crate::web::identity::suspension;
use crate::web::links::{escaped, leading_to};

/// The query with which a pupil who has lost their seat is sent back to the door, to be told why.
pub const FROM_SEAT: &str = "?seated";
/// How many of a pupil's rooms are offered again.
const OFFERED_ROOMS: usize = 8;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_code_form).service(join_by_code).service(show_door).service(join_at_door);
}

#[derive(Template)]
#[template(path = "rooms/code.html")]
struct CodePage<'a> {
    frame: &'a Frame,
    /// What was typed for the code.
    code: &'a str,
    /// The rooms where this browser has a seat.
    seats: Vec<ListedRoom>,
}

#[derive(Template)]
#[template(path = "rooms/door.html")]
struct DoorPage<'a> {
    frame: &'a Frame,
    room: &'a Room,
    /// Where the nickname is posted.
    link: String,
    /// Whoever has a seat from this browser, and the path of their page.
    seated: Option<(&'a str, String)>,
}

#[derive(Template)]
#[template(path = "rooms/who.html")]
struct WhoPage<'a> {
    frame: &'a Frame,
    link: String,
    /// The nickname that has just been given.
    nickname: &'a str,
    /// Who has been playing on this browser under another.
    holdings: Holdings,
    /// The path of their page, if they have a seat in this very room.
    seat_path: Option<String>,
}

/// The form for a code, with any refusal that the frame has.
async fn ask_for_code(frame: Frame, code: &str) -> Result<HttpResponse> {
    let seats = match &frame.viewer {
        Some(player) if frame.refusal.is_none() => {
            let activities: Vec<_> = served_activities(&frame.site).collect();
            frame.site.rooms().list_among(&activities, player.id, Role::Pupil, Window::newest(OFFERED_ROOMS)).await?
        }
        _ => Vec::new(),
    };
    let frame = &frame.translated().returning_to("/join".into());
    render(frame, &CodePage { frame, code, seats })
}

/// Answers somebody whose code has led to no room that they may enter.
pub async fn turn_away(frame: Frame, failure: Failure, code: &str) -> Result<HttpResponse> {
    match failure.field {
        // A pupil who is signed in already would only be sent round in a circle.
        Some(CARD_FIELD) if !frame.is_pupil() => {
            Ok(frame.site.settings.links.redirect(&leading_to("/card", &door_path(&escaped(code)))))
        }
        Some("code" | CARD_FIELD) => {
            let typed = frame.form.text("code").to_owned();
            ask_for_code(frame.refusing(failure), &typed).await
        }
        _ => Err(failure),
    }
}

/// Nobody gives a nickname in a class's room, so its door leads straight on.
fn lead_on(frame: &Frame, room: &Room) -> HttpResponse {
    let path = viewers_seat(frame, room).map_or(room.host_path(), |seat| seat_path(&room.code, seat.id));
    frame.site.settings.links.redirect(&path)
}

/// The seat that the browser's player has in a room.
pub fn viewers_seat<'a>(frame: &Frame, room: &'a Room) -> Option<&'a Seat> {
    room.seat_of(frame.viewer.as_ref()?.id)
}

fn ask_for_nickname(frame: Frame, room: &Room) -> Result<HttpResponse> {
    let link = link_path(&frame.site, &room.code);
    let frame = &frame.translated().live().returning_to(link.clone());
    let seat = if frame.refusal.is_none() { viewers_seat(frame, room) } else { None };
    let seated = seat.map(|seat| (seat.nickname.text.as_str(), seat_path(&room.code, seat.id)));
    render(frame, &DoorPage { frame, room, link, seated })
}

#[get("")]
async fn show_code_form(frame: Frame) -> Result<HttpResponse> {
    ask_for_code(frame, "").await
}

#[post("")]
async fn join_by_code(request: HttpRequest, frame: Frame) -> Result<HttpResponse> {
    let code = frame.form.text("code");
    let room = match room_with_code(&request, code).await {
        Ok(room) => room,
        Err(failure) => return turn_away(Frame::of(&request), failure, code).await,
    };
    match join(&request, &frame, &room).await {
        // The room's own door has the field for a seat's code.
        Err(failure) if failure.code == "nickname_taken" && room.has_seat_codes() => {
            ask_for_nickname(Frame::of(&request).refusing(failure), &room)
        }
        Err(failure) if failure.kind != Kind::Unavailable => {
            ask_for_code(Frame::of(&request).refusing(failure), code).await
        }
        answer => answer,
    }
}

#[get("/{code}")]
async fn show_door(request: HttpRequest, mut frame: Frame) -> Result<HttpResponse> {
    // A pupil who has been suspended is not to be told that their teacher took their seat.
    if frame.way_here.ends_with(FROM_SEAT) {
        frame.refusal = suspension(&request);
    }
    match room_in_path(&request).await {
        Err(failure) => turn_away(frame, failure, request.match_info().query("code")).await,
        Ok(room) if room.is_for_a_class() => Ok(lead_on(&frame, &room)),
        Ok(room) => ask_for_nickname(frame, &room),
    }
}

#[post("/{code}")]
async fn join_at_door(request: HttpRequest, frame: Frame) -> Result<HttpResponse> {
    let room = room_in_path(&request).await?;
    // A move that does not say whose it is must be played at nobody's seat.
    if frame.form.has("version") {
        return Ok(frame.site.settings.links.redirect(&door_path(&room.code)));
    }
    let joined = join(&request, &frame, &room).await;
    joined.or_else(|failure| ask_for_nickname(Frame::of(&request).refusing(failure), &room))
}

/// Seats whoever has given a nickname, once it is clear whether they are the browser's last player.
async fn join(request: &HttpRequest, frame: &Frame, room: &Arc<Room>) -> Result<HttpResponse> {
    if room.is_for_a_class() {
        return Ok(lead_on(frame, room));
    }
    let rooms = frame.site.rooms();
    let nickname = nickname(frame.form.text("nickname"))?;
    let browser = room.has_seat_codes().then(|| browser_id(request));
    let entrant = Entrant { nickname: nickname.clone(), seat_code: frame.form.text("seat_code"), browser };
    let other_name = other_name(frame, room, &nickname).await?;
    // The answer to "Who are you?", if that has been asked.
    let who = frame.form.text("who");
    let is_same_player = other_name.is_none() || who == "same";
    if let Some(player) = &frame.viewer
        && is_same_player
    {
        let newcomer = rooms.screen(room, Some(player), entrant)?;
        return take_seat(frame, room, player, &newcomer).await;
    }

    // Nobody is asked anything, and no guest is made, for a seat that would be refused.
    let newcomer = rooms.screen(room, None, entrant)?;
    if let (Some(last_player), Some(name)) = (&frame.viewer, other_name)
        && who != "new"
    {
        let holdings = Holdings { name, ..Holdings::of(&frame.site, last_player).await? };
        return ask_who(Frame::of(request), room, &nickname, holdings);
    }
    let seat_guest = async |guest: &Player| take_seat(frame, room, guest, &newcomer).await;
    start_afresh(request, Some(room.owner()), seat_guest).await
}

async fn take_seat(frame: &Frame, room: &Arc<Room>, player: &Player, newcomer: &Screened) -> Result<HttpResponse> {
    let joined = frame.site.rooms().join(room, player, newcomer).await?;
    let seat = joined.room.seat_of(player.id).ok_or(RoomError::NotSeated)?;
    Ok(frame.site.settings.links.redirect(&seat_path(&room.code, seat.id)))
}

fn ask_who(frame: Frame, room: &Room, nickname: &Nickname, holdings: Holdings) -> Result<HttpResponse> {
    let frame = &frame.translated();
    let link = link_path(&frame.site, &room.code);
    let seat_path = viewers_seat(frame, room).map(|seat| seat_path(&room.code, seat.id));
    render(frame, &WhoPage { frame, link, nickname: &nickname.text, holdings, seat_path })
}

/// What the browser's player is called in this room, or else in their latest, unless that is the nickname now given.
async fn other_name(frame: &Frame, room: &Room, nickname: &Nickname) -> Result<Option<String>> {
    let known_as = match (viewers_seat(frame, room), &frame.viewer) {
        (Some(seat), _) => Some(seat.nickname.text.clone()),
        (None, Some(player)) => frame.site.rooms().nickname_of(player).await?,
        (None, None) => None,
    };
    Ok(known_as.filter(|name| !is_same_name(name, &nickname.text)))
}
