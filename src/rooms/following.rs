//! Following a room as it changes. A follower is only told to read again, so one that is slow skips versions.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, sleep_until, timeout_at};

use super::Rooms;
use super::room::Room;
use super::stream_slots::{Holder, StreamSlot};
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::base::shares::fingerprint;

/// How often the database is asked what other servers have done, and which deadlines have passed.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// How many rooms are polled in one statement.
const ROOMS_AT_ONCE: usize = 512;
/// The least time between two versions for one follower. A class that guesses at once then makes few events.
const PACE: Duration = Duration::from_millis(100);

/// What a follower has waited for.
pub enum News {
    /// A version that they have not had.
    Changed(Arc<Room>),
    /// Nothing yet.
    Quiet,
    /// There will be no more: the room or their seat has gone, the room cannot be read, somebody else has a better
    /// right to their slot, or the server is stopping.
    Over,
}

/// Somebody who follows a room.
pub struct Follower {
    pub player: Player,
    code: String,
    signal: watch::Receiver<i64>,
    /// The last version that they were given.
    given: i64,
    /// When they may have the next version.
    ready_at: Instant,
    slot: StreamSlot,
}

impl Rooms {
    /// Begins to follow a room, for its host or a pupil. The first news is the room as it stands.
    pub(super) fn follow(&self, room: &Room, player: Player) -> Result<Follower> {
        room.require_member(&player)?;
        let holder = Holder { host: room.host.share, room: fingerprint(&room.code), player: fingerprint(player.id) };
        let slot = self.stream_slots.take(holder)?;
        let signal = self.cache.listen(room).ok_or_else(Failure::overloaded)?;
        Ok(Follower { player, code: room.code.clone(), signal, given: 0, ready_at: Instant::now(), slot })
    }

    /// Waits for a follower's next version, until a time.
    pub(super) async fn news(&self, follower: &mut Follower, until: Instant) -> News {
        if follower.slot.is_given_up() {
            return News::Over;
        }
        sleep_until(follower.ready_at).await;
        let later_version = follower.signal.wait_for(|&version| version > follower.given);
        let version = match timeout_at(until, later_version).await {
            Ok(Ok(version)) => *version,
            Ok(Err(_)) => return News::Over,
            Err(_) => return News::Quiet,
        };
        let room = match self.cache.at_least(&follower.code, version) {
            Some(room) => Some(room),
            None => Box::pin(self.current(&follower.code)).await.unwrap_or_default(),
        };
        let Some(room) = room.filter(|room| room.has_member(&follower.player)) else { return News::Over };
        follower.given = room.version;
        follower.ready_at = Instant::now() + PACE;
        News::Changed(room)
    }

    /// Keeps the rooms that have followers up to date, for as long as the server runs.
    pub(super) async fn watch(&self) {
        loop {
            sleep(POLL_INTERVAL).await;
            let rooms = stream::iter(self.cache.listened_to());
            rooms.for_each_concurrent(ROOMS_AT_ONCE, async |(code, told)| self.poll(&code, told).await).await;
        }
    }

    /// Ends every stream, so that a server can stop without waiting for them. Pages then find another.
    pub(super) fn dismiss_followers(&self) {
        self.cache.dismiss_listeners();
    }

    /// Tells a room's followers if it has changed since the version `told`, or applies a deadline that has passed.
    ///
    /// A poll that fails is made again in a moment, and requests report whatever is wrong.
    async fn poll(&self, code: &str, told: i64) {
        let Ok(stamp) = self.stamps.ask(code.to_string()).await else { return };
        if let Some(stamp) = stamp {
            let is_due = stamp.due_at.is_some_and(|due_at| due_at <= self.store.clock.now());
            if stamp.version <= told && !is_due {
                return;
            }
        }
        if let Ok(Some(room)) = self.current(code).await {
            self.cache.keep(&room);
        }
    }
}
