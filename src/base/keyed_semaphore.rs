//! A semaphore for each key, so that only so many requests work on one thing at a time.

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

/// How many requests may wait at a key that stands for one player or one game.
const MAX_WAITING: usize = 256;

/// The semaphores by the fingerprints of their keys. Two keys that collide only wait for each other needlessly.
type Semaphores = Arc<Mutex<HashMap<u64, Arc<Semaphore>>>>;

/// A key's semaphore exists only while some request holds it or waits for it.
#[derive(Debug)]
pub struct KeyedSemaphore {
    semaphores: Semaphores,
    max_waiting: usize,
    at_once: usize,
    patience: Duration,
    refusal: &'static str,
}

/// The right to work on a key, until it is dropped.
#[derive(Debug)]
pub struct KeyedPermit {
    semaphores: Semaphores,
    key: u64,
    permit: Option<OwnedSemaphorePermit>,
}

impl KeyedSemaphore {
    /// Lets `at_once` go at each key. Whoever has waited for `patience` is told `refusal`.
    pub fn new(at_once: usize, patience: Duration, refusal: &'static str) -> Self {
        Self { semaphores: Semaphores::default(), max_waiting: MAX_WAITING, at_once, patience, refusal }
    }

    /// Allows a much longer queue, for keys that each stand for a whole room or address.
    pub fn for_crowds(at_once: usize, patience: Duration, refusal: &'static str) -> Self {
        Self { max_waiting: MAX_CROWD, ..Self::new(at_once, patience, refusal) }
    }

    /// Waits for a permit. Requests are served in the order in which they came.
    pub async fn wait(&self, key: impl Hash) -> Result<KeyedPermit> {
        // This is made first, so that it removes an unused semaphore even if the wait is given up.
        let mut keyed_permit = KeyedPermit { semaphores: self.semaphores.clone(), key: fingerprint(key), permit: None };
        let new_semaphore = || Arc::new(Semaphore::new(self.at_once));
        let semaphore = locked(&self.semaphores).entry(keyed_permit.key).or_insert_with(new_semaphore).clone();
        // Each holder and each waiter has a reference to the semaphore.
        if Arc::strong_count(&semaphore) > self.at_once + self.max_waiting {
            return Err(Failure::busy(self.refusal));
        }
        let mut acquiring = std::pin::pin!(semaphore.acquire_owned());
        // Nearly every permit is free at once, and is spared a timer.
        let permit = match acquiring.as_mut().now_or_never() {
            Some(permit) => permit,
            None => tokio::time::timeout(self.patience, acquiring).await.map_err(|_| Failure::busy(self.refusal))?,
        };
        keyed_permit.permit = Some(permit.map_err(Failure::fault)?);
        Ok(keyed_permit)
    }
}

impl Drop for KeyedPermit {
    fn drop(&mut self) {
        self.permit = None;
        let mut semaphores = locked(&self.semaphores);
        if semaphores.get(&self.key).is_some_and(|semaphore| Arc::strong_count(semaphore) == 1) {
            semaphores.remove(&self.key);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_wait_at_one_key_has_a_deadline_and_holds_up_no_other_key() {
        let semaphore = KeyedSemaphore::new(1, Duration::from_millis(5), "Too many.");
        let held = semaphore.wait("one").await.unwrap();
        assert!(semaphore.wait("other").await.is_ok());
        assert_eq!(semaphore.wait("one").await.err().unwrap().detail, "Too many.");
        drop(held);
        assert!(semaphore.wait("one").await.is_ok());
        assert!(locked(&semaphore.semaphores).is_empty());
    }
}
