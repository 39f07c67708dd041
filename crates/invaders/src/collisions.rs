//! What hits what in a tick, and what comes of it.

use crate::aliens::{Alien, FULL_ARMOUR};
use crate::bunkers;
use crate::geometry::{Point, Sweep, WIDTH, at};
use crate::ships::Shot;
use crate::world::{EventKind, World};
use crate::{AlienKind, Tick};

/// The size of the hole that a shot makes in a bunker.
const SHOT_HOLE: Point = at(2, 8);
/// When an alien flies into a ship, both are damaged.
const RAM_DAMAGE_TO_ALIEN: i32 = 2;
const RAM_DAMAGE_TO_SHIP: i32 = 1;
/// How far to each side a splitter's two mites drift.
const SPLIT_DRIFT: i32 = 26;

/// What has hit a ship.
struct Strike {
    /// The id of the bomb or alien.
    id: u32,
    damage: i32,
    position: Point,
}

impl World {
    pub(super) fn collide(&mut self) {
        let tick = self.tick;
        let march_before = self.march.path.at(tick - 1);
        let march_now = self.march.path.at(tick);
        let sweep = |alien: &Alien| Sweep {
            from: alien.position(tick - 1, march_before),
            to: alien.position(tick, march_now),
            size: alien.kind.size(),
        };
        // Each sweep has the index of its alien, so no alien is added or removed until the end.
        let sweeps: Vec<Sweep> = self.aliens.iter().map(sweep).collect();

        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| self.move_shot(shot, &sweeps));
        self.shots = shots;
        for ship in 0..self.ships.len() {
            self.strike_ship(ship, &sweeps);
            self.collect_pickups(ship);
        }
        self.erode_bunkers(&sweeps);
        self.bombs.retain(|bomb| tick < bomb.ends_at);
        self.pickups.retain(|pickup| tick < pickup.path.end().tick);
        self.remove_dead_aliens();
    }

    /// Moves a shot, and damages what it hits. Returns whether it flies on.
    fn move_shot(&mut self, shot: &mut Shot, sweeps: &[Sweep]) -> bool {
        shot.position = shot.position + shot.velocity;
        let flight = shot.sweep();
        let bunker_hit = self.bunkers.first_hit(flight);

        let mut hits = Vec::new();
        for (index, &sweep) in sweeps.iter().enumerate() {
            let Some(instant) = flight.meets(sweep) else { continue };
            let is_behind_bunker = bunker_hit.is_some_and(|hit| hit.instant < instant);
            if !is_behind_bunker && is_target(&self.aliens[index], shot, self.tick) {
                hits.push((instant, index));
            }
        }
        hits.sort_unstable();
        for (_, index) in hits {
            if shot.pierces || !self.aliens[index].is_guarded(self.tick) {
                self.damage(index, shot.damage, sweeps[index].to);
            }
            if !shot.pierces {
                return false;
            }
            shot.pierced.push(self.aliens[index].id);
        }

        if let Some(hit) = bunker_hit {
            self.bunkers.erode(hit.cell_centre, SHOT_HOLE);
            return false;
        }
        shot.position.y > 0 && (0..=WIDTH).contains(&shot.position.x)
    }

    fn damage(&mut self, index: usize, damage: i32, position: Point) {
        let alien = &mut self.aliens[index];
        let armour_before = alien.armour();
        alien.hit_points = (alien.hit_points - damage).max(0);
        if alien.hit_points == 0 {
            let points = alien.points;
            self.score_kill(points, position);
        } else if alien.kind == AlienKind::Mothership && alien.armour() < armour_before {
            let phase = 1 + FULL_ARMOUR - alien.armour();
            self.add_event(EventKind::Phase, position, phase);
        }
    }

    fn strike_ship(&mut self, ship: usize, sweeps: &[Sweep]) {
        if !self.ships[ship].can_be_hit(self.tick) {
            return;
        }
        let hull = self.ships[ship].sweep();
        let Some(strike) = self.strike_by_bomb(hull).or_else(|| self.strike_by_alien(hull, sweeps)) else { return };
        self.ships[ship].take_hit(strike.damage, self.tick);
        // A hit ends the combo.
        self.chain_ends_at = self.tick;
        self.add_event(EventKind::Hurt, strike.position, strike.id as i32);
    }

    /// Removes the first bomb that touches `hull`, if any does.
    fn strike_by_bomb(&mut self, hull: Sweep) -> Option<Strike> {
        let tick = self.tick;
        let index = self.bombs.iter().position(|bomb| bomb.is_fired(tick) && bomb.sweep(tick).meets(hull).is_some())?;
        let bomb = self.bombs.remove(index);
        Some(Strike { id: bomb.id, damage: bomb.kind.damage(), position: bomb.path.at(tick) })
    }

    /// Damages the first dangerous alien that touches `hull`, if any does.
    fn strike_by_alien(&mut self, hull: Sweep, sweeps: &[Sweep]) -> Option<Strike> {
        let is_dangerous =
            |alien: &Alien| alien.kind.is_hostile() && alien.hit_points > 0 && self.tick >= alien.armed_at;
        let mut aliens = self.aliens.iter().zip(sweeps);
        let index = aliens.position(|(alien, sweep)| sweep.meets(hull).is_some() && is_dangerous(alien))?;
        let position = sweeps[index].to;
        self.damage(index, RAM_DAMAGE_TO_ALIEN, position);
        Some(Strike { id: self.aliens[index].id, damage: RAM_DAMAGE_TO_SHIP, position })
    }

    fn collect_pickups(&mut self, ship: usize) {
        if !self.ships[ship].is_alive() {
            return;
        }
        let tick = self.tick;
        let hull = self.ships[ship].sweep();
        let caught =
            self.pickups.iter().position(|pickup| pickup.is_dropped(tick) && pickup.sweep(tick).meets(hull).is_some());
        if let Some(index) = caught {
            let pickup = self.pickups.remove(index);
            self.ships[ship].collect(pickup.kind, tick);
            self.add_event(EventKind::Pickup, hull.to, pickup.id as i32);
        }
    }

    fn erode_bunkers(&mut self, sweeps: &[Sweep]) {
        for bomb in self.bombs.iter().filter(|bomb| bomb.ends_at == self.tick) {
            let blast_centre = bomb.path.at(self.tick) + at(0, 3);
            let blast_size = bomb.kind.size() + at(4, 4);
            self.bunkers.erode(blast_centre, blast_size);
        }
        for (alien, sweep) in self.aliens.iter().zip(sweeps) {
            let is_near_bunkers = sweep.to.y + sweep.size.y > bunkers::TOP;
            if is_near_bunkers && alien.slot().is_some() {
                self.bunkers.erode(sweep.to, sweep.size);
            }
        }
    }

    fn remove_dead_aliens(&mut self) {
        let dead: Vec<Alien> = self.aliens.extract_if(.., |alien| alien.hit_points == 0).collect();
        for alien in dead {
            self.cancel_bombs_of(alien.id);
            if alien.kind == AlienKind::Mothership {
                self.aliens.clear();
            } else if alien.kind == AlienKind::Splitter {
                let position = self.position_of(&alien, self.tick);
                self.hatch(position, -SPLIT_DRIFT);
                self.hatch(position, SPLIT_DRIFT);
            }
        }
    }
}

fn is_target(alien: &Alien, shot: &Shot, tick: Tick) -> bool {
    let is_faded = alien.kind == AlienKind::Phantom && alien.is_guarded(tick);
    alien.hit_points > 0 && alien.kind != AlienKind::Courier && !is_faded && !shot.pierced.contains(&alien.id)
}
