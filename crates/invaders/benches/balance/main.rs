//! Plays Space Invasion on seeds 1 to 100 with each bot, and prints the table in `docs/invaders.md`.
//!
//! Given `win`, it prints the inputs of a won game instead, for looking at every wave.

mod bots;

use bots::Bot;
use parlour_invaders::{Outcome, SECOND, ShipKind};

/// How many games each row of the table sums up.
const GAMES: usize = 100;

fn main() {
    if std::env::args().any(|argument| argument == "win") {
        let (_, inputs) = bots::play(Bot::Pilot(0), ShipKind::Falcon, 1);
        println!("{}", serde_json::json!({"seed": 1, "inputs": inputs}));
        return;
    }
    println!("| Player | Ship | Median wave | Furthest | Reach wave 6 | Win | Longest game |");
    println!("|---|---|---|---|---|---|---|");
    let players = [
        ("Idle", Bot::Idle),
        ("Blind sweep", Bot::Sweeper),
        ("Pilot, 250 ms", Bot::Pilot(15)),
        ("Pilot, 0 ms", Bot::Pilot(0)),
    ];
    for (name, bot) in players {
        for ship in [ShipKind::Falcon, ShipKind::Wasp, ShipKind::Anvil] {
            print_row(name, bot, ship);
        }
    }
}

fn print_row(name: &str, bot: Bot, ship: ShipKind) {
    let mut ends = Vec::new();
    for seed in 1..=GAMES as u64 {
        let (end, _) = bots::play(bot, ship, seed);
        ends.push(end);
    }
    ends.sort_by_key(|end| end.wave);
    let median = ends[GAMES / 2].wave;
    let furthest = ends[GAMES - 1].wave;
    let reach = 100 * ends.iter().filter(|end| end.wave >= 6).count() / GAMES;
    let wins = 100 * ends.iter().filter(|end| end.outcome == Some(Outcome::Won)).count() / GAMES;
    let longest = ends.iter().map(|end| end.tick / SECOND).max().unwrap_or(0);
    println!("| {name} | {ship:?} | {median} | {furthest} | {reach}% | {wins}% | {longest} s |");
}
