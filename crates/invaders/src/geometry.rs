//! The field, paths across it, and the test for a hit. All in whole pixels, with `y` growing downward.

use std::ops::{Add, Sub};

use crate::Tick;

pub const WIDTH: i32 = 480;
pub const HEIGHT: i32 = 560;

/// A position, an offset or a size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: i32,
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

/// A place on a path, and the tick of arrival there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Waypoint {
    pub tick: Tick,
    pub position: Point,
}

/// Straight legs between waypoints. Before the first waypoint and after the last, whatever follows it stands still.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// There is at least one, and they are in order of time.
    pub(super) waypoints: Vec<Waypoint>,
}

impl Path {
    pub(super) fn new(tick: Tick, position: Point) -> Self {
        Self { waypoints: vec![Waypoint { tick, position }] }
    }

    /// Where it is at a tick, to the nearest pixel.
    pub fn at(&self, tick: Tick) -> Point {
        let reached = self.count_reached_by(tick);
        if reached == 0 {
            return self.start().position;
        }
        let from = self.waypoints[reached - 1];
        let Some(to) = self.waypoints.get(reached) else { return from.position };
        let leg = to.position - from.position;
        let elapsed = tick - from.tick;
        let duration = to.tick - from.tick;
        // This is `length * elapsed / duration`, with halves rounded up.
        let covered = |length: i32| (2 * length * elapsed + duration).div_euclid(2 * duration);
        from.position + at(covered(leg.x), covered(leg.y))
    }

    pub fn start(&self) -> Waypoint {
        self.waypoints.first().copied().unwrap_or_default()
    }

    pub(super) fn end(&self) -> Waypoint {
        self.waypoints.last().copied().unwrap_or_default()
    }

    /// Adds a leg that takes `ticks`.
    pub(super) fn go(&mut self, ticks: Tick, to: Point) {
        let tick = self.end().tick + ticks.max(1);
        self.waypoints.push(Waypoint { tick, position: to });
    }

    /// Adds a leg at `speed` tenths of a pixel a tick.
    pub(super) fn fly(&mut self, speed: i32, to: Point) {
        let distance = (to - self.end().position).length();
        self.go(distance * 10 / speed, to);
    }

    pub(super) fn wait(&mut self, ticks: Tick) {
        self.go(ticks, self.end().position);
    }

    pub(super) fn shifted(&self, offset: Point) -> Self {
        let mut shifted = self.clone();
        for waypoint in &mut shifted.waypoints {
            waypoint.position = waypoint.position + offset;
        }
        shifted
    }

    /// Just the legs that matter from one tick to another.
    pub(super) fn between(&self, from: Tick, until: Tick) -> Self {
        let first = self.count_reached_by(from).saturating_sub(1);
        let last = self.count_reached_by(until - 1).clamp(first, self.waypoints.len() - 1);
        Self { waypoints: self.waypoints[first..=last].to_vec() }
    }

    /// Drops the legs that have ended by `tick`.
    pub(super) fn drop_legs_before(&mut self, tick: Tick) {
        let ended = self.count_reached_by(tick).saturating_sub(1);
        self.waypoints.drain(..ended);
    }

    /// How many waypoints have been reached by `tick`.
    fn count_reached_by(&self, tick: Tick) -> usize {
        self.waypoints.partition_point(|waypoint| waypoint.tick <= tick)
    }
}

/// A box as it moves through one tick.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    /// Its centre at the start of the tick.
    pub from: Point,
    /// Its centre at the end of the tick.
    pub to: Point,
    /// Its width and height, both even.
    pub size: Point,
}

impl Sweep {
    /// A box that does not move.
    pub fn still(centre: Point, size: Point) -> Self {
        Self { from: centre, to: centre, size }
    }

    /// If the two touch at any instant of the tick, how soon they do, in thousandths of it.
    ///
    /// Testing only where they end up would let a fast shot jump over a thin target.
    #[inline]
    pub fn meets(self, other: Self) -> Option<i32> {
        // Seen from `other`, with both sizes added together, this is one box that may pass over the origin.
        let from = self.from - other.from;
        let to = self.to - other.to;
        let size = self.size + other.size;
        let is_apart = |from: i32, to: i32, size: i32| from.min(to) > size / 2 || from.max(to) < -size / 2;
        if is_apart(from.y, to.y, size.y) || is_apart(from.x, to.x, size.x) {
            None
        } else {
            Self { from, to, size }.reaches_origin()
        }
    }

    /// The exact test, which few pairs get as far as. The box must cover the origin on both axes at once.
    fn reaches_origin(self) -> Option<i32> {
        let Self { from, to, size } = self;
        let mut enters = Fraction::ZERO;
        let mut leaves = Fraction::ONE;
        for (from, to, reach) in [(from.x, to.x, size.x / 2), (from.y, to.y, size.y / 2)] {
            let speed = (to - from).abs();
            // `meets` has already found that it covers the origin on an axis along which it does not move.
            if speed == 0 {
                continue;
            }
            let distance = if to > from { -from } else { from };
            let enters_on_axis = Fraction { numerator: distance - reach, denominator: speed };
            let leaves_on_axis = Fraction { numerator: distance + reach, denominator: speed };
            if enters.is_less_than(enters_on_axis) {
                enters = enters_on_axis;
            }
            if leaves_on_axis.is_less_than(leaves) {
                leaves = leaves_on_axis;
            }
        }
        if leaves.is_less_than(enters) {
            return None;
        }
        Some(enters.numerator * 1000 / enters.denominator)
    }
}

/// An exact part of a tick. The denominator is positive.
#[derive(Clone, Copy)]
struct Fraction {
    numerator: i32,
    denominator: i32,
}

impl Fraction {
    const ZERO: Self = Self { numerator: 0, denominator: 1 };
    const ONE: Self = Self { numerator: 1, denominator: 1 };

    fn is_less_than(self, other: Self) -> bool {
        self.numerator * other.denominator < other.numerator * self.denominator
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
            let from = shot.from - target.from;
            let to = shot.to - target.to;
            let size = shot.size + target.size;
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
