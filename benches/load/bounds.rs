//! The most that one player can ask for inside the limits, and what another player notices of it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::{Client, PASSWORD, Server, hard_stories, id, numbers, together};
use crate::usage;

/// A request that is sent so many times at once.
struct Job {
    times: usize,
    method: &'static str,
    path: String,
    body: String,
}

fn job(times: usize, method: &'static str, path: impl Into<String>, body: impl ToString) -> Job {
    Job { times, method, path: path.into(), body: body.to_string() }
}

/// Runs `work` while a bystander plays a story, and prints the statuses that it gives.
fn watch(name: &str, server: &Server, work: impl FnOnce() -> Vec<u16>) {
    let bystander = server.guest();
    let is_over = AtomicBool::new(false);
    let game = bystander.start("fiction", json!({"story": "lost-kite"}));
    let play = || {
        let mut longest = Duration::ZERO;
        while !is_over.load(Ordering::Relaxed) {
            let began = Instant::now();
            bystander.say(&game, "inventory");
            longest = longest.max(began.elapsed());
            std::thread::sleep(Duration::from_millis(20));
        }
        longest
    };
    let (statuses, took, longest) = std::thread::scope(|both| {
        let player = both.spawn(play);
        let began = Instant::now();
        let statuses = work();
        let took = began.elapsed();
        is_over.store(true, Ordering::Relaxed);
        (statuses, took, player.join().expect("the bystander's moves are all played"))
    });
    let mut counts = BTreeMap::<u16, usize>::new();
    for status in statuses {
        *counts.entry(status).or_default() += 1;
    }
    let peak = usage::peak_resident(server.process.id());
    println!("  {name}: {counts:?} in {took:.1?}, the longest move {longest:.0?}, peak resident {peak}");
}

/// Sends the jobs to a server that has just been started, so that its caches are cold and its peak is theirs.
fn measure(name: &str, player: &Client, earlier: &Server, jobs: &[Job]) {
    let server = Server::on(&earlier.database, &[]);
    let player = server.client(&player.token);
    let requests: Vec<&Job> = jobs.iter().flat_map(|job| vec![job; job.times]).collect();
    let send = |number: usize| {
        let Job { method, path, body, .. } = requests[number];
        let request = player.request(method, path).body(body.clone()).timeout(Duration::from_secs(120));
        let mut response = request.send().expect("an answer");
        response.copy_to(&mut std::io::sink()).expect("the whole answer");
        response.status().as_u16()
    };
    watch(name, &server, || together(requests.len(), send));
    wait_for_chores(&server);
}

fn wait_for_chores(server: &Server) {
    while server.database.count("chores") > 0 {
        std::thread::sleep(Duration::from_millis(100));
    }
}

fn hints() {
    let server = Server::start();
    let pupils = together(35, |_| server.guest());
    let games = together(35, |seat| pupils[seat].start("fiction", json!({})));
    let ask = |seat: usize| pupils[seat].send(&games[seat], "commands", json!({"command": "hint"})).status;
    watch("35 pupils' hints", &server, || together(35, ask));
}

fn large_lists() {
    let word = |number: usize| -> String {
        (0..7).map(|place| char::from(b'a' + (number / 6_usize.pow(place) % 6) as u8)).collect()
    };
    for (name, hint) in [("words", ""), ("words with a dash and a hint", " - what the word means")] {
        let server = Server::start();
        let file: String = (0..250_000).map(|number| format!("{}{hint}\n", word(number))).collect();
        measure(&format!("saving 250,000 {name}"), &server.guest(), &server, &[job(1, "POST", "hangman/lists", file)]);
    }
}

fn long_history() {
    let server = Server::start();
    let player = server.member("ada");
    player.guess(&player.hangman("a"), "a");
    server.database.execute(&format!(
        "{} INSERT INTO scores (player_id, game, session_id, part, score, record, finished_at)
        SELECT player_id, game, session_id, 1 + n, 5, 0, 0 FROM scores, numbers",
        numbers(999_999)
    ));
    watch("deleting a million scores", &server, || {
        let status = player.call("DELETE", "me", json!({"password": PASSWORD})).status;
        wait_for_chores(&server);
        vec![status]
    });
}

pub fn run() {
    println!("One player's heaviest requests, each on a fresh server with its limits on");
    let server = Server::start();
    let player = server.member("ada");
    let upload = |path, file: &str| id(&player.call("POST", path, file).expect(201)).to_owned();
    let phrases: Vec<String> =
        (0..250_000).map(|n| format!("phrase number {n:06}, drawn out to fill the file with words")).collect();
    let file = phrases.join("\n");
    let list = format!("hangman/lists/{}", upload("hangman/lists", &file));
    // The export has three such lists.
    upload("hangman/lists", &file);
    upload("hangman/lists", &file);
    let rewrite = json!({"phrases": phrases.iter().map(|text| json!({"text": text})).collect::<Vec<_>>()});
    let cluttered = upload("fiction/stories", &hard_stories::cluttered());
    let echoing = player.start("fiction", json!({"story": upload("fiction/stories", &hard_stories::echoing())}));
    let cases = [
        ("checking a cluttered story", job(1, "POST", "fiction/stories", hard_stories::cluttered())),
        ("checking a deeply nested story", job(1, "POST", "fiction/stories", hard_stories::nested())),
        ("8 starts of a large story", job(8, "POST", "fiction/sessions", json!({"story": cluttered}))),
        (
            "8 longest replies",
            job(8, "POST", Client::path_of(&echoing) + "/commands", json!({"command": "z. ".repeat(160)})),
        ),
        ("4 previews of the largest list", job(4, "POST", "hangman/previews", &file)),
        ("4 rewrites of it", job(4, "PATCH", &list, &rewrite)),
        ("20 reads of it", job(20, "GET", &list, "")),
        ("12 exports of three such lists", job(12, "GET", "me/export", "")),
    ];
    for (name, job) in &cases {
        measure(name, &player, &server, std::slice::from_ref(job));
    }
    measure("all of those at once", &player, &server, &cases.map(|(_, job)| job));
    large_lists();
    hints();
    long_history();
}
