//! Where the host renames and removes pupils, and gives seats back. It has no scores, as the class may be watching.

use std::collections::BTreeSet;

use actix_web::{HttpRequest, HttpResponse, web};
use askama::Template;
use parlour_room::{Removal, RoomAction, Seat, SeatId};
use serde::Deserialize;

use crate::base::failure::{Failure, Result};
use crate::base::locale::Message;
use crate::base::text::MAX_NICKNAME_CHARS;
use crate::rooms::extract::Hosting;
use crate::rooms::paths::link_url;
use crate::rooms::{HostedActivity, Room, nickname};
use crate::web::forms::{Fields, back_to_form};
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;

pub fn routes<A: HostedActivity>(config: &mut web::ServiceConfig) {
    let roster = format!("{}/players", A::INFO.host_path("{code}"));
    let removals = format!("{roster}/removals");
    config.route(&roster, web::get().to(show_roster::<A>));
    config.route(&roster, web::post().to(change_seat::<A>));
    config.route(&removals, web::post().to(remove_seats::<A>));
    config.service(back_to_form(&removals));
}

#[derive(Template)]
#[template(path = "rooms/roster.html")]
struct RosterPage<'a> {
    frame: &'a Frame,
    room: &'a Room,
    path: String,
    /// Where pupils join, as in the QR code.
    link: String,
    /// In order of nickname.
    seats: Vec<&'a Seat>,
}

impl RosterPage<'_> {
    /// Whether the form that was refused is this seat's.
    fn is_at_fault(&self, seat: &Seat) -> bool {
        self.frame.form.text("seat") == seat.id.to_string()
    }

    /// Each pupil who is not the latest, in the order that they came, with the number of those who came after.
    fn with_latecomers(&self) -> Vec<(&Seat, usize)> {
        let seats = self.room.seats();
        let latecomer_counts = (1..seats.len()).rev();
        seats.into_iter().zip(latecomer_counts).collect()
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

impl Change {
    /// What the button does, and what the page then says.
    fn read(&self) -> Result<(RoomAction, Notice)> {
        let seat = self.seat;
        let set_released =
            |is_released| RoomAction::ChangeSeat { seat, nickname: None, is_released: Some(is_released) };
        Ok(match self.action {
            Button::Rename => {
                let nickname = Some(nickname(&self.nickname)?);
                (RoomAction::ChangeSeat { seat, nickname, is_released: None }, Notice::Saved)
            }
            Button::Release => (set_released(true), Notice::SeatReleased),
            Button::Keep => (set_released(false), Notice::Saved),
            Button::Remove => (RoomAction::Remove(Removal::One(seat)), Notice::Deleted),
        })
    }
}

fn roster_path(room: &Room) -> String {
    format!("{}/players", room.host_path())
}

fn show(request: &HttpRequest, frame: Frame, room: &Room) -> Result<HttpResponse> {
    if let Some(path) = room.assignment_path() {
        return Ok(frame.site.settings.links.redirect(&path));
    }
    let mut seats = room.seats();
    seats.sort_by_key(|seat| &seat.nickname.key);
    let frame = &frame.translated().live();
    render(frame, &RosterPage { frame, room, path: room.host_path(), link: link_url(request, room), seats })
}

async fn show_roster<A: HostedActivity>(
    request: HttpRequest,
    frame: Frame,
    Hosting(_, room): Hosting<A>,
) -> Result<HttpResponse> {
    show(&request, frame, &room)
}

async fn change_seat<A: HostedActivity>(
    request: HttpRequest,
    frame: Frame,
    Hosting(host, room): Hosting<A>,
    Fields(change): Fields<Change>,
) -> Result<HttpResponse> {
    let (action, notice) = match change.read() {
        Ok(read) => read,
        Err(failure) => return show(&request, frame.refusing(failure), &room),
    };
    match frame.site.rooms().manage(&room, &host, action).await {
        Ok(_) => Ok(notice.on(&request, &roster_path(&room))),
        Err(failure) if failure.code == "nickname_taken" => {
            let for_host = failure.with_message(Message::new("error-nickname-in-use"));
            show(&request, frame.refusing(for_host), &room)
        }
        Err(failure) => show(&request, frame.refusing(failure), &room),
    }
}

async fn remove_seats<A: HostedActivity>(
    request: HttpRequest,
    frame: Frame,
    Hosting(host, room): Hosting<A>,
) -> Result<HttpResponse> {
    let form = &frame.form;
    let ticked: BTreeSet<SeatId> = form.texts("ticked").filter_map(|seat| seat.parse().ok()).collect();
    let removal = match form.text("after").parse() {
        Ok(last_kept) => Removal::After(last_kept),
        Err(_) if !ticked.is_empty() => Removal::Several(ticked),
        Err(_) => {
            return show(
                &request,
                frame.refusing(Failure::invalid_translatable(Message::new("error-nobody-chosen"))),
                &room,
            );
        }
    };
    let rooms = frame.site.rooms();
    // The lock comes first, so that nobody takes the seats as they come free.
    if form.has("lock") {
        rooms.manage(&room, &host, RoomAction::SetLocked(true)).await?;
    }
    rooms.manage(&room, &host, RoomAction::Remove(removal)).await?;
    Ok(Notice::Deleted.on(&request, &roster_path(&room)))
}
