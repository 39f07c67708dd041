//! What the aliens decide to do: fire, dive, hatch and visit. All of it takes effect after the notice.

use crate::aliens::{Alien, Motion};
use crate::geometry::{HEIGHT, Path, Point, WIDTH, at};
use crate::gunnery::Muzzle;
use crate::ships::{FLIGHT_ZONE, Pickup};
use crate::world::World;
use crate::{AlienKind, BombKind, NOTICE, SECOND, Tick};

/// How far outside the field a flyer goes to be out of sight.
const OFFSTAGE: i32 = 40;
/// A hive or the mothership hatches no more while this many mites are about.
const MAX_HATCHED: usize = 4;
const GIFT_EVERY: Tick = 9 * SECOND;

impl World {
    pub(super) fn plan_attacks(&mut self) {
        self.plan_flights();
        let (wave, age) = (self.design(), self.tick - self.wave_starts_at);
        if age < 0 {
            return;
        }
        let is_due = |every: Tick| every > 0 && age % every == every / 2;
        if is_due(wave.fire_every) {
            self.plan_bomb();
        }
        if is_due(170) {
            self.launch_diver();
        }
        if is_due(200)
            && let Some(hive) = self.choose(|alien| alien.kind == AlienKind::Hive)
        {
            self.hatch_from(hive);
        }
        if wave.meteor_every.is_some_and(is_due) {
            self.plan_meteor();
        }
        if is_due(GIFT_EVERY) {
            self.send_courier((age / GIFT_EVERY) as usize);
        }
        if self.wave > 0 && age == 7 * SECOND {
            self.send_across(AlienKind::Saucer, 62, 20);
        }
        self.plan_boss(age);
    }

    /// Where to aim: at a ship that can be seen, or else anywhere.
    pub(super) fn target(&mut self) -> Point {
        let seen = self.ships.iter().filter(|ship| ship.is_alive() && self.tick >= ship.cloaked_until);
        let seen: Vec<Point> = seen.map(|ship| ship.position).collect();
        let anywhere = at(self.dice.between(FLIGHT_ZONE.0.x, FLIGHT_ZONE.1.x), FLIGHT_ZONE.1.y);
        self.dice.pick(&seen).copied().unwrap_or(anywhere)
    }

    /// Where the alien at this index will be when the notice is up.
    pub(super) fn muzzle(&self, index: usize) -> Muzzle {
        let (alien, tick) = (&self.aliens[index], self.tick + NOTICE);
        let position = self.position_of(alien, tick) + at(0, alien.kind.size().y / 2);
        Muzzle { source: Some(alien.id), tick, position }
    }

    pub(super) fn plan_meteor(&mut self) {
        let (x, drift) = (self.dice.between(30, WIDTH - 30), self.dice.between(-120, 120));
        self.throw(BombKind::Meteor, self.sky(x), at((x + drift).clamp(0, WIDTH), HEIGHT));
    }

    /// Hatched mites are worth nothing, so that sparing their parent is no way to score.
    pub(super) fn hatch_from(&mut self, index: usize) {
        if self.aliens.iter().filter(|alien| alien.kind == AlienKind::Mite).count() < MAX_HATCHED {
            let side = self.dice.between(-30, 30);
            self.hatch(self.position_of(&self.aliens[index], self.tick), side).points = 0;
        }
    }

    /// Adds a mite, which drifts harmlessly until the notice is up and then dives.
    pub(super) fn hatch(&mut self, position: Point, side: i32) -> &mut Alien {
        let mut path = Path::from(self.tick, position);
        path.go(NOTICE, at((position.x + side).clamp(10, WIDTH - 10), position.y.min(330) + 14));
        self.plan_dive(&mut path, AlienKind::Mite);
        let mite = Alien::new(self.new_id(), AlienKind::Mite, 1, Motion::Flying(path));
        self.aliens.push_mut(Alien { armed_at: self.tick + NOTICE, ..mite })
    }

    fn choose(&mut self, is_fit: impl Fn(&Alien) -> bool) -> Option<usize> {
        let fit: Vec<usize> = (0..self.aliens.len()).filter(|&index| is_fit(&self.aliens[index])).collect();
        self.dice.pick(&fit).copied()
    }

    /// The specialists and the aliens above a ship get more than their share of turns.
    fn plan_bomb(&mut self) {
        let (target, march) = (self.target(), self.march.path.at(self.tick + NOTICE));
        let can_fire = |alien: &Alien| alien.slot().is_some_and(|slot| slot.y + march.y < FLIGHT_ZONE.0.y + 60);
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
            AlienKind::Sniper => self.throw(BombKind::Dart, muzzle, target),
            AlienKind::Bomber => self.lob(muzzle),
            _ => self.throw(BombKind::Bolt, muzzle, muzzle.position + at(0, 1)),
        }
    }

    /// A diver keeps its place for as long as the march is planned, and takes off from there.
    fn launch_diver(&mut self) {
        let Some(index) = self.choose(|alien| alien.kind == AlienKind::Diver && alien.slot().is_some()) else { return };
        let mut path = self.march.path.shifted(self.aliens[index].slot().unwrap_or_default());
        let from = path.end().1;
        let outward = if from.x < WIDTH / 2 { 1 } else { -1 };
        path.go(12, from + at(10 * outward, -16)).go(12, from + at(32 * outward, -12));
        self.plan_dive(&mut path, AlienKind::Diver);
        self.aliens[index].motion = Motion::Flying(path);
    }

    /// Swings wide, then comes down through the target and off the bottom of the field.
    fn plan_dive(&mut self, path: &mut Path, kind: AlienKind) {
        let (from, target) = (path.end().1, self.target());
        let speed = if kind == AlienKind::Mite { 26 } else { 28 } + self.wave as i32;
        let swing = at((target.x + self.dice.between(-90, 90)).clamp(20, WIDTH - 20), (from.y + target.y) / 2);
        path.fly(speed * 3 / 4, swing).fly(speed, target).fly(speed, at(target.x, HEIGHT + OFFSTAGE));
    }

    /// Brings divers round for another pass, and sees visitors off.
    fn plan_flights(&mut self) {
        let tick = self.tick;
        self.aliens.retain(|alien| match &alien.motion {
            Motion::Flying(path) if !alien.kind.is_hostile() => tick < path.end().0,
            _ => true,
        });
        for index in 0..self.aliens.len() {
            let Alien { kind, motion: Motion::Flying(path), .. } = &mut self.aliens[index] else { continue };
            path.forget(tick - 1);
            if !kind.is_hostile() || path.end().0 > tick + NOTICE {
                continue;
            }
            let (kind, mut path) = (*kind, path.clone());
            if kind == AlienKind::Mothership {
                self.plan_boss_flight(&mut path, self.aliens[index].armour());
            } else {
                // Round the outside, where nothing can touch it.
                path.go(5, at(-OFFSTAGE, HEIGHT + OFFSTAGE)).go(5, at(-OFFSTAGE, -OFFSTAGE));
                path.go(NOTICE, at(self.dice.between(40, WIDTH - 40), -OFFSTAGE));
                self.plan_dive(&mut path, kind);
            }
            self.aliens[index].motion = Motion::Flying(path);
        }
    }

    fn send_courier(&mut self, number: usize) {
        let Some(&kind) = self.design().gifts.get(number) else { return };
        let flight = self.send_across(AlienKind::Courier, 340, 18);
        let dropped_at = self.dice.between(flight.start().0 + 70, flight.end().0 - 70);
        let mut path = Path::from(dropped_at, flight.at(dropped_at));
        path.fly(13, at(path.start().1.x, HEIGHT + 12));
        let id = self.new_id();
        self.pickups.push(Pickup { id, kind, path });
    }

    fn send_across(&mut self, kind: AlienKind, y: i32, speed: i32) -> Path {
        let ends = [at(-OFFSTAGE, y), at(WIDTH + OFFSTAGE, y)];
        let side = self.dice.below(2);
        let mut path = Path::from(self.tick + NOTICE, ends[side]);
        path.fly(speed, ends[1 - side]);
        let visitor = Alien::new(self.new_id(), kind, 1, Motion::Flying(path.clone()));
        self.aliens.push(visitor);
        path
    }
}
