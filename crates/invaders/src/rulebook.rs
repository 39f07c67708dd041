//! The numbers of the game, for those who write bots. Each is read from the code that plays by it.

use schemars::JsonSchema;
use serde::Serialize;

use crate::attacks::{COURIER_SPEED, DIVER_SPEED, MITE_SPEED, PICKUP_SPEED, SAUCER_SPEED};
use crate::boss::PATROL_SPEED;
use crate::geometry::{HEIGHT, Point, WIDTH, at};
use crate::march::GROUND;
use crate::ships::{self, FLIGHT_ZONE, Gun, Ship};
use crate::waves::WAVES;
use crate::{AlienKind, BombKind, LATEST_RULES, PickupKind, SECOND, ShipKind, Tick};

/// The sizes, speeds and worth of everything on the field.
///
/// A thing's `width` and `height` are those of its hit box, which is centred on its `x` and `y`. Two things meet if their
/// boxes touch at any moment of a tick. A speed is in pixels a tick.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "InvadersRules")]
pub struct Rulebook {
    /// The version of the rules.
    rules: u32,
    ticks_per_second: Tick,
    /// `y` grows downward from the top.
    field: Size,
    /// Where a ship's centre can go.
    zone: ZoneRules,
    /// The `y` at which marching aliens land.
    ground: i32,
    /// After a hit, a ship cannot be hit again for this many ticks.
    protected_ticks: Tick,
    ships: Vec<ShipRules>,
    /// A ship's shot. Its speed is its gun's.
    shot: Size,
    aliens: Vec<AlienRules>,
    bombs: Vec<BombRules>,
    pickups: Vec<PickupRules>,
    waves: Vec<WaveRules>,
}

#[derive(Serialize, JsonSchema)]
struct Size {
    width: i32,
    height: i32,
}

#[derive(Serialize, JsonSchema)]
struct ZoneRules {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

#[derive(Serialize, JsonSchema)]
struct ShipRules {
    kind: ShipKind,
    #[serde(flatten)]
    size: Size,
    /// On each axis.
    speed: i32,
    health: i32,
    /// Before any pickup.
    gun: Gun,
}

#[derive(Serialize, JsonSchema)]
struct AlienRules {
    kind: AlienKind,
    #[serde(flatten)]
    size: Size,
    /// In flight, in the first wave. It is null for those that only march, at their wave's `pace`.
    speed: Option<f64>,
    /// What each later wave adds to that speed.
    speed_gain: f64,
    /// The most that it can have. A marcher may start with fewer, and is then worth less in proportion.
    hit_points: i32,
    /// What destroying it is worth, before the combo.
    points: i32,
    /// Whether it must be destroyed, and hurts to touch.
    hostile: bool,
}

#[derive(Serialize, JsonSchema)]
struct BombRules {
    kind: BombKind,
    #[serde(flatten)]
    size: Size,
    /// In the first wave.
    speed: f64,
    /// Its speed in each wave.
    speeds: Vec<f64>,
    /// The health that it takes.
    damage: i32,
}

#[derive(Serialize, JsonSchema)]
struct PickupRules {
    kind: PickupKind,
    #[serde(flatten)]
    size: Size,
    /// Straight down.
    speed: f64,
    /// How many ticks it lasts, if it runs out.
    ticks: Option<Tick>,
    /// The health that it gives back.
    health: i32,
    /// How many hits it takes for the ship.
    hits: i32,
}

#[derive(Serialize, JsonSchema)]
struct WaveRules {
    number: usize,
    name: &'static str,
    /// The speed at which the whole formation marches. It grows as the aliens become fewer.
    pace: f64,
    /// Each second by which the wave is cleared sooner than this earns a bonus.
    par_seconds: i32,
}

impl Rulebook {
    /// The numbers of the latest rules.
    pub fn latest() -> Self {
        use AlienKind::*;
        use BombKind::*;
        use PickupKind::*;
        let aliens =
            [Marcher, Diver, Sniper, Splitter, Mite, Warden, Bomber, Phantom, Hive, Saucer, Courier, Mothership];
        let zone = FLIGHT_ZONE;
        Self {
            rules: LATEST_RULES,
            ticks_per_second: SECOND,
            field: at(WIDTH, HEIGHT).into(),
            zone: ZoneRules { left: zone.left, top: zone.top, right: zone.right, bottom: zone.bottom },
            ground: GROUND,
            protected_ticks: ships::PROTECTED_TICKS,
            ships: [ShipKind::Falcon, ShipKind::Wasp, ShipKind::Anvil].map(ShipRules::of).into(),
            shot: ships::SHOT_SIZE.into(),
            aliens: aliens.map(AlienRules::of).into(),
            bombs: [Bolt, Dart, Shell, Spark, Meteor].map(BombRules::of).into(),
            pickups: [Spread, Rapid, Lance, Heal, Shield, Cloak].map(PickupRules::of).into(),
            waves: (0..WAVES.len()).map(WaveRules::of).collect(),
        }
    }
}

impl From<Point> for Size {
    fn from(size: Point) -> Self {
        Self { width: size.x, height: size.y }
    }
}

/// The rules keep their speeds in tenths of a pixel.
fn pixels(tenths: i32) -> f64 {
    f64::from(tenths) / 10.0
}

impl ShipRules {
    fn of(kind: ShipKind) -> Self {
        let gun = Ship::new(kind, 0).gun();
        Self { kind, size: ships::SHIP_SIZE.into(), speed: kind.speed(), health: kind.max_health(), gun }
    }
}

impl AlienRules {
    fn of(kind: AlienKind) -> Self {
        let (speed, gain) = match kind {
            AlienKind::Diver => (Some(DIVER_SPEED), 1),
            AlienKind::Mite => (Some(MITE_SPEED), 1),
            AlienKind::Saucer => (Some(SAUCER_SPEED), 0),
            AlienKind::Courier => (Some(COURIER_SPEED), 0),
            AlienKind::Mothership => (Some(PATROL_SPEED), 0),
            _ => (None, 0),
        };
        let hit_points = kind.max_hit_points();
        Self {
            kind,
            size: kind.size().into(),
            speed: speed.map(pixels),
            speed_gain: pixels(gain),
            hit_points,
            points: kind.points(hit_points),
            hostile: kind.is_hostile(),
        }
    }
}

impl BombRules {
    fn of(kind: BombKind) -> Self {
        let speeds: Vec<f64> = (0..WAVES.len()).map(|wave| pixels(kind.speed(wave))).collect();
        Self { kind, size: kind.size().into(), speed: speeds[0], speeds, damage: kind.damage() }
    }
}

impl PickupRules {
    fn of(kind: PickupKind) -> Self {
        let size = ships::PICKUP_SIZE.into();
        let plain = Self { kind, size, speed: pixels(PICKUP_SPEED), ticks: None, health: 0, hits: 0 };
        match kind {
            PickupKind::Heal => Self { health: ships::HEALTH_PER_HEAL, ..plain },
            PickupKind::Shield => Self { hits: ships::HITS_PER_SHIELD, ..plain },
            PickupKind::Cloak => Self { ticks: Some(ships::CLOAK_TICKS), ..plain },
            PickupKind::Spread | PickupKind::Rapid | PickupKind::Lance => {
                Self { ticks: Some(ships::WEAPON_TICKS), ..plain }
            }
        }
    }
}

impl WaveRules {
    fn of(index: usize) -> Self {
        let wave = &WAVES[index];
        let pace = f64::from(wave.pace) / f64::from(SECOND);
        Self { number: index + 1, name: wave.name, pace, par_seconds: wave.par_seconds }
    }
}
