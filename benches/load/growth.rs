//! What must not get slower as games get longer and the database fuller. Each figure is the median of 200.

use std::time::Instant;

use parlour::games::invaders::ShipKind;
use serde_json::{Value, json};

use crate::support::{Client, Server};
use crate::{bots, percentile};

const SAMPLES: usize = 200;

/// A million sessions and scores: a tenth the first player's, and the rest spread over 50,000 accounts.
const FILL: &str = "
    CREATE TABLE numbers AS WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 1000000)
        SELECT n, CASE WHEN n % 10 = 0 THEN 1 ELSE 100 + n / 10 % 50000 END AS player FROM up;
    INSERT INTO players SELECT 99 + n, 'p' || n, 'p' || n, '', 0, 0 FROM numbers WHERE n <= 50000;
    INSERT INTO sessions (id, player_id, game, content_id, version, finished, created_at, updated_at, format, state)
        SELECT (n * 919 % 1000) || '-' || n, player, game, content_id, 1, 1, 0, 0, format, state
        FROM numbers, (SELECT * FROM sessions WHERE game = 'hangman' LIMIT 1) model;
    INSERT INTO scores (player_id, game, board, session_id, part, score, record, finished_at)
        SELECT player, 'hangman', 'hangman', (n * 919 % 1000) || '-' || n, 1, n % 9,
            CASE WHEN n <= 500000 AND n % 10 = 8 THEN 1 ELSE 0 END, 0 FROM numbers;
    INSERT INTO bests SELECT player_id, 'hangman', 'all', 1, player_id % 300, MAX(id) FROM scores GROUP BY player_id;
    DROP TABLE numbers";

fn median(mut request: impl FnMut(usize)) -> f64 {
    let timed = |number| {
        let start = Instant::now();
        request(number);
        start.elapsed()
    };
    percentile(&mut (0..SAMPLES).map(timed).collect::<Vec<_>>(), 50)
}

fn early_and_late(game: &str, mut play: impl FnMut(usize)) {
    (0..10).for_each(&mut play);
    let early = median(|number| play(10 + number));
    (10 + SAMPLES..10_000).for_each(&mut play);
    println!("  {game}: {early:.2} ms from move 10, {:.2} ms from move 10,000", median(|number| play(10_000 + number)));
}

/// On a list whose phrases have only the letter a, every other move wins a round.
fn hangman_move(player: &Client, view: &Value, number: usize) {
    let (action, body) =
        if number.is_multiple_of(2) { ("guesses", json!({"letter": "a"})) } else { ("rounds", json!({})) };
    player.play(view, action, body);
}

pub fn run() {
    println!("One player, one request at a time");
    let server = Server::start();
    let player = server.member("ada");
    let on_a_list_of = |count: usize| {
        let view = player.hangman(&(0..count).map(|n| format!("a {n}\n")).collect::<String>());
        median(|_| (0..2).for_each(|number| hangman_move(&player, &view, number)))
    };
    println!(
        "  a guess and a new round: {:.2} ms on 20 phrases, {:.2} ms on 200,000",
        on_a_list_of(20),
        on_a_list_of(200_000)
    );

    let (hangman, story) = (player.hangman("a"), player.start("fiction", json!({})));
    early_and_late("hangman", |number| hangman_move(&player, &hangman, number));
    early_and_late("fiction", |number| drop(player.say(&story, ["east", "west"][number % 2])));
    let (_, inputs) = bots::play(bots::Bot::Pilot(0), ShipKind::Falcon, 1);
    let (flight, keys): (_, Vec<_>) = (
        player.start("invaders", json!({"seed": 1})),
        inputs.iter().flat_map(|held| vec![held.keys; held.ticks as usize]).collect(),
    );
    early_and_late("invaders", |tick| {
        drop(player.play(&flight, "ticks", json!({"inputs": [{"ticks": 1, "keys": keys[tick]}], "brief": true})))
    });

    println!("With a million sessions and scores stored");
    server.database.execute(FILL);
    let tick = player.start("invaders", json!({}));
    println!(
        "  invaders: {:.2} ms",
        median(|_| drop(player.play(&tick, "ticks", json!({"inputs": [{"ticks": 1}], "brief": true}))))
    );
    for path in ["/scores", "/leaderboards/hangman", "/leaderboards/hangman?page=1000"] {
        println!("  {path}: {:.2} ms", median(|_| assert_eq!(player.call("GET", path, "").status, 200)));
    }
}
