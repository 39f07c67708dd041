//! The mothership. Each third of her hit points is a phase, with its own way of moving and fighting.

use crate::aliens::Alien;
use crate::bombing::Muzzle;
use crate::geometry::{Path, WIDTH, at};
use crate::world::World;
use crate::{AlienKind, BombKind, Tick};

/// Her centre stays this far from the sides of the field.
const MARGIN: i32 = 80;
const PATROL_Y: i32 = 110;
const LUNGE_Y: i32 = 260;
/// In tenths of a pixel a tick. She flies faster in her later phases.
pub const PATROL_SPEED: i32 = 11;
const SHELL_EVERY: Tick = 170;
const HATCH_EVERY: Tick = 190;
const METEOR_EVERY: Tick = 90;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Patrolling,
    Roaming,
    Lunging,
}

impl Phase {
    fn of(mothership: &Alien) -> Self {
        match mothership.armour() {
            3 => Self::Patrolling,
            2 => Self::Roaming,
            _ => Self::Lunging,
        }
    }

    fn sparks_every(self) -> Tick {
        match self {
            Self::Patrolling => 85,
            Self::Roaming => 120,
            Self::Lunging => 75,
        }
    }

    fn dart_every(self) -> Tick {
        match self {
            Self::Patrolling => 100,
            Self::Roaming => 70,
            Self::Lunging => 55,
        }
    }
}

impl World {
    /// Adds a crossing of the field to the path of the mothership, who is the alien at `index`.
    pub(super) fn plan_boss_flight(&mut self, path: &mut Path, index: usize) {
        let far_side = if path.end().position.x < WIDTH / 2 { WIDTH - MARGIN } else { MARGIN };
        match Phase::of(&self.aliens[index]) {
            Phase::Patrolling => path.fly(PATROL_SPEED, at(far_side, PATROL_Y)),
            Phase::Roaming => {
                let y = self.dice.between(100, 190);
                path.fly(17, at(far_side, y));
                path.wait(30);
            }
            Phase::Lunging => {
                let x = self.target().x.clamp(MARGIN, WIDTH - MARGIN);
                path.fly(26, at(x, LUNGE_Y));
                path.wait(20);
                path.fly(22, at(far_side, PATROL_Y));
            }
        }
        path.wait(10);
    }

    /// Plans the mothership's attacks, if she is on the field. `age` is how long the wave has lasted.
    pub(super) fn plan_boss(&mut self, age: Tick) {
        let Some(index) = self.aliens.iter().position(|alien| alien.kind == AlienKind::Mothership) else { return };
        let phase = Phase::of(&self.aliens[index]);
        let centre = self.muzzle(index);
        let left_cannon = Muzzle { position: centre.position + at(-46, -10), ..centre };
        let right_cannon = Muzzle { position: centre.position + at(46, -10), ..centre };
        let is_due = |every: Tick| age % every == 0;
        if is_due(phase.sparks_every()) {
            let twist = self.dice.between(-10, 10);
            for ray in -2..=2 {
                self.plan_bomb(BombKind::Spark, centre, centre.position + at(26 * ray + twist, 100));
            }
        }
        if is_due(phase.dart_every()) {
            let cannon = if self.dice.between(0, 1) == 0 { left_cannon } else { right_cannon };
            let target = self.target();
            self.plan_bomb(BombKind::Dart, cannon, target);
        }
        if phase == Phase::Roaming && is_due(SHELL_EVERY) {
            let cannon = if is_due(2 * SHELL_EVERY) { right_cannon } else { left_cannon };
            self.plan_shell(cannon);
        }
        if phase != Phase::Patrolling && is_due(HATCH_EVERY) {
            self.hatch_from(index);
        }
        if phase == Phase::Lunging && is_due(METEOR_EVERY) {
            self.plan_meteor();
        }
    }
}
