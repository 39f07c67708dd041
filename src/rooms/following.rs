//! Following a room as it changes. A follower is only told to read again, so one that is slow skips versions.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, sleep_until, timeout_at};

use super::Rooms;
use super::room::Room;
use crate::accounts::Player;
use crate::base::failure::{Failure, Result};
use crate::base::limits::too_soon;
use crate::base::locked;
use crate::store::PlayerId;

/// How often the database is asked what other servers have done, and which deadlines have passed.
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// How many rooms share one statement of that.
const ROOMS_AT_ONCE: usize = 512;
/// The least time between two versions for one follower. A class that guesses at once then makes few events.
const PACE: Duration = Duration::from_millis(100);
/// How many followers a server takes. A page that is turned away asks for itself again every few seconds.
const MAX_FOLLOWERS: usize = 4096;
const MAX_FOLLOWERS_EACH: usize = 32;

/// How many followers there are, in all and for each player.
#[derive(Default)]
pub struct Places(Mutex<(usize, HashMap<PlayerId, usize>)>);

/// One of those, until it is dropped.
struct Place {
    places: Arc<Places>,
    player: PlayerId,
}

/// What a follower has waited for.
pub enum News {
    /// A version that they have not had.
    Changed(Arc<Room>),
    /// Nothing yet.
    Quiet,
    /// There will be no more: the room or their seat has gone, the room cannot be read, or the server is stopping.
    Over,
}

/// Somebody who follows a room.
pub struct Follower {
    /// Who it is.
    pub player: Player,
    code: String,
    signal: watch::Receiver<i64>,
    /// The last version that they were given, and when they may have the next.
    given: i64,
    ready_at: Instant,
    _place: Place,
}

impl Rooms {
    /// Begins to follow a room, for its host or a pupil. The first news is the room as it stands.
    pub fn follow(&self, room: &Room, player: Player) -> Result<Follower> {
        room.require_member(&player)?;
        let _place = Place::take(&self.places, player.id)?;
        let signal = self.copies.listen(room).ok_or_else(Failure::overloaded)?;
        Ok(Follower { player, code: room.code.clone(), signal, given: 0, ready_at: Instant::now(), _place })
    }

    /// Waits for a follower's next version, until a time.
    pub async fn news(&self, follower: &mut Follower, until: Instant) -> News {
        sleep_until(follower.ready_at).await;
        let version = match timeout_at(until, follower.signal.wait_for(|&version| version > follower.given)).await {
            Ok(Ok(version)) => *version,
            Ok(Err(_)) => return News::Over,
            Err(_) => return News::Quiet,
        };
        let room = match self.copies.since(&follower.code, version) {
            Some(room) => Some(room),
            None => Box::pin(self.current(&follower.code)).await.unwrap_or_default(),
        };
        let Some(room) = room.filter(|room| room.has_member(&follower.player)) else { return News::Over };
        (follower.given, follower.ready_at) = (room.version, Instant::now() + PACE);
        News::Changed(room)
    }

    /// Keeps the rooms that have followers up to date, for as long as the server runs.
    pub async fn watch(&self) {
        loop {
            sleep(LOOK_EVERY).await;
            let rooms = stream::iter(self.copies.listened_to());
            // A look that fails is made again in a moment, and requests report whatever is wrong.
            rooms.for_each_concurrent(ROOMS_AT_ONCE, async |(code, told)| drop(self.look(&code, told).await)).await;
        }
    }

    /// Ends every stream, so that a server can stop without waiting for them. Pages then find another.
    pub fn dismiss_followers(&self) {
        self.copies.dismiss_listeners();
    }

    async fn look(&self, code: &str, told: i64) -> Result<()> {
        let Ok(stamp) = self.store.room_stamp(code).await else { return Ok(()) };
        let now = self.store.clock().now();
        let is_as_told = stamp.is_some_and(|it| it.version <= told && it.due_at.is_none_or(|due| due > now));
        if !is_as_told && let Some(room) = self.current(code).await? {
            self.copies.keep(&room);
        }
        Ok(())
    }
}

impl Place {
    fn take(places: &Arc<Places>, player: PlayerId) -> Result<Self> {
        let (all, each) = &mut *locked(&places.0);
        if *all >= MAX_FOLLOWERS {
            return Err(Failure::busy("This server has as many streams open as it takes. Read the room instead."));
        }
        let own = each.entry(player).or_default();
        if *own >= MAX_FOLLOWERS_EACH {
            return Err(too_soon(&format!("You have {MAX_FOLLOWERS_EACH} streams open"), Duration::from_secs(9)));
        }
        (*all, *own) = (*all + 1, *own + 1);
        Ok(Self { places: places.clone(), player })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let (all, each) = &mut *locked(&self.places.0);
        *all -= 1;
        if let Some(own) = each.remove(&self.player).filter(|&own| own > 1) {
            each.insert(self.player, own - 1);
        }
    }
}
