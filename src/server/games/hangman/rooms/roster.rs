//! Where the host renames and removes pupils, and gives seats back. It has no scores, as the class may be watching.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use serde::Deserialize;

use super::extract::Hosting;
use super::host_path;
use crate::base::failure::Result;
use crate::base::locale::Message;
use crate::games::hangman::lesson::{Act, Pupil, SeatId};
use crate::play::hangman::MAX_NICKNAME_CHARS;
use crate::rooms::{self, Room};
use crate::server::forms::Fields;
use crate::server::pages::frame::{Frame, render};
use crate::server::pages::notice::Notice;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_roster).service(change_pupil);
}

#[derive(Template)]
#[template(path = "rooms/roster.html")]
struct RosterPage<'a> {
    frame: &'a Frame,
    room: &'a Room,
    path: String,
    pupils: Vec<&'a Pupil>,
}

impl RosterPage<'_> {
    /// Whether the form that was refused is this pupil's.
    fn is_at_fault(&self, pupil: &Pupil) -> bool {
        self.frame.form.text("seat") == pupil.seat.to_string()
    }
}

#[derive(Deserialize)]
struct Change {
    seat: SeatId,
    action: Button,
    #[serde(default)]
    nickname: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Button {
    Rename,
    Release,
    Keep,
    Remove,
}

fn show(frame: Frame, room: &Room) -> Result<HttpResponse> {
    let mut pupils: Vec<&Pupil> = room.lesson.pupils.iter().map(|pupil| &**pupil).collect();
    pupils.sort_by_key(|pupil| &pupil.nickname.key);
    let frame = &frame.translated().live();
    render(frame, &RosterPage { frame, room, path: host_path(&room.code), pupils })
}

#[get("/hangman/rooms/{code}/players")]
async fn show_roster(frame: Frame, Hosting(_, room): Hosting) -> Result<HttpResponse> {
    show(frame, &room)
}

#[post("/hangman/rooms/{code}/players")]
async fn change_pupil(
    request: HttpRequest,
    frame: Frame,
    Hosting(host, room): Hosting,
    Fields(Change { seat, action, nickname }): Fields<Change>,
) -> Result<HttpResponse> {
    let change = async {
        let (act, notice) = match action {
            Button::Rename => {
                (Act::Amend { seat, nickname: Some(rooms::nickname(&nickname)?), is_released: None }, Notice::Saved)
            }
            Button::Release => (Act::Amend { seat, nickname: None, is_released: Some(true) }, Notice::SeatReleased),
            Button::Keep => (Act::Amend { seat, nickname: None, is_released: Some(false) }, Notice::Saved),
            Button::Remove => (Act::Remove(seat), Notice::Deleted),
        };
        frame.site.rooms.play(&room, &host, act, None).await.map(|_| notice)
    };
    match change.await {
        Ok(notice) => Ok(notice.on(&request, &format!("{}/players", host_path(&room.code)))),
        Err(failure) if failure.code == "nickname_taken" => {
            show(frame.refusing(failure.saying(Message::new("error-nickname-in-use"))), &room)
        }
        Err(failure) => show(frame.refusing(failure), &room),
    }
}
