//! What the host's and the pupil's pages share: a part that follows the room, and forms that move in it.
//!
//! The server draws that part, for the page and for its stream alike, so the script knows no rules and no language.

use actix_web::{HttpRequest, HttpResponse};
use askama::Template;
use parlour_hangman::lesson::{Act, Attempt, SeatId, Turn};
use serde::Deserialize;
use serde_json::json;

use super::events::{self, Heartbeat};
use crate::base::clock::Millis;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::locale::Message;
use crate::base::player::Player;
use crate::hangman::pages::board::about_guess;
use crate::rooms::Room;
use crate::web::frame::{Frame, render};

/// The live part of a page, for one version of a room.
pub struct Drawn {
    pub html: String,
    /// How soon a browser without JavaScript loads the page again, unless its reader may be typing.
    pub refresh_seconds: Option<i64>,
}

/// What a room's page is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Screen {
    Projector,
    Pupil(SeatId),
}

#[derive(Template)]
#[template(path = "hangman/rooms/page.html")]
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
        Screen::Projector => super::host_path(&room.code),
        Screen::Pupil(seat) => super::seat_path(&room.code, seat),
    };
    let (now, seconds_left) = (frame.site.store.clock.now(), seconds_left(frame, room));
    render(frame, &RoomPage { frame, room, screen, path, drawn, now, seconds_left })
}

/// Answers with the stream of a page's live part, which says nothing while that stays the same.
pub fn follow(
    request: &HttpRequest,
    room: &Room,
    player: Player,
    draw: impl Fn(&Frame, &Room, &Player) -> Result<Drawn> + 'static,
) -> Result<HttpResponse> {
    let (frame, mut last) = (Frame::of(request).translated(), String::new());
    events::follow(request, room, player, Heartbeat::Named, move |room, player| {
        let Drawn { html, .. } = draw(&frame, room, player)?;
        if html == last {
            return Ok(None);
        }
        last = html;
        Ok(Some(json!({"version": room.version, "now": frame.site.store.clock.now(), "html": last}).to_string()))
    })
}

/// What is left on a room's clock, rounded up.
pub fn seconds_left(frame: &Frame, room: &Room) -> Option<i64> {
    room.lesson.stage.deadline.map(|deadline| ((deadline - frame.site.store.clock.now() + 999) / 1000).max(1))
}

/// Whichever button was pressed.
#[derive(Deserialize)]
struct Pressed {
    /// The turn. Under this name, a form needs no receipt.
    version: u64,
    letter: Option<String>,
    phrase: Option<String>,
    action: Option<Button>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Button {
    Next,
    Hint,
    Practise,
    Tally,
    Reveal,
    Lock,
    Unlock,
    Finish,
}

/// Plays the move that a page's form has sent. False if it came too late, which is no failure.
pub async fn play(frame: &Frame, room: &Room, player: &Player) -> Result<bool> {
    let pressed: Pressed = frame.form.parse()?;
    let is_phrase = pressed.phrase.is_some();
    let act = match (pressed.action, pressed.letter, pressed.phrase) {
        (Some(Button::Next), ..) => Act::NextRound,
        (Some(Button::Hint), ..) => Act::Hint,
        (Some(Button::Practise), ..) => Act::Practise,
        (Some(Button::Tally), ..) => Act::Tally,
        (Some(Button::Reveal), ..) => Act::Reveal,
        (Some(Button::Lock), ..) => Act::Lock(true),
        (Some(Button::Unlock), ..) => Act::Lock(false),
        (Some(Button::Finish), ..) => Act::Finish,
        (None, Some(letter), _) => Act::Guess(Attempt::Letter(letter)),
        (None, None, Some(phrase)) => Act::Guess(Attempt::Phrase(phrase)),
        (None, None, None) => return Err(Failure::wrong(Message::new("error-letter"))),
    };
    match frame.site.rooms().play(room, player, act, Some(Turn(pressed.version))).await {
        Err(failure) if failure.kind != Kind::Conflict => Err(about_guess(failure, is_phrase)),
        played => Ok(played.is_ok()),
    }
}
