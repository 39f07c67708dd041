//! The next second of a game, in a compact form that a browser can draw without knowing the rules.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::aliens::{Alien, Motion};
use crate::bunkers::{CELL, COLUMNS, CORNERS};
use crate::geometry::{Path, Waypoint};
use crate::march::GROUND;
use crate::ships::{FLIGHT_ZONE, Shot};
use crate::world::{Event, EventKind, World};
use crate::{AlienKind, BombKind, PickupKind, Tick, WARNING_TICKS};

/// A wave's banner goes up this long before the wave is in place.
const BANNER_TICKS_BEFORE: Tick = 150;
/// A wave's banner comes down this long after the wave is in place.
const BANNER_TICKS_AFTER: Tick = 100;
/// The index of the march among a forecast's paths.
const MARCH_PATH: usize = 0;

/// Where everything will be for the next `ticks` ticks, unless a ship destroys or touches it first.
///
/// Its ticks count from the view's, and each list of things is a list of tuples.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Forecast {
    /// How far ahead it holds.
    pub ticks: Tick,
    /// Waypoints as `[tick, x, y, tick, x, y, …]`, joined by straight lines. The first path is the march.
    #[schemars(with = "Vec<Vec<i32>>")]
    pub paths: Vec<Waypoints>,
    /// `[kind, colour, hit points, armour from 1 to 3]`, shared by the aliens that are alike.
    #[schemars(with = "Vec<Vec<serde_json::Value>>")]
    pub looks: Vec<(AlienKind, String, i32, i32)>,
    /// `[id, look, path, x, y]`, where `x` and `y` are added to the path.
    #[schemars(with = "Vec<Vec<i32>>")]
    pub aliens: Vec<(u32, usize, usize, i32, i32)>,
    /// `[alien, from, until]`: when a warden's shield is up, or a phantom is faded.
    #[schemars(with = "Vec<Vec<i32>>")]
    pub guards: Vec<(u32, Tick, Tick)>,
    /// `[id, kind, path, end, alien]`. It flies from its path's first tick until `end`. `alien` is 0 if none fires it.
    #[schemars(with = "Vec<Vec<serde_json::Value>>")]
    pub bombs: Vec<(u32, BombKind, usize, Tick, u32)>,
    /// `[id, kind, path]`.
    #[schemars(with = "Vec<Vec<serde_json::Value>>")]
    pub pickups: Vec<(u32, PickupKind, usize)>,
    /// `[x, y, dx, dy, damage, the aliens that it has gone through or null if it does not pierce]`.
    #[schemars(with = "Vec<Vec<serde_json::Value>>")]
    pub shots: Vec<ShotTuple>,
    /// `[left, top, cells]`, where each bit of `cells` is a cell that stands, row by row from the top left.
    #[schemars(with = "Vec<Vec<i64>>")]
    pub bunkers: Vec<(i32, i32, u32)>,
    /// `[side of a cell, cells in a row]`.
    #[schemars(with = "Vec<i32>")]
    pub bunker_grid: (i32, i32),
    /// `[left, top, right, bottom]`: where a ship's centre can go.
    #[schemars(with = "Vec<i32>")]
    pub zone: [i32; 4],
    /// The `y` at which aliens land.
    pub ground: i32,
    /// `[tick, kind, x, y, number]`, for the second that has just passed.
    #[schemars(with = "Vec<Vec<serde_json::Value>>")]
    pub events: Vec<(Tick, EventKind, i32, i32, i32)>,
    /// `[name, news, from, until]`, while a wave is arriving.
    #[schemars(with = "Option<Vec<serde_json::Value>>")]
    pub banner: Option<(&'static str, &'static str, Tick, Tick)>,
}

type ShotTuple = (i32, i32, i32, i32, i32, Option<Vec<u32>>);

/// A path, written with its ticks counted from `origin`.
#[derive(Clone, Debug)]
pub struct Waypoints {
    /// The path, in the game's own ticks.
    pub path: Path,
    origin: Tick,
}

impl Serialize for Waypoints {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let numbers = self
            .path
            .waypoints
            .iter()
            .flat_map(|&Waypoint { tick, position }| [tick - self.origin, position.x, position.y]);
        serializer.collect_seq(numbers)
    }
}

impl Forecast {
    pub(super) fn of(world: &World) -> Self {
        Self::reaching(world, WARNING_TICKS)
    }

    /// The present in the same form, with nothing of what is to come. Each path is one point.
    pub(super) fn still(world: &World) -> Self {
        let mut still = Self::reaching(world, 0);
        for Waypoints { path, origin } in &mut still.paths {
            *path = Path::new(*origin, path.at(*origin));
        }
        // When a bomb or a guard will end is part of what is to come, so all are given the same end.
        for (_, _, _, end, _) in &mut still.bombs {
            *end = WARNING_TICKS;
        }
        for (_, _, until) in &mut still.guards {
            *until = WARNING_TICKS;
        }
        still
    }

    /// A forecast of the next `ticks` ticks.
    fn reaching(world: &World, ticks: Tick) -> Self {
        let now = world.tick;
        let mut forecast = Self {
            ticks,
            paths: Vec::new(),
            looks: Vec::new(),
            aliens: Vec::with_capacity(world.aliens.len()),
            guards: Vec::new(),
            bombs: Vec::new(),
            pickups: Vec::new(),
            shots: world.shots.iter().map(shot_tuple).collect(),
            bunkers: CORNERS.iter().zip(world.bunkers.0).map(|(corner, cells)| (corner.x, corner.y, cells)).collect(),
            bunker_grid: (CELL, COLUMNS),
            zone: [FLIGHT_ZONE.left, FLIGHT_ZONE.top, FLIGHT_ZONE.right, FLIGHT_ZONE.bottom],
            ground: GROUND,
            events: world.events.iter().map(|event| event_tuple(event, now)).collect(),
            banner: banner(world),
        };
        forecast.add_path(&world.march.path, now);
        for alien in &world.aliens {
            forecast.add_alien(alien, now);
        }
        for bomb in world.bombs.iter().filter(|bomb| bomb.is_fired(now + ticks)) {
            let path = forecast.add_path(&bomb.path, now);
            forecast.bombs.push((bomb.id, bomb.kind, path, bomb.ends_at - now, bomb.source.unwrap_or(0)));
        }
        for pickup in world.pickups.iter().filter(|pickup| pickup.is_dropped(now + ticks)) {
            let path = forecast.add_path(&pickup.path, now);
            forecast.pickups.push((pickup.id, pickup.kind, path));
        }
        forecast
    }

    /// Returns the path's index.
    fn add_path(&mut self, path: &Path, now: Tick) -> usize {
        self.paths.push(Waypoints { path: path.between(now, now + self.ticks), origin: now });
        self.paths.len() - 1
    }

    /// Returns the index of an alien's look, which is added unless an earlier alien has the same.
    fn add_look(&mut self, alien: &Alien) -> usize {
        let known = self
            .looks
            .iter()
            .position(|&(kind, _, hit_points, _)| kind == alien.kind && hit_points == alien.hit_points);
        if let Some(index) = known {
            return index;
        }
        self.looks.push((alien.kind, alien.colour(), alien.hit_points, alien.armour()));
        self.looks.len() - 1
    }

    fn add_alien(&mut self, alien: &Alien, now: Tick) {
        let look = self.add_look(alien);
        match &alien.motion {
            Motion::Marching(slot) => self.aliens.push((alien.id, look, MARCH_PATH, slot.x, slot.y)),
            Motion::Flying(path) => {
                let path = self.add_path(path, now);
                self.aliens.push((alien.id, look, path, 0, 0));
            }
        }
        if let Some(guard) = alien.guard(now)
            && guard.start <= now + self.ticks
        {
            self.guards.push((alien.id, guard.start - now, guard.end - now));
        }
    }
}

fn shot_tuple(shot: &Shot) -> ShotTuple {
    let pierced = shot.pierces.then(|| shot.pierced.clone());
    (shot.position.x, shot.position.y, shot.velocity.x, shot.velocity.y, shot.damage, pierced)
}

fn event_tuple(event: &Event, now: Tick) -> (Tick, EventKind, i32, i32, i32) {
    (event.tick - now, event.kind, event.position.x, event.position.y, event.number)
}

fn banner(world: &World) -> Option<(&'static str, &'static str, Tick, Tick)> {
    let arrival = world.wave_starts_at - world.tick;
    let until = arrival + BANNER_TICKS_AFTER;
    if until <= 0 {
        return None;
    }
    let wave = world.current_wave();
    Some((wave.name, wave.news, arrival - BANNER_TICKS_BEFORE, until))
}
