//! What the aliens decide to do: fire, dive, hatch and visit. All of it takes effect after the notice.

use crate::aliens::{Alien, Motion};
use crate::bombing::Muzzle;
use crate::geometry::{HEIGHT, Path, Point, WIDTH, at};
use crate::ships::{FLIGHT_ZONE, Pickup};
use crate::world::World;
use crate::{AlienKind, BombKind, SECOND, Tick, WARNING_TICKS};

/// How far outside the field a flyer goes to be out of sight.
const OFF_SCREEN: i32 = 40;
/// A hive or the mothership hatches no more while this many mites are about.
const MAX_HATCHED: usize = 4;
const DIVE_EVERY: Tick = 170;
const HATCH_EVERY: Tick = 200;
const COURIER_EVERY: Tick = 9 * SECOND;
/// The saucer comes this long into each wave but the first.
const SAUCER_AT: Tick = 7 * SECOND;
const SAUCER_Y: i32 = 62;
const COURIER_Y: i32 = 340;
/// A courier drops nothing this near to either end of its flight, so that the pickup falls within the field.
const DROP_MARGIN: Tick = 70;

// Speeds are in tenths of a pixel a tick. Divers and mites gain one with each wave.
pub const SAUCER_SPEED: i32 = 20;
pub const COURIER_SPEED: i32 = 18;
pub const PICKUP_SPEED: i32 = 13;
pub const MITE_SPEED: i32 = 26;
pub const DIVER_SPEED: i32 = 28;

impl World {
    pub(super) fn plan_attacks(&mut self) {
        self.plan_flights();
        let wave = self.current_wave();
        let age = self.tick - self.wave_starts_at;
        if age < 0 {
            return;
        }
        let is_due = |every: Tick| every > 0 && age % every == every / 2;
        if is_due(wave.fire_every) {
            self.plan_formation_bomb();
        }
        if is_due(DIVE_EVERY) {
            self.launch_diver();
        }
        if is_due(HATCH_EVERY)
            && let Some(hive) = self.choose(|alien| alien.kind == AlienKind::Hive)
        {
            self.hatch_from(hive);
        }
        if wave.meteor_every.is_some_and(is_due) {
            self.plan_meteor();
        }
        if is_due(COURIER_EVERY) {
            self.send_courier((age / COURIER_EVERY) as usize);
        }
        if self.wave > 0 && age == SAUCER_AT {
            self.send_across(AlienKind::Saucer, SAUCER_Y, SAUCER_SPEED);
        }
        self.plan_boss(age);
    }

    /// Where to aim: at a ship that can be seen, or else anywhere.
    pub(super) fn target(&mut self) -> Point {
        let visible_ships = self.ships.iter().filter(|ship| ship.is_alive() && self.tick >= ship.cloaked_until);
        let positions: Vec<Point> = visible_ships.map(|ship| ship.position).collect();
        // This is drawn even when it is not needed. Skipping the draw would change every stored game and replay.
        let anywhere = at(self.dice.between(FLIGHT_ZONE.left, FLIGHT_ZONE.right), FLIGHT_ZONE.bottom);
        self.dice.pick(&positions).copied().unwrap_or(anywhere)
    }

    /// Where the alien at this index will be when the notice is up.
    pub(super) fn muzzle(&self, index: usize) -> Muzzle {
        let alien = &self.aliens[index];
        let tick = self.tick + WARNING_TICKS;
        let position = self.position_of(alien, tick) + at(0, alien.kind.size().y / 2);
        Muzzle { source: Some(alien.id), tick, position }
    }

    pub(super) fn plan_meteor(&mut self) {
        let x = self.dice.between(30, WIDTH - 30);
        let drift = self.dice.between(-120, 120);
        let towards = at((x + drift).clamp(0, WIDTH), HEIGHT);
        self.plan_bomb(BombKind::Meteor, self.muzzle_above_field(x), towards);
    }

    /// Hatched mites are worth nothing, so that sparing their parent is no way to score.
    pub(super) fn hatch_from(&mut self, index: usize) {
        let mites = self.aliens.iter().filter(|alien| alien.kind == AlienKind::Mite).count();
        if mites >= MAX_HATCHED {
            return;
        }
        let position = self.position_of(&self.aliens[index], self.tick);
        let sideways = self.dice.between(-30, 30);
        let mite = self.hatch(position, sideways);
        mite.points = 0;
    }

    /// Adds a mite, which drifts harmlessly until the notice is up and then dives.
    pub(super) fn hatch(&mut self, position: Point, sideways: i32) -> &mut Alien {
        let drifts_to = at((position.x + sideways).clamp(10, WIDTH - 10), position.y.min(330) + 14);
        let mut path = Path::new(self.tick, position);
        path.go(WARNING_TICKS, drifts_to);
        self.plan_dive(&mut path, AlienKind::Mite);
        let mite = Alien::new(self.new_id(), AlienKind::Mite, 1, Motion::Flying(path));
        self.aliens.push_mut(Alien { armed_at: self.tick + WARNING_TICKS, ..mite })
    }

    /// The index of a random one of the aliens that qualify.
    fn choose(&mut self, qualifies: impl Fn(&Alien) -> bool) -> Option<usize> {
        let candidates: Vec<usize> = (0..self.aliens.len()).filter(|&index| qualifies(&self.aliens[index])).collect();
        self.dice.pick(&candidates).copied()
    }

    /// Has a marching alien fire. Snipers, bombers and the aliens above a ship get more than their share of turns.
    fn plan_formation_bomb(&mut self) {
        let target = self.target();
        let march = self.march.path.at(self.tick + WARNING_TICKS);
        let can_fire = |alien: &Alien| alien.slot().is_some_and(|slot| slot.y + march.y < FLIGHT_ZONE.top + 60);
        let is_specialist = |alien: &Alien| matches!(alien.kind, AlienKind::Sniper | AlienKind::Bomber);
        let is_above = |alien: &Alien| alien.slot().is_some_and(|slot| (slot.x + march.x - target.x).abs() < 40);
        let favoured = match self.dice.below(3) {
            0 => self.choose(|alien| can_fire(alien) && is_specialist(alien)),
            1 => self.choose(|alien| can_fire(alien) && is_above(alien)),
            _ => None,
        };
        let Some(index) = favoured.or_else(|| self.choose(can_fire)) else { return };
        let muzzle = self.muzzle(index);
        match self.aliens[index].kind {
            AlienKind::Sniper => self.plan_bomb(BombKind::Dart, muzzle, target),
            AlienKind::Bomber => self.plan_shell(muzzle),
            _ => self.plan_bomb(BombKind::Bolt, muzzle, muzzle.position + at(0, 1)),
        }
    }

    /// A diver keeps its place for as long as the march is planned, and takes off from there.
    fn launch_diver(&mut self) {
        let Some(index) = self.choose(|alien| alien.kind == AlienKind::Diver && alien.slot().is_some()) else { return };
        let mut path = self.march.path.shifted(self.aliens[index].slot().unwrap_or_default());
        let from = path.end().position;
        let inward = if from.x < WIDTH / 2 { 1 } else { -1 };
        path.go(12, from + at(10 * inward, -16));
        path.go(12, from + at(32 * inward, -12));
        self.plan_dive(&mut path, AlienKind::Diver);
        self.aliens[index].motion = Motion::Flying(path);
    }

    /// Swings wide, then comes down through the target and off the bottom of the field.
    fn plan_dive(&mut self, path: &mut Path, kind: AlienKind) {
        let from = path.end().position;
        let target = self.target();
        let base_speed = if kind == AlienKind::Mite { MITE_SPEED } else { DIVER_SPEED };
        let speed = base_speed + self.wave as i32;
        let swing_x = (target.x + self.dice.between(-90, 90)).clamp(20, WIDTH - 20);
        path.fly(speed * 3 / 4, at(swing_x, (from.y + target.y) / 2));
        path.fly(speed, target);
        path.fly(speed, at(target.x, HEIGHT + OFF_SCREEN));
    }

    /// Removes saucers and couriers that have crossed the field, and extends the other flights that end soon.
    fn plan_flights(&mut self) {
        let tick = self.tick;
        self.aliens.retain(|alien| match &alien.motion {
            Motion::Flying(path) if !alien.kind.is_hostile() => tick < path.end().tick,
            _ => true,
        });
        for index in 0..self.aliens.len() {
            let Alien { kind, motion: Motion::Flying(path), .. } = &mut self.aliens[index] else { continue };
            path.drop_legs_before(tick - 1);
            if !kind.is_hostile() || path.end().tick > tick + WARNING_TICKS {
                continue;
            }
            let kind = *kind;
            let mut path = path.clone();
            if kind == AlienKind::Mothership {
                self.plan_boss_flight(&mut path, index);
            } else {
                // It goes back to the top round the outside of the field, where nothing can touch it.
                path.go(5, at(-OFF_SCREEN, HEIGHT + OFF_SCREEN));
                path.go(5, at(-OFF_SCREEN, -OFF_SCREEN));
                path.go(WARNING_TICKS, at(self.dice.between(40, WIDTH - 40), -OFF_SCREEN));
                self.plan_dive(&mut path, kind);
            }
            self.aliens[index].motion = Motion::Flying(path);
        }
    }

    fn send_courier(&mut self, number: usize) {
        let Some(&kind) = self.current_wave().pickups.get(number) else { return };
        let flight = self.send_across(AlienKind::Courier, COURIER_Y, COURIER_SPEED);
        let dropped_at = self.dice.between(flight.start().tick + DROP_MARGIN, flight.end().tick - DROP_MARGIN);
        let from = flight.at(dropped_at);
        let mut path = Path::new(dropped_at, from);
        path.fly(PICKUP_SPEED, at(from.x, HEIGHT + 12));
        let id = self.new_id();
        self.pickups.push(Pickup { id, kind, path });
    }

    /// Adds an alien that crosses the field from a random side, and returns its path.
    fn send_across(&mut self, kind: AlienKind, y: i32, speed: i32) -> Path {
        let mut from = at(-OFF_SCREEN, y);
        let mut to = at(WIDTH + OFF_SCREEN, y);
        if self.dice.below(2) == 1 {
            std::mem::swap(&mut from, &mut to);
        }
        let mut path = Path::new(self.tick + WARNING_TICKS, from);
        path.fly(speed, to);
        let visitor = Alien::new(self.new_id(), kind, 1, Motion::Flying(path.clone()));
        self.aliens.push(visitor);
        path
    }
}
