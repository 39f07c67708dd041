//! Many players at once: a thousand live ones, and then more than the server can take.

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;
use tokio::time::{Instant, sleep_until};

use crate::connection::{Connection, post};
use crate::support::{Client, PASSWORD, Server, block_on};
use crate::{guests, percentile, players_or, usage};

const PERIOD: Duration = Duration::from_millis(100);
const REQUESTS: usize = 150;
const CLASS: usize = 35;

/// One connection's part: `count` requests, one every `PERIOD`, going round those in `cycle`.
struct Script {
    kind: &'static str,
    delay: Duration,
    cycle: Vec<String>,
    count: usize,
}

fn pilots(server: &Server, players: usize, count: usize) -> Vec<Script> {
    let mut scripts = Vec::new();
    for (number, player) in (0..).zip(guests(server, players)) {
        let game = player.start("invaders", json!({"mode": "live", "ships": ["anvil"]}));
        let path = Client::path_of(&game) + "/ticks";
        let mut cycle = Vec::new();
        for way in ["left", "right"] {
            let body = json!({"inputs": [{"ticks": 6, "keys": ["fire", way]}], "brief": true});
            cycle.extend(vec![post(&path, &player.token, &body.to_string()); 7]);
        }
        // Players who are neighbours in the table are not neighbours in time, so their saves share no pages.
        let delay = PERIOD * (number * 617 % 1000) / 1000;
        scripts.push(Script { kind: "invaders", delay, cycle, count });
    }
    scripts
}

/// Five players each at hangman and a story.
fn bystanders(server: &Server) -> Vec<Script> {
    let mut scripts = Vec::new();
    for number in 0..5 {
        let player = server.guest();
        let hangman = Client::path_of(&player.hangman("ab"));
        let story = Client::path_of(&player.start("fiction", json!({})));
        let round = [("guesses", r#"{"letter":"a"}"#), ("guesses", r#"{"letter":"b"}"#), ("rounds", "")];
        let walk = [("commands", r#"{"command":"east"}"#), ("commands", r#"{"command":"west"}"#)];
        for (kind, path, moves) in [("hangman", hangman, &round[..]), ("fiction", story, &walk[..])] {
            let cycle = moves.iter().map(|(to, body)| post(&format!("{path}/{to}"), &player.token, body)).collect();
            scripts.push(Script { kind, delay: PERIOD * number / 5, cycle, count: REQUESTS });
        }
    }
    scripts
}

/// A class that signs up, all at once.
fn class() -> impl Iterator<Item = Script> {
    (0..CLASS).map(|seat| {
        let body = json!({"name": format!("seat {seat}"), "password": PASSWORD}).to_string();
        Script { kind: "sign-up", delay: Duration::from_secs(5), cycle: vec![post("users", "", &body)], count: 1 }
    })
}

/// Latency counts from when a request was due, so a slow answer cannot hide by delaying the next.
fn measure(server: &Server, scripts: Vec<Script>) {
    let play = async |script: Script, url: String, start: Instant| {
        sleep_until(start + script.delay - Duration::from_secs(1)).await;
        let mut connection = Connection::to(&url).await;
        let mut samples = Vec::with_capacity(script.count);
        for (request, number) in script.cycle.iter().cycle().take(script.count).zip(0..) {
            let due = start + script.delay + PERIOD * number;
            sleep_until(due).await;
            samples.push((connection.send(request).await.unwrap_or(0), due.elapsed()));
        }
        (script.kind, samples)
    };

    let start = Instant::now() + Duration::from_secs(1);
    let server_before = usage::processor_time(server.process.id());
    let generator_before = usage::processor_time(std::process::id());
    let samples = block_on(async {
        join_all(scripts.into_iter().map(|script| tokio::spawn(play(script, server.url.clone(), start)))).await
    });
    let took = start.elapsed();
    let mut groups: BTreeMap<_, Vec<Duration>> = BTreeMap::new();
    for (kind, samples) in samples.into_iter().flatten() {
        for (status, latency) in samples {
            groups.entry((kind, status)).or_default().push(latency);
        }
    }
    let answers: usize = groups.values().map(Vec::len).sum();
    println!("  {:.0} answers a second", answers as f64 / took.as_secs_f64());
    for ((kind, status), mut latencies) in groups {
        let median = percentile(&mut latencies, 50);
        let tail = percentile(&mut latencies, 99);
        println!("  {kind}: {} answered {status}, median {median:.1} ms, p99 {tail:.1} ms", latencies.len());
    }
    let serving = (usage::processor_time(server.process.id()) - server_before).as_micros() / answers as u128;
    let asking = (usage::processor_time(std::process::id()) - generator_before).as_micros() / answers as u128;
    println!("  processor time for each: {serving} µs in the server, {asking} µs in the load generator");
    println!("  peak resident: {}", usage::peak_resident(server.process.id()));
}

fn crowd(newcomers: impl Iterator<Item = Script>) {
    let players = players_or(1000);
    println!("{players} live players, ten requests a second each, for {} s", REQUESTS / 10);
    let server = Server::without_limits();
    let scripts = pilots(&server, players, REQUESTS).into_iter().chain(bystanders(&server)).chain(newcomers);
    measure(&server, scripts.collect());
}

pub fn steady() {
    crowd(std::iter::empty());
}

pub fn sign_ups() {
    crowd(class());
}

pub fn overload() {
    println!("6,000 live players for 1 s, then 100 on the same server");
    let server = Server::without_limits();
    // Both are seated first, since a server that has just been full takes no new games for a moment.
    let too_many = pilots(&server, 6000, 10);
    let few = pilots(&server, 100, 10);
    measure(&server, too_many);
    measure(&server, few);
}
