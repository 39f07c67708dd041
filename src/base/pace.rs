//! How often live players should post, so that a crowd makes no more requests than the server can answer.
//!
//! A request costs about the same however much play it carries. So the pace lengthens while many are in the server at
//! once, and shortens while few are. Counting those, rather than timing one, keeps a slow disk from passing for a crowd.

use std::sync::Mutex;
use std::time::Duration;

use super::clock::Millis;
use super::locked;

/// The pace of an idle server.
pub const QUICKEST: u32 = 100;
/// Any slower, and a forecast would run out before the next one came.
const SLOWEST: u32 = 700;
/// From this pace on, what room is left is kept for the games under way.
const FULL: u32 = 600;
/// The pace is adjusted once in this long.
const PERIOD: Millis = 100;
/// How many requests should be in the server at once: enough to fill its batches, and too few to be a backlog.
const TARGET: f64 = 100.0;
/// In a period the pace rises by this share for each `TARGET` too many,
const RISE: f64 = 0.02;
/// but by no more than this,
const STEEPEST_RISE: f64 = 0.12;
/// and falls by this share if there are none. Nearer the target it falls far more slowly, so that it does not swing.
const FALL: f64 = 0.03;
/// A request that takes this long has held its player up.
const DELAY: Duration = Duration::from_millis(400);

/// One server's pace.
pub struct Pace(Mutex<Gauge>);

struct Gauge {
    millis: f64,
    period_began: Millis,
    /// The time that this period's requests spent in the server, added up.
    spent: Duration,
    busy_at: Millis,
}

impl Pace {
    /// That of a server which has just started, and so was away until `now`.
    pub fn new(now: Millis) -> Self {
        Self(Mutex::new(Gauge { millis: QUICKEST.into(), period_began: now, spent: Duration::ZERO, busy_at: now }))
    }

    /// Counts a live player's request that has just been answered.
    pub fn count(&self, took: Duration, now: Millis) {
        let mut gauge = locked(&self.0);
        gauge.adjust(now);
        gauge.spent += took;
        if took >= DELAY {
            gauge.busy_at = now;
        }
    }

    /// Counts one that the server could not take.
    pub fn count_refusal(&self, took: Duration, now: Millis) {
        self.count(took.max(DELAY), now);
    }

    /// The milliseconds to leave between posts.
    pub fn millis(&self, now: Millis) -> u32 {
        let mut gauge = locked(&self.0);
        gauge.adjust(now);
        gauge.millis.round() as u32
    }

    /// Whether new games should be turned away.
    pub fn is_full(&self, now: Millis) -> bool {
        self.millis(now) >= FULL
    }

    /// When the server last held a player up, as is known to a request that has itself waited this long.
    pub fn busy_at(&self, waited: Duration, now: Millis) -> Millis {
        if waited >= DELAY { now } else { locked(&self.0).busy_at }
    }
}

impl Gauge {
    fn adjust(&mut self, now: Millis) {
        // The system's clock may be put back.
        let length = now.abs_diff(self.period_began) as f64;
        if length < PERIOD as f64 {
            return;
        }
        let at_once = std::mem::take(&mut self.spent).as_secs_f64() * 1000.0 / length;
        let excess = at_once / TARGET - 1.0;
        let factor = if excess > 0.0 {
            1.0 + (RISE * excess).min(STEEPEST_RISE)
        } else {
            (1.0 + FALL * excess.powi(5)).powf(length / PERIOD as f64)
        };
        (self.millis, self.period_began) = ((self.millis * factor).clamp(QUICKEST.into(), SLOWEST.into()), now);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, VecDeque};

    use super::*;

    /// The pace in each second, as players follow it at a server that answers ten requests a millisecond, in turn.
    fn followed(pace: &Pace, players: i64, seconds: i64) -> Vec<u32> {
        let (mut due, mut queue, mut paces) = (BTreeMap::<Millis, usize>::new(), VecDeque::new(), Vec::new());
        (0..players).for_each(|player| *due.entry(player * 617 % 2000).or_default() += 1);
        for now in 0..seconds * 1000 {
            queue.extend(std::iter::repeat_n(now, due.remove(&now).unwrap_or(0)));
            for sent in queue.drain(..queue.len().min(10)) {
                pace.count(Duration::from_millis((now - sent) as u64 + 4), now);
                *due.entry((sent + i64::from(pace.millis(now))).max(now + 1)).or_default() += 1;
            }
            paces.extend((now % 1000 == 999).then(|| pace.millis(now)));
        }
        paces
    }

    #[test]
    fn it_settles_where_the_crowd_fits_and_comes_back_down() {
        assert_eq!(followed(&Pace::new(0), 500, 5), [QUICKEST; 5]);
        let pace = Pace::new(0);
        let paces = followed(&pace, 3000, 40);
        assert!(paces[3..].iter().all(|millis| (300..FULL).contains(millis)), "{paces:?}");
        assert!(paces[3..].windows(2).all(|pair| pair[0].abs_diff(pair[1]) < 30), "{paces:?}");
        assert_eq!([41_000, 51_000].map(|now| pace.millis(now) == QUICKEST), [false, true]);
    }

    #[test]
    fn a_crowd_that_does_not_fit_fills_the_server_and_is_held_up() {
        let pace = Pace::new(0);
        assert_eq!(followed(&pace, 12_000, 8).last(), Some(&SLOWEST));
        assert!(pace.is_full(8000) && pace.busy_at(Duration::ZERO, 8000) > 7000);
    }

    #[test]
    fn a_class_on_a_slow_disk_is_no_crowd() {
        let pace = Pace::new(0);
        (0..3000).for_each(|request| pace.count(Duration::from_millis(80), request * 10 / 3));
        assert_eq!((pace.millis(10_000), pace.busy_at(Duration::ZERO, 10_000)), (QUICKEST, 0));
    }
}
