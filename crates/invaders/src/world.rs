//! Everything on the field.

use parlour_core::dice::Dice;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::aliens::Alien;
use crate::bombs::Bomb;
use crate::bunkers::Bunkers;
use crate::geometry::Point;
use crate::march::March;
use crate::ships::{Pickup, Ship, Shot};
use crate::waves::{WAVES, Wave};
use crate::{SECOND, Tick};

/// A game that has not been won by now is lost.
pub const LONGEST_GAME: Tick = 30 * 60 * SECOND;
/// A kill within this many ticks of the last one goes on with the combo.
pub const COMBO_TICKS: Tick = 75;
const MAX_EVENTS: usize = 10;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = InvadersOutcome)]
pub enum Outcome {
    /// The last wave was cleared.
    Won,
    /// The ships were destroyed, the aliens landed twice, or time ran out.
    Lost,
}

/// Something worth a flash or a sound. The number that goes with it is given for each.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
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
    pub fn design(&self) -> &'static Wave {
        &WAVES[self.wave]
    }

    pub fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    pub fn position_of(&self, alien: &Alien, tick: Tick) -> Point {
        alien.position(tick, self.march.path.at(tick))
    }

    /// What kills are multiplied by: one more for every four in quick succession, up to five.
    pub fn combo(&self) -> i32 {
        if self.tick < self.chain_ends_at { (1 + self.chain / 4).min(5) } else { 1 }
    }

    pub fn score_kill(&mut self, points: i32, position: Point) {
        self.chain = if self.tick < self.chain_ends_at { self.chain + 1 } else { 1 };
        self.chain_ends_at = self.tick + COMBO_TICKS;
        self.award(EventKind::Kill, points * self.combo(), position);
    }

    pub fn note(&mut self, kind: EventKind, position: Point, number: i32) {
        self.events.drain(..self.events.len().saturating_sub(MAX_EVENTS - 1));
        self.events.push(Event { tick: self.tick, kind, position, number });
    }

    pub fn award(&mut self, kind: EventKind, points: i32, position: Point) {
        self.score += i64::from(points);
        self.note(kind, position, points);
    }
}
