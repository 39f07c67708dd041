//! Where the formation stands, and where it is going.

use crate::geometry::{Path, Point, at};
use crate::{Tick, WARNING_TICKS};

/// A marching alien whose centre gets this low has landed.
pub const GROUND: i32 = 500;

/// The offset that every marching alien shares.
#[derive(Clone, Debug)]
pub struct March {
    pub path: Path,
    /// 1 to the right, or -1 to the left.
    pub heading: i32,
    /// After the first landing, a second does not count until the shockwave has done its work.
    pub reeling_until: Tick,
}

impl March {
    /// The march of the wave that a game starts at, which is on the field from the start.
    pub fn in_place() -> Self {
        Self { path: Path::new(0, Point::default()), heading: 1, reeling_until: 0 }
    }

    /// Waits above the field while the banner shows, then comes down.
    pub fn entering(tick: Tick) -> Self {
        let mut path = Path::new(tick, at(0, -290));
        path.wait(WARNING_TICKS + 30);
        path.go(35, at(0, -50));
        path.go(25, Point::default());
        Self { path, ..Self::in_place() }
    }
}
