//! Space Invasion: a simulation at 60 ticks a second, in integers, driven by held keys alone.
//!
//! Whatever threatens a ship is planned [`WARNING_TICKS`] ticks ahead and never changed after, only cancelled. That is the
//! player's fair warning, and it is why the [`Forecast`] that a browser draws comes true.

mod aliens;
mod attacks;
mod bombing;
mod bombs;
mod boss;
mod bunkers;
mod clock;
mod collisions;
mod forecast;
mod formation;
mod geometry;
mod keys;
mod march;
mod referee;
mod replay;
mod rules;
pub mod seated;
mod ships;
mod stored;
#[cfg(test)]
mod tests;
mod tick;
mod view;
mod waves;
mod world;

use parlour_core::dice::Seed;
use parlour_core::{Played, Refusal, Score};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use clock::Clock;
use rules::Rules;
use world::World;

pub use aliens::AlienKind;
pub use bombs::BombKind;
pub use forecast::Forecast;
pub use geometry::{HEIGHT, Path, Point, WIDTH, Waypoint};
pub use keys::{Held, Key, Keys};
pub use replay::Replay;
pub use ships::{PickupKind, ShipKind};
pub use view::{Detail, View};
pub use world::Outcome;

/// A moment in a game, or a length of time.
pub type Tick = i32;

/// Ticks in a second.
pub const SECOND: Tick = 60;
/// How far ahead every threat is planned.
pub const WARNING_TICKS: Tick = 60;
/// The most ticks in one move.
pub const MAX_BATCH: u64 = 600;
/// The latest version of the rules. Any change to what a seed and its inputs give needs a new one, beside this.
pub const LATEST_RULES: u32 = 1;
/// The leaderboard for one ship, live.
pub const BOARD: &str = "invaders";
/// The leaderboard for two ships, live.
pub const DUO_BOARD: &str = "invaders-duo";
/// The leaderboard for step mode.
pub const BOT_BOARD: &str = "invaders-bots";

/// Inputs go to the log once this many have gathered, so that the state stays small.
const MAX_UNLOGGED_INPUTS: usize = 48;
/// Scores are filed by part, as hangman's are by round. This game has a single part.
const ONLY_PART: u32 = 1;

/// What moves time on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Only the player's requests: for curl and bots.
    #[default]
    Step,
    /// The same, but no faster than the clock.
    Live,
}

/// What is fixed when a game starts.
#[derive(Clone, Debug)]
pub struct Setup {
    pub mode: Mode,
    /// Decides all that is random.
    pub seed: Seed,
    /// Whether the player chose the seed, which makes the game unranked.
    pub is_seed_chosen: bool,
    /// One ship or two.
    pub ships: Vec<ShipKind>,
    /// The version of the rules.
    pub rules: u32,
}

/// A batch of input.
#[derive(Clone, Debug)]
pub struct Move {
    /// The keys held, in order.
    pub inputs: Vec<Held>,
    /// The tick that the first of them is for. Without it, the present one.
    pub from_tick: Option<u64>,
    /// The time of the request in milliseconds, which only a live game looks at.
    pub now: i64,
}

/// One game of Space Invasion.
#[derive(Clone, Debug)]
pub struct Invaders {
    setup: Setup,
    rules: Rules,
    world: World,
    clock: Clock,
    /// The inputs that have been played, but not yet handed to the log.
    unlogged: Vec<Held>,
}

impl Invaders {
    /// Starts a game, with the first wave in place.
    pub fn new(setup: Setup) -> Result<Self, Refusal> {
        let Some(rules) = Rules::from_number(setup.rules) else {
            return Err(Refusal::Invalid(format!("There are no such rules. The latest version is {LATEST_RULES}.")));
        };
        if !(1..=2).contains(&setup.ships.len()) {
            return Err(Refusal::Invalid("`ships` names one ship type or two.".into()));
        }
        let world = rules.begin(setup.seed, &setup.ships);
        Ok(Self { setup, rules, world, clock: Clock::default(), unlogged: Vec::new() })
    }

    /// Plays a batch without looking at the clock. [`seated::SeatedGame`] holds a live game to real time.
    pub fn play(&mut self, batch: Move) -> Result<Played<Vec<Held>>, Refusal> {
        let unplayed = self.unplayed(&batch, self.world.tick)?;
        if unplayed.inputs.is_empty() {
            return Ok(Played::Already);
        }
        Ok(self.advance(&unplayed.inputs))
    }

    pub fn is_finished(&self) -> bool {
        self.world.outcome.is_some()
    }

    /// The number that the game's score is filed under, once it has one.
    pub fn scored_part(&self) -> Option<u32> {
        self.is_finished().then_some(ONLY_PART)
    }

    /// The leaderboard that the game counts on, if it is ranked.
    fn board(&self) -> Option<&'static str> {
        if self.unranked_reason().is_some() {
            return None;
        }
        match (self.setup.mode, self.setup.ships.len()) {
            (Mode::Step, _) => Some(BOT_BOARD),
            (Mode::Live, 1) => Some(BOARD),
            (Mode::Live, _) => Some(DUO_BOARD),
        }
    }

    fn unranked_reason(&self) -> Option<&'static str> {
        if self.setup.is_seed_chosen { Some("Its seed was chosen.") } else { self.clock.unranked_reason() }
    }

    /// The part of a batch that is new to a player who has sent `present` ticks.
    fn unplayed(&self, batch: &Move, present: Tick) -> Result<Unplayed, Refusal> {
        let total: u64 = batch.inputs.iter().map(|held| u64::from(held.ticks)).sum();
        if total > MAX_BATCH {
            return Err(Refusal::Invalid(format!("A request can play {MAX_BATCH} ticks at most, not {total}.")));
        }
        if self.setup.ships.len() == 1 && batch.inputs.iter().any(|held| !held.partner_keys.is_empty()) {
            return Err(Refusal::Invalid("`partner_keys` needs a game with two ships.".into()));
        }
        let present = present as u64;
        let from_tick = batch.from_tick.unwrap_or(present);
        let already_played = present.saturating_sub(from_tick);
        let is_wholly_a_resend = already_played > 0 && already_played >= total;
        if self.is_finished() && !is_wholly_a_resend {
            return Err(Refusal::finished());
        }
        if from_tick > present {
            let reason = format!("The game is at tick {present}. Send the ticks from there.");
            return Err(Refusal::not_now("tick_gap", reason));
        }
        let inputs = Held::each_tick(&batch.inputs).skip(already_played as usize).collect();
        Ok(Unplayed { inputs, is_stale: already_played > total })
    }

    /// Plays single ticks, until the game ends.
    fn advance(&mut self, inputs: &[Held]) -> Played<Vec<Held>> {
        for &held in inputs {
            self.rules.step(&mut self.world, held);
            held.append_to(&mut self.unlogged);
            if self.is_finished() {
                let board = self.board().map(str::to_owned);
                let score = Score { part: ONLY_PART, points: self.world.score, board, needs_first_try: false };
                return Played::Moved { entry: Some(std::mem::take(&mut self.unlogged)), scores: vec![score] };
            }
        }
        if self.unlogged.len() < MAX_UNLOGGED_INPUTS {
            return Played::without_history();
        }
        let entry = Some(std::mem::take(&mut self.unlogged));
        Played::Moved { entry, scores: Vec::new() }
    }
}

/// What is left of a batch without the ticks that an earlier request has brought.
struct Unplayed {
    /// One for each tick.
    inputs: Vec<Held>,
    /// Whether an earlier request went further.
    is_stale: bool,
}
