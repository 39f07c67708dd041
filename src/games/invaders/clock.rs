//! Holds a live game to real time, and notices one that is played in slow motion.

use super::SECOND;
use crate::games::Refusal;

/// Credit is counted in thousandths of a tick, so that each millisecond earns a whole number.
const MAX_CREDIT: i64 = 90 * 1000;
const PAUSE_MILLIS: i64 = 2000;
const MAX_PAUSES: u32 = 40;
const SETTLING_MILLIS: i64 = 30_000;

/// Why a live game has stopped counting.
#[derive(Clone, Copy, Debug)]
pub enum Lapse {
    Paused,
    Slow,
}

/// A live game's account with the clock.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    pub last_move_at: Option<i64>,
    pub credit: i64,
    pub ticks: i64,
    pub unpaused_millis: i64,
    pub pauses: u32,
    pub lapse: Option<Lapse>,
}

impl Clock {
    /// Pays for `ticks` at the time `now`, or refuses and changes nothing.
    pub fn spend(&mut self, ticks: i64, now: i64) -> Result<(), Refusal> {
        // Servers' clocks differ a little. Time that seems to run backwards earns nothing, and is not earned twice.
        let now = self.last_move_at.map_or(now, |last| now.max(last));
        let gap = self.last_move_at.map(|last| now - last);
        let credit = gap.map_or(MAX_CREDIT, |gap| (self.credit + gap * i64::from(SECOND)).min(MAX_CREDIT));
        if ticks * 1000 > credit {
            let reason = format!("The clock allows {} new ticks just now. Send these again later.", credit / 1000);
            return Err(Refusal::not_now("too_fast", reason));
        }
        (self.last_move_at, self.credit) = (Some(now), credit - ticks * 1000);
        self.ticks += ticks;
        match gap {
            Some(gap) if gap > PAUSE_MILLIS => self.pauses += 1,
            gap => self.unpaused_millis += gap.unwrap_or(0),
        }
        self.lapse = self.lapse.or(self.present_lapse());
        Ok(())
    }

    /// Why the game no longer counts, if it does not.
    pub fn unranked_reason(&self) -> Option<&'static str> {
        self.lapse.map(|lapse| match lapse {
            Lapse::Paused => "It was paused more than 40 times.",
            Lapse::Slow => "It ran at under 0.8 of full speed.",
        })
    }

    fn present_lapse(&self) -> Option<Lapse> {
        let played_millis = self.ticks * 1000 / i64::from(SECOND);
        let is_slow = self.unpaused_millis >= SETTLING_MILLIS && played_millis * 5 < self.unpaused_millis * 4;
        (self.pauses > MAX_PAUSES).then_some(Lapse::Paused).or(is_slow.then_some(Lapse::Slow))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(requests: i64, ticks: i64, every_millis: i64) -> Clock {
        let mut clock = Clock::default();
        (0..requests).for_each(|request| clock.spend(ticks, request * every_millis).unwrap());
        clock
    }

    #[test]
    fn credit_starts_at_90_refills_at_60_a_second_and_is_not_banked() {
        let mut clock = after(1, 90, 0);
        assert!(clock.spend(7, 100).is_err() && clock.spend(6, 100).is_ok());
        assert!(clock.spend(1, 50).is_err());
        assert!(clock.spend(91, 60_000).is_err() && clock.spend(90, 60_000).is_ok());
    }

    #[test]
    fn the_forty_first_pause_unranks() {
        assert_eq!(after(41, 6, 2001).unranked_reason(), None);
        assert!(after(42, 6, 2001).unranked_reason().unwrap().contains("paused"));
    }

    #[test]
    fn slow_motion_unranks_after_half_a_minute() {
        assert_eq!(after(200, 6, 130).unranked_reason(), None);
        assert!(after(300, 6, 130).unranked_reason().unwrap().contains("0.8"));
        assert_eq!(after(3000, 6, 120).unranked_reason(), None);
    }
}
