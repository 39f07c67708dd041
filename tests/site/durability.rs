//! Nothing acknowledged is lost: not to a kill, nor to a second server.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use crate::support::{Client, Database, Room, Server, id, together};
use parlour_testing::assembler::lamp_story;

/// A phrase that takes many guesses.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";

/// A game or a room, whose version goes up by one with each move.
struct Target {
    path: String,
    /// They take turns.
    players: Vec<Client>,
    /// The action and the body of the move with a number, until there are no more.
    next_move: fn(usize) -> Option<(&'static str, Value)>,
    first_version: u64,
}

impl Target {
    fn at(path: String, players: &[&Client], next_move: fn(usize) -> Option<(&'static str, Value)>) -> Self {
        let first_version = players[0].get(&path)["version"].as_u64().unwrap();
        Self { path, players: players.iter().map(|&player| player.clone()).collect(), next_move, first_version }
    }

    /// One of each kind: rounds of hangman that each score, a story in Z-code, an online flight, and a lesson.
    fn of_each_kind(host: &Client, friend: &Client, [list, story]: &[Value; 2]) -> [Self; 4] {
        let flight = host.start("invaders", json!({"online": true}));
        friend.accept_invitation(&flight);
        let room = Room::open(host, LETTERS, json!({"style": "race"}));
        room.join(friend, "Mo");
        room.play(host, "rounds", json!({}));
        let start = |game, options| Client::path_of(&host.start(game, options));
        [
            Self::at(start("hangman", json!({"list": list["id"]})), &[host], |number| {
                Some(if number % 2 == 0 { ("guesses", json!({"letter": "a"})) } else { ("rounds", json!({})) })
            }),
            Self::at(start("fiction", json!({"story": story["id"]})), &[host], |_| {
                Some(("commands", json!({"command": "take"})))
            }),
            Self::at(Client::path_of(&flight), &[host, friend], |_| Some(("ticks", json!({"inputs": [{"ticks": 1}]})))),
            Self::at(room.path(""), &[friend], |number| {
                Some(("guesses", json!({"letter": LETTERS.get(number..=number)?})))
            }),
        ]
    }

    /// Plays at a server until it goes away. Gives how many moves it acknowledged.
    fn play_until_cut_off(&self, url: &str, moves: &AtomicUsize) -> usize {
        let mut acknowledged = 0;
        while let Some((action, body)) = (self.next_move)(acknowledged) {
            let player = &self.players[acknowledged % self.players.len()];
            let request = player.request("POST", &format!("{url}/api/v1/{}/{action}", self.path));
            let Ok(response) = request.json(&body).send() else { break };
            response.error_for_status().unwrap();
            acknowledged += 1;
            moves.fetch_add(1, Ordering::Relaxed);
        }
        acknowledged
    }

    fn stored_moves(&self) -> usize {
        (self.players[0].get(&self.path)["version"].as_u64().unwrap() - self.first_version) as usize
    }
}

/// `KILLS` says how many times.
#[test]
fn every_acknowledged_move_and_score_survives_kill_after_kill_exactly_once() {
    let survivor = Server::start();
    let database = &survivor.database;
    let host = survivor.member("ada");
    let friend = survivor.guest();
    let uploads = [("hangman/lists", b"a".to_vec()), ("fiction/stories", lamp_story(5))];
    let uploads = uploads.map(|(path, file)| host.send_file("POST", path, &file).expect(201));
    let kills = std::env::var("KILLS").map_or(6, |kills| kills.parse().unwrap());
    let mut totals = [0; 4];
    for lap in 0..kills {
        let targets = Vec::from_iter((0..2).flat_map(|_| Target::of_each_kind(&host, &friend, &uploads)));
        let mut doomed = Server::on(database, &[]);
        let moves = &AtomicUsize::new(0);
        let url = &doomed.url.clone();
        let acknowledged: Vec<usize> = std::thread::scope(|all| {
            let threads =
                Vec::from_iter(targets.iter().map(|target| all.spawn(move || target.play_until_cut_off(url, moves))));
            // Each server is killed at a different point.
            let moves_before_kill = 30 + 13 * lap % 50;
            while moves.load(Ordering::Relaxed) < moves_before_kill
                && !threads.iter().any(|thread| thread.is_finished())
            {
                survivor.anonymous().get("leaderboards/hangman");
            }
            doomed.kill();
            threads.into_iter().map(|thread| thread.join().unwrap()).collect()
        });
        // A commit that was already sent may still land. A write of our own waits for it.
        database.execute("UPDATE sessions SET version = version WHERE number > (SELECT MAX(number) - 6 FROM sessions)");
        for (index, (target, acknowledged)) in targets.iter().zip(acknowledged).enumerate() {
            let stored = target.stored_moves();
            assert!(
                matches!(stored.checked_sub(acknowledged), Some(0 | 1)),
                "{}: {stored} of {acknowledged}",
                target.path
            );
            if index % 4 == 0 {
                let scores = database.count(&format!("scores WHERE session_id = '{}'", id(&host.get(&target.path))));
                assert_eq!(scores as usize, stored.div_ceil(2));
            }
            totals[index % 4] += acknowledged;
        }
    }
    println!("Through {kills} kills, the moves acknowledged at hangman, Z-code, online and in rooms: {totals:?}");
    assert!(totals.iter().all(|&total| total > 0), "{totals:?}");
}

#[test]
fn two_servers_that_start_together_share_one_game_and_lose_no_move() {
    let database = Database::bare();
    if !database.is_postgres() {
        // Only PostgreSQL has a lock for migrating.
        drop(Server::on(&database, &[]));
    }
    let servers = together(2, |_| Server::on(&database, &[]));
    let token = servers[0].guest().token;
    let clients = [servers[0].client(&token), servers[1].client(&token)];
    let view = clients[1].start("invaders", json!({}));
    std::thread::scope(|all| {
        for client in clients.iter().cycle().take(6) {
            all.spawn(|| {
                for _ in 0..15 {
                    client.hold(&view, 1, &[]);
                }
            });
        }
    });
    assert_eq!(clients[0].reload(&view)["tick"], 90);

    clients[0].call("DELETE", "tokens/current", "").expect(204);
    clients[0].call("GET", "me", "").expect(401);
    std::thread::sleep(std::time::Duration::from_secs(3));
    clients[1].call("GET", "me", "").expect(401);
}

#[test]
fn moves_that_race_from_two_servers_are_each_logged_once() {
    let database = Database::new();
    let servers = [Server::on(&database, &[]), Server::on(&database, &[])];
    let token = servers[0].guest().token;
    let clients = servers.each_ref().map(|server| server.client(&token));
    let games: Vec<Value> = (0..9).map(|_| clients[0].start("fiction", json!({"story": "lost-kite"}))).collect();
    std::thread::scope(|all| {
        for (client, game) in clients.iter().flat_map(|client| games.iter().map(move |game| (client, game))) {
            all.spawn(move || {
                for _ in 0..10 {
                    client.say(game, "wait");
                }
            });
        }
    });
    for game in &games {
        let transcript = clients[1].items(&format!("{}/transcript", Client::path_of(game)));
        assert_eq!(clients[1].reload(game)["turns"], 20);
        assert_eq!(transcript.len(), 21);
    }
}
