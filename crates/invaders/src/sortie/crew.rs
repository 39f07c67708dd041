//! The two seats of an online game. Their keys are paired tick by tick, into what one keyboard would have given.

use parlour_core::Refusal;

use super::pilot::{Pilot, Presence};
use crate::{Held, MAX_BATCH};

/// How long both are given to get ready, once neither is awaited.
const COUNTDOWN_MILLIS: i64 = 3000;
/// Within this of a countdown's end, a player's clock may have come to it already.
const CLOCK_SLACK_MILLIS: i64 = 1000;
/// A partner who has been absent for this long can be left behind.
const PATIENCE_MILLIS: i64 = 10_000;
/// A seat that is ahead, and has played nothing for this long, has been waiting.
const WAITING_MILLIS: i64 = 500;
/// A post that changes nothing else is stored only if its seat has not been noted for this long.
const HEARTBEAT_MILLIS: i64 = 500;

/// Both seats.
#[derive(Clone, Debug)]
pub struct Crew {
    pub pilots: [Pilot; 2],
    /// The secret in the invitation.
    pub key: u64,
    /// Whether either has been awaited since the last countdown began.
    pub is_halted: bool,
    pub countdown_ends_at: i64,
    /// The invitation to the pair's next game.
    pub sequel: Option<String>,
}

/// What a post tells of its seat, apart from its keys.
#[derive(Clone, Copy)]
pub struct Sign {
    pub now: i64,
    /// What it says of pausing, if anything.
    pub paused: Option<bool>,
    /// Whether it has ticks that had not been sent.
    pub has_new_ticks: bool,
    /// Whether it ends short of its seat's tick, and so was overtaken on its way.
    pub is_stale: bool,
}

impl Crew {
    /// One seat taken, and the other free.
    pub fn inviting(seat: usize, key: u64, now: i64) -> Self {
        let mut pilots = <[Pilot; 2]>::default();
        pilots[seat] = Pilot::seated(now);
        Self { pilots, key, is_halted: true, countdown_ends_at: 0, sequel: None }
    }

    /// The seat that nobody has taken.
    pub fn free_seat(&self) -> Option<usize> {
        self.pilots.iter().position(|pilot| !pilot.is_seated)
    }

    /// Fills a seat. The other's absence counts from now, as they may have been away sending the invitation.
    pub fn seat(&mut self, seat: usize, now: i64) {
        let other = &mut self.pilots[1 - seat];
        other.paused_since = other.absent_since(now).map(|_| now);
        self.pilots[seat] = Pilot::seated(now);
    }

    /// Notes that a seat's player is still looking at a game that has ended. True if that is worth storing.
    pub fn linger(&mut self, seat: usize, now: i64) -> bool {
        let pilot = &mut self.pilots[seat];
        let is_news = pilot.presence(now) != Presence::Playing || now - pilot.heard_at >= HEARTBEAT_MILLIS;
        pilot.heard_at = pilot.heard_at.max(now);
        pilot.paused_since = None;
        pilot.is_left_behind = false;
        is_news
    }

    /// Whether a seat is free, and the other seat's player is still there to wait for it.
    pub fn awaits(&self, seat: usize, now: i64) -> bool {
        self.free_seat() == Some(seat) && now - self.pilots[1 - seat].heard_at < PATIENCE_MILLIS
    }

    /// Refuses ticks that would take a seat too far ahead of the world.
    pub fn check_room(&self, seat: usize, ticks: u64) -> Result<(), Refusal> {
        if self.pilots[seat].lead() + ticks > MAX_BATCH {
            let reason = format!("You can be {MAX_BATCH} ticks ahead of your partner. Send these again later.");
            return Err(Refusal::not_now("too_far_ahead", reason));
        }
        Ok(())
    }

    /// Takes the keys of each tick that both have sent.
    pub fn pair_up(&mut self) -> Vec<Held> {
        let flying = self.pilots.iter().filter(|pilot| !pilot.is_left_behind);
        let ticks = flying.map(Pilot::lead).min().unwrap_or(0) as usize;
        if ticks == 0 {
            return Vec::new();
        }
        let [first, second] = self.pilots.each_mut().map(|pilot| pilot.take(ticks));
        first.into_iter().zip(second).map(|(first, second)| Held { partner_keys: second.keys, ..first }).collect()
    }

    /// Notes that a seat has posted, before its keys are played. True if that is worth storing.
    pub fn hear(&mut self, seat: usize, sign: Sign) -> bool {
        let Sign { now, paused, has_new_ticks, is_stale } = sign;
        self.is_halted |= self.is_waiting(now);
        let pilot = &mut self.pilots[seat];
        let before = pilot.presence(now);
        // One who is left behind is always short of the world, which is moving on.
        let rejoins = pilot.is_left_behind && paused == Some(false);
        if has_new_ticks || rejoins || (!is_stale && paused == Some(false)) {
            self.is_halted |= pilot.is_left_behind;
            (pilot.paused_since, pilot.is_left_behind) = (None, false);
        }
        let is_due = now - pilot.heard_at >= HEARTBEAT_MILLIS;
        pilot.heard_at = pilot.heard_at.max(now);
        is_due || pilot.presence(now) != before
    }

    /// Notes a pause or begins a countdown, after the post's keys are played. True if it does either.
    pub fn stops_for(&mut self, seat: usize, Sign { now, paused, is_stale, .. }: Sign) -> bool {
        // A program that says nothing of pausing has no use for a countdown.
        if paused == Some(false) && self.is_halted && !self.is_waiting(now) {
            (self.is_halted, self.countdown_ends_at) = (false, now + COUNTDOWN_MILLIS);
            return true;
        }
        let pilot = &mut self.pilots[seat];
        let pauses = paused == Some(true) && !is_stale && !pilot.is_left_behind && pilot.paused_since.is_none();
        if pauses {
            (pilot.paused_since, self.is_halted, self.countdown_ends_at) = (Some(now), true, 0);
        }
        pauses
    }

    /// Whether a pause or its countdown is still under way, so that any ticks that come were played before it.
    pub fn is_stopped(&self, now: i64) -> bool {
        let is_paused = |pilot: &Pilot| pilot.paused_since.is_some() && !pilot.is_left_behind;
        self.pilots.iter().any(is_paused) || now + CLOCK_SLACK_MILLIS < self.countdown_ends_at
    }

    /// Whether a seat has played all that it can, and has been waiting for the other.
    pub fn has_waited(&self, seat: usize, now: i64) -> bool {
        let pilot = &self.pilots[seat];
        !pilot.ahead.is_empty() && pilot.meter.gap_at(now) >= Some(WAITING_MILLIS)
    }

    /// Whether a seat's partner has been absent for long enough to be left behind.
    pub fn may_fly_alone(&self, seat: usize, now: i64) -> bool {
        self.pilots[1 - seat].absent_since(now).is_some_and(|since| now - since >= PATIENCE_MILLIS)
    }

    /// Lets a seat go on without its partner, whose ship then holds no keys.
    pub fn fly_alone(&mut self, seat: usize, now: i64) -> Result<(), Refusal> {
        if !self.may_fly_alone(seat, now) {
            let reason =
                format!("You can fly on alone once your partner has been away for {} s.", PATIENCE_MILLIS / 1000);
            return Err(Refusal::not_now("partner_present", reason));
        }
        self.leave_behind(1 - seat);
        Ok(())
    }

    /// Has the game wait no longer for a seat, but for the other.
    pub fn leave_behind(&mut self, seat: usize) {
        self.is_halted = true;
        self.pilots[seat].is_left_behind = true;
        self.pilots[1 - seat].is_left_behind = false;
    }

    fn is_waiting(&self, now: i64) -> bool {
        self.pilots.iter().any(|pilot| pilot.is_awaited(now))
    }
}
