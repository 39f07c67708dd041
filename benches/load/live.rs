//! Many players at once: a thousand live ones, and then more than the server can take.

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;
use tokio::time::{Instant, sleep_until};

use crate::support::{Client, PASSWORD, Server, block_on};
use crate::wire::{Wire, post};
use crate::{percentile, usage};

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
    let desk = &mut server.anonymous();
    let pilot = |number: usize| {
        desk.token = desk.call("POST", "guests", "").expect(201)["token"].as_str().unwrap_or_default().to_owned();
        let path = Client::path_of(&desk.start("invaders", json!({"mode": "live", "ships": ["anvil"]}))) + "/ticks";
        let hold = |way| json!({"inputs": [{"ticks": 6, "keys": ["fire", way]}], "brief": true}).to_string();
        let cycle = ["left", "right"].into_iter().flat_map(|way| vec![post(&path, &desk.token, &hold(way)); 7]);
        // Players who are neighbours in the table are not neighbours in time, so their saves share no pages.
        Script { kind: "invaders", delay: PERIOD * (number as u32 * 617 % 1000) / 1000, cycle: cycle.collect(), count }
    };
    (0..players).map(pilot).collect()
}

/// Five players each at hangman and a story.
fn bystanders(server: &Server) -> Vec<Script> {
    let mut scripts = Vec::new();
    for number in 0..5 {
        let player = server.guest();
        let [hangman, story] =
            [player.hangman("ab"), player.start("fiction", json!({}))].map(|view| Client::path_of(&view));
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
fn perform(server: &Server, scripts: Vec<Script>) {
    let play = async |script: Script, url: String, start: Instant| {
        sleep_until(start + script.delay - Duration::from_secs(1)).await;
        let mut wire = Wire::to(&url).await;
        let mut samples = Vec::with_capacity(script.count);
        for (request, number) in script.cycle.iter().cycle().take(script.count).zip(0..) {
            let due = start + script.delay + PERIOD * number;
            sleep_until(due).await;
            samples.push((wire.send(request).await.unwrap_or(0), due.elapsed()));
        }
        (script.kind, samples)
    };
    let processes = [server.process.id(), std::process::id()];
    let start = Instant::now() + Duration::from_secs(1);
    let busy_before = processes.map(usage::processor_time);
    let samples = block_on(async {
        join_all(scripts.into_iter().map(|script| tokio::spawn(play(script, server.url.clone(), start)))).await
    });
    let took = start.elapsed();
    let mut groups: BTreeMap<_, Vec<Duration>> = BTreeMap::new();
    for (kind, samples) in samples.into_iter().flatten() {
        samples.into_iter().for_each(|(status, latency)| groups.entry((kind, status)).or_default().push(latency));
    }
    let answers: usize = groups.values().map(Vec::len).sum();
    println!("  {:.0} answers a second", answers as f64 / took.as_secs_f64());
    for ((kind, status), mut latencies) in groups {
        let [median, tail] = [50, 99].map(|share| percentile(&mut latencies, share));
        println!("  {kind}: {} answered {status}, median {median:.1} ms, p99 {tail:.1} ms", latencies.len());
    }
    let [serving, asking] =
        [0, 1].map(|it| (usage::processor_time(processes[it]) - busy_before[it]).as_micros() / answers as u128);
    println!("  processor time for each: {serving} µs in the server, {asking} µs in the load generator");
    println!("  peak resident: {}", usage::peak_resident(server.process.id()));
}

fn crowd(newcomers: impl Iterator<Item = Script>) {
    let players = std::env::var("PLAYERS").map_or(1000, |count| count.parse().expect("PLAYERS is a number"));
    println!("{players} live players, ten requests a second each, for {} s", REQUESTS / 10);
    let server = Server::without_limits();
    let scripts = pilots(&server, players, REQUESTS).into_iter().chain(bystanders(&server)).chain(newcomers);
    perform(&server, scripts.collect());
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
    [6000, 100].map(|players| pilots(&server, players, 10)).into_iter().for_each(|crowd| perform(&server, crowd));
}
