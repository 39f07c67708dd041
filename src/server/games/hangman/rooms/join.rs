//! Where a pupil gives a code and a nickname, and then plays.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;

use super::extract::{self, AtRoom, room_in_path};
use super::live::{self, FROM_SEAT, Screen};
use super::{pupil, pupil_path};
use crate::accounts::Player;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::pages::Window;
use crate::games::hangman::lesson::{Act, Nickname, Objection, Style};
use crate::play::hangman::MAX_NICKNAME_CHARS;
use crate::rooms::{self, Part, Room, RoomListing};
use crate::server::identity::{admit_guest, player_or_guest, why_nobody};
use crate::server::pages::frame::{Frame, render};
use crate::server::pages::guests::Holdings;
use crate::server::pages::notice::Notice;

/// How many of a pupil's rooms are offered again.
const OFFERED: usize = 8;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_door).service(join_by_code).service(show_room).service(join_or_move).service(follow_pupil);
}

#[derive(Template)]
#[template(path = "rooms/join.html")]
struct JoinPage<'a> {
    frame: &'a Frame,
    /// The room, if the address has its code.
    room: Option<&'a Room>,
    /// What was typed for the code.
    code: &'a str,
    /// The rooms where this browser has a seat.
    seats: Vec<RoomListing>,
}

#[derive(Template)]
#[template(path = "rooms/who.html")]
struct WhoPage<'a> {
    frame: &'a Frame,
    path: String,
    /// Whose seat the browser has, and who is asking for one.
    seated: &'a str,
    nickname: &'a str,
    holdings: Holdings,
}

async fn ask_for_code(frame: Frame, code: &str) -> Result<HttpResponse> {
    let seats = match &frame.viewer {
        Some(player) => frame.site.rooms.list(player, Part::Pupil, Window::newest(OFFERED)).await?,
        None => Vec::new(),
    };
    let frame = &frame.translated().returning_to("/join".into());
    render(frame, &JoinPage { frame, room: None, code, seats })
}

/// The pupil's screen, or the form for a nickname.
fn show(frame: Frame, room: &Room) -> Result<HttpResponse> {
    let frame = &frame.translated().live().returning_to(pupil_path(&room.code));
    match frame.viewer.as_ref().filter(|player| room.lesson.pupil(player.id).is_some()) {
        Some(player) => live::show(frame, room, Screen::Pupil, pupil::draw(frame, room, player)?),
        None => render(frame, &JoinPage { frame, room: Some(room), code: &room.code, seats: Vec::new() }),
    }
}

/// Whether a failure is the code's own, so that the form for one is the page to show.
fn is_about_code(failure: &Failure) -> bool {
    failure.field == Some("code")
}

#[get("/join")]
async fn show_door(frame: Frame) -> Result<HttpResponse> {
    ask_for_code(frame, "").await
}

#[post("/join")]
async fn join_by_code(request: HttpRequest, frame: Frame) -> Result<HttpResponse> {
    let code = frame.form.text("code");
    match async { join(&request, &frame, &*extract::find(&request, code).await?).await }.await {
        Err(failure) if failure.kind != Kind::Unavailable => {
            ask_for_code(Frame::of(&request).refusing(failure), code).await
        }
        answer => answer,
    }
}

#[get("/join/{code}")]
async fn show_room(request: HttpRequest, mut frame: Frame) -> Result<HttpResponse> {
    // A pupil who has been suspended is not to be told that their teacher took their seat.
    if frame.viewer.is_none() && frame.way_here.ends_with(FROM_SEAT) {
        frame.refusal = why_nobody(&request).await;
    }
    match room_in_path(&request).await {
        Err(failure) if is_about_code(&failure) => ask_for_code(frame.refusing(failure), "").await,
        room => show(frame, &*room?),
    }
}

#[post("/join/{code}")]
async fn join_or_move(request: HttpRequest, frame: Frame) -> Result<HttpResponse> {
    let room = room_in_path(&request).await?;
    let (links, path) = (&frame.site.settings.links, pupil_path(&room.code));
    let onward = |was_in_time: bool| match room.lesson.plan.style {
        // On a pupil's own board, a move that comes too late is a second click, or the round is plainly over.
        Style::Together if !was_in_time => Notice::VoteLate.on(&request, &path),
        _ => links.redirect(&path),
    };
    let answer = match frame.viewer.as_ref().filter(|player| room.lesson.pupil(player.id).is_some()) {
        _ if !frame.form.has("version") => join(&request, &frame, &room).await,
        Some(player) => live::play(&frame, &room, player).await.map(onward),
        None => Ok(links.redirect(&format!("{path}{FROM_SEAT}"))),
    };
    answer.or_else(|failure| show(Frame::of(&request).refusing(failure), &room))
}

#[get("/join/{code}/events")]
async fn follow_pupil(request: HttpRequest, AtRoom(player, room): AtRoom) -> Result<HttpResponse> {
    room.lesson.pupil(player.id).ok_or(Objection::NotSeated)?;
    live::follow(&request, &room, player, pupil::draw)
}

async fn join(request: &HttpRequest, frame: &Frame, room: &Room) -> Result<HttpResponse> {
    let (site, nickname) = (&frame.site, rooms::nickname(frame.form.text("nickname"))?);
    let seated = frame.viewer.as_ref().and_then(|player| Some((player, room.lesson.pupil(player.id)?)));
    match seated.filter(|(_, pupil)| pupil.nickname.key != nickname.key) {
        None => seat(frame, room, &player_or_guest(request).await?, nickname).await?,
        Some((last, _)) if frame.form.text("who") == "new" => {
            // The last pupil keeps the browser unless there is a seat for the new one.
            room.check_newcomer(&nickname)?;
            seat(frame, room, &admit_guest(request).await?, nickname).await?;
            site.accounts.sign_out(last).await?;
        }
        Some((last, pupil)) => {
            let (frame, path) = (&Frame::of(request).translated(), pupil_path(&room.code));
            let (seated, holdings) = (&pupil.nickname.text, Holdings::of(site, last).await?);
            let holdings = if last.guest { Holdings { name: seated.clone(), ..holdings } } else { holdings };
            return render(frame, &WhoPage { frame, path, seated, nickname: &nickname.text, holdings });
        }
    }
    Ok(site.settings.links.redirect(&pupil_path(&room.code)))
}

async fn seat(frame: &Frame, room: &Room, player: &Player, nickname: Nickname) -> Result<()> {
    frame.site.rooms.play(room, player, Act::Join(nickname), None).await.map(drop)
}
