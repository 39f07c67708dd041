//! Everything on the field, and the order in which a tick moves it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::aliens::{Alien, Motion};
use super::bombs::Bomb;
use super::bunkers::Bunkers;
use super::geometry::{Point, WIDTH, at};
use super::march::March;
use super::ships::{Pickup, Ship, Shot};
use super::waves::{WAVES, Wave};
use super::{AlienKind, Keys, NOTICE, SECOND, ShipKind, Tick};
use crate::games::dice::{Dice, Seed};

/// A game that has not been won by now is lost.
const LONGEST_GAME: Tick = 30 * 60 * SECOND;
const POINTS_PER_SECOND_SAVED: i32 = 25;
const POINTS_PER_HEALTH_LEFT: i32 = 500;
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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Event {
    pub tick: Tick,
    pub kind: EventKind,
    pub position: Point,
    pub number: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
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
    chain: i32,
    pub chain_ends_at: Tick,
    last_id: u32,
}

impl World {
    pub fn new(seed: Seed, ships: &[ShipKind]) -> Self {
        let place = |index: i32| WIDTH / 2 + 112 * (2 * index + 1 - ships.len() as i32);
        let mut world = Self {
            tick: 0,
            score: 0,
            outcome: None,
            wave: 0,
            wave_starts_at: 0,
            ships: ships.iter().zip(0..).map(|(&kind, index)| Ship::new(kind, place(index))).collect(),
            shots: Vec::new(),
            march: March::in_place(),
            aliens: Vec::new(),
            bombs: Vec::new(),
            pickups: Vec::new(),
            bunkers: Bunkers::whole(),
            has_landed: false,
            events: Vec::new(),
            dice: Dice::new(seed),
            chain: 0,
            chain_ends_at: 0,
            last_id: 0,
        };
        world.form_up();
        world.plan_march();
        world
    }

    /// Plays one tick, with each ship's keys.
    pub fn step(&mut self, keys: [Keys; 2]) {
        self.tick += 1;
        for (ship, keys) in self.ships.iter_mut().zip(keys).filter(|(ship, _)| ship.is_alive()) {
            ship.steer(keys, self.tick, &mut self.shots);
        }
        self.collide();
        self.check_landing();
        if !self.ships.iter().any(Ship::is_alive) || self.tick >= LONGEST_GAME {
            self.outcome = Some(Outcome::Lost);
        } else if !self.aliens.iter().any(|alien| alien.kind.is_hostile()) {
            self.clear_wave();
        }
        self.plan_march();
        self.plan_attacks();
        self.events.retain(|event| event.tick > self.tick - NOTICE);
    }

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

    fn award(&mut self, kind: EventKind, points: i32, position: Point) {
        self.score += i64::from(points);
        self.note(kind, position, points);
    }

    fn form_up(&mut self) {
        for (kind, hit_points, slot) in self.design().formation() {
            let motion = match kind {
                AlienKind::Mothership => Motion::Flying(self.march.path.shifted(slot)),
                _ => Motion::Marching(slot),
            };
            let alien = Alien::new(self.new_id(), kind, hit_points, motion);
            self.aliens.push(alien);
        }
    }

    fn clear_wave(&mut self) {
        let saved = (self.design().par - (self.tick - self.wave_starts_at) / SECOND).max(0);
        self.award(EventKind::Clear, saved * POINTS_PER_SECOND_SAVED, at(WIDTH / 2, 330));
        self.bombs.clear();
        if self.wave + 1 == WAVES.len() {
            self.score += self.ships.iter().map(|ship| i64::from(ship.health * POINTS_PER_HEALTH_LEFT)).sum::<i64>();
            self.outcome = Some(Outcome::Won);
            return;
        }
        self.wave += 1;
        self.march = March::entering(self.tick);
        self.wave_starts_at = self.march.path.end().0;
        // A fallen partner rejoins, and the bunkers are rebuilt before waves 4, 7 and 10.
        self.ships.iter_mut().filter(|ship| !ship.is_alive()).for_each(|ship| ship.health = 2);
        if self.wave.is_multiple_of(3) {
            self.bunkers = Bunkers::whole();
        }
        self.form_up();
    }
}
