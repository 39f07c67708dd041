//! The one scheduler for slow work, which keeps it off the threads that answer requests and within bounds.
//!
//! A job names its owner and its memory, and waits in a lane, where shares take turns. It then runs on a [`Budget`].
//! To avoid deadlock, whoever holds a ticket may wait for another only in a lane that [`Lane`] lists later.

mod fair_queue;
mod lane;
mod threads;

use std::ops::Deref;
use std::sync::Arc;

use parlour_core::budget::{Allowance, Budget};

use super::failure::{Failure, Result};
use super::shares::Owner;
use fair_queue::{FairQueue, Ticket};
use threads::Threads;

pub use lane::Lane;

/// The most that a job may use in the short lane: about a second.
pub const SHORT_JOB: Allowance = Allowance { steps: 150_000_000, bytes: 24 << 20 };

/// What a job made, with the ticket that pays for its memory until it is dropped.
pub struct Held<T> {
    value: T,
    _ticket: Ticket,
}

impl<T> Held<T> {
    /// Gives the memory back to the lane. The value must be small, or be paid for in some other way.
    pub fn release(self) -> T {
        self.value
    }
}

impl<T> Held<Result<T>> {
    /// The failure, or else the value with its ticket.
    pub fn transpose(self) -> Result<Held<T>> {
        Ok(Held { value: self.value?, _ticket: self._ticket })
    }
}

impl<T> Deref for Held<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// Every lane, and the threads behind them. It is cheap to clone.
#[derive(Clone)]
pub struct Scheduler {
    queues: [Arc<FairQueue<Owner>>; Lane::ALL.len()],
    foreground: Arc<Threads>,
    background: Arc<Threads>,
}

impl Default for Scheduler {
    fn default() -> Self {
        Self {
            queues: Lane::ALL.map(|lane| FairQueue::new(lane.capacity())),
            foreground: Arc::new(Threads::at_usual_priority()),
            background: Arc::new(Threads::at_low_priority()),
        }
    }
}

impl Scheduler {
    /// Waits for room in a lane, or is refused when its deadline passes.
    pub async fn admit(&self, owner: Owner, lane: Lane, bytes: usize) -> Result<Admitted> {
        let ticket = self.queues[lane as usize].wait(owner.share(), bytes).await;
        let ticket = ticket.ok_or_else(|| Failure::busy(lane.refusal()))?;
        let threads = if lane == Lane::Quick { &self.foreground } else { &self.background };
        Ok(Admitted { ticket, threads: threads.clone() })
    }

    /// Runs a job in its turn, on a budget.
    pub async fn run<T: Send + 'static>(
        &self,
        owner: Owner,
        lane: Lane,
        allowance: Allowance,
        job: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Result<Held<T>> {
        self.admit(owner, lane, allowance.bytes).await?.run(allowance, job).await
    }

    /// Runs a move that is most likely quick: in the quick lane and, if it outgrows that, afresh in the short one.
    pub async fn run_quickly<T: Send + 'static>(
        &self,
        owner: Owner,
        quick: Allowance,
        job: impl Fn(&Budget) -> T + Send + 'static,
    ) -> Result<T> {
        let first = Attempt { lane: Lane::Quick, allowance: quick };
        let held = self.run_with_retry(owner, first, Attempt::SHORT, job).await?;
        Ok(held.release())
    }

    /// Runs a job whose size is not known: in the short lane and, if it outgrows that, afresh in the long one.
    pub async fn run_growing<T: Send + 'static>(
        &self,
        owner: Owner,
        most: Allowance,
        job: impl Fn(&Budget) -> T + Send + 'static,
    ) -> Result<Held<T>> {
        let retry = Attempt { lane: Lane::Long, allowance: most };
        self.run_with_retry(owner, Attempt::SHORT, retry, job).await
    }

    async fn run_with_retry<T: Send + 'static>(
        &self,
        owner: Owner,
        first: Attempt,
        retry: Attempt,
        job: impl Fn(&Budget) -> T + Send + 'static,
    ) -> Result<Held<T>> {
        // A job that runs out of budget is handed back, so that it can be run again.
        let first_run = move |budget: &Budget| {
            let value = job(budget);
            if budget.is_spent() { Err(job) } else { Ok(value) }
        };
        let Held { value, _ticket: ticket } = self.run(owner, first.lane, first.allowance, first_run).await?;
        match value {
            Ok(value) => Ok(Held { value, _ticket: ticket }),
            Err(job) => {
                drop(ticket);
                self.run(owner, retry.lane, retry.allowance, job).await
            }
        }
    }
}

/// Where a job is tried, and on what budget.
struct Attempt {
    lane: Lane,
    allowance: Allowance,
}

impl Attempt {
    const SHORT: Self = Self { lane: Lane::Short, allowance: SHORT_JOB };
}

/// Room in a lane, until it is dropped.
pub struct Admitted {
    ticket: Ticket,
    threads: Arc<Threads>,
}

impl Admitted {
    /// Runs the job that the room was for.
    pub async fn run<T: Send + 'static>(
        self,
        allowance: Allowance,
        job: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Result<Held<T>> {
        // The ticket goes with the job, which runs to its end even if its asker has gone away.
        let ticket = self.ticket;
        self.threads.run(move || Held { value: job(&Budget::new(allowance)), _ticket: ticket }).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_job_that_outgrows_the_short_lane_runs_again_with_more() {
        let scheduler = Scheduler::default();
        let most = Allowance { steps: 10, bytes: 2 * SHORT_JOB.bytes };
        for (bytes, fits) in [(1, true), (SHORT_JOB.bytes + 1, true), (most.bytes + 1, false)] {
            let job = move |budget: &Budget| budget.allocate(bytes).is_ok();
            assert_eq!(scheduler.run_growing(Owner::Site, most, job).await.unwrap().release(), fits);
        }
    }

    #[tokio::test]
    async fn a_job_that_panics_is_a_fault_and_leaves_its_lane_open() {
        let scheduler = Scheduler::default();
        let crashed = scheduler.run(Owner::Site, Lane::Long, SHORT_JOB, |_| panic!("planted")).await;
        assert_eq!(crashed.err().unwrap().code, "internal");
        assert_eq!(*scheduler.run(Owner::Site, Lane::Long, SHORT_JOB, |_| 7).await.unwrap(), 7);
    }
}
