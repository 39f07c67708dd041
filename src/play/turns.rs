//! Lets simultaneous moves on one session go one after another, instead of racing and retrying.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::OwnedMutexGuard;

use crate::failure::{Failure, Result};
use crate::store::PlayerId;

/// How many moves may wait on one session.
const MAX_WAITING: usize = 256;

/// A hash of the player and the session. Two that collide only take turns needlessly.
type Key = u64;
type Queue = Arc<tokio::sync::Mutex<()>>;

/// The sessions that are being played just now.
#[derive(Default)]
pub struct Turns(Mutex<HashMap<Key, Queue>>, RandomState);

/// The right to move, until it is dropped.
pub struct Turn<'a> {
    turns: &'a Turns,
    key: Key,
    held: Option<OwnedMutexGuard<()>>,
}

impl Turns {
    /// Waits for the moves that came before.
    pub async fn wait(&self, player: PlayerId, session: &str) -> Result<Turn<'_>> {
        let mut turn = Turn { turns: self, key: self.1.hash_one((player, session)), held: None };
        let queue = self.queues().entry(turn.key).or_default().clone();
        if Arc::strong_count(&queue) > MAX_WAITING {
            return Err(Failure::overloaded());
        }
        turn.held = Some(queue.lock_owned().await);
        Ok(turn)
    }

    fn queues(&self) -> MutexGuard<'_, HashMap<Key, Queue>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.held = None;
        let mut queues = self.turns.queues();
        if queues.get(&self.key).is_some_and(|queue| Arc::strong_count(queue) == 1) {
            queues.remove(&self.key);
        }
    }
}
