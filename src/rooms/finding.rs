//! Finding a room by its code, in the cache or else in the database.

use std::net::IpAddr;
use std::sync::Arc;

use parlour_room::RoomError;

use super::Rooms;
use super::errors::{managed_by_its_class, no_such_room, only_for_its_class};
use super::paths::link_key;
use super::room::Room;
use super::writer::RoomCommand;
use crate::base::code::ROOM_CODE;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::locale::Message;
use crate::base::player::Player;
use crate::base::shares::Owner;

/// Who is giving a code.
#[derive(Clone, Copy)]
pub struct Asker<'a> {
    /// There is none for a pupil who has yet to join.
    pub player: Option<&'a Player>,
    pub from: IpAddr,
    /// The key that they have from the room's link. It is empty if they typed the code.
    pub link_key: &'a str,
}

impl Rooms {
    /// The room with a code as it was typed. Whoever has given many wrong ones has to wait.
    pub(super) async fn find(&self, asker: Asker<'_>, typed: &str) -> Result<Arc<Room>> {
        let code = ROOM_CODE.read(typed);
        let room = match &code {
            Some(code) => self.current(code).await?,
            None => None,
        };
        match &room {
            Some(room) if self.has_proof(asker, room) => self.trust_with_code(asker.from, &room.code),
            _ => self.check_code(asker.from, asker.player, &code.unwrap_or_default(), room.is_some())?,
        }
        let room = room.ok_or_else(no_such_room)?;
        self.require_access(&room, asker.player).await?;
        Ok(room)
    }

    /// Keeps a class's room to its class, and a pupil's own room to theirs.
    async fn require_access(&self, room: &Room, player: Option<&Player>) -> Result<()> {
        let is_member = player.is_some_and(|player| room.has_member(player));
        let Some(terms) = &room.terms else {
            let is_hidden =
                room.host.is_pupil && !is_member && !self.store.may_see(player, Some(room.host.player)).await?;
            return if is_hidden { Err(only_for_its_class()) } else { Ok(()) };
        };
        if !is_member {
            return Err(only_for_its_class());
        }
        let is_teacher = player.is_some_and(|player| room.is_hosted_by(player));
        if !is_teacher && terms.opens_at > self.store.clock.now() {
            return Err(Failure::translatable(Kind::Conflict, "not_open", Message::new("error-not-open")));
        }
        Ok(())
    }

    fn has_proof(&self, asker: Asker<'_>, room: &Room) -> bool {
        let is_member = asker.player.is_some_and(|player| room.has_member(player));
        is_member || asker.link_key == link_key(self, &room.code)
    }

    /// Any room by its code, for an admin. Wrong codes are not counted.
    pub async fn inspect(&self, typed: &str) -> Result<Arc<Room>> {
        let code = ROOM_CODE.read(typed).ok_or_else(no_such_room)?;
        let room = self.current(&code).await?;
        room.ok_or_else(no_such_room)
    }

    /// Deletes one of the player's rooms, with its results. It may be one that no longer opens.
    pub async fn delete(&self, player: &Player, typed: &str) -> Result<()> {
        if let Some(code) = ROOM_CODE.read(typed)
            && self.store.delete_room(&code, player.id).await?
        {
            self.cache.forget(&code);
            return Ok(());
        }
        // The refusal tells whether the room exists, so the code counts as any other that is given.
        let room = self.find(Asker { player: Some(player), from: player.address, link_key: "" }, typed).await?;
        Err(if room.is_hosted_by(player) { managed_by_its_class() } else { RoomError::NotHost.into() })
    }

    /// A room as it stands, with its terms and every deadline that has passed applied.
    pub(super) async fn current(&self, code: &str) -> Result<Option<Arc<Room>>> {
        let Some(stamp) = self.stamps.ask(code.to_string()).await? else {
            self.cache.forget(code);
            return Ok(None);
        };
        let room = match self.cache.at_least(code, stamp.version) {
            Some(room) => Some(room),
            // A whole class waits for this, so it must not wait in its first asker's share.
            None => Box::pin(Owner::Site.during(self.load(code, stamp.version))).await?,
        };
        let Some(room) = room else { return Ok(None) };
        if !room.is_behind && !room.status().is_due(self.store.clock.now()) {
            return Ok(Some(room));
        }
        let written = self.writer.submit_if_exists(&room, RoomCommand::CatchUp).await?;
        Ok(written.map(|written| written.room))
    }

    async fn load(&self, code: &str, version: i64) -> Result<Option<Arc<Room>>> {
        let _permit = self.loads.wait(code).await?;
        // Another request may have loaded it while this one waited.
        if let Some(room) = self.cache.at_least(code, version) {
            return Ok(Some(room));
        }
        let Some(rows) = self.store.room(code).await? else { return Ok(None) };
        let state = match self.cache.latest(code) {
            Some(older) => older.state.reload(&rows)?,
            None => {
                let Some(stored) = self.store.room_plan(code).await? else { return Ok(None) };
                self.activities.with_style(&stored.style)?.decode(&stored.plan, &rows)?
            }
        };
        let room = Room::from_rows(code, rows, state, self.store.clock.now());
        self.cache.keep(&room);
        Ok(Some(room))
    }
}
