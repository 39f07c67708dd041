//! Holds a live game to real time, and keeps the totals that its ranking is judged by.

use parlour_core::Refusal;

use crate::SECOND;

/// Credit is counted in thousandths of a tick, so that each millisecond earns a whole number.
const CREDIT_PER_TICK: i64 = 1000;
const CREDIT_PER_MILLI: i64 = SECOND as i64;
/// A player may be up to 90 ticks ahead of the clock.
const MAX_CREDIT: i64 = 90 * CREDIT_PER_TICK;

/// Why a live game is no longer ranked.
#[derive(Clone, Copy, Debug)]
pub enum Lapse {
    Paused,
    Slow,
}

/// The ticks that a player has earned by the clock, and not yet played.
#[derive(Clone, Debug, Default)]
pub struct Meter {
    pub last_move_at: Option<i64>,
    pub credit: i64,
}

/// A live game's meter, and the totals that the referee judges it by.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    pub meter: Meter,
    pub ticks: i64,
    pub unpaused_millis: i64,
    pub pauses: u32,
    pub lapse: Option<Lapse>,
}

impl Meter {
    /// Pays for `ticks` at the time `now`, or refuses and changes nothing. Returns the time since the last move.
    pub fn spend(&mut self, ticks: i64, now: i64) -> Result<Option<i64>, Refusal> {
        let credit = self.credit_at(now);
        let cost = ticks * CREDIT_PER_TICK;
        if cost > MAX_CREDIT {
            let most = MAX_CREDIT / CREDIT_PER_TICK;
            let reason =
                format!("A live game takes at most {most} new ticks at once. Split these into smaller batches.");
            return Err(Refusal::not_now("too_fast", reason));
        }
        if cost > credit {
            let allowed = credit / CREDIT_PER_TICK;
            let reason = format!("The clock allows {allowed} new ticks just now. Send these again later.");
            return Err(Refusal::not_now("too_fast", reason));
        }
        self.credit = credit - cost;
        Ok(self.note_move(now))
    }

    /// How many milliseconds it will take to earn so many ticks, or as many as can be held.
    pub fn millis_until_allowed(&self, ticks: i64, now: i64) -> u64 {
        let needed = (ticks * CREDIT_PER_TICK).min(MAX_CREDIT);
        let missing = (needed - self.credit_at(now)).max(0);
        (missing as u64).div_ceil(CREDIT_PER_MILLI as u64)
    }

    fn credit_at(&self, now: i64) -> i64 {
        match self.gap_at(now) {
            Some(gap) => (self.credit + gap * CREDIT_PER_MILLI).min(MAX_CREDIT),
            None => MAX_CREDIT,
        }
    }

    /// Notes a move that has been paid for elsewhere. Returns the time since the last move.
    pub fn note_move(&mut self, now: i64) -> Option<i64> {
        let gap = self.gap_at(now);
        self.last_move_at = self.last_move_at.max(Some(now));
        gap
    }

    /// Milliseconds since the last move, if there was one.
    ///
    /// Servers' clocks differ a little. Time that seems to run backwards earns nothing, and is not earned twice.
    pub fn gap_at(&self, now: i64) -> Option<i64> {
        self.last_move_at.map(|last| (now - last).max(0))
    }
}

impl Clock {
    pub fn unranked_reason(&self) -> Option<&'static str> {
        self.lapse.map(|lapse| match lapse {
            Lapse::Paused => "It was paused more than 40 times.",
            Lapse::Slow => "It ran at under 0.8 of full speed.",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credit_starts_at_90_refills_at_60_a_second_and_is_not_banked() {
        let mut meter = Meter::default();
        assert_eq!(meter.spend(90, 0), Ok(None));
        assert!(meter.spend(7, 100).is_err());
        assert_eq!(meter.spend(6, 100), Ok(Some(100)));
        assert!(meter.spend(1, 50).is_err());
        assert!(meter.spend(91, 60_000).is_err());
        assert!(meter.spend(90, 60_000).is_ok());
    }
}
