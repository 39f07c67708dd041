//! The one pipeline that every game goes through: load a session, play a move from a seat, save it.
//!
//! A file for each game says how it is hosted.

pub mod fiction;
pub mod hangman;
mod hosted;
pub mod invaders;
mod moving;
mod reading;
mod session;
mod starting;

use std::sync::Arc;

use crate::base::limits::Limits;
use crate::base::pace::Pace;
use crate::base::queue::{MAX_WAITING, PATIENCE, Queue};
use crate::base::turns::Turns;
use crate::scores::{GameId, Scores};
use crate::store::Store;

pub use hosted::{Audience, Hosted, Library, LogLimit, Moved, Seat, Turn};
pub use moving::Target;
pub use session::{Session, SessionListing, SessionView, Status};
pub use starting::Opening;

/// How many sessions of each game are loaded at once, so that a crowd at one does not hold up the others.
const LOADS_AT_ONCE: usize = 128;

/// Every player's games.
pub struct Sessions {
    store: Store,
    library: Arc<Library>,
    scores: Arc<Scores>,
    limits: Limits,
    /// Lets simultaneous moves on one session go one after another, instead of racing and retrying: first each
    /// player's, and then all seats'.
    turns: Turns,
    queues: Vec<(GameId, Queue)>,
    pace: Pace,
}

impl Sessions {
    /// The sessions of these games in a store, played on a library's content.
    pub fn new(store: Store, library: Arc<Library>, scores: Arc<Scores>, limits: Limits, games: &[GameId]) -> Self {
        let queues = games.iter().map(|&game| (game, Queue::new(LOADS_AT_ONCE, MAX_WAITING))).collect();
        let turns = Turns::new(1, PATIENCE, "Too many moves are waiting at this game. Send them one at a time.");
        Self { pace: Pace::new(store.clock().now()), store, library, scores, limits, turns, queues }
    }

    /// The pace, for a test to load.
    #[cfg(test)]
    pub fn pace(&self) -> &Pace {
        &self.pace
    }
}
