//! What the aliens throw. A bomb's whole flight is fixed when it is planned.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::geometry::{HEIGHT, Path, Point, Sweep, at};
use super::world::World;
use super::{NOTICE, Tick};

/// No more are planned while this many are about, which keeps a way through and the forecast small.
const MAX_BOMBS: usize = 30;

/// A kind of bomb.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum BombKind {
    /// Falls straight down.
    Bolt,
    /// Fast, and aimed.
    Dart,
    /// Slow and heavy. It bursts into sparks.
    Shell,
    /// Flies out at an angle.
    Spark,
    /// A rock from above, which does double damage.
    Meteor,
}

impl BombKind {
    /// Its width and height.
    pub fn size(self) -> Point {
        match self {
            Self::Bolt => at(4, 12),
            Self::Dart | Self::Spark => at(6, 6),
            Self::Shell => at(12, 12),
            Self::Meteor => at(20, 20),
        }
    }

    pub(super) fn damage(self) -> i32 {
        if self == Self::Meteor { 2 } else { 1 }
    }

    /// In tenths of a pixel a tick.
    fn speed(self, wave: usize) -> i32 {
        let base = match self {
            Self::Shell => 16,
            Self::Spark => 22,
            Self::Bolt | Self::Meteor => 26,
            Self::Dart => 44,
        };
        base + base * wave as i32 / 14
    }
}

/// A bomb that is in flight, or soon will be.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bomb {
    pub id: u32,
    pub kind: BombKind,
    /// The alien that fires it. If that dies first, it is never fired.
    pub source: Option<u32>,
    pub path: Path,
    /// It bursts here on its path, on a bunker or at the path's end.
    pub ends_at: Tick,
}

impl Bomb {
    pub fn is_fired(&self, tick: Tick) -> bool {
        self.path.start().0 <= tick
    }

    pub fn sweep(&self, tick: Tick) -> Sweep {
        Sweep { from: self.path.at(tick - 1), to: self.path.at(tick), size: self.kind.size() }
    }
}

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
