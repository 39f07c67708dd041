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
mod rulebook;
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
use parlour_core::digest::Digest;
use parlour_core::{Played, Refusal, Score};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use clock::Clock;
use rules::Rules;
use waves::WAVES;
use world::World;

pub use aliens::AlienKind;
pub use bombs::BombKind;
pub use forecast::Forecast;
pub use geometry::{HEIGHT, Path, Point, WIDTH, Waypoint};
pub use keys::{Held, Key, Keys};
pub use replay::Replay;
pub use rulebook::Rulebook;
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

/// Where a game's seed came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SeedSource {
    /// It was drawn for this game alone, and is shown once the game is over.
    Random,
    /// The player chose it, which makes the game unranked.
    Chosen,
    /// Others have yet to play on the same seed, so no view shows it. The game is unranked.
    Contest,
}

/// What is fixed when a game starts.
#[derive(Clone, Debug)]
pub struct Setup {
    pub mode: Mode,
    /// Decides all that is random.
    pub seed: Seed,
    pub seed_source: SeedSource,
    /// One ship or two.
    pub ships: Vec<ShipKind>,
    /// The version of the rules.
    pub rules: u32,
    /// The wave that it starts at, counting from 1. Any but the first makes the game unranked.
    pub wave: usize,
}

impl Setup {
    /// A whole game in step mode for one falcon, by the latest rules.
    pub fn new(seed: Seed, seed_source: SeedSource) -> Self {
        Self { mode: Mode::Step, seed, seed_source, ships: vec![ShipKind::Falcon], rules: LATEST_RULES, wave: 1 }
    }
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
    inputs_digest: Digest,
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
        if !(1..=WAVES.len()).contains(&setup.wave) {
            return Err(Refusal::Invalid(format!("`wave` is wrong: it goes from 1 to {}.", WAVES.len())));
        }
        let world = rules.begin(&setup);
        Ok(Self { setup, rules, world, clock: Clock::default(), unlogged: Vec::new(), inputs_digest: Digest::EMPTY })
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

    pub fn score(&self) -> i64 {
        self.world.score
    }

    /// The wave that it has reached, counting from 1.
    pub fn wave(&self) -> usize {
        self.world.wave + 1
    }

    /// The same for two games that were given the same keys on every tick, however those were split into requests.
    pub fn inputs_digest(&self) -> Digest {
        self.inputs_digest
    }

    /// Its seed, unless that is still a secret.
    pub fn known_seed(&self) -> Option<Seed> {
        let is_known = match self.setup.seed_source {
            SeedSource::Random => self.is_finished(),
            SeedSource::Chosen => true,
            SeedSource::Contest => false,
        };
        is_known.then_some(self.setup.seed)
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
        match self.setup.seed_source {
            SeedSource::Chosen => Some("Its seed was chosen."),
            SeedSource::Contest => Some("It is part of a class's contest."),
            SeedSource::Random if self.setup.wave > 1 => Some("It did not start at the first wave."),
            SeedSource::Random => self.clock.unranked_reason(),
        }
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
            self.inputs_digest.add(&[held.keys.bits(), held.partner_keys.bits()]);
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
