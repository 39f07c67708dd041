//! Many players at once: a thousand live ones, and then more than the server can take.

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;
use tokio::time::{Instant, sleep_until};

use crate::percentile;
use crate::support::{Client, PASSWORD, Server, block_on};
use crate::wire::Wire;

const PLAYERS: usize = 1000;
const PERIOD: Duration = Duration::from_millis(100);
const REQUESTS: u32 = 150;

/// One connection's requests, each a path and a body.
struct Script {
    kind: &'static str,
    token: String,
    delay: Duration,
    requests: Vec<(String, String)>,
}

fn pilots(server: &Server, count: usize, requests: u32) -> Vec<Script> {
    let desk = &mut server.anonymous();
    let pilot = |number: usize| {
        desk.token = desk.call("POST", "guests", "").expect(201)["token"].as_str().unwrap_or_default().to_owned();
        let path = Client::path_of(&desk.start("invaders", json!({"mode": "live", "ships": ["anvil"]}))) + "/ticks";
        let body = |n: u32| json!({"inputs": [{"ticks": 6, "keys": ["fire", (["left", "right"][n as usize / 7 % 2])]}], "brief": true});
        let requests = (0..requests).map(|n| (path.clone(), body(n).to_string())).collect();
        Script { kind: "invaders", token: desk.token.clone(), delay: PERIOD * number as u32 / count as u32, requests }
    };
    (0..count).map(pilot).collect()
}

/// Ten players each at hangman and a story, and a class that signs up five seconds in.
fn bystanders(server: &Server) -> Vec<Script> {
    let mut scripts = Vec::new();
    for number in 0..10 {
        let player = server.guest();
        let [hangman, story] =
            [player.hangman("ab"), player.start("fiction", json!({}))].map(|view| Client::path_of(&view));
        let round = [("guesses", r#"{"letter":"a"}"#), ("guesses", r#"{"letter":"b"}"#), ("rounds", "")];
        let walk = [("commands", r#"{"command":"east"}"#), ("commands", r#"{"command":"west"}"#)];
        for (kind, path, moves) in [("hangman", hangman, &round[..]), ("fiction", story, &walk[..])] {
            let requests = moves
                .iter()
                .cycle()
                .take(REQUESTS as usize)
                .map(|(to, body)| (format!("{path}/{to}"), body.to_string()));
            scripts.push(Script {
                kind,
                token: player.token.clone(),
                delay: PERIOD * number / 10,
                requests: requests.collect(),
            });
        }
    }
    scripts.extend((0..35).map(|seat| {
        let requests =
            vec![("users".to_owned(), json!({"name": format!("seat {seat}"), "password": PASSWORD}).to_string())];
        Script { kind: "sign-up", token: String::new(), delay: Duration::from_secs(5), requests }
    }));
    scripts
}

/// Latency counts from when a request was due, so a slow answer cannot hide by delaying the next.
fn perform(server: &Server, scripts: Vec<Script>) {
    let play = async |script: Script, url: String, start: Instant| {
        sleep_until(start + script.delay - Duration::from_secs(1)).await;
        let (mut wire, mut samples) = (Wire::to(&url).await, Vec::new());
        for ((path, body), number) in script.requests.iter().zip(0..) {
            let due = start + script.delay + PERIOD * number;
            sleep_until(due).await;
            samples.push((script.kind, wire.post(path, &script.token, body).await, due.elapsed()));
        }
        samples
    };
    let samples = block_on(async {
        let start = Instant::now() + Duration::from_secs(1);
        join_all(scripts.into_iter().map(|script| tokio::spawn(play(script, server.url.clone(), start)))).await
    });
    let mut groups: BTreeMap<_, Vec<Duration>> = BTreeMap::new();
    for (kind, status, latency) in samples.into_iter().flatten().flatten() {
        groups.entry((kind, status)).or_default().push(latency);
    }
    for ((kind, status), mut latencies) in groups {
        let [median, tail] = [50, 99].map(|share| percentile(&mut latencies, share));
        println!("  {kind}: {} answered {status}, median {median:.1} ms, p99 {tail:.1} ms", latencies.len());
    }
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap_or_default();
    println!(
        "  peak resident: {}",
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim()
    );
}

pub fn steady() {
    println!("{PLAYERS} live players, ten requests a second each, for {} s", REQUESTS / 10);
    let server = Server::start();
    perform(&server, pilots(&server, PLAYERS, REQUESTS).into_iter().chain(bystanders(&server)).collect());
}

pub fn overload() {
    println!("6,000 live players for 1 s, then 100 on the same server");
    let server = Server::start();
    perform(&server, pilots(&server, 6000, 10));
    perform(&server, pilots(&server, 100, 10));
}
