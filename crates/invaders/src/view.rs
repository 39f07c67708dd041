//! What the player sees of a game. Positions are centres.

use parlour_core::dice::Seed;
use schemars::JsonSchema;
use serde::Serialize;

use crate::aliens::Alien;
use crate::bombs::Bomb;
use crate::geometry::{HEIGHT, Point, WIDTH};
use crate::ships::{Gun, Pickup, Ship, Shot};
use crate::world::World;
use crate::{AlienKind, BombKind, Forecast, Invaders, Mode, Outcome, PickupKind, ShipKind, Tick};

/// How much a view holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Detail {
    /// Whether to add the forecast. A live game has it unless told otherwise.
    pub forecast: Option<bool>,
    /// Whether to leave out the aliens, shots and bombs.
    pub brief: bool,
}

/// A game of Space Invasion, as its player sees it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "InvadersView")]
pub struct View {
    /// What moves time on.
    pub mode: Mode,
    /// The version of the rules.
    pub rules: u32,
    /// Secret until the game is over, unless the player chose it. A contest's is only in its replay.
    pub seed: Option<Seed>,
    /// How many ticks have been played.
    pub tick: Tick,
    /// The points so far.
    pub score: i64,
    /// What a kill is multiplied by just now.
    pub combo: i32,
    /// From 1 to 10.
    pub wave: usize,
    /// Whether the aliens have landed once, so that the next landing loses.
    pub landed: bool,
    /// How the game ended.
    pub outcome: Option<Outcome>,
    /// Whether it counts on a leaderboard.
    pub ranked: bool,
    /// If not, why not.
    pub unranked_reason: Option<&'static str>,
    /// The size of the field.
    pub field: Field,
    /// The players' ships.
    pub ships: Vec<ShipView>,
    /// The aliens, with those that are about to come in from outside the field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aliens: Option<Vec<AlienView>>,
    /// The ships' shots.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shots: Option<Vec<ShotView>>,
    /// The bombs in flight.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bombs: Option<Vec<BombView>>,
    /// The pickups on their way down.
    pub pickups: Vec<PickupView>,
    /// The next second, for drawing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forecast: Option<Forecast>,
}

/// A size in pixels.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Field {
    width: i32,
    height: i32,
}

/// A ship.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ShipView {
    pub kind: ShipKind,
    pub x: i32,
    pub y: i32,
    /// At 0 it is destroyed.
    pub health: i32,
    pub max_health: i32,
    /// How many hits its shield will take.
    pub shield: i32,
    /// Pixels a tick.
    pub speed: i32,
    /// The weapon that it has picked up.
    pub weapon: Option<PickupKind>,
    /// The tick at which that runs out.
    pub weapon_until: Tick,
    pub gun: Gun,
    /// The first tick on which it can fire.
    pub ready_at: Tick,
    /// After a hit, it cannot be hit again before this tick.
    pub protected_until: Tick,
    pub cloaked_until: Tick,
}

/// An alien.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct AlienView {
    pub id: u32,
    pub kind: AlienKind,
    pub x: i32,
    pub y: i32,
    pub hit_points: i32,
    /// As CSS writes it.
    pub colour: String,
    /// Whether it is behind its shield, or faded.
    pub guarded: bool,
}

/// A shot, and how far it goes in a tick.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ShotView {
    pub x: i32,
    pub y: i32,
    pub dx: i32,
    pub dy: i32,
}

/// A bomb, and the point that it is heading for.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct BombView {
    pub id: u32,
    pub kind: BombKind,
    pub x: i32,
    pub y: i32,
    pub to_x: i32,
    pub to_y: i32,
    /// The tick on which it gets there.
    pub ends_at: Tick,
}

/// A pickup.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PickupView {
    pub id: u32,
    pub kind: PickupKind,
    pub x: i32,
    pub y: i32,
}

impl Invaders {
    /// All that is on the field just now, in the form that a browser draws.
    pub fn picture(&self) -> Forecast {
        Forecast::still(&self.world)
    }

    /// Shows the game, with more or less in the view than usual.
    pub fn view_in(&self, detail: Detail) -> View {
        let world = &self.world;
        let tick = world.tick;
        let is_full = !detail.brief;
        let has_forecast = detail.forecast.unwrap_or(self.setup.mode == Mode::Live);
        let fired_bombs = world.bombs.iter().filter(|bomb| bomb.is_fired(tick));
        let dropped_pickups = world.pickups.iter().filter(|pickup| pickup.is_dropped(tick));
        View {
            mode: self.setup.mode,
            rules: self.setup.rules,
            seed: self.known_seed(),
            tick,
            score: world.score,
            combo: world.combo(),
            wave: self.wave(),
            landed: world.has_landed,
            outcome: world.outcome,
            ranked: self.board().is_some(),
            unranked_reason: self.unranked_reason(),
            field: Field { width: WIDTH, height: HEIGHT },
            ships: world.ships.iter().map(ShipView::of).collect(),
            aliens: is_full.then(|| world.aliens.iter().map(|alien| AlienView::of(alien, world)).collect()),
            shots: is_full.then(|| world.shots.iter().map(ShotView::of).collect()),
            bombs: is_full.then(|| fired_bombs.map(|bomb| BombView::of(bomb, tick)).collect()),
            pickups: dropped_pickups.map(|pickup| PickupView::of(pickup, tick)).collect(),
            forecast: has_forecast.then(|| Forecast::of(world)),
        }
    }
}

impl AlienView {
    fn of(alien: &Alien, world: &World) -> Self {
        let Point { x, y } = world.position_of(alien, world.tick);
        Self {
            id: alien.id,
            kind: alien.kind,
            x,
            y,
            hit_points: alien.hit_points,
            colour: alien.colour(),
            guarded: alien.is_guarded(world.tick),
        }
    }
}

impl ShotView {
    fn of(shot: &Shot) -> Self {
        Self { x: shot.position.x, y: shot.position.y, dx: shot.velocity.x, dy: shot.velocity.y }
    }
}

impl BombView {
    fn of(bomb: &Bomb, tick: Tick) -> Self {
        let Point { x, y } = bomb.path.at(tick);
        let end = bomb.path.at(bomb.ends_at);
        Self { id: bomb.id, kind: bomb.kind, x, y, to_x: end.x, to_y: end.y, ends_at: bomb.ends_at }
    }
}

impl PickupView {
    fn of(pickup: &Pickup, tick: Tick) -> Self {
        let Point { x, y } = pickup.path.at(tick);
        Self { id: pickup.id, kind: pickup.kind, x, y }
    }
}

impl ShipView {
    fn of(ship: &Ship) -> Self {
        Self {
            kind: ship.kind,
            x: ship.position.x,
            y: ship.position.y,
            health: ship.health,
            max_health: ship.kind.max_health(),
            shield: ship.shield,
            speed: ship.kind.speed(),
            weapon: ship.weapon.map(|(weapon, _)| weapon),
            weapon_until: ship.weapon.map_or(0, |(_, until)| until),
            gun: ship.gun(),
            ready_at: ship.ready_at,
            protected_until: ship.protected_until,
            cloaked_until: ship.cloaked_until,
        }
    }
}
