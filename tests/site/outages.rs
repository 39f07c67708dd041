//! A database that is locked, full, restarting or silent: 503 for as long as that lasts, and no restart afterwards.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::json;
use sqlx::{AnyConnection, Connection, Executor};

use crate::support::{BINARY, Database, Relay, Server, block_on, parlour, text, together};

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
    assert_eq!(refused.header("retry-after"), "1");
    assert_eq!(player.items("me/scores").len(), 0);
    assert_eq!(player.guess(&view, "a")["version"], 2);
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_503_with_nothing_half_written_and_needs_no_restart() {
    // A limit on the size of a file fails a write as a full disk does.
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"trap '' XFSZ; ulimit -f 4000; exec "$0" "$@""#, BINARY]);
    let server = Server::launch(limited, &Database::sqlite(), &[]);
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
    let server = Server::on(&Database::at(address), &[]);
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

#[test]
#[ignore = "needs PostgreSQL"]
fn connections_that_fall_silent_are_replaced() {
    let relay = Relay::to(&Database::new());
    let server = Server::on(&relay.database, &[]);
    let players = together(8, |_| server.guest());
    let games = together(8, |number| players[number].hangman("ox"));
    relay.silence_those_open();
    let guess = |number: usize| players[number].send(&games[number], "guesses", json!({"letter": "o"})).status;
    for (number, status) in together(8, guess).into_iter().enumerate() {
        assert!(status == 200 || status == 503 && guess(number) == 200, "{status}");
        assert_eq!(players[number].reload(&games[number])["round"]["score"], 10);
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_silent_database_is_503_until_it_answers_again() {
    let relay = Relay::to(&Database::new());
    let server = Server::on(&relay.database, &[]);
    let player = server.guest();
    let game = player.hangman("ox");
    relay.silence_all();
    let guesses = format!("hangman/sessions/{}/guesses", crate::id(&game));
    let requests = [("POST", &*guesses), ("GET", "/healthz"), ("GET", "me/export"), ("POST", "guests")];
    let send = |number: usize| {
        let (method, path) = requests[number];
        player.call(method, path, if number == 0 { r#"{"letter": "o"}"# } else { "" }).status
    };
    assert_eq!(together(4, send), [503; 4]);
    relay.answer_new_ones();
    assert_eq!([0, 1, 2, 3].map(send), [200, 200, 200, 201]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_silent_database_holds_up_neither_stopping_nor_starting() {
    let relay = Relay::to(&Database::new());
    let mut server = Server::on(&relay.database, &[]);
    let player = server.guest();
    let game = player.hangman("ox");
    relay.silence_all();
    std::thread::scope(|both| {
        let guess = both.spawn(|| player.send(&game, "guesses", json!({"letter": "o"})).status);
        relay.wait_until_something_is_swallowed();
        server.signal("TERM");
        let deadline = Instant::now() + Duration::from_secs(20);
        while server.process.try_wait().unwrap().is_none() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(50));
        }
        let exit = server.process.try_wait().unwrap();
        assert_eq!(exit.map(|exit| exit.success()), Some(true));
        assert_eq!(guess.join().unwrap(), 503);
    });

    let started = parlour(&["--listen", "127.0.0.1:0", "--database", &relay.database.address], "");
    assert!(!started.status.success(), "{started:?}");
    assert!(text(&started.stderr).contains("no answer in 4 s"), "{started:?}");
}
