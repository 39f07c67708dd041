//! Players of four kinds, to measure Space Invasion's difficulty against.

use std::collections::VecDeque;

use parlour_core::dice::Seed;
use parlour_invaders::{
    AlienKind, Detail, Forecast, Held, Invaders, Key, Keys, Mode, Move, Point, RULES, Setup, ShipKind, Tick, View,
};

/// A bot decides this often.
const TURN: Tick = 3;

/// A way to play.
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
    let setup =
        Setup { mode: Mode::Step, seed: Seed::from_bits(seed), is_seed_chosen: true, ships: vec![ship], rules: RULES };
    let mut game = Invaders::new(setup).expect("a valid setup");
    let (mut seen, mut played) = (VecDeque::new(), Vec::new());
    loop {
        let view = game.view_in(Detail { forecast: Some(matches!(bot, Bot::Pilot(_))), brief: true });
        if view.outcome.is_some() {
            return (view, played);
        }
        let keys = match bot {
            Bot::Idle => Keys::NONE,
            Bot::Sweeper => Keys::from_iter([Key::Fire, [Key::Left, Key::Right][(view.tick / 150 % 2) as usize]]),
            Bot::Pilot(reaction) => {
                seen.push_back(view.clone());
                seen.retain(|old: &View| old.tick >= view.tick - reaction);
                steer(&seen[0], &view)
            }
        };
        let inputs = vec![Held { ticks: TURN as u32, keys, partner_keys: Keys::NONE }];
        played.extend(&inputs);
        game.play(&(), Move { inputs, from_tick: None, now: 0 }).expect("a valid move");
    }
}

/// Something seen, and taken to go on in a straight line, as a person would take it.
struct Sighting {
    position: Point,
    /// Its motion over six ticks.
    motion: Point,
    size: Point,
}

impl Sighting {
    fn of(seen: &View, forecast: &Forecast, path: usize, offset: Point, size: Point) -> Self {
        let path = &forecast.paths[path].path;
        Self { position: path.at(seen.tick) + offset, motion: path.at(seen.tick + 6) - path.at(seen.tick), size }
    }

    fn after(&self, ticks: Tick) -> Point {
        self.position + Point { x: self.motion.x * ticks / 6, y: self.motion.y * ticks / 6 }
    }
}

/// Tries each direction, and takes the one that is safest and then nearest to a target.
fn steer(seen: &View, now: &View) -> Keys {
    let forecast = seen.forecast.as_ref().expect("a forecast");
    let (ship, lag) = (&now.ships[0], now.tick - seen.tick);
    let aliens: Vec<(AlienKind, Sighting)> = (forecast.aliens.iter())
        .map(|&(_, look, path, x, y)| {
            let kind = forecast.looks[look].0;
            (kind, Sighting::of(seen, forecast, path, Point { x, y }, kind.size()))
        })
        .filter(|(_, alien)| (0..480).contains(&alien.position.x) && (0..560).contains(&alien.position.y))
        .collect();
    let bombs: Vec<Sighting> = (forecast.bombs.iter())
        .filter(|bomb| forecast.paths[bomb.2].path.start().0 <= seen.tick)
        .map(|bomb| Sighting::of(seen, forecast, bomb.2, Point::default(), bomb.1.size()))
        .collect();
    let threats: Vec<&Sighting> =
        aliens.iter().filter(|(kind, _)| kind.is_hostile()).map(|(_, alien)| alien).chain(&bombs).collect();

    let targets = aliens.iter().filter(|(kind, alien)| *kind != AlienKind::Courier && alien.position.y < ship.y - 20);
    let aims = targets.map(|(_, alien)| alien.after(lag + (ship.y - alien.position.y) / ship.gun.speed));
    let aim = aims.min_by_key(|aim| (aim.x - ship.x).abs() - aim.y / 2).map_or(240, |aim| aim.x);
    let goal = Point { x: seen.pickups.first().filter(|it| it.y > 420).map_or(aim, |it| it.x), y: 525 };

    let [left, top, right, bottom] = forecast.zone;
    let cost = |&(dx, dy, held): &(i32, i32, Tick)| {
        let place = |ticks: Tick| Point {
            x: (ship.x + dx * ship.speed * ticks.min(held)).clamp(left, right),
            y: (ship.y + dy * ship.speed * ticks.min(held)).clamp(top, bottom),
        };
        let is_hit = |&ticks: &Tick| {
            threats.iter().any(|threat| {
                let gap = threat.after(lag + ticks) - place(ticks);
                gap.x.abs() <= threat.size.x / 2 + 13 && gap.y.abs() <= threat.size.y / 2 + 13
            })
        };
        let danger: i32 = (2..=30).step_by(2).filter(is_hit).map(|ticks| 1000 * (32 - ticks)).sum();
        danger + 2 * (place(TURN).x - goal.x).abs() + (place(TURN).y - goal.y).abs()
    };
    let choices =
        [0, -1, 1].into_iter().flat_map(|dx| [0, 1, -1].into_iter().flat_map(move |dy| [(dx, dy, TURN), (dx, dy, 14)]));
    let (dx, dy, _) = choices.min_by_key(cost).unwrap_or_default();
    let keys = [(dx < 0, Key::Left), (dx > 0, Key::Right), (dy < 0, Key::Up), (dy > 0, Key::Down), (true, Key::Fire)];
    keys.into_iter().filter(|&(held, _)| held).map(|(_, key)| key).collect()
}
