//! Everything on the field.

use parlour_core::dice::Dice;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::aliens::Alien;
use crate::bombs::Bomb;
use crate::bunkers::Bunkers;
use crate::geometry::Point;
use crate::march::March;
use crate::ships::{Pickup, Ship, Shot};
use crate::waves::{WAVES, Wave};
use crate::{SECOND, Tick};

/// A game that has not been won by now is lost.
pub const MAX_GAME_TICKS: Tick = 30 * 60 * SECOND;
/// A kill within this many ticks of the last one goes on with the combo.
const COMBO_TICKS: Tick = 75;
const KILLS_PER_COMBO_STEP: i32 = 4;
const MAX_COMBO: i32 = 5;
const MAX_EVENTS: usize = 10;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "InvadersOutcome")]
pub enum Outcome {
    /// The last wave was cleared.
    Won,
    /// The ships were destroyed, the aliens landed twice, or time ran out.
    Lost,
}

/// Something worth a flash or a sound. The number that goes with it is given for each.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    /// An alien died: the points.
    Kill,
    /// A ship was hit: the id of the bomb or alien.
    Hurt,
    /// A pickup was caught: its id.
    Pickup,
    /// A wave was cleared: the time bonus.
    Clear,
    /// The aliens reached the ground: 0.
    Landing,
    /// The mothership lost a layer of armour: its new phase.
    Phase,
}

#[derive(Clone, Debug)]
pub struct Event {
    pub tick: Tick,
    pub kind: EventKind,
    pub position: Point,
    /// Its meaning depends on the kind: see [`EventKind`].
    pub number: i32,
}

#[derive(Clone, Debug)]
pub struct World {
    pub tick: Tick,
    pub score: i64,
    pub outcome: Option<Outcome>,
    /// Counted from 0.
    pub wave: usize,
    /// When the wave is in place, and its clock starts.
    pub wave_starts_at: Tick,
    pub ships: Vec<Ship>,
    pub shots: Vec<Shot>,
    pub march: March,
    pub aliens: Vec<Alien>,
    pub bombs: Vec<Bomb>,
    pub pickups: Vec<Pickup>,
    pub bunkers: Bunkers,
    /// Whether the one landing that can be survived has happened.
    pub has_landed: bool,
    pub events: Vec<Event>,
    pub dice: Dice,
    /// How many kills have come in quick succession.
    pub chain: i32,
    pub chain_ends_at: Tick,
    pub last_id: u32,
}

impl World {
    pub fn current_wave(&self) -> &'static Wave {
        &WAVES[self.wave]
    }

    pub fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    pub fn position_of(&self, alien: &Alien, tick: Tick) -> Point {
        alien.position(tick, self.march.path.at(tick))
    }

    /// What the points for a kill are multiplied by. It grows with kills in quick succession.
    pub fn combo(&self) -> i32 {
        if self.tick >= self.chain_ends_at {
            return 1;
        }
        (1 + self.chain / KILLS_PER_COMBO_STEP).min(MAX_COMBO)
    }

    pub fn score_kill(&mut self, points: i32, position: Point) {
        self.chain = if self.tick < self.chain_ends_at { self.chain + 1 } else { 1 };
        self.chain_ends_at = self.tick + COMBO_TICKS;
        self.award(EventKind::Kill, points * self.combo(), position);
    }

    pub fn add_event(&mut self, kind: EventKind, position: Point, number: i32) {
        self.events.push(Event { tick: self.tick, kind, position, number });
        let excess = self.events.len().saturating_sub(MAX_EVENTS);
        self.events.drain(..excess);
    }

    pub fn award(&mut self, kind: EventKind, points: i32, position: Point) {
        self.score += i64::from(points);
        self.add_event(kind, position, points);
    }
}
