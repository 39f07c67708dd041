//! The two seats of an online game. Their keys are paired tick by tick, into what one keyboard would have given.

use parlour_core::Refusal;

use super::pilot::{Pilot, Presence};
use crate::{Held, MAX_BATCH};

/// How long both players are given to get ready, once the game is waiting for neither.
const COUNTDOWN_MILLIS: i64 = 3000;
/// Within this of a countdown's end, a player's clock may have come to it already.
const CLOCK_SLACK_MILLIS: i64 = 1000;
/// A partner who has been absent for this long can be left behind.
const LEAVE_BEHIND_MILLIS: i64 = 10_000;
/// A seat that is ahead, and has played nothing for this long, has been waiting.
const WAITING_MILLIS: i64 = 500;
/// A post that changes nothing else is stored only if its seat has not been noted for this long.
const HEARTBEAT_MILLIS: i64 = 500;

/// The two seats of an online game.
#[derive(Clone, Debug)]
pub struct Crew {
    pub pilots: [Pilot; 2],
    /// The secret in the invitation.
    pub key: u64,
    /// Whether the game has had to wait for either player since the last countdown began.
    pub is_halted: bool,
    pub countdown_ends_at: i64,
    /// The invitation to the pair's next game.
    pub sequel: Option<String>,
}

/// What a post tells of its seat, apart from its keys.
#[derive(Clone, Copy)]
pub struct PostSummary {
    pub now: i64,
    /// What it says of pausing, if anything.
    pub paused: Option<bool>,
    /// Whether it has ticks that had not been sent.
    pub has_new_ticks: bool,
    /// Whether it ends short of its seat's tick, and so was overtaken on its way.
    pub is_stale: bool,
}

/// The other one of the seats 0 and 1.
pub fn partner_of(seat: usize) -> usize {
    1 - seat
}

impl Crew {
    /// A crew with `seat` taken, and the other seat free.
    pub fn inviting(seat: usize, key: u64, now: i64) -> Self {
        let mut pilots = <[Pilot; 2]>::default();
        pilots[seat] = Pilot::seated(now);
        Self { pilots, key, is_halted: true, countdown_ends_at: 0, sequel: None }
    }

    pub fn free_seat(&self) -> Option<usize> {
        self.pilots.iter().position(|pilot| !pilot.is_seated)
    }

    /// Fills a seat. The partner's absence counts from now, as they may have been away sending the invitation.
    pub(super) fn fill_seat(&mut self, seat: usize, now: i64) {
        let partner = &mut self.pilots[partner_of(seat)];
        let is_absent = partner.absent_since(now).is_some();
        partner.paused_since = is_absent.then_some(now);
        self.pilots[seat] = Pilot::seated(now);
    }

    /// Notes that a seat's player is still looking at a game that has ended. Returns whether that is worth storing.
    pub(super) fn note_post_after_end(&mut self, seat: usize, now: i64) -> bool {
        let pilot = &mut self.pilots[seat];
        let was_playing = pilot.presence(now) == Presence::Playing;
        let is_heartbeat_due = now - pilot.heard_at >= HEARTBEAT_MILLIS;
        pilot.heard_at = pilot.heard_at.max(now);
        pilot.resume();
        is_heartbeat_due || !was_playing
    }

    /// Whether a seat is free, and the other seat's player is still there to wait for it.
    pub fn awaits(&self, seat: usize, now: i64) -> bool {
        self.free_seat() == Some(seat) && now - self.pilots[partner_of(seat)].heard_at < LEAVE_BEHIND_MILLIS
    }

    /// Refuses ticks that would take a seat too far ahead of the world.
    pub(super) fn check_lead(&self, seat: usize, ticks: u64) -> Result<(), Refusal> {
        if self.pilots[seat].lead() + ticks > MAX_BATCH {
            let reason = format!("You can be {MAX_BATCH} ticks ahead of your partner. Send these again later.");
            return Err(Refusal::not_now("too_far_ahead", reason));
        }
        Ok(())
    }

    /// Takes the keys of each tick that both have sent.
    pub(super) fn pair_up(&mut self) -> Vec<Held> {
        let flying = self.pilots.iter().filter(|pilot| !pilot.is_left_behind);
        let ticks = flying.map(Pilot::lead).min().unwrap_or(0) as usize;
        if ticks == 0 {
            return Vec::new();
        }
        let mut paired = self.pilots[0].take(ticks);
        let partner_inputs = self.pilots[1].take(ticks);
        for (held, partner_held) in paired.iter_mut().zip(partner_inputs) {
            held.partner_keys = partner_held.keys;
        }
        paired
    }

    /// Notes that a seat has posted, before its keys are played. Returns whether that is worth storing.
    pub(super) fn note_post(&mut self, seat: usize, post: PostSummary) -> bool {
        let now = post.now;
        if self.is_waiting(now) {
            self.is_halted = true;
        }
        let pilot = &mut self.pilots[seat];
        let presence_before = pilot.presence(now);
        // A seat that is left behind is always short of the world, which is moving on, so its stale posts count.
        let is_current = !post.is_stale || pilot.is_left_behind;
        let asks_to_resume = post.paused == Some(false) && is_current;
        if post.has_new_ticks || asks_to_resume {
            if pilot.is_left_behind {
                self.is_halted = true;
            }
            pilot.resume();
        }
        let is_heartbeat_due = now - pilot.heard_at >= HEARTBEAT_MILLIS;
        pilot.heard_at = pilot.heard_at.max(now);
        is_heartbeat_due || pilot.presence(now) != presence_before
    }

    /// Begins any pause or countdown that a post calls for, after its keys are played. Returns whether one began.
    pub(super) fn begin_pause_or_countdown(&mut self, seat: usize, post: PostSummary) -> bool {
        // A program that says nothing of pausing has no use for a countdown.
        if post.paused == Some(false) && self.is_halted && !self.is_waiting(post.now) {
            self.is_halted = false;
            self.countdown_ends_at = post.now + COUNTDOWN_MILLIS;
            return true;
        }
        let pilot = &mut self.pilots[seat];
        let asks_to_pause = post.paused == Some(true) && !post.is_stale;
        let can_pause = !pilot.is_left_behind && pilot.paused_since.is_none();
        if asks_to_pause && can_pause {
            pilot.paused_since = Some(post.now);
            self.is_halted = true;
            self.countdown_ends_at = 0;
            return true;
        }
        false
    }

    /// Whether a pause or its countdown is still under way, so that any ticks that come were played before it.
    pub(super) fn is_stopped(&self, now: i64) -> bool {
        let is_paused = |pilot: &Pilot| pilot.paused_since.is_some() && !pilot.is_left_behind;
        self.pilots.iter().any(is_paused) || now + CLOCK_SLACK_MILLIS < self.countdown_ends_at
    }

    /// Whether a seat has played all that it can, and has been waiting for the other.
    pub(super) fn has_waited(&self, seat: usize, now: i64) -> bool {
        let pilot = &self.pilots[seat];
        !pilot.ahead.is_empty() && pilot.meter.gap_at(now).is_some_and(|gap| gap >= WAITING_MILLIS)
    }

    /// Whether a seat's partner has been absent for long enough to be left behind.
    pub fn may_fly_alone(&self, seat: usize, now: i64) -> bool {
        self.pilots[partner_of(seat)].absent_since(now).is_some_and(|since| now - since >= LEAVE_BEHIND_MILLIS)
    }

    /// Lets a seat go on without its partner, whose ship then holds no keys.
    pub(super) fn fly_alone(&mut self, seat: usize, now: i64) -> Result<(), Refusal> {
        if !self.may_fly_alone(seat, now) {
            let seconds = LEAVE_BEHIND_MILLIS / 1000;
            let reason = format!("You can fly on alone once your partner has been away for {seconds} s.");
            return Err(Refusal::not_now("partner_present", reason));
        }
        self.leave_behind(partner_of(seat));
        Ok(())
    }

    /// Stops the game from waiting for `seat`. If its partner had been left behind, the game waits for them again.
    pub(super) fn leave_behind(&mut self, seat: usize) {
        self.is_halted = true;
        self.pilots[seat].is_left_behind = true;
        self.pilots[partner_of(seat)].is_left_behind = false;
    }

    fn is_waiting(&self, now: i64) -> bool {
        self.pilots.iter().any(|pilot| pilot.is_awaited(now))
    }
}
