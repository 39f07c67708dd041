//! Planning bombs. A bomb's whole flight is fixed when it is planned.

use crate::bombs::{Bomb, BombKind};
use crate::geometry::{HEIGHT, Path, Point, at};
use crate::world::World;
use crate::{Tick, WARNING_TICKS};

/// No more are planned while this many are about, which keeps a way through and the forecast small.
const MAX_BOMBS: usize = 30;
/// Bombs come into the field and leave it this far outside, where they cannot be seen.
const OFF_SCREEN: i32 = 12;

/// Where and when a bomb sets off.
#[derive(Clone, Copy)]
pub struct Muzzle {
    /// The id of the alien that fires, if one does.
    pub source: Option<u32>,
    pub tick: Tick,
    pub position: Point,
}

impl World {
    /// The top of the field, as soon as notice allows.
    pub(super) fn muzzle_above_field(&self, x: i32) -> Muzzle {
        Muzzle { source: None, tick: self.tick + WARNING_TICKS, position: at(x, -OFF_SCREEN) }
    }

    /// Plans a bomb that flies through `towards` and off the bottom of the field.
    pub(super) fn plan_bomb(&mut self, kind: BombKind, muzzle: Muzzle, towards: Point) {
        let from = muzzle.position;
        let aim = towards - from;
        // Nothing is thrown flatter than 45 degrees, so there is always time to step aside.
        let descent = aim.y.max(aim.x.abs()).max(1);
        let end_y = HEIGHT + OFF_SCREEN;
        let end_x = from.x + aim.x * (end_y - from.y) / descent;
        self.add_bomb(kind, muzzle, at(end_x, end_y));
    }

    /// Plans a shell, and the sparks that it bursts into above the ships.
    pub(super) fn plan_shell(&mut self, muzzle: Muzzle) {
        let burst = at(muzzle.position.x, (muzzle.position.y + 60).max(300));
        let Some(tick) = self.add_bomb(BombKind::Shell, muzzle, burst) else { return };
        let spark_muzzle = Muzzle { source: None, tick, position: burst };
        for sideways in [-5, 0, 5] {
            self.plan_bomb(BombKind::Spark, spark_muzzle, burst + at(sideways, 10));
        }
    }

    /// Removes what a dead alien had yet to fire, with the sparks of any such shell.
    pub(super) fn cancel_bombs_of(&mut self, alien: u32) {
        // A shell's sparks come straight after it in the list, and start where and when it ends.
        let mut burst = None;
        self.bombs.retain(|bomb| {
            let is_cancelled = bomb.source == Some(alien) && !bomb.is_fired(self.tick);
            if is_cancelled && bomb.kind == BombKind::Shell {
                burst = Some(bomb.path.end());
            }
            let is_cancelled_spark = burst == Some(bomb.path.start());
            !is_cancelled && !is_cancelled_spark
        });
    }

    /// Adds a bomb if there is room for one. Returns the tick on which it reaches `to`, unless a bunker stops it.
    fn add_bomb(&mut self, kind: BombKind, muzzle: Muzzle, to: Point) -> Option<Tick> {
        if self.bombs.len() >= MAX_BOMBS {
            return None;
        }
        let mut path = Path::new(muzzle.tick, muzzle.position);
        path.fly(kind.speed(self.wave), to);
        let arrival = path.end().tick;
        let mut bomb = Bomb { id: self.new_id(), kind, source: muzzle.source, path, ends_at: arrival };
        // A hole that is shot in the bunker later does not let this bomb through: that would be a threat unannounced.
        let blocked = (muzzle.tick..arrival).find(|&tick| self.bunkers.first_hit(bomb.sweep(tick)).is_some());
        bomb.ends_at = blocked.unwrap_or(arrival);
        self.bombs.push(bomb);
        blocked.is_none().then_some(arrival)
    }
}
