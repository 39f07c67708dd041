//! The threads that run jobs. The lanes decide how many are busy.

use tokio::runtime::{Builder, Runtime};

use crate::base::failure::{Failure, Result};

/// A pool of its own, since a thread cannot take its priority back. It is `None` only while being dropped.
pub struct Threads(Option<Runtime>);

impl Threads {
    /// Threads that share the cores equally with those that answer requests.
    pub fn at_usual_priority() -> Self {
        Self::starting_with(|| {})
    }

    /// Threads that give way to games while the cores are busy.
    pub fn at_low_priority() -> Self {
        Self::starting_with(lower_priority)
    }

    /// Runs a job. One that panics is a fault.
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let runtime = self.0.as_ref().ok_or_else(Failure::overloaded)?;
        runtime.spawn_blocking(job).await.map_err(Failure::fault)
    }

    fn starting_with(first_step: fn()) -> Self {
        let runtime = Builder::new_current_thread().on_thread_start(first_step).build();
        Self(Some(runtime.expect("with no driver, nothing can fail")))
    }
}

/// A runtime that is simply dropped waits for its threads, which async code may not do.
impl Drop for Threads {
    fn drop(&mut self) {
        if let Some(threads) = self.0.take() {
            threads.shutdown_background();
        }
    }
}

/// Leaves this thread about a tenth of a busy core. On other systems it would slow the whole process.
fn lower_priority() {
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
        assert_eq!(Threads::at_low_priority().run(niceness).await.unwrap(), (usual + 10).min(19));
        assert_eq!(Threads::at_usual_priority().run(niceness).await.unwrap(), usual);
        assert_eq!(niceness(), usual);
    }
}
