//! What hits what in a tick, and what comes of it.

use crate::aliens::Alien;
use crate::bunkers::CORNERS;
use crate::geometry::{Point, Sweep, WIDTH, at};
use crate::ships::Shot;
use crate::world::{EventKind, World};
use crate::{AlienKind, Tick};

/// Generous, so that a near miss still catches it.
const PICKUP_SIZE: Point = at(28, 28);

impl World {
    pub(super) fn collide(&mut self) {
        let tick = self.tick;
        let (before, now) = (self.march.path.at(tick - 1), self.march.path.at(tick));
        let sweep = |alien: &Alien| Sweep {
            from: alien.position(tick - 1, before),
            to: alien.position(tick, now),
            size: alien.kind.size(),
        };
        let sweeps: Vec<Sweep> = self.aliens.iter().map(sweep).collect();

        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| self.fly_shot(shot, &sweeps));
        self.shots = shots;
        for ship in 0..self.ships.len() {
            self.strike_ship(ship, &sweeps);
            self.collect_pickups(ship);
        }
        self.wear_bunkers(&sweeps);
        self.bombs.retain(|bomb| tick < bomb.ends_at);
        self.pickups.retain(|pickup| tick < pickup.path.end().0);
        self.bury_the_dead();
    }

    /// Returns whether the shot flies on.
    fn fly_shot(&mut self, shot: &mut Shot, sweeps: &[Sweep]) -> bool {
        shot.position = shot.position + shot.velocity;
        let flight = shot.sweep();
        let cover = self.bunkers.first_hit(flight);
        let mut hits: Vec<(i32, usize)> = (self.aliens.iter().zip(sweeps).enumerate())
            .filter_map(|(index, (alien, &sweep))| {
                Some((flight.meets(sweep)?, index)).filter(|_| is_target(alien, shot, self.tick))
            })
            .filter(|&(instant, _)| cover.is_none_or(|(stopped, _)| instant <= stopped))
            .collect();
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
        if let Some((_, cell)) = cover {
            self.bunkers.erode(cell, at(2, 8));
        }
        cover.is_none() && shot.position.y > 0 && (0..=WIDTH).contains(&shot.position.x)
    }

    fn damage(&mut self, index: usize, damage: i32, position: Point) {
        let alien = &mut self.aliens[index];
        let armour_before = alien.armour();
        alien.hit_points = (alien.hit_points - damage).max(0);
        let (kind, armour, points) = (alien.kind, alien.armour(), alien.points);
        if alien.hit_points == 0 {
            self.score_kill(points, position);
        } else if kind == AlienKind::Mothership && armour < armour_before {
            self.note(EventKind::Phase, position, 4 - armour);
        }
    }

    fn strike_ship(&mut self, ship: usize, sweeps: &[Sweep]) {
        let (tick, hull) = (self.tick, self.ships[ship].sweep());
        if !self.ships[ship].can_be_hit(tick) {
            return;
        }
        let bomb = self.bombs.iter().position(|bomb| bomb.is_fired(tick) && bomb.sweep(tick).meets(hull).is_some());
        let rams = |(alien, sweep): (&Alien, &Sweep)| {
            sweep.meets(hull).is_some() && alien.kind.is_hostile() && alien.hit_points > 0 && tick >= alien.armed_at
        };
        let (id, damage, position) = if let Some(index) = bomb {
            let bomb = self.bombs.remove(index);
            (bomb.id, bomb.kind.damage(), bomb.path.at(tick))
        } else if let Some(index) = self.aliens.iter().zip(sweeps).position(rams) {
            self.damage(index, 2, sweeps[index].to);
            (self.aliens[index].id, 1, sweeps[index].to)
        } else {
            return;
        };
        self.ships[ship].take_hit(damage, tick);
        self.chain_ends_at = tick;
        self.note(EventKind::Hurt, position, id as i32);
    }

    fn collect_pickups(&mut self, ship: usize) {
        let (tick, hull) = (self.tick, self.ships[ship].sweep());
        let caught = self.pickups.iter().position(|pickup| {
            let fall = Sweep { from: pickup.path.at(tick - 1), to: pickup.path.at(tick), size: PICKUP_SIZE };
            pickup.path.start().0 <= tick && fall.meets(hull).is_some()
        });
        if let Some(index) = caught.filter(|_| self.ships[ship].is_alive()) {
            let pickup = self.pickups.remove(index);
            self.ships[ship].collect(pickup.kind, tick);
            self.note(EventKind::Pickup, hull.to, pickup.id as i32);
        }
    }

    fn wear_bunkers(&mut self, sweeps: &[Sweep]) {
        for bomb in self.bombs.iter().filter(|bomb| bomb.ends_at == self.tick) {
            self.bunkers.erode(bomb.path.at(self.tick) + at(0, 3), bomb.kind.size() + at(4, 4));
        }
        for (alien, sweep) in self.aliens.iter().zip(sweeps) {
            if sweep.to.y + sweep.size.y > CORNERS[0].y && alien.slot().is_some() {
                self.bunkers.erode(sweep.to, sweep.size);
            }
        }
    }

    fn bury_the_dead(&mut self) {
        let dead: Vec<Alien> = self.aliens.extract_if(.., |alien| alien.hit_points == 0).collect();
        for alien in dead {
            self.cancel_bombs_of(alien.id);
            if alien.kind == AlienKind::Mothership {
                self.aliens.clear();
            } else if alien.kind == AlienKind::Splitter {
                for side in [-26, 26] {
                    self.hatch(self.position_of(&alien, self.tick), side);
                }
            }
        }
    }
}

fn is_target(alien: &Alien, shot: &Shot, tick: Tick) -> bool {
    let is_faded = alien.kind == AlienKind::Phantom && alien.is_guarded(tick);
    alien.hit_points > 0 && alien.kind != AlienKind::Courier && !is_faded && !shot.pierced.contains(&alien.id)
}
