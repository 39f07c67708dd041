//! Nothing acknowledged is lost: not to a kill, a second server, a locked database or a full disk.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};
use sqlx::{AnyConnection, Connection, Executor};

use crate::support::{BINARY, Client, Database, Server, block_on};

/// Wins one-letter rounds until the server goes away. Returns the last view that it acknowledged.
fn play_until_cut_off(player: &Client, mut view: Value, moves: &AtomicUsize) -> Value {
    loop {
        let (action, body) =
            if view["round"]["outcome"].is_null() { ("guesses", r#"{"letter": "a"}"#) } else { ("rounds", "") };
        let sent = player.request("POST", &format!("{}/{action}", Client::path_of(&view))).body(body).send();
        let Ok(next) = sent.and_then(|response| response.error_for_status().unwrap().json()) else { return view };
        view = next;
        moves.fetch_add(1, Ordering::Relaxed);
    }
}

#[test]
fn every_acknowledged_move_and_score_survives_kill_after_kill_exactly_once() {
    let database = Database::new();
    let survivor = Server::on(&database, &[]);
    let players: Vec<Client> = (0..8).map(|_| survivor.guest()).collect();
    let mut views: Vec<Value> = players.iter().map(|player| player.hangman("a")).collect();
    for lap in 0..6 {
        let (mut doomed, moves) = (Server::on(&database, &[]), &AtomicUsize::new(0));
        let acknowledged: Vec<Value> = std::thread::scope(|all| {
            let start = |(player, view): (&Client, &Value)| {
                let (player, view) = (doomed.client(&player.token), view.clone());
                all.spawn(move || play_until_cut_off(&player, view, moves))
            };
            let threads: Vec<_> = players.iter().zip(&views).map(start).collect();
            while moves.load(Ordering::Relaxed) < 50 + 13 * lap && !threads.iter().any(|thread| thread.is_finished()) {
                survivor.anonymous().get("leaderboards/hangman");
            }
            doomed.kill();
            threads.into_iter().map(|thread| thread.join().unwrap()).collect()
        });
        // A commit that was already sent may still land. A write of our own waits for it.
        database.execute("UPDATE sessions SET version = version");
        views = players.iter().zip(&views).map(|(player, view)| player.reload(view)).collect();
        for ((player, view), acknowledged) in players.iter().zip(&views).zip(acknowledged) {
            let version = view["version"].as_u64().unwrap();
            assert!(matches!(version.checked_sub(acknowledged["version"].as_u64().unwrap()), Some(0 | 1)));
            assert_eq!(player.items("me/scores?limit=200").len() as u64, version / 2);
        }
    }
}

#[test]
fn two_servers_that_start_together_share_one_game_and_lose_no_move() {
    let database = Database::new();
    if !database.is_postgres() {
        // Only PostgreSQL has a lock for migrating.
        drop(Server::on(&database, &[]));
    }
    let servers = std::thread::scope(|both| {
        [(); 2].map(|()| both.spawn(|| Server::on(&database, &[]))).map(|it| it.join().unwrap())
    });
    let token = servers[0].guest().token;
    let clients = servers.each_ref().map(|server| server.client(&token));
    let view = clients[1].start("invaders", json!({}));
    std::thread::scope(|all| {
        for client in clients.iter().cycle().take(6) {
            all.spawn(|| (0..15).for_each(|_| drop(client.hold(&view, 1, &[]))));
        }
    });
    assert_eq!(clients[0].reload(&view)["tick"], 90);

    clients[0].call("DELETE", "tokens/current", "").expect(204);
    clients[0].call("GET", "me", "").expect(401);
    std::thread::sleep(std::time::Duration::from_secs(3));
    clients[1].call("GET", "me", "").expect(401);
}

#[test]
fn one_bad_save_does_not_fail_the_others_in_its_batch() {
    let server = Server::start();
    let player = server.guest();
    let games: Vec<Value> = (0..12).map(|_| player.start("fiction", json!({"story": "lost-kite"}))).collect();
    server.database.execute(&format!("INSERT INTO session_log VALUES ('{}', 2, '{{}}', 0)", crate::id(&games[5])));
    let statuses: Vec<u16> = std::thread::scope(|all| {
        let threads: Vec<_> = games
            .iter()
            .map(|game| all.spawn(|| player.send(game, "commands", json!({"command": "w"})).status))
            .collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert_eq!((statuses[5], statuses.iter().filter(|&&status| status == 200).count()), (500, 11));
    assert_eq!(player.reload(&games[5]), games[5]);
}

#[test]
fn moves_that_share_a_batch_with_a_lost_race_are_each_saved_once() {
    let database = Database::new();
    let servers = [(); 2].map(|()| Server::on(&database, &[]));
    let token = servers[0].guest().token;
    let clients = servers.each_ref().map(|server| server.client(&token));
    let games: Vec<Value> = (0..9).map(|_| clients[0].start("fiction", json!({"story": "lost-kite"}))).collect();
    std::thread::scope(|all| {
        for (client, game) in clients.iter().flat_map(|client| games.iter().map(move |game| (client, game))) {
            all.spawn(move || (0..10).for_each(|_| drop(client.say(game, "wait"))));
        }
    });
    for game in &games {
        let transcript = clients[1].items(&format!("{}/transcript", Client::path_of(game)));
        assert_eq!((&clients[1].reload(game)["turns"], transcript.len()), (&json!(20), 21));
    }
}

#[test]
fn a_locked_database_is_503_until_it_is_free() {
    let server = Server::start();
    let player = server.guest();
    let view = player.hangman("a");
    let refused = block_on(async {
        let mut intruder = AnyConnection::connect(&server.database.url()).await.unwrap();
        intruder.execute("BEGIN; UPDATE sessions SET version = version").await.unwrap();
        let refused =
            std::thread::scope(|it| it.spawn(|| player.send(&view, "guesses", json!({"letter": "a"}))).join().unwrap());
        intruder.close().await.unwrap();
        refused
    });
    refused.problem(503, "unavailable");
    assert_eq!((refused.header("retry-after"), player.items("me/scores").len()), ("1", 0));
    assert_eq!(player.guess(&view, "a")["version"], 2);
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_503_with_nothing_half_written_and_needs_no_restart() {
    // A limit on the size of a file fails a write as a full disk does.
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"trap '' XFSZ; ulimit -f 4000; exec "$0" "$@""#, BINARY]);
    let server = Server::launch(limited, &Database::sqlite(), &["--no-rate-limits"]);
    let player = server.guest();
    let huge: String = (0..90_000).map(|n| format!("a phrase that takes up room, {n}\n")).collect();
    for _ in 0..2 {
        player.call("POST", "hangman/lists", &huge).problem(503, "unavailable");
        assert!(player.items("hangman/lists").iter().all(|list| list["count"] != 90_000));
        assert_eq!(player.guess(&player.hangman("a"), "a")["round"]["outcome"], "won");
    }
}

/// A PostgreSQL of this test's own, which lasts until its shell's input is closed.
struct Cluster(Child);

impl Cluster {
    fn start() -> Self {
        let mut shell = Command::new("pg_virtualenv");
        // A port of its own, since the next free one may be taken while the cluster is stopped.
        let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        shell.args(["-t", "sh"]).env("PGPORT", port.to_string());
        Self(shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap())
    }

    /// Runs a command beside it, and returns what that prints.
    fn run(&mut self, command: &str) -> String {
        writeln!(self.0.stdin.as_mut().unwrap(), "printed=$({command}) || exit; echo \"printed $printed\"").unwrap();
        let mut lines = BufReader::new(self.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        lines.find_map(|line| Some(line.strip_prefix("printed ")?.to_owned())).expect(command)
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        drop(self.0.wait());
    }
}

#[test]
#[ignore = "needs Debian's PostgreSQL"]
fn a_server_answers_503_while_postgresql_restarts_and_then_carries_on() {
    let mut cluster = Cluster::start();
    let address = cluster.run("echo postgres://$PGUSER:$PGPASSWORD@127.0.0.1:$PGPORT/postgres");
    let server = Server::on(&Arc::new(Database { address, folder: tempfile::tempdir().unwrap() }), &[]);
    let player = server.guest();
    let view = player.guess(&player.hangman("fox"), "f");
    for (manner, letter, pattern) in [("fast", "o", "fo*"), ("immediate", "x", "fox")] {
        cluster.run(&format!("pg_ctlcluster --mode {manner} $PGVERSION regress stop"));
        player.send(&view, "guesses", json!({"letter": letter})).problem(503, "unavailable");
        player.call("GET", "/healthz", "").expect(503);
        cluster.run("pg_ctlcluster $PGVERSION regress start");
        assert_eq!(player.guess(&view, letter)["round"]["pattern"], pattern);
    }
}
