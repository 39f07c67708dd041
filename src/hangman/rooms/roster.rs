//! Where the host renames and removes pupils, and gives seats back. It has no scores, as the class may be watching.

use std::collections::BTreeSet;

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use parlour_hangman::lesson::{Act, Pupil, Removal, SeatId};
use serde::Deserialize;

use super::extract::Hosting;
use super::host_path;
use crate::base::failure::{Failure, Result};
use crate::base::locale::Message;
use crate::base::text::MAX_NICKNAME_CHARS;
use crate::rooms::{self, Room};
use crate::web::forms::{Fields, back_to_form};
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_roster).service(change_pupil).service(remove_pupils);
    config.service(back_to_form("/hangman/rooms/{code}/players/removals"));
}

#[derive(Template)]
#[template(path = "hangman/rooms/roster.html")]
struct RosterPage<'a> {
    frame: &'a Frame,
    room: &'a Room,
    path: String,
    /// Where pupils join, as in the QR code.
    link: String,
    pupils: Vec<&'a Pupil>,
}

impl RosterPage<'_> {
    /// Whether the form that was refused is this pupil's.
    fn is_at_fault(&self, pupil: &Pupil) -> bool {
        self.frame.form.text("seat") == pupil.seat.to_string()
    }

    /// Each pupil who is not the latest, in the order that they came, with the number of those who came after.
    fn with_latecomers(&self) -> Vec<(&Pupil, usize)> {
        let pupils = &self.room.lesson.pupils;
        pupils.iter().map(|pupil| &**pupil).zip((1..pupils.len()).rev()).collect()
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

fn show(request: &HttpRequest, frame: Frame, room: &Room) -> Result<HttpResponse> {
    let mut pupils: Vec<&Pupil> = room.lesson.pupils.iter().map(|pupil| &**pupil).collect();
    pupils.sort_by_key(|pupil| &pupil.nickname.key);
    let frame = &frame.translated().live();
    render(
        frame,
        &RosterPage { frame, room, path: host_path(&room.code), link: super::link_url(request, room), pupils },
    )
}

#[get("/hangman/rooms/{code}/players")]
async fn show_roster(request: HttpRequest, frame: Frame, Hosting(_, room): Hosting) -> Result<HttpResponse> {
    show(&request, frame, &room)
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
            Button::Remove => (Act::Remove(Removal::One(seat)), Notice::Deleted),
        };
        frame.site.rooms().play(&room, &host, act, None).await.map(|_| notice)
    };
    match change.await {
        Ok(notice) => Ok(notice.on(&request, &format!("{}/players", host_path(&room.code)))),
        Err(failure) if failure.code == "nickname_taken" => {
            show(&request, frame.refusing(failure.saying(Message::new("error-nickname-in-use"))), &room)
        }
        Err(failure) => show(&request, frame.refusing(failure), &room),
    }
}

#[post("/hangman/rooms/{code}/players/removals")]
async fn remove_pupils(request: HttpRequest, frame: Frame, Hosting(host, room): Hosting) -> Result<HttpResponse> {
    let form = &frame.form;
    let ticked: BTreeSet<SeatId> = form.texts("ticked").filter_map(|seat| seat.parse().ok()).collect();
    let removal = match form.text("after").parse() {
        Ok(last_kept) => Removal::After(last_kept),
        Err(_) if !ticked.is_empty() => Removal::Several(ticked),
        Err(_) => return show(&request, frame.refusing(Failure::wrong(Message::new("error-nobody-chosen"))), &room),
    };
    // First, so that nobody takes the seats as they come free.
    if form.has("lock") {
        frame.site.rooms().play(&room, &host, Act::Lock(true), None).await?;
    }
    frame.site.rooms().play(&room, &host, Act::Remove(removal), None).await?;
    Ok(Notice::Deleted.on(&request, &format!("{}/players", host_path(&room.code))))
}
