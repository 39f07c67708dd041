//! Where a pupil gives a code and a nickname. The computer may be shared, so no page here shows anything of a seat.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use parlour_hangman::lesson::{Act, Nickname, Objection, Pupil};

use super::extract::{self, room_in_path};
use super::{door_path, link_path, seat_path};
use crate::accounts::is_same_name;
use crate::accounts::visitors::start_afresh;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::paging::Window;
use crate::base::player::Player;
use crate::base::text::MAX_NICKNAME_CHARS;
use crate::rooms::{self, Part, Room, RoomListing};
use crate::web::feature::Holdings;
use crate::web::frame::{Frame, render};
use crate::web::identity::suspension;

/// The query with which a pupil who has lost their seat is sent back to the door, to be told why.
pub const FROM_SEAT: &str = "?seated";
/// How many of a pupil's rooms are offered again.
const OFFERED: usize = 8;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_code_form).service(join_by_code).service(show_door).service(join_at_door);
}

#[derive(Template)]
#[template(path = "hangman/rooms/code.html")]
struct CodePage<'a> {
    frame: &'a Frame,
    /// What was typed for the code.
    code: &'a str,
    /// The rooms where this browser has a seat.
    seats: Vec<RoomListing>,
}

#[derive(Template)]
#[template(path = "hangman/rooms/door.html")]
struct DoorPage<'a> {
    frame: &'a Frame,
    room: &'a Room,
    /// Where the nickname is posted.
    link: String,
    /// Whoever has a seat from this browser, and the path of their page.
    seated: Option<(&'a str, String)>,
}

#[derive(Template)]
#[template(path = "hangman/rooms/who.html")]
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
pub async fn ask_for_code(frame: Frame, code: &str) -> Result<HttpResponse> {
    let seats = match &frame.viewer {
        Some(player) if frame.refusal.is_none() => {
            frame.site.rooms().list(player, Part::Pupil, Window::newest(OFFERED)).await?
        }
        _ => Vec::new(),
    };
    let frame = &frame.translated().returning_to("/join".into());
    render(frame, &CodePage { frame, code, seats })
}

/// Whether a failure is the code's own, so that the form for one is the page to show.
pub fn is_about_code(failure: &Failure) -> bool {
    failure.field == Some("code")
}

/// The seat that the browser's player has in a room.
pub fn seat_of<'a>(frame: &Frame, room: &'a Room) -> Option<&'a Pupil> {
    room.lesson.pupil(frame.viewer.as_ref()?.id)
}

fn ask_for_nickname(frame: Frame, room: &Room) -> Result<HttpResponse> {
    let link = link_path(&frame.site, &room.code);
    let frame = &frame.translated().live().returning_to(link.clone());
    let pupil = seat_of(frame, room).filter(|_| frame.refusal.is_none());
    let seated = pupil.map(|pupil| (pupil.nickname.text.as_str(), seat_path(&room.code, pupil.seat)));
    render(frame, &DoorPage { frame, room, link, seated })
}

#[get("/join")]
async fn show_code_form(frame: Frame) -> Result<HttpResponse> {
    ask_for_code(frame, "").await
}

#[post("/join")]
async fn join_by_code(request: HttpRequest, frame: Frame) -> Result<HttpResponse> {
    let code = frame.form.text("code");
    let joined = match extract::find(&request, code).await {
        Ok(room) => join(&request, &frame, &room).await,
        Err(failure) => Err(failure),
    };
    match joined {
        Err(failure) if failure.kind != Kind::Unavailable => {
            ask_for_code(Frame::of(&request).refusing(failure), code).await
        }
        answer => answer,
    }
}

#[get("/join/{code}")]
async fn show_door(request: HttpRequest, mut frame: Frame) -> Result<HttpResponse> {
    // A pupil who has been suspended is not to be told that their teacher took their seat.
    if frame.way_here.ends_with(FROM_SEAT) {
        frame.refusal = suspension(&request);
    }
    match room_in_path(&request).await {
        Err(failure) if is_about_code(&failure) => ask_for_code(frame.refusing(failure), "").await,
        room => ask_for_nickname(frame, &*room?),
    }
}

#[post("/join/{code}")]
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
async fn join(request: &HttpRequest, frame: &Frame, room: &Room) -> Result<HttpResponse> {
    let nickname = rooms::nickname(frame.form.text("nickname"))?;
    let take_seat = async |player: &Player| {
        let joined = frame.site.rooms().play(room, player, Act::Join(nickname.clone()), None).await?;
        let pupil = joined.room.lesson.pupil(player.id).ok_or(Objection::NotSeated)?;
        Ok(frame.site.settings.links.redirect(&seat_path(&room.code, pupil.seat)))
    };
    let other_name = other_name(frame, room, &nickname).await?;
    if let Some(player) = &frame.viewer
        && (other_name.is_none() || frame.form.text("who") == "same")
    {
        return take_seat(player).await;
    }

    // Nobody is asked anything, and no guest is made, for a seat that would be refused.
    room.check_newcomer(&nickname)?;
    match frame.viewer.as_ref().zip(other_name) {
        Some((last, name)) if frame.form.text("who") != "new" => {
            let holdings = Holdings { name, ..Holdings::of(&frame.site, last).await? };
            let frame = &Frame::of(request).translated();
            let link = link_path(&frame.site, &room.code);
            let seat_path = seat_of(frame, room).map(|pupil| seat_path(&room.code, pupil.seat));
            render(frame, &WhoPage { frame, link, nickname: &nickname.text, holdings, seat_path })
        }
        _ => start_afresh(request, Some(room.owner()), take_seat).await,
    }
}

/// What the browser's player is called in this room, or else in their latest, unless that is the nickname now given.
async fn other_name(frame: &Frame, room: &Room, nickname: &Nickname) -> Result<Option<String>> {
    let known_as = match (seat_of(frame, room), &frame.viewer) {
        (Some(pupil), _) => Some(pupil.nickname.text.clone()),
        (None, Some(player)) => frame.site.rooms().nickname_of(player).await?,
        (None, None) => None,
    };
    Ok(known_as.filter(|name| !is_same_name(name, &nickname.text)))
}
