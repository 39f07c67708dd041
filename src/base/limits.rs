//! Rates and quotas, set well above anything that normal play needs.

use std::hash::Hash;
use std::num::NonZeroU32;
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::base::failure::{Failure, Kind, Result};

/// Whether rates and quotas apply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limits {
    /// They do.
    Enforced,
    /// They do not, for a load test or a trusted network.
    Lifted,
}

impl Limits {
    /// Refuses what would leave a player with `count` of `things`, if that is over their `quota`.
    pub fn check_quota(self, count: i64, quota: i64, things: &str) -> Result<()> {
        if self == Self::Enforced && count > quota {
            let detail = format!("You can keep {quota} {things}. Delete one to make room.");
            return Err(Failure::new(Kind::Conflict, "quota_reached", detail));
        }
        Ok(())
    }
}

/// Asks the player to wait, because of `cause`.
pub fn too_soon(cause: &str, wait: Duration) -> Failure {
    let seconds = wait.as_secs() + 1;
    let detail = format!("{cause}. Try again in {seconds} s.");
    Failure::new(Kind::TooSoon(Duration::from_secs(seconds)), "rate_limited", detail)
}

/// An allowance for each key, which refills steadily. Each server counts for itself.
pub struct Rate<Key: Hash + Eq + Clone> {
    limiter: Option<DefaultKeyedRateLimiter<Key>>,
    cause: &'static str,
}

impl<Key: Hash + Eq + Clone> Rate<Key> {
    /// Allows `burst` at once, and one more after each `refill`.
    pub fn new(limits: Limits, burst: u32, refill: Duration, cause: &'static str) -> Self {
        let quota = Quota::with_period(refill).zip(NonZeroU32::new(burst)).filter(|_| limits == Limits::Enforced);
        Self { limiter: quota.map(|(quota, burst)| RateLimiter::keyed(quota.allow_burst(burst))), cause }
    }

    /// Takes one from the key's allowance.
    pub fn spend(&self, key: &Key) -> Result<()> {
        const TIDY_EVERY: usize = 1024;
        let Some(limiter) = &self.limiter else { return Ok(()) };
        if limiter.len() % TIDY_EVERY == TIDY_EVERY - 1 {
            limiter.retain_recent();
        }
        limiter.check_key(key).map_err(|until| too_soon(self.cause, until.wait_time_from(limiter.clock().now())))
    }
}
