//! What an admin does in rooms that they are no member of.

use std::sync::Arc;

use parlour_hangman::lesson::{Act, Nickname};

use super::clerk::Errand;
use super::objections::no_such_room;
use super::room::Room;
use super::{Rooms, code, nickname};
use crate::base::failure::Result;
use crate::base::paging::Window;
use crate::base::player::PlayerId;

/// In how many of a player's latest rooms their nickname is changed.
const LATEST_ROOMS: usize = 100;

impl Rooms {
    /// Any room, by its code.
    pub async fn inspect(&self, typed: &str) -> Result<Arc<Room>> {
        self.current(&code::read(typed).ok_or_else(no_such_room)?).await?.ok_or_else(no_such_room)
    }

    /// Renames a player's seats, as each room's host could. With no name, or where it is taken, a seat gets a number.
    pub async fn overrule_nicknames(&self, player: PlayerId, name: Option<&str>) -> Result<()> {
        for listed in self.store.rooms_joined(player, Window::newest(LATEST_ROOMS)).await? {
            let rename = async {
                let room = self.inspect(&listed.code).await?;
                let Some(pupil) = room.lesson.pupil(player) else { return Ok(()) };
                let bearer = |new: &Nickname| room.lesson.bearer_of(new).map(|place| room.lesson.pupils[place].seat);
                let names = name.map(String::from).into_iter().chain((pupil.seat..).map(|it| format!("Pupil {it}")));
                let nickname = names
                    .filter_map(|name| nickname(&name).ok())
                    .find(|new| bearer(new).is_none_or(|seat| seat == pupil.seat));
                let act = Act::Amend { seat: pupil.seat, nickname, is_released: None };
                self.clerk.ask(&room, Errand::Move { player: room.host.player, act, turn: None }).await.map(drop)
            };
            rename.await.or_else(|failure| if failure.is_passing() { Err(failure) } else { Ok(()) })?;
        }
        Ok(())
    }
}
