//! Slows the guessing of one name's password from one address. Nobody is ever locked out.

use std::net::IpAddr;
use std::sync::Mutex;
use std::time::Duration;

use quick_cache::unsync::Cache;

use crate::base::clock::{Clock, Millis};
use crate::base::failure::Result;
use crate::base::limits::{Limits, too_soon};
use crate::base::locked;
use crate::base::text::digest;

const FREE_TRIES: u32 = 5;
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const FORGET_AFTER: Duration = Duration::from_secs(900);

#[derive(Clone, Copy)]
struct Tries {
    count: u32,
    latest: Millis,
}

/// The recent tries of each name and address.
pub struct Throttle {
    limits: Limits,
    clock: Clock,
    tries: Mutex<Cache<(String, IpAddr), Tries>>,
}

impl Throttle {
    /// A throttle that remembers nothing yet.
    pub fn new(limits: Limits, clock: Clock) -> Self {
        Self { limits, clock, tries: Mutex::new(Cache::new(20_000)) }
    }

    /// Counts a try before its password is checked, so that trying many at once gains nothing.
    pub fn attempt(&self, name: &str, from: IpAddr) -> Result<()> {
        let (key, now) = ((digest(name), from), self.clock.now());
        let age = |tries: &Tries| Duration::from_millis(now.abs_diff(tries.latest));
        let mut tries = locked(&self.tries);
        let recent = tries.get(&key).copied().filter(|tries| age(tries) < FORGET_AFTER);
        let left = recent.map_or(Duration::ZERO, |tries| wait_after(tries.count).saturating_sub(age(&tries)));
        if self.limits == Limits::Enforced && !left.is_zero() {
            return Err(too_soon("There have been too many wrong passwords", left));
        }
        tries.insert(key, Tries { count: recent.map_or(1, |tries| tries.count + 1), latest: now });
        Ok(())
    }

    /// Forgets the tries, once one has been right.
    pub fn forgive(&self, name: &str, from: IpAddr) {
        locked(&self.tries).remove(&(digest(name), from));
    }
}

fn wait_after(tries: u32) -> Duration {
    let doubled = |extra| Duration::from_secs(2_u64.saturating_pow(extra + 1)).min(LONGEST_WAIT);
    tries.checked_sub(FREE_TRIES).map_or(Duration::ZERO, doubled)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_doubles_up_to_a_minute() {
        assert_eq!([4, 5, 6, 7, 10, 500].map(|tries| wait_after(tries).as_secs()), [0, 2, 4, 8, 60, 60]);
    }
}
