//! Planning bombs. A bomb's whole flight is fixed when it is planned.

use crate::bombs::{Bomb, BombKind};
use crate::geometry::{HEIGHT, Path, Point, at};
use crate::world::World;
use crate::{NOTICE, Tick};

/// No more are planned while this many are about, which keeps a way through and the forecast small.
const MAX_BOMBS: usize = 30;

/// Where and when a bomb sets off.
#[derive(Clone, Copy)]
pub struct Muzzle {
    pub source: Option<u32>,
    pub tick: Tick,
    pub position: Point,
}

impl World {
    /// The top of the field, as soon as notice allows.
    pub(super) fn sky(&self, x: i32) -> Muzzle {
        Muzzle { source: None, tick: self.tick + NOTICE, position: at(x, -12) }
    }

    /// Plans a bomb that flies through `towards` and off the bottom of the field.
    pub(super) fn throw(&mut self, kind: BombKind, muzzle: Muzzle, towards: Point) {
        let (from, floor) = (muzzle.position, HEIGHT + 12);
        // Nothing is thrown flatter than 45 degrees, so there is always time to step aside.
        let aim = at(towards.x - from.x, (towards.y - from.y).max((towards.x - from.x).abs()).max(1));
        self.plan(kind, muzzle, at(from.x + aim.x * (floor - from.y) / aim.y, floor));
    }

    /// Plans a shell, and the sparks that it bursts into above the ships.
    pub(super) fn lob(&mut self, muzzle: Muzzle) {
        let burst = at(muzzle.position.x, (muzzle.position.y + 60).max(300));
        if let Some(tick) = self.plan(BombKind::Shell, muzzle, burst) {
            for sideways in [-5, 0, 5] {
                self.throw(BombKind::Spark, Muzzle { source: None, tick, position: burst }, burst + at(sideways, 10));
            }
        }
    }

    /// Removes what a dead alien had yet to fire, with the sparks of any such shell.
    pub(super) fn cancel_bombs_of(&mut self, alien: u32) {
        let mut burst = None;
        self.bombs.retain(|bomb| {
            let is_cancelled = bomb.source == Some(alien) && !bomb.is_fired(self.tick);
            if is_cancelled && bomb.kind == BombKind::Shell {
                burst = Some(bomb.path.end());
            }
            !is_cancelled && burst != Some(bomb.path.start())
        });
    }

    /// Returns the tick that it reaches `to`, unless something stops it first.
    fn plan(&mut self, kind: BombKind, muzzle: Muzzle, to: Point) -> Option<Tick> {
        if self.bombs.len() >= MAX_BOMBS {
            return None;
        }
        let mut path = Path::from(muzzle.tick, muzzle.position);
        let arrival = path.fly(kind.speed(self.wave), to).end().0;
        let mut bomb = Bomb { id: self.new_id(), kind, source: muzzle.source, path, ends_at: arrival };
        // A hole that is shot in the bunker later does not let this bomb through: that would be a threat unannounced.
        let blocked = (muzzle.tick..arrival).find(|&tick| self.bunkers.first_hit(bomb.sweep(tick)).is_some());
        bomb.ends_at = blocked.unwrap_or(arrival);
        self.bombs.push(bomb);
        blocked.is_none().then_some(arrival)
    }
}
