//! The mothership. Each third of her hit points is a phase, with its own way of moving and fighting.

use crate::geometry::{Path, WIDTH, at};
use crate::gunnery::Muzzle;
use crate::world::World;
use crate::{AlienKind, BombKind, Tick};

impl World {
    /// She patrols, then roams, then lunges at the ships.
    pub(super) fn plan_boss_flight(&mut self, path: &mut Path, armour: i32) {
        let far_side = if path.end().1.x < WIDTH / 2 { WIDTH - 80 } else { 80 };
        match armour {
            3 => path.fly(11, at(far_side, 110)),
            2 => path.fly(17, at(far_side, self.dice.between(100, 190))).wait(30),
            _ => path.fly(26, at(self.target().x.clamp(80, WIDTH - 80), 260)).wait(20).fly(22, at(far_side, 110)),
        }
        .wait(10);
    }

    pub(super) fn plan_boss(&mut self, age: Tick) {
        let Some(index) = self.aliens.iter().position(|alien| alien.kind == AlienKind::Mothership) else { return };
        let (armour, muzzle) = (self.aliens[index].armour(), self.muzzle(index));
        let cannon = |side: i32| Muzzle { position: muzzle.position + at(46 * side, -10), ..muzzle };
        let is_due = |every: Tick| age % every == 0;
        if is_due([75, 120, 85][armour as usize - 1]) {
            let twist = self.dice.between(-10, 10);
            for ray in -2..=2 {
                self.throw(BombKind::Spark, muzzle, muzzle.position + at(26 * ray + twist, 100));
            }
        }
        if is_due([55, 70, 100][armour as usize - 1]) {
            let (side, target) = (2 * self.dice.between(0, 1) - 1, self.target());
            self.throw(BombKind::Dart, cannon(side), target);
        }
        if armour == 2 && is_due(170) {
            self.lob(cannon(if is_due(340) { 1 } else { -1 }));
        }
        if armour <= 2 && is_due(190) {
            self.hatch_from(index);
        }
        if armour == 1 && is_due(90) {
            self.plan_meteor();
        }
    }
}
