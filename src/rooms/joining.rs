//! Taking a seat.

use std::sync::Arc;

use parlour_room::{Newcomer, Nickname, RoomAction};

use super::Rooms;
use super::room::Room;
use super::writer::{RoomCommand, Written};
use crate::accounts::{name_key, resembling};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::base::text;

/// A nickname as it was typed, made fit for a room.
pub fn nickname(typed: &str) -> Result<Nickname> {
    let text = text::nickname(typed)?;
    Ok(Nickname { key: name_key(&text), text })
}

/// A newcomer who has passed [`screen_newcomer`].
pub struct Screened(Newcomer);

/// Refuses at once a stranger who could not join the room as it stands. `player` is `None` for somebody who is yet
/// to be made a guest.
///
/// Anyone can try to join, so this keeps those who would be refused out of the queue of the room's moves. The writer
/// has the last word, since the room may change in the meantime.
pub fn screen_newcomer(room: &Room, player: Option<&Player>, nickname: Nickname) -> Result<Screened> {
    let resembles = Arc::new(resembling(&nickname.text));
    let newcomer = Newcomer { nickname, resembles };
    let is_member = player.is_some_and(|player| room.has_member(player));
    if !is_member {
        room.state.check_newcomer(&newcomer)?;
    }
    Ok(Screened(newcomer))
}

impl Rooms {
    /// Seats a player, and returns once that is committed. Nothing changes if they have that seat already.
    pub async fn join(&self, room: &Room, player: &Player, newcomer: &Screened) -> Result<Written> {
        let action = RoomAction::Join(newcomer.0.clone());
        self.writer.submit(room, RoomCommand::Act { player: player.id, action }).await
    }
}
