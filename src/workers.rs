//! Slow work, kept off the threads that answer requests.

use tokio::runtime::{Builder, Runtime};

use crate::failure::{Failure, Result};
use crate::queue::Queue;

/// A bounded queue in front of a few threads.
pub struct Workers {
    queue: Queue,
    /// Threads of their own, since a thread cannot take its priority back. `None` only while being dropped.
    threads: Option<Runtime>,
}

impl Workers {
    /// At most `threads` jobs run at once, and `queue` more wait.
    pub fn new(threads: usize, queue: usize) -> Self {
        Self::starting_with(threads, queue, || {})
    }

    /// The same, for long jobs. While the cores are busy, they give way to games.
    pub fn in_background(threads: usize, queue: usize) -> Self {
        Self::starting_with(threads, queue, give_way)
    }

    /// Runs a job in its turn, or refuses at once if the queue is full.
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let (threads, turn) = (self.threads.as_ref().ok_or_else(Failure::overloaded)?, self.queue.join().await?);
        let finished = threads.spawn_blocking(move || {
            let _turn = turn;
            job()
        });
        finished.await.map_err(Failure::fault)
    }

    fn starting_with(threads: usize, queue: usize, first_step: fn()) -> Self {
        let runtime = Builder::new_current_thread().max_blocking_threads(threads).on_thread_start(first_step).build();
        Self { queue: Queue::new(threads, queue), threads: Some(runtime.expect("with no driver, nothing can fail")) }
    }
}

/// A runtime that is simply dropped waits for its threads, which async code may not do.
impl Drop for Workers {
    fn drop(&mut self) {
        if let Some(threads) = self.threads.take() {
            threads.shutdown_background();
        }
    }
}

/// Leaves this thread about a tenth of a busy core. On other systems it would slow the whole process.
fn give_way() {
    #[cfg(target_os = "linux")]
    if let Err(cause) = rustix::process::nice(10) {
        tracing::warn!(%cause, "could not lower a thread's priority");
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[tokio::test]
    async fn only_the_background_threads_give_way() {
        let niceness = || rustix::process::nice(0).unwrap();
        let usual = niceness();
        assert_eq!(Workers::in_background(1, 1).run(niceness).await.unwrap(), (usual + 10).min(19));
        assert_eq!((Workers::new(1, 1).run(niceness).await.unwrap(), niceness()), (usual, usual));
    }
}
