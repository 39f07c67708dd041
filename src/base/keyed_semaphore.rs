//! Queues that come and go by key, so that only so many requests work on one thing at a time.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::FutureExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::failure::{Failure, Result};
use super::locked;
use super::queue::MAX_CROWD;
use super::shares::fingerprint;

/// How many may wait at one key, unless that stands for many people.
const MAX_WAITING: usize = 256;

/// By the fingerprint of the key. Two keys that collide only take turns needlessly.
type Queues = Arc<Mutex<HashMap<u64, Arc<Semaphore>>>>;

/// The keys that are being worked on just now.
#[derive(Debug)]
pub struct KeyedSemaphore {
    queues: Queues,
    max_waiting: usize,
    at_once: usize,
    patience: Duration,
    refusal: &'static str,
}

/// The right to go on, until it is dropped.
#[derive(Debug)]
pub struct KeyedPermit {
    queues: Queues,
    key: u64,
    permit: Option<OwnedSemaphorePermit>,
}

impl KeyedSemaphore {
    /// Lets `at_once` go at each key. Whoever has waited for `patience` is told `refusal`.
    pub fn new(at_once: usize, patience: Duration, refusal: &'static str) -> Self {
        Self { queues: Queues::default(), max_waiting: MAX_WAITING, at_once, patience, refusal }
    }

    /// The same, for keys that each stand for a whole room or address.
    pub fn for_crowds(at_once: usize, patience: Duration, refusal: &'static str) -> Self {
        Self { max_waiting: MAX_CROWD, ..Self::new(at_once, patience, refusal) }
    }

    /// Waits for those who came before.
    pub async fn wait(&self, key: impl Hash) -> Result<KeyedPermit> {
        // Made first, so that it clears the queue away even if the wait is given up.
        let mut turn = KeyedPermit { queues: self.queues.clone(), key: fingerprint(key), permit: None };
        let new_queue = || Arc::new(Semaphore::new(self.at_once));
        let queue = locked(&self.queues).entry(turn.key).or_insert_with(new_queue).clone();
        if Arc::strong_count(&queue) > self.at_once + self.max_waiting {
            return Err(Failure::busy(self.refusal));
        }
        let mut permit = std::pin::pin!(queue.acquire_owned());
        // Nearly every turn is free at once, and is spared a timer.
        let permit = match permit.as_mut().now_or_never() {
            Some(permit) => permit,
            None => tokio::time::timeout(self.patience, permit).await.map_err(|_| Failure::busy(self.refusal))?,
        };
        turn.permit = Some(permit.map_err(Failure::fault)?);
        Ok(turn)
    }
}

impl Drop for KeyedPermit {
    fn drop(&mut self) {
        self.permit = None;
        let mut queues = locked(&self.queues);
        if queues.get(&self.key).is_some_and(|queue| Arc::strong_count(queue) == 1) {
            queues.remove(&self.key);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_wait_at_one_key_has_a_deadline_and_holds_up_no_other_key() {
        let turns = KeyedSemaphore::new(1, Duration::from_millis(5), "Too many.");
        let held = turns.wait("one").await.unwrap();
        assert!(turns.wait("other").await.is_ok());
        assert_eq!(turns.wait("one").await.err().unwrap().detail, "Too many.");
        drop(held);
        assert!(turns.wait("one").await.is_ok());
        assert!(locked(&turns.queues).is_empty());
    }
}
