//! Judges whether a live game is played at full speed, and tells a pause or a wait from slow motion.

use crate::SECOND;
use crate::clock::{Clock, Lapse};

const MAX_PAUSES: u32 = 40;
/// The least speed of a ranked game, in hundredths,
const LEAST_SPEED: i64 = 80;
/// and of an online one, whose players on slow lines also wait a little for each other's every post.
const LEAST_SPEED_ONLINE: i64 = 60;
/// A gap between moves is a stop if it is longer than this,
const STOP_MILLIS: i64 = 2000;
/// or longer than its ticks by this much, which is more than any line's jitter.
const LOST_MILLIS: i64 = 1250;
/// Speed is judged over this much of the latest play,
const WINDOW_MILLIS: i64 = 30_000;
/// and the window moves on in steps of this.
const MARK_MILLIS: i64 = 3000;
/// After an outage, the keys that were held up arrive first, which are at most this many ticks,
const HELD_UP_TICKS: i64 = 90;
/// and then the player has a countdown, which is at most this long. The two are one stop.
const COUNTDOWN_MILLIS: i64 = 5000;

/// What is known of the gap before a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excuse {
    /// A player said that they were pausing.
    Declared,
    /// The server was refusing or delaying moves.
    BusyServer,
    /// One of two players was waiting for the other.
    Partner,
}

/// Some ticks, and the time that they took to come.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub ticks: i64,
    /// Since the move before, if there was one.
    pub gap: Option<i64>,
    pub excuse: Option<Excuse>,
    pub is_online: bool,
}

/// A clock's totals at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    pub ticks: i64,
    pub unpaused_millis: i64,
}

/// The default one judges the whole game's average, as it must for a game that has kept no marks.
#[derive(Clone, Debug, Default)]
pub struct Referee {
    /// The first is where the window begins.
    pub marks: Vec<Mark>,
    /// Until the clock has counted this many ticks, a short declared pause belongs to the stop before it.
    pub countdown_due_by: i64,
}

impl Referee {
    /// One that judges the latest half minute.
    pub fn with_window() -> Self {
        Self { marks: vec![Mark::default()], countdown_due_by: 0 }
    }

    /// Adds a stretch to the clock's totals, and unranks the game if it has now earned that.
    pub fn judge(&mut self, clock: &mut Clock, Stretch { ticks, gap, excuse, is_online }: Stretch) {
        let due = millis(ticks);
        let lost = gap.map_or(0, |gap| gap - due);
        let is_stop = gap > Some(STOP_MILLIS) || lost > LOST_MILLIS;
        let is_countdown = self.expects_countdown(clock) && lost <= COUNTDOWN_MILLIS;
        let (is_forgiven, is_pause) = match excuse {
            Some(Excuse::Declared) => (true, gap.is_some() && !is_countdown),
            Some(Excuse::BusyServer) => (true, false),
            Some(Excuse::Partner) => (is_stop, false),
            None => (is_stop, is_stop),
        };
        if is_forgiven {
            self.countdown_due_by = if excuse == Some(Excuse::Declared) { 0 } else { clock.ticks + HELD_UP_TICKS };
        }
        clock.ticks += ticks;
        clock.unpaused_millis += if is_forgiven { due } else { due + lost };
        clock.pauses += u32::from(is_pause);
        self.move_window(clock);
        let is_slow = self.is_under(if is_online { LEAST_SPEED_ONLINE } else { LEAST_SPEED }, clock);
        let is_often_paused = clock.pauses > MAX_PAUSES;
        clock.lapse = clock.lapse.or(is_often_paused.then_some(Lapse::Paused)).or(is_slow.then_some(Lapse::Slow));
    }

    /// Whether the game has barely gone on since a stop that nobody declared.
    pub fn expects_countdown(&self, clock: &Clock) -> bool {
        clock.ticks < self.countdown_due_by
    }

    /// How many more pauses a game can have and stay ranked.
    pub fn pauses_left(clock: &Clock) -> u32 {
        MAX_PAUSES.saturating_sub(clock.pauses)
    }

    fn move_window(&mut self, &Clock { ticks, unpaused_millis, .. }: &Clock) {
        let age = |mark: &Mark| unpaused_millis - mark.unpaused_millis;
        if self.marks.last().is_some_and(|last| age(last) >= MARK_MILLIS) {
            self.marks.push(Mark { ticks, unpaused_millis });
        }
        self.marks.drain(..self.marks.iter().rposition(|mark| age(mark) >= WINDOW_MILLIS).unwrap_or(0));
    }

    fn is_under(&self, speed: i64, clock: &Clock) -> bool {
        let start = self.marks.first().copied().unwrap_or_default();
        let taken = clock.unpaused_millis - start.unpaused_millis;
        taken >= WINDOW_MILLIS && millis(clock.ticks - start.ticks) * 100 < taken * speed
    }
}

fn millis(ticks: i64) -> i64 {
    ticks * 1000 / i64::from(SECOND)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// So many moves of six ticks, each after this gap.
    type Run = (u32, i64, Option<Excuse>);

    fn judged(mut referee: Referee, runs: &[Run]) -> Clock {
        let mut clock = Clock::default();
        for &(moves, gap, excuse) in runs {
            (0..moves).for_each(|_| {
                referee.judge(&mut clock, Stretch { ticks: 6, gap: Some(gap), excuse, is_online: false })
            });
        }
        clock
    }

    fn verdict(runs: &[Run]) -> &'static str {
        judged(Referee::with_window(), runs).unranked_reason().unwrap_or("ranked")
    }

    #[test]
    fn the_forty_first_pause_unranks_whether_or_not_it_is_declared() {
        for (gap, excuse) in [(2001, None), (1700, None), (400, Some(Excuse::Declared))] {
            assert_eq!(verdict(&[(40, gap, excuse), (600, 100, None)]), "ranked", "{gap}");
            assert!(verdict(&[(41, gap, excuse)]).contains("paused"), "{gap}");
        }
    }

    #[test]
    fn slow_motion_unranks_after_half_a_minute() {
        assert_eq!([verdict(&[(200, 130, None)]), verdict(&[(3000, 120, None)])], ["ranked"; 2]);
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
        let waits = [(100, 5000, Some(Excuse::Partner)), (500, 900, Some(Excuse::BusyServer))];
        let clock = judged(Referee::with_window(), &waits);
        assert_eq!((clock.unranked_reason(), clock.pauses), (None, 0));
        assert!(verdict(&[(100, 600, Some(Excuse::Partner))]).contains("0.8"));
    }

    #[test]
    fn an_outage_and_the_countdown_after_it_are_one_pause() {
        let (outage, countdown) = ((1, 9000, None), (1, 3000, Some(Excuse::Declared)));
        let pauses = |runs: &[Run]| judged(Referee::with_window(), runs).pauses;
        assert_eq!(pauses(&[outage, (9, 0, None), countdown]), 1);
        assert_eq!(pauses(&[outage, countdown, countdown]), 2);
        assert_eq!(pauses(&[outage, (20, 100, None), countdown]), 2);
    }
}
