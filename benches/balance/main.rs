//! Plays Space Invasion on seeds 1 to 100 with each bot, and prints the table in `docs/invaders.md`.
//!
//! Given `win`, it prints the inputs of a won game instead, for looking at every wave.

mod bots;

use bots::Bot;
use parlour_invaders::{Outcome, SECOND, ShipKind};

fn main() {
    if std::env::args().any(|argument| argument == "win") {
        let (_, inputs) = bots::play(Bot::Pilot(0), ShipKind::Falcon, 1);
        return println!("{}", serde_json::json!({"seed": 1, "inputs": inputs}));
    }
    println!(
        "| Player | Ship | Median wave | Furthest | Reach wave 6 | Win | Longest game |\n|---|---|---|---|---|---|---|"
    );
    let players = [
        ("Idle", Bot::Idle),
        ("Blind sweep", Bot::Sweeper),
        ("Pilot, 250 ms", Bot::Pilot(15)),
        ("Pilot, 0 ms", Bot::Pilot(0)),
    ];
    for (name, bot) in players {
        for ship in [ShipKind::Falcon, ShipKind::Wasp, ShipKind::Anvil] {
            let mut ends: Vec<_> = (1..=100).map(|seed| bots::play(bot, ship, seed).0).collect();
            ends.sort_by_key(|end| end.wave);
            let (median, furthest) = (ends[50].wave, ends[99].wave);
            let reach = ends.iter().filter(|end| end.wave >= 6).count();
            let wins = ends.iter().filter(|end| end.outcome == Some(Outcome::Won)).count();
            let longest = ends.iter().map(|end| end.tick / SECOND).max().unwrap_or(0);
            println!("| {name} | {ship:?} | {median} | {furthest} | {reach}% | {wins}% | {longest} s |");
        }
    }
}
