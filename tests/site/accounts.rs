//! Guests, accounts, tokens and limits.

use serde_json::json;

use crate::support::{Database, PASSWORD, Reply, Server};
use crate::{column, id};

#[test]
fn signing_up_keeps_a_guests_games_and_replaces_their_token() {
    let server = Server::start();
    let guest = server.guest();
    let game = guest.guess(&guest.hangman("ox"), "ox");
    let member = guest.enter("users", json!({"name": "Zoë", "password": PASSWORD}));
    assert_eq!(
        member.get("me"),
        json!({"name": "Zoë", "guest": false, "pupil": null, "max_scores": {"hangman": 20, "invaders": null, "fiction": null}})
    );
    assert_eq!(member.reload(&game), game);
    guest.call("GET", "me", "").problem(401, "unauthenticated");
    server.anonymous().call("POST", "users", json!({"name": "ZOË", "password": PASSWORD})).problem(409, "name_taken");
    server.anonymous().call("POST", "users", json!({"name": "Al", "password": "password1"})).problem(422, "invalid");
}

#[test]
fn signing_in_brings_a_guests_games_along_but_not_a_second_daily_try() {
    let server = Server::start();
    let member = server.member("ada");
    let guest = server.guest();
    member.guess(&member.hangman("ox"), "ox");
    guest.guess(&guest.hangman("a"), "a");
    guest.guess(&guest.hangman("owl"), "owl");
    let first_try = member.finish_round(&member.start("hangman", json!({"daily": true})));
    let second_try = guest.start("hangman", json!({"daily": true}));

    let both = guest.enter("tokens", json!({"name": "ADA", "password": PASSWORD}));
    both.play(&second_try, "guesses", json!({"phrase": first_try["round"]["phrase"]}));
    let history = both.items("me/scores");
    assert_eq!(column(&history, "ranked"), json!([false, true, false, false, false]));
    assert_eq!(column(&history[2..], "record"), json!([true, false, true]));
    assert_eq!(column(&history[2..], "max_score"), json!([30, 20, 20]));
    assert_eq!(both.get("leaderboards/hangman-daily")["me"]["score"], first_try["round"]["score"]);
    assert_eq!(both.items("hangman/lists").iter().filter(|list| list["built_in"] == false).count(), 3);
}

#[test]
fn changing_the_password_ends_other_sign_ins_at_once_but_not_api_tokens() {
    let server = Server::start();
    let here = server.member("ada");
    let elsewhere = server.anonymous().enter("tokens", json!({"name": "ada", "password": PASSWORD}));
    let made = here.call("POST", "me/tokens", json!({"name": "bot"})).expect(201);
    let bot = server.client(made["token"].as_str().unwrap());
    elsewhere.get("me");

    let change = |current| {
        here.call("PUT", "me/password", json!({"current_password": current, "new_password": "é".repeat(128)}))
    };
    change("not the password").problem(403, "wrong_password");
    change(PASSWORD).expect(204);
    assert_eq!([&here, &elsewhere, &bot].map(|client| client.call("GET", "me", "").status), [200, 401, 200]);
    server.anonymous().enter("tokens", json!({"name": "ada", "password": "e\u{301}".repeat(128)}));

    assert!(!here.call("GET", "me/tokens", "").text.contains(&bot.token));
    here.call("DELETE", &format!("me/tokens/{}", id(&made)), "").expect(204);
    bot.call("GET", "me", "").expect(401);
}

#[test]
fn a_player_can_export_everything_and_then_delete_it() {
    let server = Server::start();
    let member = server.member("ada");
    let pupil = server.guest();
    let game = member.guess(&member.hangman("ox"), "ox");
    member.say(&member.start("fiction", json!({})), "take umbrella");
    member.finish_round(&member.start("hangman", json!({})));
    let pupils_game = pupil.start("hangman", json!({"list": game["list"]}));

    let export = member.get("me/export");
    assert_eq!(export["lists"][0]["phrases"][0]["text"], "ox");
    assert_eq!(export["scores"][1]["score"], 20);
    assert_eq!(export["sessions"]["fiction"][0]["log"][1]["command"], "take umbrella");

    member.call("DELETE", "me", "").problem(403, "wrong_password");
    member.call("DELETE", "me", json!({"password": PASSWORD})).expect(204);
    member.call("GET", "me", "").expect(401);
    assert_eq!(pupil.get("leaderboards/hangman")["items"], json!([]));
    assert_eq!(pupil.guess(&pupils_game, "ox")["round"]["outcome"], "won");
    server.member("ada");
}

#[test]
fn a_class_signs_up_at_once_and_guessing_is_slowed_for_one_name_and_address() {
    let server = Server::on(&Database::new(), &["--trusted-proxy", "127.0.0.1"]);
    std::thread::scope(|class| {
        for seat in 0..35 {
            let server = &server;
            class.spawn(move || {
                server.guest().enter("users", json!({"name": format!("seat {seat}"), "password": PASSWORD}))
            });
        }
    });
    let sign_in = |name: &str, password: &str, hops: &str| {
        let request = server.anonymous().request("POST", "tokens").header("x-forwarded-for", hops);
        Reply::of(request.json(&json!({"name": name, "password": password})))
    };
    // What a client claims comes before what the proxy saw.
    let mut guesses = (0..30).map(|n| sign_in("seat 0", "a wrong guess", &format!("198.51.100.{n}, 192.0.2.1")));
    assert_eq!(
        guesses.next().unwrap().problem(401, "wrong_credentials"),
        sign_in("nobody", "at all", "192.0.2.1").problem(401, "wrong_credentials")
    );
    assert!(guesses.find(|reply| reply.status == 429).unwrap().header("retry-after").parse::<u32>().unwrap() <= 61);
    sign_in("seat 0", PASSWORD, "192.0.2.2").expect(201);
    sign_in("seat 1", PASSWORD, "192.0.2.1").expect(201);
}
