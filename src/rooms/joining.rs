//! Taking a seat.

use std::sync::Arc;

use parlour_room::{Newcomer, Nickname, RoomAction, RoomError, SeatId};

use super::Rooms;
use super::errors::managed_by_its_class;
use super::room::Room;
use super::writer::{RoomCommand, Written};
use crate::accounts::{name_key, resembling};
use crate::base::code::{SEAT_CODE, grouped};
use crate::base::failure::{Failure, Kind, Result};
use crate::base::locale::Message;
use crate::base::player::Player;
use crate::base::{rates, text};

/// A nickname as it was typed, made fit for a room.
pub fn nickname(typed: &str) -> Result<Nickname> {
    let text = text::nickname(typed)?;
    Ok(Nickname { key: name_key(&text), text })
}

/// Somebody who asks for a seat, as they have filled the form in.
#[derive(Clone)]
pub struct Entrant<'a> {
    pub nickname: Nickname,
    /// The code that brings their seat back. It is empty if they have given none.
    pub seat_code: &'a str,
    /// The id of their browser, if they have come through a page.
    pub browser: Option<String>,
}

/// A newcomer who has passed [`Rooms::screen`].
pub struct Screened(Newcomer);

impl Rooms {
    /// Refuses at once a stranger who could not join the room as it stands. `player` is `None` for somebody who is yet
    /// to be made a guest.
    ///
    /// Anyone can try to join, so this keeps those who would be refused out of the queue of the room's moves. The
    /// writer has the last word, since the room may change in the meantime.
    pub fn screen(&self, room: &Room, player: Option<&Player>, entrant: Entrant<'_>) -> Result<Screened> {
        const BROWSER_HEX_DIGITS: usize = 12;
        // The room's code goes into it, so that a browser cannot be followed from one room to the next.
        let in_this_room = |browser| text::digest(format!("{}{browser}", room.code))[..BROWSER_HEX_DIGITS].to_owned();
        let newcomer = Newcomer {
            proven_seat: self.proven_seat(room, &entrant)?,
            browser: entrant.browser.map(in_this_room),
            resembles: Arc::new(resembling(&entrant.nickname.text)),
            nickname: entrant.nickname,
        };
        let is_member = player.is_some_and(|player| room.has_member(player));
        if !is_member {
            room.state.check_newcomer(&newcomer).map_err(|error| refusal_in(room, error.into()))?;
        }
        Ok(Screened(newcomer))
    }

    /// Seats a player, and returns once that is committed. Nothing changes if they have that seat already.
    pub async fn join(&self, room: &Arc<Room>, player: &Player, newcomer: &Screened) -> Result<Written> {
        if room.is_for_a_class() {
            room.seat_of(player.id).ok_or_else(managed_by_its_class)?;
            return Ok(Written { room: self.greet(room, player).await?, has_changed: false });
        }
        let action = RoomAction::Join(newcomer.0.clone());
        let joined = self.writer.submit(room, RoomCommand::Act { player: player.id, action }).await;
        joined.map_err(|failure| refusal_in(room, failure))
    }

    /// Notes that a pupil has come to the seat that their class's room has for them.
    pub(super) async fn greet(&self, room: &Arc<Room>, player: &Player) -> Result<Arc<Room>> {
        let is_awaited = room.seat_of(player.id).is_some_and(|seat| !seat.is_present());
        if !is_awaited || room.status().has_ended {
            return Ok(room.clone());
        }
        self.manage(room, player, RoomAction::Arrive).await
    }

    /// The code with which a player can take their seat to another device, if they have a seat that has one.
    pub fn seat_code_of(&self, room: &Room, player: &Player) -> Option<String> {
        let seat = room.seat_of(player.id).filter(|_| room.has_seat_codes())?;
        Some(grouped(&self.seat_code(room, seat.id)))
    }

    fn seat_code(&self, room: &Room, seat: SeatId) -> String {
        SEAT_CODE.derived_from(&format!("{}.{}.{seat}", self.link_secret, room.code))
    }

    /// The seat that has an entrant's nickname, if they have given its code.
    fn proven_seat(&self, room: &Room, entrant: &Entrant<'_>) -> Result<Option<SeatId>> {
        if entrant.seat_code.trim().is_empty() {
            return Ok(None);
        }
        let wrong = || {
            Failure::translatable(Kind::Forbidden, "wrong_seat_code", Message::new("error-seat-code"))
                .about("seat_code")
        };
        let seats = if room.has_seat_codes() { room.seats() } else { Vec::new() };
        let seat = seats.iter().find(|seat| seat.nickname.key == entrant.nickname.key).ok_or_else(wrong)?;
        let charges = [rates::WRONG_SEAT_CODES.to((&room.code, seat.id))];
        self.limiter.spend(&charges)?;
        if SEAT_CODE.read(entrant.seat_code) != Some(self.seat_code(room, seat.id)) {
            return Err(wrong());
        }
        self.limiter.refund(&charges[0]);
        Ok(Some(seat.id))
    }
}

/// Where seats have codes, a pupil whose nickname is taken need not ask their teacher.
fn refusal_in(room: &Room, failure: Failure) -> Failure {
    let is_taken = failure.detail == Failure::from(RoomError::NicknameTaken).detail;
    if is_taken && room.has_seat_codes() {
        return failure.with_message(Message::new("error-nickname-taken-give-code"));
    }
    failure
}
