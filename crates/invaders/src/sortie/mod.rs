//! A game as the site hosts it: flown from one machine or from two, with pauses that are declared, and watched.

mod crew;
mod pilot;
mod stored;
#[cfg(test)]
mod tests;

pub use crew::Crew;
pub use pilot::Presence;

use parlour_core::{Played, Refusal};

use crate::referee::{Excuse, Referee, Stretch};
use crate::{Held, Invaders, Mode, Move, Setup, ShipKind, Tick, Unplayed};
use crew::Sign;

/// What a move leaves for the log.
type Outcome = Result<Played<Vec<Held>>, Refusal>;

/// A game, and all that the site keeps beside it.
#[derive(Clone, Debug)]
pub struct Sortie {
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
pub struct Post {
    /// Its keys, and its time.
    pub batch: Move,
    /// Whether its player is paused after these keys, if it says.
    pub paused: Option<bool>,
    /// When the server last refused or delayed a move.
    pub server_busy_at: i64,
}

impl Sortie {
    /// Starts a game, which is online if it has a crew.
    pub fn new(setup: Setup, crew: Option<Crew>) -> Result<Self, Refusal> {
        if crew.is_some() && setup.ships.len() != 2 {
            return Err(Refusal::Invalid("An online game needs two `ships`.".into()));
        }
        let (game, referee) = (Invaders::new(setup)?, Referee::with_window());
        Ok(Self { game, crew, broadcast_key: None, referee, is_pause_declared: false })
    }

    /// What was fixed when it started.
    pub fn setup(&self) -> &Setup {
        &self.game.setup
    }

    /// Plays a post from a seat.
    pub fn post(&mut self, seat: usize, post: &Post) -> Outcome {
        match self.crew.take() {
            None => self.post_alone(post),
            Some(mut crew) => {
                let played = self.post_online(&mut crew, seat, post);
                self.crew = Some(crew);
                played
            }
        }
    }

    /// Takes the free seat, with a ship of the newcomer's choosing or else the one that was chosen for them.
    pub fn join(&mut self, ship: Option<ShipKind>, now: i64) -> Result<usize, Refusal> {
        let full = || Refusal::not_now("full", "This game has its two players already.");
        let (seat, crew) = self.crew.as_mut().and_then(|crew| Some((crew.free_seat()?, crew))).ok_or_else(full)?;
        // No tick can have been played without this seat, so nothing is lost by beginning again.
        let mut setup = self.game.setup.clone();
        setup.ships[seat] = ship.unwrap_or(setup.ships[seat]);
        self.game = Invaders::new(setup)?;
        crew.seat(seat, now);
        Ok(seat)
    }

    /// Leaves a seat's partner behind, and plays the keys that were waiting for theirs.
    pub fn fly_alone(&mut self, seat: usize, now: i64) -> Outcome {
        if self.game.is_finished() {
            return Err(Refusal::finished());
        }
        let crew = self.crew.as_mut().ok_or_else(|| Refusal::not_now("not_online", "This game has no partner."))?;
        if crew.pilots[1 - seat].is_left_behind {
            return Ok(Played::Already);
        }
        crew.fly_alone(seat, now)?;
        Ok(self.play_waiting_keys(now))
    }

    /// Leaves the game to a seat's partner, for good.
    pub fn give_up_seat(&mut self, seat: usize, now: i64) -> Played<Vec<Held>> {
        match &mut self.crew {
            Some(crew) if !crew.pilots[seat].is_left_behind => {
                crew.leave_behind(seat);
                stored_if(true, self.play_waiting_keys(now))
            }
            _ => Played::quietly(),
        }
    }

    fn play_waiting_keys(&mut self, now: i64) -> Played<Vec<Held>> {
        let inputs = self.crew.as_mut().map(Crew::pair_up).unwrap_or_default();
        let gap = self.game.clock.meter.note_move(now);
        self.advance(&inputs, gap, Some(Excuse::Partner), true)
    }

    /// How many ticks a seat has sent.
    pub fn tick_of(&self, seat: usize) -> Tick {
        let flying = self.crew.as_ref().filter(|_| !self.game.is_finished());
        self.game.world.tick + flying.map_or(0, |crew| crew.pilots[seat].lead() as Tick)
    }

    /// How many more pauses it can have and stay ranked, if it is a ranked live game under way.
    pub fn pauses_left(&self) -> Option<u32> {
        let is_judged = self.is_live() && !self.game.is_finished() && self.game.unranked_reason().is_none();
        let is_in_pause = self.is_pause_declared && self.game.clock.ticks > 0;
        is_judged.then(|| Referee::pauses_left(&self.game.clock).saturating_sub(is_in_pause.into()))
    }

    /// Whether it is held to the clock.
    pub fn is_live(&self) -> bool {
        self.game.setup.mode == Mode::Live
    }

    /// How many milliseconds a seat must wait before the clock allows a post.
    pub fn wait_for(&self, seat: usize, Post { batch, .. }: &Post) -> u64 {
        let pilot = self.crew.as_ref().map(|crew| &crew.pilots[seat]);
        let sent = self.game.world.tick + pilot.map_or(0, |pilot| pilot.lead() as Tick);
        let ticks = self.game.unplayed(batch, sent).map_or(0, |unplayed| unplayed.inputs.len());
        pilot.map_or(&self.game.clock.meter, |pilot| &pilot.meter).wait_for(ticks as i64, batch.now)
    }

    fn post_alone(&mut self, post: &Post) -> Outcome {
        let Post { batch, paused, .. } = post;
        let Unplayed { inputs, is_stale } = self.game.unplayed(batch, self.game.world.tick)?;
        let mut played = Played::Already;
        if !inputs.is_empty() {
            let is_busy = self.was_busy(post);
            let gap = if self.is_live() { self.game.clock.meter.spend(inputs.len() as i64, batch.now)? } else { None };
            let excuse = self.end_stop(is_busy.then_some(Excuse::BusyServer));
            played = self.advance(&inputs, gap, excuse, false);
        }
        let is_flying = self.is_live() && !self.game.is_finished();
        let pauses = *paused == Some(true) && !is_stale && !self.is_pause_declared && is_flying;
        self.is_pause_declared |= pauses;
        Ok(stored_if(pauses, played))
    }

    fn post_online(&mut self, crew: &mut Crew, seat: usize, post: &Post) -> Outcome {
        let Post { batch: batch @ Move { now, .. }, paused, .. } = post;
        if batch.inputs.iter().any(|held| !held.partner_keys.is_empty()) {
            return Err(Refusal::Invalid("In an online game each player sends only their own `keys`.".into()));
        }
        let lead = if self.game.is_finished() { 0 } else { crew.pilots[seat].lead() as Tick };
        let Unplayed { inputs, is_stale } = self.game.unplayed(batch, self.game.world.tick + lead)?;
        if self.game.is_finished() {
            let is_news = *paused == Some(false) && crew.linger(seat, *now);
            return Ok(stored_if(is_news, Played::Already));
        }
        crew.check_room(seat, inputs.len() as u64)?;
        if self.is_live() && !inputs.is_empty() {
            crew.pilots[seat].meter.spend(inputs.len() as i64, *now)?;
        }
        let sign = Sign { now: *now, paused: *paused, has_new_ticks: !inputs.is_empty(), is_stale };
        let is_news = crew.hear(seat, sign) || sign.has_new_ticks;
        inputs.into_iter().for_each(|held| held.append_to(&mut crew.pilots[seat].ahead));

        let waited = crew.has_waited(1 - seat, *now).then_some(Excuse::Partner);
        let (paired, mut played) = (crew.pair_up(), Played::Already);
        if !paired.is_empty() {
            let wait = self.was_busy(post).then_some(Excuse::BusyServer).or(waited);
            let excuse = if crew.is_stopped(*now) { wait } else { self.end_stop(wait) };
            let gap = self.game.clock.meter.note_move(*now);
            played = self.advance(&paired, gap, excuse, true);
        }
        let stops = crew.stops_for(seat, sign);
        self.is_pause_declared |= stops;
        Ok(stored_if(is_news || stops, played))
    }

    /// Plays single ticks, which came this long after the last.
    fn advance(
        &mut self,
        inputs: &[Held],
        gap: Option<i64>,
        excuse: Option<Excuse>,
        is_online: bool,
    ) -> Played<Vec<Held>> {
        if self.is_live() {
            self.referee.judge(&mut self.game.clock, Stretch { ticks: inputs.len() as i64, gap, excuse, is_online });
        }
        self.game.advance(inputs)
    }

    /// Ends any pause that was declared, and gives the excuse for the gap.
    fn end_stop(&mut self, wait: Option<Excuse>) -> Option<Excuse> {
        let declared = std::mem::take(&mut self.is_pause_declared).then_some(Excuse::Declared);
        // A countdown that has run into a second wait is no more the player's doing than the first was.
        if self.referee.expects_countdown(&self.game.clock) { wait.or(declared) } else { declared.or(wait) }
    }

    fn was_busy(&self, post: &Post) -> bool {
        self.game.clock.meter.last_move_at.is_some_and(|last| post.server_busy_at > last)
    }
}

/// Makes sure that a move is stored, although it may have played no tick.
fn stored_if(has_changed: bool, played: Played<Vec<Held>>) -> Played<Vec<Held>> {
    if has_changed && played == Played::Already { Played::quietly() } else { played }
}
