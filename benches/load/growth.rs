//! What must not get slower as games get longer and the database fuller. Each figure is the median of 200.

use std::time::{Duration, Instant};

use parlour_invaders::ShipKind;
use serde_json::{Value, json};

use crate::support::{Client, Server};
use crate::{bots, percentile};

const SAMPLES: usize = 200;

/// A million sessions and scores: a tenth the first player's, and the rest spread over 50,000 accounts.
const FILL: &str = "
    CREATE TABLE numbers AS WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 1000000)
        SELECT n, CASE WHEN n % 10 = 0 THEN 1 ELSE 100 + n / 10 % 50000 END AS player FROM up;
    INSERT INTO players (id, name, name_key, password_hash, created_at, seen_at)
        SELECT 99 + n, 'p' || n, 'p' || n, '', 0, 0 FROM numbers WHERE n <= 50000;
    INSERT INTO sessions (id, player_id, game, content_id, version, finished, created_at, updated_at, format, state)
        SELECT (n * 919 % 1000) || '-' || n, player, game, content_id, 1, 1, 0, 0, format, state
        FROM numbers, (SELECT * FROM sessions WHERE game = 'hangman' LIMIT 1) model;
    INSERT INTO scores (player_id, game, board, session_id, part, score, record, finished_at)
        SELECT player, 'hangman', 'hangman', (n * 919 % 1000) || '-' || n, 1, n % 9,
            CASE WHEN n <= 500000 AND n % 10 = 8 THEN 1 ELSE 0 END, 0 FROM numbers;
    UPDATE scores SET contest = board, is_best = record WHERE board IS NOT NULL;
    INSERT INTO bests SELECT player_id, 'hangman', 'all', 1, player_id % 300, MAX(id) FROM scores GROUP BY player_id;
    DROP TABLE numbers";

fn timed(request: impl FnOnce()) -> Duration {
    let start = Instant::now();
    request();
    start.elapsed()
}

/// Times two kinds of request in turns, so that a change in the machine's speed falls on both alike.
fn medians(mut one: impl FnMut(usize), mut other: impl FnMut(usize)) -> (f64, f64) {
    let mut ones = Vec::new();
    let mut others = Vec::new();
    for number in 0..SAMPLES {
        ones.push(timed(|| one(number)));
        others.push(timed(|| other(number)));
    }
    (percentile(&mut ones, 50), percentile(&mut others, 50))
}

fn early_and_late(game: &str, start: impl Fn() -> Value, play: impl Fn(&Value, usize)) {
    let young = start();
    let old = start();
    for number in 0..10 {
        play(&young, number);
    }
    for number in 0..10_000 {
        play(&old, number);
    }
    let (early, late) = medians(|number| play(&young, 10 + number), |number| play(&old, 10_000 + number));
    println!("  {game}: {early:.2} ms from move 10, {late:.2} ms from move 10,000");
}

/// On a list whose phrases have only the letter a, every other move wins a round.
fn hangman_move(player: &Client, view: &Value, number: usize) {
    let (action, body) =
        if number.is_multiple_of(2) { ("guesses", json!({"letter": "a"})) } else { ("rounds", json!({})) };
    player.play(view, action, body);
}

pub fn run() {
    println!("One player, one request at a time");
    let server = Server::without_limits();
    let player = server.member("ada");
    let game_on = |phrases: usize| player.hangman(&(0..phrases).map(|n| format!("a {n}\n")).collect::<String>());
    let short_list = game_on(20);
    let long_list = game_on(200_000);
    let play_round = |view| {
        hangman_move(&player, view, 0);
        hangman_move(&player, view, 1);
    };
    let (short, long) = medians(|_| play_round(&short_list), |_| play_round(&long_list));
    println!("  a guess and a new round: {short:.2} ms on 20 phrases, {long:.2} ms on 200,000");

    early_and_late("hangman", || player.hangman("a"), |view, number| hangman_move(&player, view, number));
    let walk = |story: &Value, number: usize| drop(player.say(story, ["east", "west"][number % 2]));
    early_and_late("fiction", || player.start("fiction", json!({})), walk);
    let (_, inputs) = bots::play(bots::Bot::Pilot(0), ShipKind::Falcon, 1);
    let keys: Vec<_> = inputs.iter().flat_map(|held| vec![held.keys; held.ticks as usize]).collect();
    let take_off = |player: &Client| player.start("invaders", json!({"seed": 1}));
    let fly = |player: &Client, flight: &Value, tick: usize| {
        drop(player.play(flight, "ticks", json!({"inputs": [{"ticks": 1, "keys": keys[tick]}], "brief": true})));
    };
    early_and_late("invaders", || take_off(&player), |flight, tick| fly(&player, flight, tick));

    println!("With a million sessions and scores stored");
    server.database.execute(FILL);
    let empty_server = Server::without_limits();
    let loner = empty_server.guest();
    let flights = [&loner, &player].map(take_off);
    let (empty, full) = medians(|tick| fly(&loner, &flights[0], tick), |tick| fly(&player, &flights[1], tick));
    println!("  invaders: {empty:.2} ms without them, {full:.2} ms with them");
    for path in ["/scores", "/leaderboards/hangman", "/leaderboards/hangman?page=1000"] {
        let read = |_| timed(|| assert_eq!(player.call("GET", path, "").status, 200));
        println!("  {path}: {:.2} ms", percentile(&mut (0..SAMPLES).map(read).collect::<Vec<_>>(), 50));
    }
}
