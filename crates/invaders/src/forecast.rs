//! The next second of a game, in a compact form that a browser can draw without knowing the rules.

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use crate::aliens::{Alien, Motion};
use crate::bunkers::{CELL, COLUMNS, CORNERS};
use crate::geometry::{Path, Point};
use crate::march::GROUND;
use crate::ships::FLIGHT_ZONE;
use crate::world::{EventKind, World};
use crate::{AlienKind, BombKind, NOTICE, PickupKind, Tick};

/// How long before a wave is in place its banner goes up, and how long after it comes down.
const BANNER: (Tick, Tick) = (150, 100);

/// Where everything will be for the next `ticks` ticks, unless a ship destroys or touches it first.
///
/// Its ticks count from the view's, and each list of things is a list of tuples.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Forecast {
    /// How far ahead it holds.
    pub ticks: Tick,
    /// Waypoints as `[tick, x, y, tick, x, y, …]`, joined by straight lines. The first path is the march.
    #[schema(value_type = Vec<Vec<i32>>)]
    pub paths: Vec<Waypoints>,
    /// `[kind, colour, hit points, armour from 1 to 3]`, shared by the aliens that are alike.
    #[schema(value_type = Vec<Vec<serde_json::Value>>)]
    pub looks: Vec<(AlienKind, String, i32, i32)>,
    /// `[id, look, path, x, y]`, where `x` and `y` are added to the path.
    #[schema(value_type = Vec<Vec<i32>>)]
    pub aliens: Vec<(u32, usize, usize, i32, i32)>,
    /// `[alien, from, until]`: when a warden's shield is up, or a phantom is faded.
    #[schema(value_type = Vec<Vec<i32>>)]
    pub guards: Vec<(u32, Tick, Tick)>,
    /// `[id, kind, path, end, alien]`. It flies from its path's first tick until `end`. `alien` is 0 if none fires it.
    #[schema(value_type = Vec<Vec<serde_json::Value>>)]
    pub bombs: Vec<(u32, BombKind, usize, Tick, u32)>,
    /// `[id, kind, path]`.
    #[schema(value_type = Vec<Vec<serde_json::Value>>)]
    pub pickups: Vec<(u32, PickupKind, usize)>,
    /// `[x, y, dx, dy, damage, the aliens that it has gone through or null if it does not pierce]`.
    #[schema(value_type = Vec<Vec<serde_json::Value>>)]
    pub shots: Vec<ShotTuple>,
    /// `[left, top, cells]`, where each bit of `cells` is a cell that stands, row by row from the top left.
    #[schema(value_type = Vec<Vec<i64>>)]
    pub bunkers: Vec<(i32, i32, u32)>,
    /// `[side of a cell, cells in a row]`.
    #[schema(value_type = Vec<i32>)]
    pub bunker_grid: (i32, i32),
    /// `[left, top, right, bottom]`: where a ship's centre can go.
    pub zone: [i32; 4],
    /// The `y` at which aliens land.
    pub ground: i32,
    /// `[tick, kind, x, y, number]`, for the second that has just passed.
    #[schema(value_type = Vec<Vec<serde_json::Value>>)]
    pub events: Vec<(Tick, EventKind, i32, i32, i32)>,
    /// `[name, news, from, until]`, while a wave is arriving.
    #[schema(required, value_type = Option<Vec<serde_json::Value>>)]
    pub banner: Option<(&'static str, &'static str, Tick, Tick)>,
}

type ShotTuple = (i32, i32, i32, i32, i32, Option<Vec<u32>>);

/// A path, written with its ticks counted from a given one.
#[derive(Clone, Debug)]
pub struct Waypoints {
    /// The path, in the game's own ticks.
    pub path: Path,
    origin: Tick,
}

impl Serialize for Waypoints {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let numbers = self.path.waypoints().iter().flat_map(|&(tick, Point { x, y })| [tick - self.origin, x, y]);
        serializer.collect_seq(numbers)
    }
}

impl Forecast {
    pub(super) fn of(world: &World) -> Self {
        Self::reaching(world, NOTICE)
    }

    /// The present in the same form, with nothing of what is to come. Each path is one point.
    pub(super) fn still(world: &World) -> Self {
        let mut still = Self::reaching(world, 0);
        for Waypoints { path, origin } in &mut still.paths {
            *path = Path::from(*origin, path.at(*origin));
        }
        still.bombs.iter_mut().for_each(|(_, _, _, end, _)| *end = NOTICE);
        still.guards.iter_mut().for_each(|(_, _, until)| *until = NOTICE);
        still
    }

    fn reaching(world: &World, ticks: Tick) -> Self {
        let (now, (low, high)) = (world.tick, FLIGHT_ZONE);
        let (wave, arrival) = (world.design(), world.wave_starts_at - now);
        let mut forecast = Self {
            ticks,
            paths: Vec::new(),
            looks: Vec::new(),
            aliens: Vec::with_capacity(world.aliens.len()),
            guards: Vec::new(),
            bombs: Vec::new(),
            pickups: Vec::new(),
            shots: (world.shots.iter())
                .map(|shot| {
                    let (Point { x, y }, pierced) = (shot.position, shot.pierces.then(|| shot.pierced.clone()));
                    (x, y, shot.velocity.x, shot.velocity.y, shot.damage, pierced)
                })
                .collect(),
            bunkers: CORNERS.iter().zip(world.bunkers.0).map(|(corner, cells)| (corner.x, corner.y, cells)).collect(),
            bunker_grid: (CELL, COLUMNS),
            zone: [low.x, low.y, high.x, high.y],
            ground: GROUND,
            events: (world.events.iter())
                .map(|event| (event.tick - now, event.kind, event.position.x, event.position.y, event.number))
                .collect(),
            banner: (arrival + BANNER.1 > 0).then_some((wave.name, wave.news, arrival - BANNER.0, arrival + BANNER.1)),
        };
        forecast.add_path(&world.march.path, now);
        for alien in &world.aliens {
            forecast.add_alien(alien, now);
        }
        for bomb in world.bombs.iter().filter(|bomb| bomb.is_fired(now + ticks)) {
            let path = forecast.add_path(&bomb.path, now);
            forecast.bombs.push((bomb.id, bomb.kind, path, bomb.ends_at - now, bomb.source.unwrap_or(0)));
        }
        for pickup in world.pickups.iter().filter(|pickup| pickup.path.start().0 <= now + ticks) {
            let path = forecast.add_path(&pickup.path, now);
            forecast.pickups.push((pickup.id, pickup.kind, path));
        }
        forecast
    }

    fn add_path(&mut self, path: &Path, now: Tick) -> usize {
        self.paths.push(Waypoints { path: path.between(now, now + self.ticks), origin: now });
        self.paths.len() - 1
    }

    fn add_alien(&mut self, alien: &Alien, now: Tick) {
        let known = self.looks.iter().position(|look| (look.0, look.2) == (alien.kind, alien.hit_points));
        let look = known.unwrap_or_else(|| {
            self.looks.push((alien.kind, alien.colour(), alien.hit_points, alien.armour()));
            self.looks.len() - 1
        });
        let (path, offset) = match &alien.motion {
            Motion::Marching(slot) => (0, *slot),
            Motion::Flying(path) => (self.add_path(path, now), Point::default()),
        };
        self.aliens.push((alien.id, look, path, offset.x, offset.y));
        if let Some((from, until)) = alien.guard(now).filter(|&(from, _)| from <= now + self.ticks) {
            self.guards.push((alien.id, from - now, until - now));
        }
    }
}
