//! Rooms: finding one by its code, joining it, changing it and following it.
//!
//! A room hosts an activity, which a feature registers with [`Site::host_activity`](crate::web::site::Site). The pure
//! rules are in the `parlour-room` crate. The database has the only state: a server caches rooms, and checks a cached
//! room's version before it uses it.

mod activity;
mod any_activity;
mod assigned;
mod cache;
mod code_limiter;
mod errors;
pub mod events;
mod export;
pub mod extract;
mod finding;
mod following;
mod joining;
mod listing;
mod moderation;
mod opening;
pub mod pages;
pub mod paths;
mod registration;
mod registry;
mod renaming;
mod room;
pub mod store;
mod stream_slots;
mod views;
mod writer;

use std::net::IpAddr;
use std::sync::Arc;

use parlour_room::RoomAction;
use quick_cache::sync::Cache;

use crate::base::clock::DAY;
use crate::base::failure::Result;
use crate::base::keyed_semaphore::KeyedSemaphore;
use crate::base::limits::{Limiter, Limits};
use crate::base::player::Player;
use crate::base::queue::PATIENCE;
use crate::db::Store;
use crate::db::lookup::{self, Lookup};
use cache::RoomCache;

use registry::Registry;
use store::{RoomStamp, STAMPS};
use stream_slots::StreamSlots;
use writer::{RoomCommand, RoomWriter};

pub use activity::{ActivityInfo, HostedActivity, StyleInfo, Work};
pub use assigned::assignment_links;
pub use joining::{Entrant, nickname};
pub use listing::{ListedRoom, Role};
pub use room::{Room, RoomOf};
pub use views::{ActivityViews, Drawn};

/// The feature, as the site knows it. Its registration is in `registration.rs` and `store/lifecycle.rs`.
pub struct RoomsFeature;

/// How long a room and its results are kept once it has ended: a school year, with room to spare.
pub const KEPT_DAYS: i64 = 400;
/// How many pairs of an address and a right code are remembered.
const MAX_FAMILIAR_CODES: usize = 20_000;

/// Every room, of every activity.
pub struct Rooms {
    store: Store,
    activities: Registry,
    stamps: Lookup<RoomStamp>,
    cache: Arc<RoomCache>,
    writer: RoomWriter,
    limiter: Limiter,
    /// The right codes that have come from each address.
    familiar_codes: Cache<(IpAddr, String), ()>,
    /// What the keys in rooms' links, and seats' own codes, are made from.
    link_secret: String,
    /// Lets one request load a room while the rest of its class wait to find it in the cache.
    loads: KeyedSemaphore,
    stream_slots: Arc<StreamSlots>,
}

impl Rooms {
    async fn new(store: Store, limits: Limits) -> Result<Self> {
        let cache = Arc::new(RoomCache::new());
        let link_secret = store.secret::<32>("room_link_secret").await?;
        let refusal = "Too many requests are waiting for this room. Try again in a moment.";
        Ok(Self {
            activities: Registry::default(),
            writer: RoomWriter::start(store.clone(), cache.clone()),
            limiter: Limiter::new(limits, &store.clock),
            familiar_codes: Cache::new(MAX_FAMILIAR_CODES),
            link_secret,
            loads: KeyedSemaphore::new(1, PATIENCE, refusal),
            stream_slots: Arc::default(),
            stamps: lookup::start(store.loads.clone(), STAMPS),
            store,
            cache,
        })
    }

    /// Plays one of an activity's own moves, and gives the room once that is committed.
    pub async fn play<A: HostedActivity>(
        &self,
        room: &RoomOf<A>,
        player: &Player,
        chosen: A::Move,
    ) -> Result<RoomOf<A>> {
        room.require_member(player)?;
        let command = RoomCommand::Play { player: player.id, chosen: Box::new(chosen) };
        let written = self.writer.submit(room, command).await?;
        RoomOf::new(written.room)
    }

    /// Makes a change that any room can make, such as locking it, and gives the room once that is committed.
    pub async fn manage(&self, room: &Room, player: &Player, action: RoomAction) -> Result<Arc<Room>> {
        room.require_member(player)?;
        // The class decides who sits in its room, and until when.
        let is_for_any_room = matches!(action, RoomAction::Arrive | RoomAction::Finish);
        if room.is_for_a_class() && !is_for_any_room {
            room.require_host(player)?;
            return Err(errors::managed_by_its_class());
        }
        let written = self.writer.submit(room, RoomCommand::Act { player: player.id, action }).await?;
        Ok(written.room)
    }

    /// Clears the rooms that ended long ago.
    async fn sweep(&self) -> Result<()> {
        let closed_before = self.store.clock.now() - KEPT_DAYS * DAY;
        self.store.sweep_rooms(closed_before).await?;
        self.end_overdue_lessons(None).await
    }
}
