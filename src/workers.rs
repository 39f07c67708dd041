//! Slow work, kept off the threads that answer requests.

use crate::failure::{Failure, Result};
use crate::queue::Queue;

/// A bounded queue in front of a few threads.
pub struct Workers {
    queue: Queue,
    gives_way: bool,
}

impl Workers {
    /// At most `threads` jobs run at once, and `queue` more wait.
    pub fn new(threads: usize, queue: usize) -> Self {
        Self { queue: Queue::new(threads, queue), gives_way: false }
    }

    /// The same, for long jobs. While the cores are busy, they give way to games.
    pub fn in_background(threads: usize, queue: usize) -> Self {
        Self { gives_way: true, ..Self::new(threads, queue) }
    }

    /// Runs a job in its turn, or refuses at once if the queue is full.
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let (turn, gives_way) = (self.queue.join().await?, self.gives_way);
        let finished = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            if gives_way { run_giving_way(job) } else { Ok(job()) }
        });
        finished.await.map_err(Failure::fault)?
    }
}

/// Runs a job on a thread of its own, since a thread cannot take its priority back.
fn run_giving_way<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let thread = std::thread::Builder::new().name("background".into()).spawn(|| {
        // This leaves it about a tenth of a busy core. Other systems would slow the whole process.
        #[cfg(target_os = "linux")]
        if let Err(cause) = rustix::process::nice(10) {
            tracing::warn!(%cause, "could not lower a thread's priority");
        }
        job()
    });
    thread.map_err(Failure::fault)?.join().map_err(|_| Failure::fault("a background job panicked"))
}
