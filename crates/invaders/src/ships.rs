//! The players' ships, their weapons, and the pickups that help them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::geometry::{HEIGHT, Path, Point, Sweep, WIDTH, at};
use crate::{Key, Keys, SECOND, Tick};

/// The top left and bottom right of where a ship's centre can be.
pub const FLIGHT_ZONE: (Point, Point) = (at(16, 370), at(WIDTH - 16, HEIGHT - 22));
/// A little smaller than a ship looks, so that a graze is a miss.
const SHIP_SIZE: Point = at(18, 16);
const SHOT_SIZE: Point = at(4, 12);
const PROTECTED_TICKS: Tick = 75;
const WEAPON_TICKS: Tick = 12 * SECOND;
const CLOAK_TICKS: Tick = 7 * SECOND;

/// A type of ship.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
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
        [3, 4, 2][self as usize]
    }

    /// Its health when whole.
    pub fn max_health(self) -> i32 {
        [5, 3, 7][self as usize]
    }

    fn reload(self) -> Tick {
        [16, 15, 24][self as usize]
    }

    fn damage(self) -> i32 {
        [1, 1, 2][self as usize]
    }
}

/// What a courier drops.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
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

/// How a ship fires just now.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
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

/// One player's ship.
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
    pub weapon: Option<(PickupKind, Tick)>,
}

impl Ship {
    pub fn new(kind: ShipKind, x: i32) -> Self {
        let (position, health) = (at(x, FLIGHT_ZONE.1.y - 18), kind.max_health());
        Self {
            kind,
            position,
            previous: position,
            health,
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
        let (speed, (low, high)) = (self.kind.speed(), FLIGHT_ZONE);
        self.previous = self.position;
        self.position.x = (self.position.x + speed * keys.axis(Key::Left, Key::Right)).clamp(low.x, high.x);
        self.position.y = (self.position.y + speed * keys.axis(Key::Up, Key::Down)).clamp(low.y, high.y);
        self.weapon = self.weapon.filter(|&(_, until)| tick < until);
        if keys.has(Key::Fire) && tick >= self.ready_at {
            let Gun { reload, speed, fan, damage, pierces } = self.gun();
            let shot = |&sideways| Shot {
                position: self.position,
                velocity: at(sideways, -speed),
                damage,
                pierces,
                pierced: Vec::new(),
            };
            shots.extend(fan.iter().map(shot));
            self.ready_at = tick + reload;
        }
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
            PickupKind::Heal => self.health = (self.health + 2).min(self.kind.max_health()),
            PickupKind::Shield => self.shield = 2,
            PickupKind::Cloak => self.cloaked_until = tick + CLOAK_TICKS,
            weapon => self.weapon = Some((weapon, tick + WEAPON_TICKS)),
        }
    }
}
