//! The field, paths across it, and the test for a hit. All in whole pixels, with `y` growing downward.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use crate::Tick;

/// The field's width.
pub const WIDTH: i32 = 480;
/// The field's height.
pub const HEIGHT: i32 = 560;

/// A position, an offset or a size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Across.
    pub x: i32,
    /// Down.
    pub y: i32,
}

/// Short for a [`Point`].
pub const fn at(x: i32, y: i32) -> Point {
    Point { x, y }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        at(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        at(self.x - other.x, self.y - other.y)
    }
}

impl Point {
    /// The distance from the origin.
    pub fn length(self) -> i32 {
        (self.x * self.x + self.y * self.y).isqrt()
    }
}

/// Straight legs between waypoints, each with the tick of arrival. Before the first and after the last, it stands still.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Path(pub(super) Vec<(Tick, Point)>);

impl Path {
    pub(super) fn from(tick: Tick, start: Point) -> Self {
        Self(vec![(tick, start)])
    }

    /// Where it is at a tick, to the nearest pixel.
    pub fn at(&self, tick: Tick) -> Point {
        let next = self.0.partition_point(|&(arrival, _)| arrival <= tick);
        let (Some(&(left, from)), Some(&(arrival, to))) = (self.0.get(next.wrapping_sub(1)), self.0.get(next)) else {
            return if next == 0 { self.start().1 } else { self.end().1 };
        };
        let part = |length: i32| (2 * length * (tick - left) + arrival - left).div_euclid(2 * (arrival - left));
        from + at(part(to.x - from.x), part(to.y - from.y))
    }

    /// The first waypoint.
    pub fn start(&self) -> (Tick, Point) {
        self.0.first().copied().unwrap_or_default()
    }

    /// The last.
    pub fn end(&self) -> (Tick, Point) {
        self.0.last().copied().unwrap_or_default()
    }

    /// Adds a leg that takes `ticks`.
    pub(super) fn go(&mut self, ticks: Tick, to: Point) -> &mut Self {
        self.0.push((self.end().0 + ticks.max(1), to));
        self
    }

    /// Adds a leg at `speed` tenths of a pixel a tick.
    pub(super) fn fly(&mut self, speed: i32, to: Point) -> &mut Self {
        self.go((to - self.end().1).length() * 10 / speed, to)
    }

    pub(super) fn wait(&mut self, ticks: Tick) -> &mut Self {
        self.go(ticks, self.end().1)
    }

    pub(super) fn shifted(&self, offset: Point) -> Self {
        Self(self.0.iter().map(|&(tick, point)| (tick, point + offset)).collect())
    }

    /// Just the legs that matter from one tick to another.
    pub(super) fn between(&self, from: Tick, until: Tick) -> Self {
        let first = self.0.partition_point(|&(arrival, _)| arrival <= from).saturating_sub(1);
        let last = self.0.partition_point(|&(arrival, _)| arrival < until).min(self.0.len() - 1);
        Self(self.0[first..=last.max(first)].to_vec())
    }

    /// Drops the legs that ended before a tick.
    pub(super) fn forget(&mut self, before: Tick) {
        let past = self.0.partition_point(|&(arrival, _)| arrival <= before).saturating_sub(1);
        self.0.drain(..past);
    }

    pub(super) fn waypoints(&self) -> &[(Tick, Point)] {
        &self.0
    }
}

/// A box as it moves through one tick.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    /// Its centre before.
    pub from: Point,
    /// Its centre after.
    pub to: Point,
    /// Its width and height, both even.
    pub size: Point,
}

impl Sweep {
    /// If the two touch at any instant of the tick, how soon they do, in thousandths of it.
    ///
    /// Testing only where they end up would let a fast shot jump over a thin target.
    #[inline]
    pub fn meets(self, other: Self) -> Option<i32> {
        let (from, to, size) = (self.from - other.from, self.to - other.to, self.size + other.size);
        let is_apart = |from: i32, to: i32, size: i32| from.min(to) > size / 2 || from.max(to) < -size / 2;
        if is_apart(from.y, to.y, size.y) || is_apart(from.x, to.x, size.x) {
            None
        } else {
            Self { from, to, size }.reaches_origin()
        }
    }

    /// The exact test, which few pairs get as far as.
    fn reaches_origin(self) -> Option<i32> {
        let Self { from, to, size } = self;
        let (mut enters, mut leaves) = ((0, 1), (1, 1));
        let is_before = |(a, b): (i32, i32), (c, d): (i32, i32)| a * d < c * b;
        for (from, to, reach) in [(from.x, to.x, size.x / 2), (from.y, to.y, size.y / 2)] {
            let (from, speed) = if to >= from { (from, to - from) } else { (-from, from - to) };
            if speed > 0 && is_before(enters, (-reach - from, speed)) {
                enters = (-reach - from, speed);
            }
            if speed > 0 && is_before((reach - from, speed), leaves) {
                leaves = (reach - from, speed);
            }
        }
        (!is_before(leaves, enters)).then(|| enters.0 * 1000 / enters.1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn sweep() -> impl Strategy<Value = Sweep> {
        let point = || (-150..150, -150..150).prop_map(|(x, y)| at(x, y));
        (point(), point(), 1..20, 1..20).prop_map(|(from, to, x, y)| Sweep { from, to, size: at(2 * x, 2 * y) })
    }

    proptest! {
        #![proptest_config(parlour_testing::seeded(3000))]

        #[test]
        fn no_shot_passes_through_a_target_at_any_speed_or_offset(shot in sweep(), target in sweep()) {
            let (from, to, size) = (shot.from - target.from, shot.to - target.to, shot.size + target.size);
            let gap = |instant: i32| {
                let apart = |from: i32, to: i32, size: i32| (from * 1000 + (to - from) * instant).abs() - size * 500;
                apart(from.x, to.x, size.x).max(apart(from.y, to.y, size.y))
            };
            let nearest = (0..=1000).map(gap).min().unwrap();
            match shot.meets(target) {
                // A thousandth of a tick covers at most 0.6 px.
                Some(instant) => prop_assert!(gap(instant) <= 600),
                None => prop_assert!(nearest > 0),
            }
        }
    }
}
