//! What the aliens throw.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Tick;
use crate::geometry::{Path, Point, Sweep, at};

/// A kind of bomb.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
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

    /// Its speed in tenths of a pixel a tick, which grows with each wave.
    pub(super) fn speed(self, wave: usize) -> i32 {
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
#[derive(Clone, Debug)]
pub struct Bomb {
    pub id: u32,
    pub kind: BombKind,
    /// The alien that fires it. If that dies first, it is never fired.
    pub source: Option<u32>,
    pub path: Path,
    /// The tick on which it bursts, on a bunker or at the end of its path.
    pub ends_at: Tick,
}

impl Bomb {
    pub fn is_fired(&self, tick: Tick) -> bool {
        self.path.start().tick <= tick
    }

    pub fn sweep(&self, tick: Tick) -> Sweep {
        Sweep { from: self.path.at(tick - 1), to: self.path.at(tick), size: self.kind.size() }
    }
}
