//! Nothing acknowledged is lost: not to a kill, nor to a second server.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use crate::support::{Client, Database, Server};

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
fn moves_that_race_from_two_servers_are_each_logged_once() {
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
