//! Slow work, kept off the threads that answer requests.

use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::failure::{Failure, Result};

/// A bounded queue in front of a few threads.
pub struct Workers {
    admitted: Semaphore,
    running: Arc<Semaphore>,
}

impl Workers {
    /// At most `threads` jobs run at once, and `queue` more wait.
    pub fn new(threads: usize, queue: usize) -> Self {
        Self { admitted: Semaphore::new(threads + queue), running: Arc::new(Semaphore::new(threads)) }
    }

    /// Runs a job in its turn, or refuses at once if the queue is full.
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let _place = self.admitted.try_acquire().map_err(|_| Failure::overloaded())?;
        let turn = self.running.clone().acquire_owned().await.map_err(Failure::fault)?;
        let finished = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            job()
        });
        finished.await.map_err(Failure::fault)
    }
}
