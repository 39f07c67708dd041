//! A game as the site hosts it: flown from one machine or from two, with pauses that are declared, and watched.

mod crew;
mod pilot;
mod stored;
#[cfg(test)]
mod tests;

pub use crew::Crew;
pub use pilot::Presence;

use parlour_core::{Played, Refusal};

use crate::referee::{GapCause, Referee, TimedBatch};
use crate::{Held, Invaders, Mode, Move, Setup, ShipKind, Tick, Unplayed};
use crew::{PostSummary, partner_of};

/// What a move leaves for the log, or why it was refused.
type PlayResult = Result<Played<Vec<Held>>, Refusal>;

/// A game, and all that the site keeps beside it.
#[derive(Clone, Debug)]
pub struct SeatedGame {
    /// The game that the keys are played into. Online, it is an ordinary one with two ships.
    pub game: Invaders,
    /// The seats, if it is online.
    pub crew: Option<Crew>,
    /// The secret in the link by which others watch, while there is one.
    pub broadcast_key: Option<u64>,
    referee: Referee,
    /// Whether a pause or a countdown has begun, which the referee hears of when play goes on.
    is_pause_declared: bool,
}

/// One request to the tick route.
pub struct TickRequest {
    pub batch: Move,
    /// Whether its player is paused after these keys, if it says.
    pub paused: Option<bool>,
    /// When the server last refused or delayed a move.
    pub server_busy_at: i64,
}

impl SeatedGame {
    /// Starts a game, which is online if it has a crew.
    pub fn new(setup: Setup, crew: Option<Crew>) -> Result<Self, Refusal> {
        if crew.is_some() && setup.ships.len() != 2 {
            return Err(Refusal::Invalid("An online game needs two `ships`.".into()));
        }
        let game = Invaders::new(setup)?;
        Ok(Self { game, crew, broadcast_key: None, referee: Referee::with_window(), is_pause_declared: false })
    }

    pub fn setup(&self) -> &Setup {
        &self.game.setup
    }

    /// Plays a post from a seat.
    pub fn post(&mut self, seat: usize, post: &TickRequest) -> PlayResult {
        // The crew is taken out for the call, so that it and the game can both be changed.
        let Some(mut crew) = self.crew.take() else { return self.post_alone(post) };
        let played = self.post_online(&mut crew, seat, post);
        self.crew = Some(crew);
        played
    }

    /// Takes the free seat, with a ship of the newcomer's choosing or else the one that was chosen for them.
    pub fn join(&mut self, ship: Option<ShipKind>, now: i64) -> Result<usize, Refusal> {
        let full = || Refusal::not_now("full", "This game has its two players already.");
        let crew = self.crew.as_mut().ok_or_else(full)?;
        let seat = crew.free_seat().ok_or_else(full)?;
        // No tick can have been played without this seat, so nothing is lost by beginning again.
        let mut setup = self.game.setup.clone();
        if let Some(ship) = ship {
            setup.ships[seat] = ship;
        }
        self.game = Invaders::new(setup)?;
        crew.fill_seat(seat, now);
        Ok(seat)
    }

    /// Leaves a seat's partner behind, and plays the keys that were waiting for theirs.
    pub fn fly_alone(&mut self, seat: usize, now: i64) -> PlayResult {
        if self.game.is_finished() {
            return Err(Refusal::finished());
        }
        let crew = self.crew.as_mut().ok_or_else(|| Refusal::not_now("not_online", "This game has no partner."))?;
        if crew.pilots[partner_of(seat)].is_left_behind {
            return Ok(Played::Already);
        }
        crew.fly_alone(seat, now)?;
        Ok(self.play_waiting_keys(now))
    }

    /// Leaves the game to a seat's partner, for good.
    pub fn give_up_seat(&mut self, seat: usize, now: i64) -> Played<Vec<Held>> {
        let Some(crew) = &mut self.crew else { return Played::without_history() };
        if crew.pilots[seat].is_left_behind {
            return Played::without_history();
        }
        crew.leave_behind(seat);
        let played = self.play_waiting_keys(now);
        stored_if(true, played)
    }

    fn play_waiting_keys(&mut self, now: i64) -> Played<Vec<Held>> {
        let inputs = self.crew.as_mut().map(Crew::pair_up).unwrap_or_default();
        let gap = self.game.clock.meter.note_move(now);
        let timed = TimedBatch { ticks: inputs.len() as i64, gap, cause: Some(GapCause::Partner), is_online: true };
        self.advance(&inputs, timed)
    }

    /// How many ticks a seat has sent.
    pub fn tick_of(&self, seat: usize) -> Tick {
        match &self.crew {
            Some(crew) if !self.game.is_finished() => self.game.world.tick + crew.pilots[seat].lead() as Tick,
            _ => self.game.world.tick,
        }
    }

    /// How many more pauses it can have and stay ranked, if it is a ranked live game under way.
    pub fn pauses_left(&self) -> Option<u32> {
        let is_judged = self.is_live() && !self.game.is_finished() && self.game.unranked_reason().is_none();
        if !is_judged {
            return None;
        }
        let left = Referee::pauses_left(&self.game.clock);
        // The referee counts a pause only when play goes on.
        let is_in_pause = self.is_pause_declared && self.game.clock.ticks > 0;
        Some(if is_in_pause { left.saturating_sub(1) } else { left })
    }

    /// Whether it is held to the clock.
    pub fn is_live(&self) -> bool {
        self.game.setup.mode == Mode::Live
    }

    /// How many milliseconds a seat must wait before the clock allows a post.
    pub fn millis_until_allowed(&self, seat: usize, post: &TickRequest) -> u64 {
        let mut meter = &self.game.clock.meter;
        let mut sent = self.game.world.tick;
        if let Some(crew) = &self.crew {
            meter = &crew.pilots[seat].meter;
            sent += crew.pilots[seat].lead() as Tick;
        }
        let ticks = self.game.unplayed(&post.batch, sent).map_or(0, |unplayed| unplayed.inputs.len());
        meter.millis_until_allowed(ticks as i64, post.batch.now)
    }

    fn post_alone(&mut self, post: &TickRequest) -> PlayResult {
        let Unplayed { inputs, is_stale } = self.game.unplayed(&post.batch, self.game.world.tick)?;
        let mut played = Played::Already;
        if !inputs.is_empty() {
            let ticks = inputs.len() as i64;
            let wait = self.was_server_busy(post).then_some(GapCause::BusyServer);
            let gap = if self.is_live() { self.game.clock.meter.spend(ticks, post.batch.now)? } else { None };
            let cause = self.end_declared_pause(wait);
            played = self.advance(&inputs, TimedBatch { ticks, gap, cause, is_online: false });
        }
        let asks_to_pause = post.paused == Some(true) && !is_stale;
        let can_pause = self.is_live() && !self.game.is_finished() && !self.is_pause_declared;
        let begins_pause = asks_to_pause && can_pause;
        if begins_pause {
            self.is_pause_declared = true;
        }
        Ok(stored_if(begins_pause, played))
    }

    fn post_online(&mut self, crew: &mut Crew, seat: usize, post: &TickRequest) -> PlayResult {
        let now = post.batch.now;
        if post.batch.inputs.iter().any(|held| !held.partner_keys.is_empty()) {
            return Err(Refusal::Invalid("In an online game each player sends only their own `keys`.".into()));
        }
        if self.game.is_finished() {
            // This refuses all but a resend of ticks that have been played.
            self.game.unplayed(&post.batch, self.game.world.tick)?;
            let has_changed = post.paused == Some(false) && crew.note_post_after_end(seat, now);
            return Ok(stored_if(has_changed, Played::Already));
        }

        let sent = self.game.world.tick + crew.pilots[seat].lead() as Tick;
        let Unplayed { inputs, is_stale } = self.game.unplayed(&post.batch, sent)?;
        let has_new_ticks = !inputs.is_empty();
        crew.check_lead(seat, inputs.len() as u64)?;
        if self.is_live() && has_new_ticks {
            crew.pilots[seat].meter.spend(inputs.len() as i64, now)?;
        }
        let summary = PostSummary { now, paused: post.paused, has_new_ticks, is_stale };
        let has_crew_changed = crew.note_post(seat, summary);
        for held in inputs {
            held.append_to(&mut crew.pilots[seat].ahead);
        }

        let played = self.play_paired_keys(crew, seat, post);
        let begins_stop = crew.begin_pause_or_countdown(seat, summary);
        if begins_stop {
            self.is_pause_declared = true;
        }
        Ok(stored_if(has_crew_changed || has_new_ticks || begins_stop, played))
    }

    /// Plays the ticks that both seats have now sent.
    fn play_paired_keys(&mut self, crew: &mut Crew, seat: usize, post: &TickRequest) -> Played<Vec<Held>> {
        let now = post.batch.now;
        let has_partner_waited = crew.has_waited(partner_of(seat), now);
        let inputs = crew.pair_up();
        if inputs.is_empty() {
            return Played::Already;
        }
        let wait = if self.was_server_busy(post) {
            Some(GapCause::BusyServer)
        } else if has_partner_waited {
            Some(GapCause::Partner)
        } else {
            None
        };
        let cause = if crew.is_stopped(now) { wait } else { self.end_declared_pause(wait) };
        let gap = self.game.clock.meter.note_move(now);
        self.advance(&inputs, TimedBatch { ticks: inputs.len() as i64, gap, cause, is_online: true })
    }

    /// Plays single ticks, and has the referee judge their timing if the game is live.
    fn advance(&mut self, inputs: &[Held], timed: TimedBatch) -> Played<Vec<Held>> {
        if self.is_live() {
            self.referee.judge(&mut self.game.clock, timed);
        }
        self.game.advance(inputs)
    }

    /// Ends any pause that was declared, and returns the cause of the gap: that pause, or else `wait`.
    fn end_declared_pause(&mut self, wait: Option<GapCause>) -> Option<GapCause> {
        let pause = self.is_pause_declared.then_some(GapCause::DeclaredPause);
        self.is_pause_declared = false;
        // A countdown that has run into a second wait is no more the player's doing than the first was.
        if self.referee.expects_countdown(&self.game.clock) { wait.or(pause) } else { pause.or(wait) }
    }

    /// Whether the server has refused or delayed a move since this game's last one.
    fn was_server_busy(&self, post: &TickRequest) -> bool {
        self.game.clock.meter.last_move_at.is_some_and(|last| post.server_busy_at > last)
    }
}

/// Makes sure that a move that changed the state is stored, although it may have played no tick.
fn stored_if(has_changed: bool, played: Played<Vec<Held>>) -> Played<Vec<Held>> {
    if has_changed && played == Played::Already { Played::without_history() } else { played }
}
