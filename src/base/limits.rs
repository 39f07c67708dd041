//! How rates and quotas are enforced. They are set well above anything that normal play needs.

use std::hash::Hash;
use std::sync::Mutex;
use std::time::Duration;

use quick_cache::unsync::Cache;

use super::clock::{Clock, Millis};
use super::failure::{Failure, Kind, Result};
use super::locked;
use super::shares::{Owner, fingerprint};

/// Past this many, a limiter forgets the allowances that were used longest ago, which makes them full again.
const MAX_ALLOWANCES: usize = 50_000;
/// All the guests at an address have the allowance of this many players between them.
const GUESTS_TOGETHER: i64 = 5;

/// Whether rates and quotas apply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limits {
    Enforced,
    /// For a load test or a trusted network.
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
pub fn rate_limited(cause: &str, wait: Duration) -> Failure {
    let seconds = wait.as_secs() + 1;
    let detail = format!("{cause}. Try again in {seconds} s.");
    Failure::new(Kind::RateLimited(Duration::from_secs(seconds)), "rate_limited", detail)
}

/// An allowance that refills steadily.
#[derive(Clone, Copy, Hash)]
pub struct Rate {
    burst: i64,
    refill: Millis,
    cause: &'static str,
}

/// Something to be taken from one allowance.
pub struct Charge {
    rate: Rate,
    key: u64,
    pub count: i64,
}

impl Rate {
    /// Allows `burst` at once, and one more after each `refill`. Whoever has to wait is told `cause`.
    pub const fn new(burst: i64, refill: Millis, cause: &'static str) -> Self {
        Self { burst, refill, cause }
    }

    /// A charge of one to `payer`'s allowance.
    pub fn to(self, payer: impl Hash) -> Charge {
        Charge { rate: self, key: fingerprint((self, payer)), count: 1 }
    }

    /// A charge of one to a player's or a room's allowance. A guest also draws on that of their address's guests.
    pub fn to_player(self, owner: Owner) -> Vec<Charge> {
        let cause = "Guests at your address have done a great deal of that. Members are not held up";
        let for_guests = Self::new(self.burst * GUESTS_TOGETHER, self.refill / GUESTS_TOGETHER, cause);
        match owner {
            Owner::Guest { address, .. } => vec![self.to(owner), for_guests.to((self, address))],
            Owner::Address(address) => vec![for_guests.to((self, address))],
            _ => vec![self.to(owner)],
        }
    }
}

/// Keeps count of allowances. Each server counts for itself.
pub struct Limiter {
    pub limits: Limits,
    clock: Clock,
    /// When each allowance will be full again, which is all that there is to know of it.
    full_at: Mutex<Cache<u64, Millis>>,
}

impl Limiter {
    pub fn new(limits: Limits, clock: &Clock) -> Self {
        Self { limits, clock: clock.clone(), full_at: Mutex::new(Cache::new(MAX_ALLOWANCES)) }
    }

    /// Takes all of the charges, or else none. The first that cannot be taken says how long to wait.
    pub fn spend(&self, charges: &[Charge]) -> Result<()> {
        if self.limits == Limits::Lifted {
            return Ok(());
        }
        let now = self.clock.now();
        let mut full_at = locked(&self.full_at);
        let mut new_times = Vec::new();
        for Charge { rate, key, count } in charges {
            let time_to_fill = rate.burst * rate.refill;
            // This is clamped, so that a clock that is put back cannot make an allowance less than empty.
            let owed = full_at.get(key).map_or(0, |time| time - now).clamp(0, time_to_fill) + count * rate.refill;
            if owed > time_to_fill {
                return Err(rate_limited(rate.cause, Duration::from_millis(owed.abs_diff(time_to_fill))));
            }
            new_times.push((*key, now + owed));
        }
        for (key, time) in new_times {
            full_at.insert(key, time);
        }
        Ok(())
    }

    /// Gives back a charge for what has turned out not to count.
    pub fn refund(&self, charge: &Charge) {
        if let Some(mut time) = locked(&self.full_at).get_mut(&charge.key) {
            *time -= charge.count * charge.rate.refill;
        }
    }

    /// Fills the whole allowance that a charge was taken from.
    pub fn forgive(&self, charge: &Charge) {
        locked(&self.full_at).remove(&charge.key);
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    const SWEETS: Rate = Rate::new(2, 1000, "Yours");

    fn limiter() -> Limiter {
        let clock = Clock::default();
        clock.set(1);
        Limiter::new(Limits::Enforced, &clock)
    }

    fn guest(id: i64) -> Owner {
        Owner::Guest { id, address: Ipv4Addr::LOCALHOST.into() }
    }

    #[test]
    fn the_guests_of_an_address_share_an_allowance_that_members_do_not_need() {
        let limiter = limiter();
        let refusal = |owner| limiter.spend(&SWEETS.to_player(owner)).err().map(|failure| failure.detail);
        assert_eq!([1, 1].map(guest).map(refusal), [None, None]);
        assert_eq!(refusal(guest(1)).unwrap(), "Yours. Try again in 2 s.");
        assert!((2..10).all(|id| refusal(guest(id)).is_none()), "a refusal takes nothing");
        assert!(refusal(guest(10)).unwrap().starts_with("Guests at your address"));
        assert_eq!(refusal(Owner::Member(11)), None);
    }

    #[test]
    fn an_allowance_comes_back_with_time_or_a_refund() {
        let limiter = limiter();
        let take = |count| limiter.spend(&[Charge { count, ..SWEETS.to("ada") }]).is_ok();
        assert_eq!([2, 1].map(take), [true, false]);
        limiter.clock.advance(1000);
        assert_eq!([2, 1, 1].map(take), [false, true, false]);
        limiter.refund(&SWEETS.to("ada"));
        assert_eq!([1, 1].map(take), [true, false]);
    }
}
