//! Computer players, to measure Space Invasion's difficulty against.

use std::collections::VecDeque;

use parlour_core::dice::Seed;
use parlour_invaders::{
    AlienKind, Detail, Forecast, HEIGHT, Held, Invaders, Key, Keys, Move, Path, Point, SeedSource, Setup, ShipKind,
    Tick, View, WIDTH,
};

/// A bot decides this often.
const TURN: Tick = 3;
/// The sweeper changes direction this often.
const SWEEP_TICKS: Tick = 150;
/// A pilot judges a thing's motion by how far it goes in this many ticks.
const MOTION_TICKS: Tick = 6;
/// A pilot looks this far ahead for threats.
const LOOK_AHEAD: Tick = 30;
/// A pilot considers holding each direction for one turn, and for this long.
const LONG_DODGE: Tick = 14;
/// A pilot keeps its ship's centre this many pixels from the edge of any threat.
const CLEARANCE: i32 = 13;
/// The height at which a pilot prefers to fly.
const HOME_Y: i32 = 525;
/// A pilot goes for a pickup once it has fallen below this height.
const CATCH_Y: i32 = 420;

#[derive(Clone, Copy, Debug)]
pub enum Bot {
    /// Touches nothing.
    Idle,
    /// Holds fire and goes from wall to wall.
    Sweeper,
    /// Aims and dodges, going by what was on the screen this many ticks ago.
    Pilot(Tick),
}

/// Plays a whole game, and returns its last view and its inputs.
pub fn play(bot: Bot, ship: ShipKind, seed: u64) -> (View, Vec<Held>) {
    let setup = Setup { ships: vec![ship], ..Setup::new(Seed::from_bits(seed), SeedSource::Chosen) };
    let mut game = Invaders::new(setup).expect("a valid setup");
    let needs_forecast = matches!(bot, Bot::Pilot(_));
    let mut recent_views: VecDeque<View> = VecDeque::new();
    let mut inputs = Vec::new();
    loop {
        let view = game.view_in(Detail { forecast: Some(needs_forecast), brief: true });
        if view.outcome.is_some() {
            return (view, inputs);
        }
        let keys = match bot {
            Bot::Idle => Keys::NONE,
            Bot::Sweeper => {
                let direction = if view.tick / SWEEP_TICKS % 2 == 0 { Key::Left } else { Key::Right };
                Keys::from_iter([Key::Fire, direction])
            }
            Bot::Pilot(reaction) => {
                recent_views.push_back(view.clone());
                recent_views.retain(|old| old.tick >= view.tick - reaction);
                Pilot::new(&recent_views[0], &view).choose_keys()
            }
        };
        let held = Held { ticks: TURN as u32, keys, partner_keys: Keys::NONE };
        inputs.push(held);
        game.play(Move { inputs: vec![held], from_tick: None, now: 0 }).expect("a valid move");
    }
}

/// Something seen, and taken to go on in a straight line, as a person would take it.
#[derive(Clone, Copy)]
struct Sighting {
    position: Point,
    /// How far it goes in [`MOTION_TICKS`].
    motion: Point,
    size: Point,
}

impl Sighting {
    fn new(path: &Path, tick: Tick, offset: Point, size: Point) -> Self {
        Self { position: path.at(tick) + offset, motion: path.at(tick + MOTION_TICKS) - path.at(tick), size }
    }

    fn position_after(&self, ticks: Tick) -> Point {
        self.position + Point { x: self.motion.x * ticks / MOTION_TICKS, y: self.motion.y * ticks / MOTION_TICKS }
    }

    fn is_on_field(&self) -> bool {
        (0..WIDTH).contains(&self.position.x) && (0..HEIGHT).contains(&self.position.y)
    }
}

/// A direction to fly in, with -1, 0 or 1 on each axis, and how long to hold it.
#[derive(Clone, Copy)]
struct Manoeuvre {
    direction: Point,
    ticks: Tick,
}

/// What a pilot knows when it decides. It knows where its own ship is now, but saw all else a moment ago.
struct Pilot<'a> {
    seen: &'a View,
    now: &'a View,
    forecast: &'a Forecast,
    threats: Vec<Sighting>,
    targets: Vec<Sighting>,
}

impl<'a> Pilot<'a> {
    fn new(seen: &'a View, now: &'a View) -> Self {
        let forecast = seen.forecast.as_ref().expect("a forecast");
        let mut threats = Vec::new();
        let mut targets = Vec::new();
        for &(_, look, path, x, y) in &forecast.aliens {
            let (kind, ..) = forecast.looks[look];
            let alien = Sighting::new(&forecast.paths[path].path, seen.tick, Point { x, y }, kind.size());
            if !alien.is_on_field() {
                continue;
            }
            if kind.is_hostile() {
                threats.push(alien);
            }
            let is_above_ship = alien.position.y < now.ships[0].y - 20;
            if kind != AlienKind::Courier && is_above_ship {
                targets.push(alien);
            }
        }
        for &(_, kind, path, ..) in &forecast.bombs {
            let path = &forecast.paths[path].path;
            if path.start().tick <= seen.tick {
                threats.push(Sighting::new(path, seen.tick, Point::default(), kind.size()));
            }
        }
        Self { seen, now, forecast, threats, targets }
    }

    /// Tries each direction, and takes the one that is safest and then nearest to the goal.
    fn choose_keys(&self) -> Keys {
        let mut manoeuvres = Vec::new();
        for x in [0, -1, 1] {
            for y in [0, 1, -1] {
                for ticks in [TURN, LONG_DODGE] {
                    manoeuvres.push(Manoeuvre { direction: Point { x, y }, ticks });
                }
            }
        }
        let goal = Point { x: self.goal_x(), y: HOME_Y };
        let best = manoeuvres.into_iter().min_by_key(|&manoeuvre| self.cost(manoeuvre, goal)).expect("a manoeuvre");

        let mut keys = vec![Key::Fire];
        match best.direction.x {
            -1 => keys.push(Key::Left),
            1 => keys.push(Key::Right),
            _ => {}
        }
        match best.direction.y {
            -1 => keys.push(Key::Up),
            1 => keys.push(Key::Down),
            _ => {}
        }
        Keys::from_iter(keys)
    }

    /// Where to be: under a pickup that is low enough, or else where a shot will meet a near, low alien.
    fn goal_x(&self) -> i32 {
        if let Some(pickup) = self.seen.pickups.first()
            && pickup.y > CATCH_Y
        {
            return pickup.x;
        }
        let ship = &self.now.ships[0];
        let aims = self.targets.iter().map(|target| {
            let shot_ticks = (ship.y - target.position.y) / ship.gun.speed;
            target.position_after(self.lag() + shot_ticks)
        });
        let best = aims.min_by_key(|aim| (aim.x - ship.x).abs() - aim.y / 2);
        best.map_or(WIDTH / 2, |aim| aim.x)
    }

    /// Any hit outweighs any distance from the goal, and a hit weighs more the sooner it comes.
    fn cost(&self, manoeuvre: Manoeuvre, goal: Point) -> i32 {
        let mut danger = 0;
        for ticks in (2..=LOOK_AHEAD).step_by(2) {
            if self.is_hit_after(manoeuvre, ticks) {
                danger += 1000 * (LOOK_AHEAD + 2 - ticks);
            }
        }
        let from_goal = self.position_after(manoeuvre, TURN) - goal;
        danger + 2 * from_goal.x.abs() + from_goal.y.abs()
    }

    fn is_hit_after(&self, manoeuvre: Manoeuvre, ticks: Tick) -> bool {
        let position = self.position_after(manoeuvre, ticks);
        self.threats.iter().any(|threat| {
            let gap = threat.position_after(self.lag() + ticks) - position;
            gap.x.abs() <= threat.size.x / 2 + CLEARANCE && gap.y.abs() <= threat.size.y / 2 + CLEARANCE
        })
    }

    /// Where the ship will be after `ticks`.
    fn position_after(&self, manoeuvre: Manoeuvre, ticks: Tick) -> Point {
        let ship = &self.now.ships[0];
        let [left, top, right, bottom] = self.forecast.zone;
        let distance = ship.speed * ticks.min(manoeuvre.ticks);
        Point {
            x: (ship.x + manoeuvre.direction.x * distance).clamp(left, right),
            y: (ship.y + manoeuvre.direction.y * distance).clamp(top, bottom),
        }
    }

    /// How old the pilot's sightings are.
    fn lag(&self) -> Tick {
        self.now.tick - self.seen.tick
    }
}
