//! The one pipeline that every game goes through: load a session, play a move from a seat, save it.
//!
//! A game implements [`Hosted`], and gets a [`GameSessions`] of its own.

pub mod answers;
mod any_game;
mod api;
mod export;
mod hosted;
mod listing;
mod moving;
pub mod pages;
mod reading;
mod registration;
mod session;
mod starting;
pub mod store;
mod supervision;

use std::sync::Arc;

use crate::base::keyed_semaphore::KeyedSemaphore;
use crate::base::limits::Limits;
use crate::base::queue::{MAX_WAITING, PATIENCE, Queue};
use crate::db::Store;
use crate::scores::Scores;
use crate::web::site::Site;
use store::Batches;

pub use hosted::{Audience, Hosted, LogLimit, MoveContext, MoveEffects, Seat, SessionState};
pub use moving::SessionRef;
pub use session::{Session, SessionListing, SessionView, Status};
pub use starting::{NewGame, label};
pub use supervision::{GameReport, Supervisor};

/// The feature, as the site knows it. Its registration is in `registration.rs` and `store/lifecycle.rs`.
pub struct SessionsFeature;

/// How many sessions of each game are loaded at once, so that a crowd at one does not hold up the others.
const LOADS_AT_ONCE: usize = 128;

/// What can be done with sessions without knowing which game they are of.
pub struct Sessions {
    store: Store,
    batches: Batches,
}

/// Every player's sessions of one game.
pub struct GameSessions<G: Hosted> {
    pub store: Store,
    batches: Batches,
    pub library: Arc<G::Library>,
    scores: Arc<Scores>,
    supervisor: Arc<dyn Supervisor>,
    limits: Limits,
    /// Makes simultaneous moves on one session wait for each other, instead of racing and retrying.
    move_locks: KeyedSemaphore,
    loads: Queue,
}

impl<G: Hosted> GameSessions<G> {
    fn new(site: &Site, library: Arc<G::Library>) -> Self {
        Self {
            store: site.store.clone(),
            batches: site.service::<Sessions>().batches.clone(),
            library,
            scores: site.scores().clone(),
            supervisor: site.service::<Arc<dyn Supervisor>>().clone(),
            limits: site.settings.limits,
            move_locks: KeyedSemaphore::new(
                1,
                PATIENCE,
                "Too many moves are waiting at this game. Send them one at a time.",
            ),
            loads: Queue::new(LOADS_AT_ONCE, MAX_WAITING),
        }
    }
}
