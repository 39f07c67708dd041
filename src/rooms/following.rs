//! Following a room as it changes. A follower is only told to read again, so one that is slow skips versions.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, sleep_until, timeout_at};

use super::Rooms;
use super::places::Place;
use super::room::Room;
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::base::shares::fingerprint;

/// How often the database is asked what other servers have done, and which deadlines have passed.
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// How many rooms share one statement of that.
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
    /// right to their place, or the server is stopping.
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
    place: Place,
}

impl Rooms {
    /// Begins to follow a room, for its host or a pupil. The first news is the room as it stands.
    pub fn follow(&self, room: &Room, player: Player) -> Result<Follower> {
        room.require_member(&player)?;
        let place = self.places.take([room.host.share, fingerprint(&room.code), fingerprint(player.id)])?;
        let signal = self.copies.listen(room).ok_or_else(Failure::overloaded)?;
        Ok(Follower { player, code: room.code.clone(), signal, given: 0, ready_at: Instant::now(), place })
    }

    /// Waits for a follower's next version, until a time.
    pub async fn news(&self, follower: &mut Follower, until: Instant) -> News {
        if follower.place.is_given_up() {
            return News::Over;
        }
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
        let Ok(stamp) = self.stamps.ask(code.to_string()).await else { return Ok(()) };
        let now = self.store.clock.now();
        let is_as_told = stamp.is_some_and(|it| it.version <= told && it.due_at.is_none_or(|due| due > now));
        if !is_as_told && let Some(room) = self.current(code).await? {
            self.copies.keep(&room);
        }
        Ok(())
    }
}
