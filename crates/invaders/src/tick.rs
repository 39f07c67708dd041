//! The order in which a tick moves everything, and how one wave gives way to the next.

use parlour_core::dice::{Dice, Seed};

use crate::aliens::{Alien, Motion};
use crate::bunkers::Bunkers;
use crate::geometry::{WIDTH, at};
use crate::march::March;
use crate::ships::Ship;
use crate::waves::WAVES;
use crate::world::{EventKind, MAX_GAME_TICKS, Outcome, World};
use crate::{AlienKind, Keys, SECOND, ShipKind, WARNING_TICKS};

const POINTS_PER_SECOND_SAVED: i32 = 25;
const POINTS_PER_HEALTH_LEFT: i32 = 500;
/// How far from the middle of the field each of two ships starts.
const START_OFFSET: i32 = 112;
/// The health with which a destroyed ship rejoins its partner for the next wave.
const REVIVED_HEALTH: i32 = 2;
/// The bunkers are rebuilt after every so many waves, which is before waves 4, 7 and 10.
const WAVES_PER_BUNKER_REBUILD: usize = 3;

impl World {
    /// The field with a wave in place. Waves are counted from 0.
    pub fn new(seed: Seed, ships: &[ShipKind], wave: usize) -> Self {
        let start_x = |index: i32| WIDTH / 2 + START_OFFSET * (2 * index + 1 - ships.len() as i32);
        let mut world = Self {
            tick: 0,
            score: 0,
            outcome: None,
            wave,
            wave_starts_at: 0,
            ships: ships.iter().zip(0..).map(|(&kind, index)| Ship::new(kind, start_x(index))).collect(),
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
        world.add_formation();
        world.plan_march();
        world
    }

    /// Plays one tick, with each ship's keys.
    pub fn step(&mut self, keys: [Keys; 2]) {
        self.tick += 1;
        for (ship, keys) in self.ships.iter_mut().zip(keys) {
            if ship.is_alive() {
                ship.steer(keys, self.tick, &mut self.shots);
            }
        }
        self.collide();
        self.check_landing();
        if !self.ships.iter().any(Ship::is_alive) || self.tick >= MAX_GAME_TICKS {
            self.outcome = Some(Outcome::Lost);
        } else if !self.aliens.iter().any(|alien| alien.kind.is_hostile()) {
            self.clear_wave();
        }
        self.plan_march();
        self.plan_attacks();
        self.events.retain(|event| event.tick > self.tick - WARNING_TICKS);
    }

    fn add_formation(&mut self) {
        for (kind, hit_points, slot) in self.current_wave().formation() {
            let motion = match kind {
                AlienKind::Mothership => Motion::Flying(self.march.path.shifted(slot)),
                _ => Motion::Marching(slot),
            };
            let alien = Alien::new(self.new_id(), kind, hit_points, motion);
            self.aliens.push(alien);
        }
    }

    fn clear_wave(&mut self) {
        let seconds_taken = (self.tick - self.wave_starts_at) / SECOND;
        let seconds_saved = (self.current_wave().par_seconds - seconds_taken).max(0);
        self.award(EventKind::Clear, seconds_saved * POINTS_PER_SECOND_SAVED, at(WIDTH / 2, 330));
        self.bombs.clear();
        if self.wave + 1 == WAVES.len() {
            for ship in &self.ships {
                self.score += i64::from(ship.health * POINTS_PER_HEALTH_LEFT);
            }
            self.outcome = Some(Outcome::Won);
            return;
        }
        self.wave += 1;
        self.march = March::entering(self.tick);
        self.wave_starts_at = self.march.path.end().tick;
        for ship in &mut self.ships {
            if !ship.is_alive() {
                ship.health = REVIVED_HEALTH;
            }
        }
        if self.wave.is_multiple_of(WAVES_PER_BUNKER_REBUILD) {
            self.bunkers = Bunkers::whole();
        }
        self.add_formation();
    }
}
