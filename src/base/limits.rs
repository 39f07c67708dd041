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
#[derive(Hash)]
pub struct Rate {
    burst: i64,
    refill: Millis,
    cause: &'static str,
}

/// An allowance for each player or room, and one more that all the guests of an address have between them.
pub struct SharedRate {
    /// The allowance of one player or room.
    pub each: Rate,
    /// The allowance that all the guests of an address draw on together, as well as on their own.
    pub guests: Rate,
}

/// Something to be taken from one allowance.
pub struct Charge {
    rate: &'static Rate,
    key: u64,
    count: i64,
}

impl Rate {
    /// Allows `burst` at once, and one more after each `refill`. Whoever has to wait is told `cause`.
    pub const fn new(burst: i64, refill: Millis, cause: &'static str) -> Self {
        Self { burst, refill, cause }
    }

    /// A charge of one to `payer`'s allowance.
    pub fn to(&'static self, payer: impl Hash) -> Charge {
        Charge { rate: self, key: fingerprint((self, payer)), count: 1 }
    }

    fn time_to_fill(&self) -> Millis {
        self.burst * self.refill
    }
}

impl SharedRate {
    /// A charge of one to each allowance that `owner` draws on.
    pub fn to(&'static self, owner: Owner) -> Vec<Charge> {
        match owner {
            Owner::Guest { address, .. } => vec![self.each.to(owner), self.guests.to(address)],
            Owner::Address(address) => vec![self.guests.to(address)],
            _ => vec![self.each.to(owner)],
        }
    }
}

impl Charge {
    /// Makes the charge take `count` from its allowance.
    pub fn times(self, count: i64) -> Self {
        Self { count, ..self }
    }

    /// How long its allowance takes to refill by this much.
    fn cost(&self) -> Millis {
        self.count * self.rate.refill
    }
}

/// Keeps count of allowances. Each server counts for itself.
pub struct Limiter {
    limits: Limits,
    clock: Clock,
    /// When each allowance will be full again, which is all that there is to know of it.
    full_at: Mutex<Cache<u64, Millis>>,
}

impl Limiter {
    pub fn new(limits: Limits, clock: &Clock) -> Self {
        Self { limits, clock: clock.clone(), full_at: Mutex::new(Cache::new(MAX_ALLOWANCES)) }
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Takes all of the charges, or else refuses them and takes none.
    pub fn spend(&self, charges: &[Charge]) -> Result<()> {
        if self.limits == Limits::Lifted {
            return Ok(());
        }
        let now = self.clock.now();
        let mut full_at = locked(&self.full_at);
        require_allowance(&full_at, charges, now)?;
        for charge in charges {
            let refill_time = time_until_full(&full_at, charge, now) + charge.cost();
            full_at.insert(charge.key, now + refill_time);
        }
        Ok(())
    }

    /// Refuses charges that could not be taken just now, and takes nothing.
    pub fn check(&self, charges: &[Charge]) -> Result<()> {
        require_allowance(&locked(&self.full_at), charges, self.clock.now())
    }

    /// Gives back a charge for what has turned out not to count.
    pub fn refund(&self, charge: &Charge) {
        if let Some(mut time) = locked(&self.full_at).get_mut(&charge.key) {
            *time -= charge.cost();
        }
    }

    /// Fills the whole allowance that a charge was taken from.
    pub fn forgive(&self, charge: &Charge) {
        locked(&self.full_at).remove(&charge.key);
    }
}

/// The result is clamped, so that a clock that is put back cannot make an allowance less than empty.
fn time_until_full(full_at: &Cache<u64, Millis>, charge: &Charge, now: Millis) -> Millis {
    full_at.get(&charge.key).map_or(0, |time| time - now).clamp(0, charge.rate.time_to_fill())
}

fn require_allowance(full_at: &Cache<u64, Millis>, charges: &[Charge], now: Millis) -> Result<()> {
    let wait = |charge: &Charge| time_until_full(full_at, charge, now) + charge.cost() - charge.rate.time_to_fill();
    let Some(slowest) = charges.iter().max_by_key(|charge| wait(charge)) else { return Ok(()) };
    let longest_wait = wait(slowest);
    if longest_wait > 0 {
        return Err(rate_limited(slowest.rate.cause, Duration::from_millis(longest_wait.unsigned_abs())));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    const SWEETS: SharedRate = SharedRate { each: Rate::new(2, 1000, "Yours"), guests: Rate::new(3, 1000, "Theirs") };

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
        let refusal = |owner| limiter.spend(&SWEETS.to(owner)).err().map(|failure| failure.detail);
        assert_eq!([1, 1].map(guest).map(refusal), [None, None]);
        assert_eq!(refusal(guest(1)).unwrap(), "Yours. Try again in 2 s.");
        assert_eq!(refusal(guest(2)), None, "a refusal takes nothing");
        assert_eq!(refusal(guest(3)).unwrap(), "Theirs. Try again in 2 s.");
        assert_eq!(refusal(Owner::Member(4)), None);
    }

    #[test]
    fn an_allowance_comes_back_with_time_or_a_refund() {
        let limiter = limiter();
        let take = |count| limiter.spend(&[SWEETS.guests.to("ada").times(count)]).is_ok();
        assert_eq!([3, 1].map(take), [true, false]);
        limiter.clock.advance(2000);
        assert_eq!([3, 2, 1].map(take), [false, true, false]);
        limiter.refund(&SWEETS.guests.to("ada"));
        assert_eq!([1, 1].map(take), [true, false]);
    }
}
