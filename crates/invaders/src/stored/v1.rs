//! Format 1 of a game of Space Invasion, as postcard. It is released: never edit it.

use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Invaders {
    pub setup: Setup,
    pub world: World,
    pub clock: Clock,
    pub unlogged: Vec<Held>,
}

#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub mode: Mode,
    pub seed: u64,
    pub is_seed_chosen: bool,
    pub ships: Vec<ShipKind>,
    pub rules: u32,
}

#[derive(Serialize, Deserialize)]
pub struct World {
    pub tick: i32,
    pub score: i64,
    pub outcome: Option<Outcome>,
    pub wave: usize,
    pub wave_starts_at: i32,
    pub ships: Vec<Ship>,
    pub shots: Vec<Shot>,
    pub march: March,
    pub aliens: Vec<Alien>,
    pub bombs: Vec<Bomb>,
    pub pickups: Vec<Pickup>,
    pub bunkers: [u32; 4],
    pub has_landed: bool,
    pub events: Vec<Event>,
    pub dice: Xoshiro256PlusPlus,
    pub chain: i32,
    pub chain_ends_at: i32,
    pub last_id: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

pub type Path = Vec<(i32, Point)>;

#[derive(Serialize, Deserialize)]
pub struct Ship {
    pub kind: ShipKind,
    pub position: Point,
    pub previous: Point,
    pub health: i32,
    pub shield: i32,
    pub ready_at: i32,
    pub protected_until: i32,
    pub cloaked_until: i32,
    pub weapon: Option<(PickupKind, i32)>,
}

#[derive(Serialize, Deserialize)]
pub struct Shot {
    pub position: Point,
    pub velocity: Point,
    pub damage: i32,
    pub pierces: bool,
    pub pierced: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct March {
    pub path: Path,
    pub heading: i32,
    pub reeling_until: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Alien {
    pub id: u32,
    pub kind: AlienKind,
    pub hit_points: i32,
    pub points: i32,
    pub motion: Motion,
    pub armed_at: i32,
}

#[derive(Serialize, Deserialize)]
pub enum Motion {
    Marching(Point),
    Flying(Path),
}

#[derive(Serialize, Deserialize)]
pub struct Bomb {
    pub id: u32,
    pub kind: BombKind,
    pub source: Option<u32>,
    pub path: Path,
    pub ends_at: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Pickup {
    pub id: u32,
    pub kind: PickupKind,
    pub path: Path,
}

#[derive(Serialize, Deserialize)]
pub struct Event {
    pub tick: i32,
    pub kind: EventKind,
    pub position: Point,
    pub number: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Clock {
    pub last_move_at: Option<i64>,
    pub credit: i64,
    pub ticks: i64,
    pub unpaused_millis: i64,
    pub pauses: u32,
    pub lapse: Option<Lapse>,
}

#[derive(Serialize, Deserialize)]
pub struct Held {
    pub ticks: u32,
    pub keys: Vec<Key>,
    pub partner_keys: Vec<Key>,
}

#[derive(Serialize, Deserialize)]
pub enum Lapse {
    Paused,
    Slow,
}

/// Enums with no values, which formats that have names write in snake case.
macro_rules! names {
    ($($name:ident { $($variant:ident),+ })+) => {$(
        #[derive(Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name { $($variant),+ }
    )+};
}

names! {
    Mode { Step, Live }
    Outcome { Won, Lost }
    Key { Left, Right, Up, Down, Fire }
    ShipKind { Falcon, Wasp, Anvil }
    PickupKind { Spread, Rapid, Lance, Heal, Shield, Cloak }
    BombKind { Bolt, Dart, Shell, Spark, Meteor }
    EventKind { Kill, Hurt, Pickup, Clear, Landing, Phase }
    AlienKind { Marcher, Diver, Sniper, Splitter, Mite, Warden, Bomber, Phantom, Hive, Saucer, Courier, Mothership }
}
