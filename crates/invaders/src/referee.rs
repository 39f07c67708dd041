//! Judges whether a live game is played at full speed, and tells a pause or a wait from slow motion.

use crate::SECOND;
use crate::clock::{Clock, Lapse};

const MAX_PAUSES: u32 = 40;
/// The lowest speed of a ranked game, as a percentage of full speed.
const MIN_SPEED: i64 = 80;
/// An online game may be slower, since players on slow lines wait a little for each other's every post.
const MIN_SPEED_ONLINE: i64 = 60;
/// A gap between moves is a stop if it is longer than this.
const STOP_MILLIS: i64 = 2000;
/// A gap is also a stop if it outlasts its ticks by this much, which is more than any line's jitter.
const LOST_MILLIS: i64 = 1250;
/// Speed is judged over this much of the latest play.
const WINDOW_MILLIS: i64 = 30_000;
/// The window over which speed is judged moves on in steps of this length.
const MARK_MILLIS: i64 = 3000;
/// After an outage, the keys that were held up arrive first. They are at most this many ticks.
const HELD_UP_TICKS: i64 = 90;
/// The longest countdown after an outage. An outage and its countdown count as one stop.
const COUNTDOWN_MILLIS: i64 = 5000;

/// What is known of the gap before a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GapCause {
    /// A player said that they were pausing.
    DeclaredPause,
    /// The server was refusing or delaying moves.
    BusyServer,
    /// One of two players was waiting for the other.
    Partner,
}

/// Some ticks, and the time that they took to come.
#[derive(Clone, Copy)]
pub struct TimedBatch {
    pub ticks: i64,
    /// Milliseconds since the move before, if there was one.
    pub gap: Option<i64>,
    pub cause: Option<GapCause>,
    pub is_online: bool,
}

/// A clock's totals at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    pub ticks: i64,
    pub unpaused_millis: i64,
}

/// Judges a game's speed and pauses. The default referee keeps no marks, and so judges the whole game's average speed.
/// A game that was stored in format 1 gets that one.
#[derive(Clone, Debug, Default)]
pub struct Referee {
    /// The window over which speed is judged begins at the first mark.
    pub marks: Vec<Mark>,
    /// Until the clock has counted this many ticks, a short declared pause belongs to the stop before it.
    pub countdown_due_by: i64,
}

impl Referee {
    /// A referee that judges the speed of the latest half minute.
    pub fn with_window() -> Self {
        Self { marks: vec![Mark::default()], countdown_due_by: 0 }
    }

    /// Adds a batch to the clock's totals, and unranks the game if it is now too slow or too often paused.
    pub fn judge(&mut self, clock: &mut Clock, batch: TimedBatch) {
        let due_millis = millis(batch.ticks);
        let lost_millis = batch.gap.map_or(0, |gap| gap - due_millis);
        let is_stop = batch.gap.is_some_and(|gap| gap > STOP_MILLIS) || lost_millis > LOST_MILLIS;
        let is_countdown = self.expects_countdown(clock) && lost_millis <= COUNTDOWN_MILLIS;

        // The time that a forgiven gap lost does not count against the game's speed.
        let is_forgiven = match batch.cause {
            Some(GapCause::DeclaredPause | GapCause::BusyServer) => true,
            Some(GapCause::Partner) | None => is_stop,
        };
        let counts_as_pause = match batch.cause {
            Some(GapCause::DeclaredPause) => batch.gap.is_some() && !is_countdown,
            Some(GapCause::BusyServer | GapCause::Partner) => false,
            None => is_stop,
        };
        if batch.cause == Some(GapCause::DeclaredPause) {
            self.countdown_due_by = 0;
        } else if is_forgiven {
            self.countdown_due_by = clock.ticks + HELD_UP_TICKS;
        }

        clock.ticks += batch.ticks;
        clock.unpaused_millis += if is_forgiven { due_millis } else { due_millis + lost_millis };
        if counts_as_pause {
            clock.pauses += 1;
        }
        self.move_window(clock);
        if clock.lapse.is_none() {
            clock.lapse = self.find_lapse(clock, batch.is_online);
        }
    }

    /// Whether the game has barely gone on since a stop that nobody declared.
    pub fn expects_countdown(&self, clock: &Clock) -> bool {
        clock.ticks < self.countdown_due_by
    }

    /// How many more pauses a game can have and stay ranked.
    pub fn pauses_left(clock: &Clock) -> u32 {
        MAX_PAUSES.saturating_sub(clock.pauses)
    }

    fn move_window(&mut self, clock: &Clock) {
        let age = |mark: &Mark| clock.unpaused_millis - mark.unpaused_millis;
        if self.marks.last().is_some_and(|last| age(last) >= MARK_MILLIS) {
            self.marks.push(Mark { ticks: clock.ticks, unpaused_millis: clock.unpaused_millis });
        }
        if let Some(window_start) = self.marks.iter().rposition(|mark| age(mark) >= WINDOW_MILLIS) {
            self.marks.drain(..window_start);
        }
    }

    fn find_lapse(&self, clock: &Clock, is_online: bool) -> Option<Lapse> {
        if clock.pauses > MAX_PAUSES {
            return Some(Lapse::Paused);
        }
        let start = self.marks.first().copied().unwrap_or_default();
        let taken_millis = clock.unpaused_millis - start.unpaused_millis;
        let played_millis = millis(clock.ticks - start.ticks);
        let min_speed = if is_online { MIN_SPEED_ONLINE } else { MIN_SPEED };
        let is_slow = taken_millis >= WINDOW_MILLIS && played_millis * 100 < taken_millis * min_speed;
        is_slow.then_some(Lapse::Slow)
    }
}

fn millis(ticks: i64) -> i64 {
    ticks * 1000 / i64::from(SECOND)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A number of moves of six ticks, the gap in milliseconds before each, and the cause of those gaps.
    type Run = (u32, i64, Option<GapCause>);

    fn judged(mut referee: Referee, runs: &[Run]) -> Clock {
        let mut clock = Clock::default();
        for &(moves, gap, cause) in runs {
            for _ in 0..moves {
                referee.judge(&mut clock, TimedBatch { ticks: 6, gap: Some(gap), cause, is_online: false });
            }
        }
        clock
    }

    fn verdict(runs: &[Run]) -> &'static str {
        judged(Referee::with_window(), runs).unranked_reason().unwrap_or("ranked")
    }

    #[test]
    fn the_forty_first_pause_unranks_whether_or_not_it_is_declared() {
        for (gap, cause) in [(2001, None), (1700, None), (400, Some(GapCause::DeclaredPause))] {
            assert_eq!(verdict(&[(40, gap, cause), (600, 100, None)]), "ranked", "{gap}");
            assert!(verdict(&[(41, gap, cause)]).contains("paused"), "{gap}");
        }
    }

    #[test]
    fn slow_motion_unranks_after_half_a_minute() {
        assert_eq!(verdict(&[(200, 130, None)]), "ranked");
        assert_eq!(verdict(&[(3000, 120, None)]), "ranked");
        assert!(verdict(&[(300, 130, None)]).contains("0.8"));
    }

    #[test]
    fn minutes_at_full_speed_buy_no_slow_motion_except_in_a_game_that_has_kept_no_marks() {
        let runs = [(3000, 100, None), (75, 200, None)];
        assert!(verdict(&runs).contains("0.8"));
        assert_eq!(judged(Referee::default(), &runs).unranked_reason(), None);
    }

    #[test]
    fn waiting_for_a_partner_or_a_busy_server_costs_nothing_but_a_slow_partner_is_slow_play() {
        let waits = [(100, 5000, Some(GapCause::Partner)), (500, 900, Some(GapCause::BusyServer))];
        let clock = judged(Referee::with_window(), &waits);
        assert_eq!((clock.unranked_reason(), clock.pauses), (None, 0));
        assert!(verdict(&[(100, 600, Some(GapCause::Partner))]).contains("0.8"));
    }

    #[test]
    fn an_outage_and_the_countdown_after_it_are_one_pause() {
        let outage = (1, 9000, None);
        let countdown = (1, 3000, Some(GapCause::DeclaredPause));
        let pauses = |runs: &[Run]| judged(Referee::with_window(), runs).pauses;
        assert_eq!(pauses(&[outage, (9, 0, None), countdown]), 1);
        assert_eq!(pauses(&[outage, countdown, countdown]), 2);
        assert_eq!(pauses(&[outage, (20, 100, None), countdown]), 2);
    }
}
