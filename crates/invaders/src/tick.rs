//! The order in which a tick moves everything, and how one wave gives way to the next.

use parlour_core::dice::{Dice, Seed};

use crate::aliens::{Alien, Motion};
use crate::bunkers::Bunkers;
use crate::geometry::{WIDTH, at};
use crate::march::March;
use crate::ships::Ship;
use crate::waves::WAVES;
use crate::world::{EventKind, LONGEST_GAME, Outcome, World};
use crate::{AlienKind, Keys, NOTICE, SECOND, ShipKind};

const POINTS_PER_SECOND_SAVED: i32 = 25;
const POINTS_PER_HEALTH_LEFT: i32 = 500;

impl World {
    /// The field with the first wave in place.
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
