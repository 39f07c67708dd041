//! The kinds of alien, and what each is like.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Tick;
use crate::geometry::{Path, Point, at};

/// A warden's shield and a phantom's fading come round this often.
const GUARD_CYCLE: Tick = 190;
/// How long a shield stays up, or a phantom stays faded.
const GUARD_TICKS: Tick = 90;
/// Each alien's cycle is shifted by this much times its id, so that they are not all guarded at once.
const GUARD_STAGGER: Tick = 37;
/// The armour of an alien that looks undamaged.
pub const FULL_ARMOUR: i32 = 3;

/// What an alien is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AlienKind {
    /// Keeps its place in the march, and drops bombs straight down.
    Marcher,
    /// Leaves the march to swoop at a ship, again and again.
    Diver,
    /// Fires fast darts at where a ship is.
    Sniper,
    /// Breaks into two mites when it dies.
    Splitter,
    /// A small, quick diver.
    Mite,
    /// Raises a shield that stops shots.
    Warden,
    /// Drops shells that burst into three.
    Bomber,
    /// Fades, so that shots go through it.
    Phantom,
    /// Hatches mites for as long as it lives.
    Hive,
    /// Crosses the top, harmless and worth a bonus.
    Saucer,
    /// A friend, which drops a pickup. Shots do not touch it.
    Courier,
    /// The boss.
    Mothership,
}

impl AlienKind {
    /// Its width and height.
    pub fn size(self) -> Point {
        match self {
            Self::Mite => at(14, 12),
            Self::Saucer => at(34, 14),
            Self::Hive => at(30, 24),
            Self::Mothership => at(124, 56),
            _ => at(26, 20),
        }
    }

    /// Whether it must be destroyed, and hurts to touch.
    pub fn is_hostile(self) -> bool {
        !matches!(self, Self::Saucer | Self::Courier)
    }

    /// The hit points that it starts with. A marcher may have fewer.
    pub(super) fn max_hit_points(self) -> i32 {
        match self {
            Self::Mite | Self::Saucer | Self::Courier => 1,
            Self::Diver | Self::Sniper | Self::Splitter | Self::Warden | Self::Phantom => 2,
            Self::Marcher | Self::Bomber => 3,
            Self::Hive => 6,
            Self::Mothership => 150,
        }
    }

    pub(super) fn points(self, hit_points: i32) -> i32 {
        match self {
            Self::Courier => 0,
            Self::Marcher | Self::Mite => 10 * hit_points,
            Self::Diver | Self::Splitter => 40,
            Self::Sniper | Self::Warden | Self::Bomber | Self::Phantom => 60,
            Self::Hive => 150,
            Self::Saucer => 300,
            Self::Mothership => 5000,
        }
    }
}

/// How an alien gets about.
#[derive(Clone, Debug)]
pub enum Motion {
    /// At this offset from the march.
    Marching(Point),
    /// On a path of its own.
    Flying(Path),
}

#[derive(Clone, Debug)]
pub struct Alien {
    pub id: u32,
    pub kind: AlienKind,
    pub hit_points: i32,
    /// What destroying it is worth, before the combo.
    pub points: i32,
    pub motion: Motion,
    /// Until this tick it is newly hatched, and harmless.
    pub armed_at: Tick,
}

impl Alien {
    pub fn new(id: u32, kind: AlienKind, hit_points: i32, motion: Motion) -> Self {
        Self { id, kind, hit_points, points: kind.points(hit_points), motion, armed_at: 0 }
    }

    /// Where it is at a tick, given where the march is then.
    pub fn position(&self, tick: Tick, march: Point) -> Point {
        match &self.motion {
            Motion::Marching(slot) => march + *slot,
            Motion::Flying(path) => path.at(tick),
        }
    }

    /// Its offset from the march, if it is marching.
    pub fn slot(&self) -> Option<Point> {
        if let Motion::Marching(slot) = self.motion { Some(slot) } else { None }
    }

    /// The present or next stretch of ticks in which shots do it no harm.
    pub fn guard(&self, tick: Tick) -> Option<Range<Tick>> {
        if !matches!(self.kind, AlienKind::Warden | AlienKind::Phantom) {
            return None;
        }
        let into_cycle = (tick + self.id as Tick * GUARD_STAGGER) % GUARD_CYCLE;
        let cycle_start = tick - into_cycle;
        let start = if into_cycle < GUARD_TICKS { cycle_start } else { cycle_start + GUARD_CYCLE };
        Some(start..start + GUARD_TICKS)
    }

    pub fn is_guarded(&self, tick: Tick) -> bool {
        self.guard(tick).is_some_and(|guard| guard.contains(&tick))
    }

    /// How whole it looks: its hit points in thirds of the most that it can have, rounded up.
    pub fn armour(&self) -> i32 {
        let full = self.kind.max_hit_points().max(FULL_ARMOUR);
        (FULL_ARMOUR * self.hit_points + full - 1) / full
    }

    /// A CSS colour, which every hit changes.
    pub fn colour(&self) -> String {
        const BY_HIT_POINTS: [&str; 6] = ["#6ef08c", "#ffc94d", "#ff6b9d", "#b98cff", "#5cc8ff", "#e8ecff"];
        match self.kind {
            AlienKind::Saucer => "#ff5a4f".into(),
            AlienKind::Courier => "#7df9ff".into(),
            AlienKind::Mothership => format!("#{:02x}64{:02x}", 255 - self.hit_points / 2, 80 + self.hit_points),
            _ => BY_HIT_POINTS[(self.hit_points - 1).clamp(0, 5) as usize].into(),
        }
    }
}
