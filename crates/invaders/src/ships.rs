//! The players' ships, their weapons, and the pickups that help them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::geometry::{HEIGHT, Path, Point, Sweep, WIDTH, at};
use crate::{Key, Keys, SECOND, Tick};

/// A rectangle, with its edges included.
pub struct Zone {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// Where a ship's centre can be.
pub const FLIGHT_ZONE: Zone = Zone { left: 16, top: 370, right: WIDTH - 16, bottom: HEIGHT - 22 };
const START_Y: i32 = FLIGHT_ZONE.bottom - 18;
/// A little smaller than a ship looks, so that a graze is a miss.
pub const SHIP_SIZE: Point = at(18, 16);
pub const SHOT_SIZE: Point = at(4, 12);
/// Larger than a pickup looks, so that a near miss still catches it.
pub const PICKUP_SIZE: Point = at(28, 28);
pub const HEALTH_PER_HEAL: i32 = 2;
pub const HITS_PER_SHIELD: i32 = 2;
/// After a hit, a ship cannot be hit again for this long.
pub const PROTECTED_TICKS: Tick = 75;
pub const WEAPON_TICKS: Tick = 12 * SECOND;
pub const CLOAK_TICKS: Tick = 7 * SECOND;

/// A type of ship.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ShipKind {
    /// The all-rounder.
    #[default]
    Falcon,
    /// Fast, but frail.
    Wasp,
    /// Slow and tough, with shots that hit twice as hard.
    Anvil,
}

impl ShipKind {
    /// Pixels a tick, on each axis.
    pub fn speed(self) -> i32 {
        match self {
            Self::Falcon => 3,
            Self::Wasp => 4,
            Self::Anvil => 2,
        }
    }

    pub fn max_health(self) -> i32 {
        match self {
            Self::Falcon => 5,
            Self::Wasp => 3,
            Self::Anvil => 7,
        }
    }

    fn reload(self) -> Tick {
        match self {
            Self::Falcon => 16,
            Self::Wasp => 15,
            Self::Anvil => 24,
        }
    }

    fn damage(self) -> i32 {
        match self {
            Self::Falcon | Self::Wasp => 1,
            Self::Anvil => 2,
        }
    }
}

/// What a courier drops.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PickupKind {
    /// A weapon: three shots in a fan.
    Spread,
    /// A weapon: twice the rate of fire.
    Rapid,
    /// A weapon: a fast shot that goes on through what it hits, and through shields.
    Lance,
    /// Two points of health.
    Heal,
    /// Takes the next two hits.
    Shield,
    /// For a while nothing can touch the ship, or aim at it.
    Cloak,
}

/// A pickup on its way down.
#[derive(Clone, Debug)]
pub struct Pickup {
    pub id: u32,
    pub kind: PickupKind,
    pub path: Path,
}

impl Pickup {
    pub fn is_dropped(&self, tick: Tick) -> bool {
        self.path.start().tick <= tick
    }

    pub fn sweep(&self, tick: Tick) -> Sweep {
        Sweep { from: self.path.at(tick - 1), to: self.path.at(tick), size: PICKUP_SIZE }
    }
}

/// How a ship fires just now.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Gun {
    /// Ticks from one volley to the next.
    pub reload: Tick,
    /// Pixels a tick, upward.
    pub speed: i32,
    /// Each shot's sideways speed.
    pub fan: &'static [i32],
    /// Hit points taken by each shot.
    pub damage: i32,
    /// Whether a shot goes on after a hit.
    pub pierces: bool,
}

/// A shot in flight.
#[derive(Clone, Debug)]
pub struct Shot {
    pub position: Point,
    pub velocity: Point,
    pub damage: i32,
    pub pierces: bool,
    /// The aliens that it has gone through, and will not hit again.
    pub pierced: Vec<u32>,
}

impl Shot {
    pub fn sweep(&self) -> Sweep {
        Sweep { from: self.position - self.velocity, to: self.position, size: SHOT_SIZE }
    }
}

#[derive(Clone, Debug)]
pub struct Ship {
    pub kind: ShipKind,
    pub position: Point,
    /// Where it was a tick ago.
    pub previous: Point,
    pub health: i32,
    pub shield: i32,
    pub ready_at: Tick,
    pub protected_until: Tick,
    pub cloaked_until: Tick,
    /// The weapon that it has picked up, and the tick on which that runs out.
    pub weapon: Option<(PickupKind, Tick)>,
}

impl Ship {
    pub fn new(kind: ShipKind, x: i32) -> Self {
        let position = at(x, START_Y);
        Self {
            kind,
            position,
            previous: position,
            health: kind.max_health(),
            shield: 0,
            ready_at: 0,
            protected_until: 0,
            cloaked_until: 0,
            weapon: None,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn sweep(&self) -> Sweep {
        Sweep { from: self.previous, to: self.position, size: SHIP_SIZE }
    }

    pub fn gun(&self) -> Gun {
        let basic = Gun { reload: self.kind.reload(), speed: 9, fan: &[0], damage: self.kind.damage(), pierces: false };
        match self.weapon {
            Some((PickupKind::Spread, _)) => Gun { fan: &[-2, 0, 2], ..basic },
            Some((PickupKind::Rapid, _)) => Gun { reload: (basic.reload + 1) / 2, ..basic },
            Some((PickupKind::Lance, _)) => Gun { speed: 15, pierces: true, ..basic },
            _ => basic,
        }
    }

    /// Moves, then fires. The browser does the same, to show it at once.
    pub fn steer(&mut self, keys: Keys, tick: Tick, shots: &mut Vec<Shot>) {
        let speed = self.kind.speed();
        let x = self.position.x + speed * keys.axis(Key::Left, Key::Right);
        let y = self.position.y + speed * keys.axis(Key::Up, Key::Down);
        self.previous = self.position;
        self.position = at(x.clamp(FLIGHT_ZONE.left, FLIGHT_ZONE.right), y.clamp(FLIGHT_ZONE.top, FLIGHT_ZONE.bottom));
        if self.weapon.is_some_and(|(_, runs_out_at)| tick >= runs_out_at) {
            self.weapon = None;
        }
        if keys.has(Key::Fire) && tick >= self.ready_at {
            self.fire(tick, shots);
        }
    }

    fn fire(&mut self, tick: Tick, shots: &mut Vec<Shot>) {
        let gun = self.gun();
        for &sideways in gun.fan {
            shots.push(Shot {
                position: self.position,
                velocity: at(sideways, -gun.speed),
                damage: gun.damage,
                pierces: gun.pierces,
                pierced: Vec::new(),
            });
        }
        self.ready_at = tick + gun.reload;
    }

    pub fn can_be_hit(&self, tick: Tick) -> bool {
        self.is_alive() && tick >= self.protected_until.max(self.cloaked_until)
    }

    pub fn take_hit(&mut self, damage: i32, tick: Tick) {
        if self.shield > 0 {
            self.shield -= 1;
        } else {
            self.health = (self.health - damage).max(0);
        }
        self.protected_until = tick + PROTECTED_TICKS;
    }

    pub fn collect(&mut self, pickup: PickupKind, tick: Tick) {
        match pickup {
            PickupKind::Heal => self.health = (self.health + HEALTH_PER_HEAL).min(self.kind.max_health()),
            PickupKind::Shield => self.shield = HITS_PER_SHIELD,
            PickupKind::Cloak => self.cloaked_until = tick + CLOAK_TICKS,
            weapon => self.weapon = Some((weapon, tick + WEAPON_TICKS)),
        }
    }
}
