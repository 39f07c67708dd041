//! The campaign: ten waves, each with something new.

use crate::PickupKind::{Cloak, Heal, Lance, Rapid, Shield, Spread};
use crate::geometry::{Point, WIDTH, at};
use crate::{AlienKind, PickupKind, Tick};

const COLUMN_WIDTH: i32 = 38;
const ROW_HEIGHT: i32 = 32;
const FIRST_ROW_Y: i32 = 100;

/// The design of one wave.
pub struct Wave {
    pub name: &'static str,
    /// What is new in it, for the banner.
    pub news: &'static str,
    /// The formation. A digit is a marcher with that many hit points; for the letters, see [`kind_of`].
    rows: &'static [&'static str],
    /// Pixels that the whole formation marches in a second.
    pub pace: i32,
    /// Ticks between bombs.
    pub fire_every: Tick,
    /// Ticks between meteors, if there are any.
    pub meteor_every: Option<Tick>,
    /// What the couriers bring, in order.
    pub pickups: &'static [PickupKind],
    /// Each second by which a player beats this time earns a bonus.
    pub par_seconds: i32,
}

const DEFAULTS: Wave =
    Wave { name: "", news: "", rows: &[], pace: 0, fire_every: 0, meteor_every: None, pickups: &[], par_seconds: 50 };

/// Every wave, in order.
pub const WAVES: [Wave; 10] = [
    Wave {
        name: "First contact",
        news: "Pink takes three hits, amber two, green one",
        rows: &[" 3333333 ", " 2222222 ", "111111111"],
        pace: 32,
        fire_every: 46,
        pickups: &[Rapid, Shield],
        par_seconds: 40,
        ..DEFAULTS
    },
    Wave {
        name: "Birds of prey",
        news: "Divers break ranks and swoop",
        rows: &["d  d d  d", " 2223222 ", "111222111", " 1111111 "],
        pace: 40,
        fire_every: 32,
        pickups: &[Spread, Heal],
        par_seconds: 40,
        ..DEFAULTS
    },
    Wave {
        name: "In their sights",
        news: "Snipers aim at where you are. Be elsewhere",
        rows: &["s  s s  s", "2d22222d2", "222131222", "1 11 11 1"],
        pace: 46,
        fire_every: 25,
        pickups: &[Lance, Shield],
        ..DEFAULTS
    },
    Wave {
        name: "Double trouble",
        news: "Splitters burst into mites",
        rows: &["s 33333 s", "d3x3x3x3d", "2x22222x2", "221111122"],
        pace: 54,
        fire_every: 21,
        pickups: &[Cloak, Rapid, Heal],
        ..DEFAULTS
    },
    Wave {
        name: "Shield wall",
        news: "Wait for a warden's shield to drop",
        rows: &["s d s d s", "333232333", "22x222x22", "w w w w w"],
        pace: 46,
        fire_every: 21,
        pickups: &[Heal, Lance, Shield],
        ..DEFAULTS
    },
    Wave {
        name: "Heavy weather",
        news: "A bomber's shell bursts into three",
        rows: &["b s b s b", "d3333333d", "2x22w22x2", "22 222 22"],
        pace: 46,
        fire_every: 20,
        pickups: &[Rapid, Shield, Heal],
        ..DEFAULTS
    },
    Wave {
        name: "Rockfall",
        news: "Meteors hit twice as hard, and cannot be shot",
        rows: &["d s b s d", "d3333333d", " 2x2w2x2 ", "  22222  ", "   w2w   "],
        pace: 44,
        fire_every: 20,
        meteor_every: Some(75),
        pickups: &[Spread, Cloak, Heal],
        ..DEFAULTS
    },
    Wave {
        name: "Ghost fleet",
        news: "Shots pass through a faded phantom",
        rows: &["s b s b s", "pdp3p3pdp", "3p3x3x3p3", "p2p2p2p2p"],
        pace: 46,
        fire_every: 18,
        pickups: &[Rapid, Shield, Heal],
        par_seconds: 60,
        ..DEFAULTS
    },
    Wave {
        name: "The nest",
        news: "Hives hatch mites until you burn them out",
        rows: &[" h  h  h ", "sdb3s3bds", "3p3x3x3p3", "w222w222w"],
        pace: 46,
        fire_every: 17,
        meteor_every: Some(200),
        pickups: &[Lance, Cloak, Heal],
        par_seconds: 60,
    },
    Wave {
        name: "Mothership",
        news: "She gets angrier as she breaks",
        rows: &["M"],
        pickups: &[Shield, Rapid, Heal, Spread],
        par_seconds: 100,
        ..DEFAULTS
    },
];

impl Wave {
    /// Each alien's kind, hit points and starting place.
    pub fn formation(&self) -> impl Iterator<Item = (AlienKind, i32, Point)> {
        self.rows.iter().zip(0..).flat_map(|(symbols, row)| aliens_in_row(symbols, row))
    }
}

/// The aliens of one row, which is centred on the field.
fn aliens_in_row(symbols: &str, row: i32) -> impl Iterator<Item = (AlienKind, i32, Point)> {
    let left = WIDTH / 2 - (symbols.len() as i32 - 1) * COLUMN_WIDTH / 2;
    let y = FIRST_ROW_Y + row * ROW_HEIGHT;
    let occupied = symbols.chars().zip(0..).filter(|&(symbol, _)| symbol != ' ');
    occupied.map(move |(symbol, column)| {
        let kind = kind_of(symbol);
        let hit_points = symbol.to_digit(10).map_or(kind.max_hit_points(), |digit| digit as i32);
        (kind, hit_points, at(left + column * COLUMN_WIDTH, y))
    })
}

fn kind_of(symbol: char) -> AlienKind {
    match symbol {
        'd' => AlienKind::Diver,
        's' => AlienKind::Sniper,
        'x' => AlienKind::Splitter,
        'w' => AlienKind::Warden,
        'b' => AlienKind::Bomber,
        'p' => AlienKind::Phantom,
        'h' => AlienKind::Hive,
        'M' => AlienKind::Mothership,
        _ => AlienKind::Marcher,
    }
}
