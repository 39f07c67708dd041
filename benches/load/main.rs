//! The figures in `docs/performance.md`, measured on loopback against a server that this starts and stops.
//!
//! Name `crowd`, `live`, `sign-ups`, `overload`, `growth`, `bounds`, `rooms`, `school`, `classes`, `contest`,
//! `zcode` or `glulx` to run just that part.
//! `PLAYERS` sets the crowd for the first three, and `NUISANCE` picks the school's rows by part of their name.

#[path = "../../crates/invaders/benches/balance/bots.rs"]
#[allow(dead_code, reason = "only the winning bot is needed here")]
mod bots;
mod bounds;
mod classes;
mod connection;
mod contest;
mod crowd;
mod growth;
mod live;
mod nuisances;
mod rooms;
mod school;
mod stories;
#[path = "../../tests/support/mod.rs"]
mod support;
mod usage;

use std::time::Duration;

use support::{Client, Server};

fn main() {
    rlimit::increase_nofile_limit(20_000).expect("room for thousands of connections");
    let asked: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, part) in [
        ("crowd", crowd::run as fn()),
        ("live", live::steady),
        ("sign-ups", live::sign_ups),
        ("overload", live::overload),
        ("growth", growth::run),
        ("bounds", bounds::run),
        ("rooms", rooms::run),
        ("school", school::run),
        ("classes", classes::run),
        ("contest", contest::run),
        ("zcode", stories::zcode),
        ("glulx", stories::glulx),
    ] {
        if asked.is_empty() || asked.iter().any(|it| it == name) {
            part();
        }
    }
}

/// The time that this share of the samples came in under, in milliseconds.
fn percentile(samples: &mut [Duration], share: usize) -> f64 {
    samples.sort_unstable();
    if samples.is_empty() {
        return f64::NAN;
    }
    let index = (samples.len() - 1) * share / 100;
    samples[index].as_secs_f64() * 1000.0
}

/// The size of the crowd: `PLAYERS`, if that is set.
fn players_or(default: usize) -> usize {
    match std::env::var("PLAYERS") {
        Ok(count) => count.parse().expect("PLAYERS is a number"),
        Err(_) => default,
    }
}

/// New guests who share one HTTP client, since thousands of clients would each need a thread.
fn guests(server: &Server, count: usize) -> Vec<Client> {
    let anonymous = server.anonymous();
    let mut guests = Vec::new();
    for _ in 0..count {
        let granted = anonymous.call("POST", "guests", "").expect(201);
        let mut guest = anonymous.clone();
        guest.token = granted["token"].as_str().expect("a token").to_owned();
        guests.push(guest);
    }
    guests
}
