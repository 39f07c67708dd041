//! How often live players should post, so that a crowd makes no more requests than the server can answer.
//!
//! A request costs about the same however much play it carries. So the pace lengthens while many are in the server at
//! once, and shortens while few are. Counting requests, rather than timing them, keeps a slow disk from passing
//! for a crowd.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use crate::base::clock::Millis;
use crate::base::locked;

/// The pace of an idle server, in milliseconds.
pub const QUICKEST: u32 = 100;
/// The pace of a full server, in milliseconds.
const SLOWEST: f64 = 650.0;
/// Nobody is told to wait for longer than this, or their forecast would run out before the next one came.
const LONGEST_WAIT: f64 = 720.0;
/// The pace is adjusted once in this many milliseconds.
const PERIOD: f64 = 100.0;
/// How many requests should be in the server at once: enough to fill its batches, and too few to be a backlog.
const TARGET_REQUESTS: f64 = 60.0;
/// The share by which the pace rises in a period, when the load is twice the target.
const RISE: f64 = 0.08;
/// The share by which the pace falls in a period with no load.
const FALL: f64 = 0.03;
/// The most that the pace rises in a period, in milliseconds.
const MAX_RISE_MILLIS: f64 = 25.0;
/// Players are spread out by up to this share of what the pace is over the quickest.
const SPREAD: f64 = 0.2;
/// Players are spread out wherever they are this much denser than on average.
const BUNCHED: f64 = 1.05;
/// A request that takes this long has held its player up.
const DELAY: Duration = Duration::from_millis(400);
/// At the slowest pace, a usual wait of this many milliseconds means that the server is full.
const FULL_WAIT: f64 = 20.0;

/// One server's pace.
pub struct Pace(Mutex<Gauge>);

#[derive(Default)]
struct Gauge {
    millis: f64,
    period: Period,
    /// Of late, how many requests have been in the server at once, as a share of the target.
    load: f64,
    /// Of late, how many players there have been.
    players: f64,
    /// Of late, how long a request has taken.
    wait: f64,
    /// When the last player to be answered has been told to come back.
    scheduled_until: f64,
    busy_at: Millis,
}

/// What has been counted since the pace was last adjusted.
#[derive(Default)]
struct Period {
    began: Millis,
    requests: f64,
    /// The milliseconds that the requests spent in the server, added up.
    waits: f64,
    /// The milliseconds from each request to its player's next, added up.
    intervals: f64,
}

impl Pace {
    /// The pace of a server that has just started, and so was away until `now`.
    pub fn new(now: Millis) -> Self {
        let period = Period { began: now, ..Period::default() };
        Self(Mutex::new(Gauge { millis: QUICKEST.into(), period, busy_at: now, ..Gauge::default() }))
    }

    /// Counts a live player's request that has just been answered, and gives the pace for that player.
    pub fn count(&self, took: Duration, now: Millis) -> u32 {
        let mut gauge = self.gauge(now);
        let wait = took.as_secs_f64() * 1000.0;
        let pace = gauge.schedule_next(now as f64 - wait);
        gauge.period.requests += 1.0;
        gauge.period.waits += wait;
        gauge.period.intervals += pace.max(wait);
        if took >= DELAY {
            gauge.busy_at = now;
        }
        pace.round() as u32
    }

    /// Counts a request that the server could not take.
    pub fn count_refusal(&self, took: Duration, now: Millis) {
        self.count(took.max(DELAY), now);
    }

    /// The milliseconds to leave between posts.
    pub fn millis(&self, now: Millis) -> u32 {
        self.gauge(now).millis.round() as u32
    }

    /// Whether the pace can do no more, so that what room is left must be kept for the games under way.
    pub fn is_full(&self, now: Millis) -> bool {
        let gauge = self.gauge(now);
        gauge.millis >= SLOWEST && gauge.wait >= FULL_WAIT
    }

    /// When the server last held a player up, as is known to a request that has itself waited this long.
    pub fn busy_at(&self, waited: Duration, now: Millis) -> Millis {
        if waited >= DELAY { now } else { locked(&self.0).busy_at }
    }

    fn gauge(&self, now: Millis) -> MutexGuard<'_, Gauge> {
        let mut gauge = locked(&self.0);
        // The system's clock may be put back.
        let length = now.abs_diff(gauge.period.began) as f64;
        if length >= PERIOD {
            let period = std::mem::replace(&mut gauge.period, Period { began: now, ..Period::default() });
            gauge.adjust(period, length);
        }
        gauge
    }
}

impl Gauge {
    fn adjust(&mut self, Period { requests, waits, intervals, .. }: Period, length: f64) {
        let periods = length / PERIOD;
        let wait = waits / requests.max(1.0);
        // Each figure is a moving average, which goes a share of the way to its new value in each period.
        let blend = |old: f64, new: f64, share_a_period: f64| new + (old - new) * (1.0 - share_a_period).powf(periods);
        // The cap keeps one slow commit from passing for a crowd.
        self.load = blend(self.load, (waits / length / TARGET_REQUESTS).min(2.0), 0.4);
        self.players = blend(self.players, intervals / length, 0.1);
        self.wait = blend(self.wait, wait, 0.1);
        // The cube makes the pace barely move near the target.
        let pull = (self.load - 1.0).powi(3);
        let next = if pull > 0.0 {
            let gradual = self.millis * (1.0 + RISE * pull);
            // A crowd that comes all at once cannot wait for a gradual rise, so the pace also heads for twice its wait.
            gradual.max(2.0 * wait).min(self.millis + MAX_RISE_MILLIS)
        } else {
            self.millis * (1.0 + FALL * pull).powf(periods)
        };
        self.millis = next.clamp(QUICKEST.into(), SLOWEST);
    }

    /// Gives the pace for a player, whose next request is put a little after the last player's.
    /// Otherwise players who once queued together would come back together for ever.
    fn schedule_next(&mut self, came_at: f64) -> f64 {
        let longest = (self.millis + SPREAD * (self.millis - f64::from(QUICKEST))).min(LONGEST_WAIT);
        let spacing = self.millis / (BUNCHED * self.players.max(1.0));
        self.scheduled_until = (self.scheduled_until + spacing).clamp(came_at + self.millis, came_at + longest);
        self.scheduled_until - came_at
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, VecDeque};

    use super::*;

    /// The pace in each second, as players follow it at a server that answers ten requests a millisecond, in turn.
    fn followed(pace: &Pace, players: i64, seconds: i64) -> Vec<u32> {
        let mut due = BTreeMap::<Millis, usize>::new();
        let mut queue = VecDeque::new();
        let mut paces = Vec::new();
        for player in 0..players {
            *due.entry(player * 617 % 2000).or_default() += 1;
        }
        for now in 0..seconds * 1000 {
            queue.extend(std::iter::repeat_n(now, due.remove(&now).unwrap_or(0)));
            for sent in queue.drain(..queue.len().min(10)) {
                let millis = pace.count(Duration::from_millis((now - sent) as u64 + 5), now);
                *due.entry((sent + i64::from(millis)).max(now + 1)).or_default() += 1;
            }
            if now % 1000 == 999 {
                paces.push(pace.millis(now));
            }
        }
        paces
    }

    #[test]
    fn it_settles_where_the_crowd_fits_and_comes_back_down() {
        assert_eq!(followed(&Pace::new(0), 500, 5), [QUICKEST; 5]);
        let pace = Pace::new(0);
        let paces = followed(&pace, 3000, 40);
        assert!(paces[4..].iter().all(|millis| (300..500).contains(millis)), "{paces:?}");
        assert!(paces[4..].windows(2).all(|pair| pair[0].abs_diff(pair[1]) < 30), "{paces:?}");
        assert_eq!([41_000, 51_000].map(|now| pace.millis(now) == QUICKEST), [false, true]);
    }

    #[test]
    fn a_crowd_that_does_not_fit_fills_the_server_and_is_held_up() {
        let pace = Pace::new(0);
        assert_eq!(followed(&pace, 12_000, 8).last(), Some(&650));
        assert!(pace.is_full(8000) && pace.busy_at(Duration::ZERO, 8000) > 7000);
    }

    #[test]
    fn a_class_on_a_slow_disk_is_no_crowd() {
        let pace = Pace::new(0);
        assert!((0..3000).all(|request| pace.count(Duration::from_millis(80), request * 10 / 3) == QUICKEST));
        assert_eq!(pace.busy_at(Duration::ZERO, 10_000), 0);
    }

    #[test]
    fn bots_that_ignore_the_pace_but_are_answered_promptly_do_not_fill_the_server() {
        let pace = Pace::new(0);
        for request in 0..100_000 {
            pace.count(Duration::from_millis(15), request / 10);
        }
        assert_eq!((pace.millis(10_000), pace.is_full(10_000)), (650, false));
    }
}
