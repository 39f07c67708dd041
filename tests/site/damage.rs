//! Discarding games, and games whose stored state is damaged.

use serde_json::{Value, json};

use crate::id;
use crate::support::{Client, Reply, Server};

fn discard(player: &Client, game: &Value) -> Reply {
    player.call("DELETE", &Client::path_of(game), "")
}

#[test]
fn a_discarded_game_is_gone_and_its_scores_stay() {
    let server = Server::start();
    let player = server.guest();
    let game = player.guess(&player.hangman("ox"), "ox");
    discard(&server.guest(), &game).problem(404, "not_found");
    discard(&player, &game).expect(204);
    player.send(&game, "rounds", json!({})).problem(404, "not_found");
    assert_eq!(player.items("hangman/sessions").len(), 0);
    assert_eq!(player.items("me/scores")[0]["score"], 20);
    assert_eq!(server.database.count("session_log"), 0);
}

#[test]
fn a_finished_game_or_a_single_try_cannot_be_discarded() {
    let server = Server::start();
    let player = server.guest();
    discard(&player, &player.play(&player.hangman("ox"), "finish", json!({}))).problem(409, "finished");
    let challenge = server.guest().call("POST", "hangman/challenges", json!({"phrase": "ox"})).expect(201);
    for once in [json!({"daily": true}), json!({"list": challenge["id"]})] {
        let game = player.start("hangman", once.clone());
        discard(&player, &game).problem(409, "one_try");
        server.database.execute(&format!("UPDATE sessions SET format = 99 WHERE id = '{}'", id(&game)));
        discard(&player, &game).expect(204);
        player.call("POST", "hangman/sessions", once).problem(409, "one_try");
    }
}

#[test]
fn a_damaged_game_spoils_nothing_else_and_can_be_discarded() {
    let server = Server::start();
    let player = server.guest();
    let sound = player.hangman("ox");
    for game in ["hangman", "invaders", "fiction"] {
        for damage in ["state = substr(state, 1, 9)", "format = 99", "content_id = 'lost', state = substr(state, 2)"] {
            let view = player.start(game, json!({}));
            server.database.execute(&format!("UPDATE sessions SET {damage} WHERE id = '{}'", id(&view)));
            assert!(player.call("GET", &Client::path_of(&view), "").problem(409, "damaged").contains("discard"));

            let page = format!("/{game}/games/{}", id(&view));
            let home = player.call("GET", "/", "");
            let own = player.call("GET", &page, "");
            assert_eq!(home.status, 200);
            assert_eq!(own.status, 409);
            assert!(
                [home, own].iter().all(|reply| reply.text.contains(&format!("{page}/discard"))),
                "{game}: {damage}"
            );
            let export = player.get("me/export");
            assert!(export["sessions"][game][0]["damage"].is_string());
            assert_eq!(export["sessions"]["hangman"].as_array().unwrap().last().unwrap()["view"], sound);
            discard(&player, &view).expect(204);
        }
    }
}

#[test]
fn a_game_whose_list_or_story_is_missing_is_damaged() {
    let server = Server::start();
    let player = server.guest();
    let games = ["hangman", "fiction"].map(|game| player.start(game, json!({})));
    server.database.execute("UPDATE sessions SET content_id = 'lost'");
    for game in games {
        assert!(player.call("GET", &Client::path_of(&game), "").problem(409, "damaged").contains("missing"));
        assert_eq!(
            player.call("POST", &format!("/{}/games/{}/discard", game["game"].as_str().unwrap(), id(&game)), "").status,
            303
        );
    }
    assert_eq!(server.database.count("sessions WHERE discarded = 0"), 0);
}
