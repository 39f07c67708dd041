//! A bounded queue in front of something that only so many may do at once.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::failure::{Failure, Result};

/// How many requests may wait at each step of a move. Past it, they are refused at once.
pub const MAX_WAITING: usize = 2048;
/// How many may wait where one pupil's requests cannot be told from the whole class's. A short queue would let that
/// pupil shut the others out, so this is more than one client can keep filled, and [`PATIENCE`] bounds the wait.
pub const MAX_CROWD: usize = 16_384;
/// A request that has waited this long at a step is refused, so that a stuck database builds no backlog.
pub const PATIENCE: Duration = Duration::from_secs(3);

/// First come, first served.
pub struct Queue {
    places: Arc<Semaphore>,
    waiting: Semaphore,
}

impl Queue {
    /// At most `places` go at once, and `length` more wait.
    pub fn new(places: usize, length: usize) -> Self {
        Self { places: Arc::new(Semaphore::new(places)), waiting: Semaphore::new(length) }
    }

    /// Waits for a place, which is held until it is dropped. Fails at once if the queue is full, or after [`PATIENCE`].
    pub async fn join(&self) -> Result<OwnedSemaphorePermit> {
        // Nearly every place is free at once, and is spared a timer.
        if let Ok(place) = self.places.clone().try_acquire_owned() {
            return Ok(place);
        }
        let _waiting = self.waiting.try_acquire().map_err(|_| Failure::overloaded())?;
        match tokio::time::timeout(PATIENCE, self.places.clone().acquire_owned()).await {
            Ok(place) => place.map_err(Failure::fault),
            Err(_) => Err(Failure::overloaded()),
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn those_past_its_length_are_refused_and_the_rest_go_in_turn() {
        let queue = Queue::new(1, 1);
        let first = queue.join().await.unwrap();
        let mut second = Box::pin(queue.join());
        assert!((&mut second).now_or_never().is_none());
        assert_eq!(queue.join().await.unwrap_err().code, "overloaded");
        drop(first);
        assert!(second.await.is_ok());
    }
}
