//! Lessons and homework: finding a room by its code, playing moves in it, and following it.
//!
//! The database has the only state. A server keeps copies of rooms, and checks a copy's version before it uses it.

mod clerk;
mod code;
mod copies;
mod doorkeeper;
mod following;
mod listing;
mod moderation;
mod objections;
mod opening;
mod overruling;
mod places;
mod registration;
mod results;
mod room;
pub mod store;
mod view;

use std::net::IpAddr;
use std::sync::Arc;

use parlour_hangman::lesson::{Act, Nickname, Objection, Turn};

use crate::accounts::name_key;
use crate::base::clock::DAY;
use crate::base::failure::Result;
use crate::base::keyed_semaphore::KeyedSemaphore;
use crate::base::limits::{Limiter, Limits};
use crate::base::player::Player;
use crate::base::queue::PATIENCE;
use crate::base::shares::Owner;
use crate::db::Store;
use crate::db::lookup::{self, Lookup};
use clerk::{Clerk, Errand};
use copies::Copies;
use doorkeeper::Doorkeeper;
use objections::no_such_room;
use places::Places;
use store::{RoomStamp, STAMPS};

pub use following::{Follower, News};
pub use listing::{Part, RoomListing};
pub use results::{Ending, RoomResults};
pub use room::Room;
pub use view::RoomView;

/// The feature, as the site knows it. Its registration is in `registration.rs` and `store/lifecycle.rs`.
pub struct RoomsFeature;

/// How long a room and its results are kept once it has ended: a school year, with room to spare.
pub const KEPT_DAYS: i64 = 400;

/// Who is giving a code.
#[derive(Clone, Copy)]
pub struct Asker<'a> {
    /// Nobody, for a pupil who has yet to join.
    pub player: Option<&'a Player>,
    /// Their address.
    pub from: IpAddr,
    /// The key that they have from the room's link, or nothing.
    pub link_key: &'a str,
}

impl<'a> Asker<'a> {
    /// A player who has no link.
    fn of(player: &'a Player) -> Self {
        Self { player: Some(player), from: player.address, link_key: "" }
    }
}

/// A room after a move.
pub struct Moved {
    /// The room, with any other moves that shared the commit.
    pub room: Arc<Room>,
    /// False if the move had been made before.
    pub is_new: bool,
}

/// Every room.
pub struct Rooms {
    store: Store,
    stamps: Lookup<RoomStamp>,
    copies: Arc<Copies>,
    clerk: Clerk,
    doorkeeper: Doorkeeper,
    limiter: Limiter,
    /// Lets one asker load a room while the rest of its class wait for the copy.
    loads: KeyedSemaphore,
    places: Arc<Places>,
}

impl Rooms {
    /// The rooms in a store.
    pub async fn new(store: Store, limits: Limits) -> Result<Self> {
        let copies = Arc::new(Copies::new());
        let link_secret = store.secret::<32>("room_link_secret").await?;
        Ok(Self {
            clerk: Clerk::start(store.clone(), copies.clone()),
            doorkeeper: Doorkeeper::new(limits, &store.clock, link_secret),
            limiter: Limiter::new(limits, &store.clock),
            loads: KeyedSemaphore::new(
                1,
                PATIENCE,
                "Too many requests are waiting for this room. Try again in a moment.",
            ),
            places: Arc::default(),
            stamps: lookup::start(store.loads.clone(), STAMPS),
            store,
            copies,
        })
    }

    /// The secret in a room's link. Unlike its code, it is too long to guess.
    pub fn link_key(&self, code: &str) -> String {
        self.doorkeeper.link_key(code)
    }

    /// The room with a code as it was typed. Whoever has given many wrong ones has to wait.
    pub async fn find(&self, asker: Asker<'_>, typed: &str) -> Result<Arc<Room>> {
        let code = code::read(typed).unwrap_or_default();
        let room = if code.is_empty() { None } else { self.current(&code).await? };
        self.doorkeeper.check(asker, code, room.as_deref())?;
        room.ok_or_else(no_such_room)
    }

    /// Plays a move, and returns once it is committed. If `turn` is given, it must be the one that the player is at.
    pub async fn play(&self, room: &Room, player: &Player, act: Act, turn: Option<Turn>) -> Result<Moved> {
        match &act {
            // Anyone can try to join, so those who would be refused are kept out of the way of the room's moves.
            Act::Join(nickname) if !room.has_member(player) => room.check_newcomer(nickname)?,
            _ => room.require_member(player)?,
        }
        let errand = Errand::Move { player: player.id, act, turn };
        let (room, is_new) = self.clerk.ask(room, errand).await?.ok_or_else(no_such_room)?;
        Ok(Moved { room, is_new })
    }

    /// Deletes one of the player's rooms, with its results. It may be one that no longer opens.
    pub async fn delete(&self, player: &Player, typed: &str) -> Result<()> {
        if let Some(code) = code::read(typed)
            && self.store.delete_room(&code, player.id).await?
        {
            self.copies.forget(&code);
            return Ok(());
        }
        self.find(Asker::of(player), typed).await?;
        Err(Objection::NotHost.into())
    }

    /// Clears the rooms that ended long ago.
    pub async fn sweep(&self) -> Result<()> {
        Ok(self.store.sweep_rooms(self.store.clock.now() - KEPT_DAYS * DAY).await?)
    }

    /// A room as it stands, with every deadline that has passed applied.
    async fn current(&self, code: &str) -> Result<Option<Arc<Room>>> {
        let Some(stamp) = self.stamps.ask(code.to_string()).await? else {
            self.copies.forget(code);
            return Ok(None);
        };
        let room = match self.copies.since(code, stamp.version) {
            Some(room) => Some(room),
            // A whole class waits for this, so it must not wait in its first asker's share.
            None => Box::pin(Owner::Site.during(self.load(code, stamp.version))).await?,
        };
        match room {
            Some(room) if room.lesson.is_due(self.store.clock.now()) => {
                Ok(self.clerk.ask(&room, Errand::CatchUp).await?.map(|(room, _)| room))
            }
            room => Ok(room),
        }
    }

    async fn load(&self, code: &str, version: i64) -> Result<Option<Arc<Room>>> {
        let _turn = self.loads.wait(code).await?;
        if let Some(room) = self.copies.since(code, version) {
            return Ok(Some(room));
        }
        let plan = match self.copies.since(code, 0) {
            Some(older) => Some(older.lesson.plan.clone()),
            None => self.store.room_plan(code).await?.map(|plan| room::decode(&plan)).transpose()?.map(Arc::new),
        };
        let Some((plan, rows)) = plan.zip(self.store.room(code).await?) else { return Ok(None) };
        let room = Arc::new(Room::from_rows(code, plan, &rows)?);
        self.copies.keep(&room);
        Ok(Some(room))
    }
}

/// A nickname as it was typed, made fit for a room.
pub fn nickname(typed: &str) -> Result<Nickname> {
    let text = crate::base::text::nickname(typed)?;
    Ok(Nickname { key: name_key(&text), text })
}
