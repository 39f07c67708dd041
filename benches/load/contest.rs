//! A class whose bots all play a contest at once, beside a live lesson, under the default limits.

use std::thread;
use std::time::Duration;

use futures_util::future::join_all;
use parlour_invaders::ShipKind;
use serde_json::{Value, json};
use tokio::time::Instant;

use crate::connection::{Connection, post};
use crate::rooms::{Lesson, Transport};
use crate::support::{Class, Client, Server, block_on};
use crate::{bots, percentile, usage};

const STUDENTS: usize = 30;
const GAMES: usize = 10;
/// What the Python client sends unless it is told otherwise.
const TICKS_A_MOVE: usize = 5;

/// One student's entry.
struct Entry {
    token: String,
    games: Vec<Value>,
}

/// The bodies of the requests with which the best bot plays a game. The teacher can see its seed.
fn moves_for(teacher: &Client, game: &Value) -> Vec<String> {
    let replay = teacher.get(&format!("{}/replay", Client::path_of(game)));
    let seed = replay["seed"].as_u64().expect("a seed");
    let (end, inputs) = bots::play(bots::Bot::Pilot(0), ShipKind::Falcon, seed);
    let held = inputs.iter().flat_map(|held| vec![held.keys; held.ticks as usize]);
    let ticks: Vec<_> = held.take(end.tick as usize).collect();

    let mut bodies = Vec::new();
    for (number, batch) in ticks.chunks(TICKS_A_MOVE).enumerate() {
        let inputs: Vec<Value> = batch.iter().map(|keys| json!({"ticks": 1, "keys": keys})).collect();
        let body = json!({"inputs": inputs, "from_tick": number * TICKS_A_MOVE, "forecast": true, "note": "aiming"});
        bodies.push(body.to_string());
    }
    bodies
}

/// Plays an entry's games one after another, and takes no time to think.
async fn play(url: &str, entry: &Entry, moves: &[Vec<String>]) {
    let mut connection = Connection::to(url).await;
    for (game, bodies) in entry.games.iter().zip(moves) {
        let path = format!("{}/ticks", Client::path_of(game));
        for body in bodies {
            assert_eq!(connection.send(&post(&path, &entry.token, body)).await, Some(200));
        }
    }
}

/// How long each change of one lesson took to reach its screens.
fn teach(server: &Server) -> Vec<Duration> {
    let lesson = Lesson::seat(server, STUDENTS);
    let start = Instant::now() + Duration::from_secs(1);
    block_on(lesson.measure(Transport::Pages, start))
}

fn report(when: &str, mut delays: Vec<Duration>) {
    let median = percentile(&mut delays, 50);
    let tail = percentile(&mut delays, 99);
    println!("  a lesson {when}: median {median:.0} ms, p99 {tail:.0} ms");
}

pub fn run() {
    println!("{STUDENTS} students each play an entry of {GAMES} games at once");
    let server = Server::start();
    let names: Vec<String> = (1..=STUDENTS).map(|number| format!("Student {number}")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let class = Class::make(&server.member("teacher"), "9C", &names);
    let contest = class.assign(json!({"kind": "contest", "game": "invaders", "games": GAMES}));
    let enter = |client: &Client| Entry { token: client.token.clone(), games: client.enter_contest(&contest) };
    let entries: Vec<Entry> = class.pupils.iter().map(|pupil| enter(&pupil.client)).collect();
    // Everyone's first entry has the same seeds, so the same moves serve for all.
    let moves: Vec<Vec<String>> = entries[0].games.iter().map(|game| moves_for(&class.teacher, game)).collect();

    report("alone", teach(&server));
    let url = server.url.as_str();
    let took = thread::scope(|scope| {
        let playing = scope.spawn(|| {
            let start = Instant::now();
            block_on(join_all(entries.iter().map(|entry| play(url, entry, &moves))));
            start.elapsed()
        });
        // Three lessons take a minute, and their pupils stay within what one address may sign up.
        report("beside the contest", (0..3).flat_map(|_| teach(&server)).collect());
        assert!(!playing.is_finished(), "the contest outlasts the lessons");
        playing.join().expect("every move is played")
    });

    let standings = class.teacher.items(&format!("{contest}/standings"));
    assert!(standings.iter().all(|row| row["finished"] == true));
    let requests = STUDENTS * moves.iter().map(Vec::len).sum::<usize>();
    let seconds = took.as_secs_f64();
    println!("  {requests} moves in {seconds:.0} s, which is {:.0} a second", requests as f64 / seconds);
    println!("  mean score {}, peak resident {}", standings[0]["score"], usage::peak_resident(server.process.id()));
}
