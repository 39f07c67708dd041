//! Changing a player's nicknames, as an admin does.

use parlour_room::{Nickname, RoomAction, Seat};

use super::Rooms;
use super::joining::nickname;
use super::listing::Role;
use super::room::Room;
use super::writer::RoomCommand;
use crate::base::failure::Result;
use crate::base::paging::Window;
use crate::base::player::PlayerId;

/// In how many of a player's latest rooms their nickname is changed.
const LATEST_ROOMS: usize = 100;

impl Rooms {
    /// Renames a player's seats, as each room's host could. With no name, or where it is taken, a seat gets a number.
    pub async fn overrule_nicknames(&self, player: PlayerId, name: Option<&str>) -> Result<()> {
        for listed in self.list(player, Role::Pupil, Window::newest(LATEST_ROOMS)).await? {
            // A room that is damaged or gone is passed over. Only a failure that is worth trying again is reported.
            if let Err(failure) = self.overrule_nickname(&listed.code, player, name).await
                && failure.is_passing()
            {
                return Err(failure);
            }
        }
        Ok(())
    }

    async fn overrule_nickname(&self, code: &str, player: PlayerId, name: Option<&str>) -> Result<()> {
        let room = self.inspect(code).await?;
        let Some(seat) = room.seat_of(player) else { return Ok(()) };
        let action =
            RoomAction::ChangeSeat { seat: seat.id, nickname: free_nickname(&room, seat, name), is_released: None };
        self.writer.submit(&room, RoomCommand::Act { player: room.host.player, action }).await?;
        Ok(())
    }
}

/// The wanted name if no other seat has it, or else the first numbered one that is free.
fn free_nickname(room: &Room, seat: &Seat, wanted: Option<&str>) -> Option<Nickname> {
    let seats = room.seats();
    let if_free = |name: &str| {
        let new = nickname(name).ok()?;
        let is_taken = seats.iter().any(|other| other.id != seat.id && other.nickname.key == new.key);
        if is_taken { None } else { Some(new) }
    };
    if let Some(new) = wanted.and_then(if_free) {
        return Some(new);
    }
    (seat.id..).find_map(|number| if_free(&format!("Pupil {number}")))
}
