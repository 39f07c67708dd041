//! The two promises: stored data opens whole, and the API does not change unnoticed.
//!
//! A release's fixtures are made by that release, with `fixtures/record.py`, and are never made again or edited.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::column;
use crate::support::{Client, Database, PASSWORD, Server, parlour};

fn fixture() -> Arc<Database> {
    let database = Database::sqlite();
    std::fs::copy("tests/fixtures/release-1.db", &database.address).unwrap();
    // Its guest and tokens are to be as fresh as on the day that it was made.
    database.execute("UPDATE players SET seen_at = unixepoch() * 1000; UPDATE tokens SET expires_at = 1 << 60");
    database
}

fn oldest(player: &Client, game: &str, status: &str) -> Value {
    player.reload(player.items(&format!("{game}/sessions?status={status}")).last().unwrap())
}

fn plays_on(server: &Server) {
    let ada = server.anonymous().enter("tokens", json!({"name": "ada", "password": PASSWORD}));
    assert_eq!(column(&ada.items("me/scores"), "game"), json!(["fiction", "invaders", "hangman", "hangman"]));
    assert_eq!(ada.items("me/tokens")[0]["name"], "bot");
    assert_eq!(ada.items("leaderboards/invaders-bots")[0]["name"], "ada");

    let hangman = ada.guess(&oldest(&ada, "hangman", "playing"), "ñu");
    assert_eq!((&hangman["round"]["phrase"], &hangman["round"]["score"]), (&json!("ñu"), &json!(15)));
    let results = ada.get(&format!("hangman/lists/{}/results", hangman["list"].as_str().unwrap()));
    assert_eq!(column(results["players"].as_array().unwrap(), "name"), json!(["ada", "Mo"]));

    let lost = oldest(&ada, "invaders", "finished");
    assert_eq!(ada.items(&format!("{}/scenes", Client::path_of(&lost))).last().unwrap()["score"], lost["score"]);
    let (resumed, fresh) = (oldest(&ada, "invaders", "playing"), ada.start("invaders", json!({"seed": 7, "rules": 1})));
    assert_eq!(resumed["tick"], 500);
    let [resumed, fresh] = [resumed, fresh].map(|view| ada.finish_invaders(&view));
    assert_eq!((&resumed["tick"], &resumed["score"]), (&fresh["tick"], &fresh["score"]));

    let [story, quit] = ["playing", "finished"].map(|status| oldest(&ada, "fiction", status));
    assert_eq!(ada.say(&story, "brass")["inventory"], json!(["brass key", "lamp"]));
    assert_eq!(ada.say(&story, "undo. undo. out. x straw. give needle")["outcome"], "won");
    assert_eq!(ada.say(&quit, "undo. n")["location"]["name"], "Foot of the Tower");
}

#[test]
fn the_first_releases_database_opens_and_its_games_play_on() {
    plays_on(&Server::on(&fixture(), &[]));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn copy_moves_a_database_whole_and_only_into_an_empty_one() {
    let (from, to) = (fixture(), Database::new());
    let copy = || parlour(&["copy", &from.address, &to.address], "");
    assert!(copy().status.success());
    assert!(crate::support::text(&copy().stderr).contains("has players already"));
    let server = Server::on(&to, &[]);
    plays_on(&server);
    server.member("newcomer");
}

/// Where an answer lacks or changes something that a release gave. A field that has been added is no loss.
fn losses(old: &Value, new: &Value, at: &str) -> Vec<String> {
    /// Wording may be improved.
    const FREE: [&str; 2] = ["token", "message"];
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            let compare = |(key, value): (&String, &Value)| match new.get(key) {
                None => vec![format!("{at}.{key} is gone")],
                Some(_) if FREE.contains(&key.as_str()) || key.ends_with("_at") && at.starts_with("later") => {
                    Vec::new()
                }
                Some(given) => losses(value, given, &format!("{at}.{key}")),
            };
            old.iter().flat_map(compare).collect()
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).flat_map(|(old, new)| losses(old, new, &format!("{at}[]"))).collect()
        }
        _ if old == new => Vec::new(),
        _ => vec![format!("{at} was {old}, and is {new}")],
    }
}

fn answers_as_recorded(database: &Arc<Database>, recording: &str) {
    let (server, mut stage) = (Server::on(database, &[]), "at first");
    for line in std::fs::read_to_string(recording).unwrap().lines() {
        let mut step: Value = serde_json::from_str(line).unwrap();
        // A hint may lead along any of the ways to win.
        if ["\"hint\"", "\"again\""].iter().any(|command| step["body"].as_str().unwrap().contains(command)) {
            step["answer"].as_object_mut().unwrap().remove("text");
        }
        let [token, method, path, body] = ["token", "method", "path", "body"].map(|key| step[key].as_str().unwrap());
        // Stored times must be kept, but a move is made at the time of the test.
        stage = if method == "GET" { stage } else { "later" };
        let reply = server.client(token).call(method, path, body);
        let mut answer = serde_json::from_str(&reply.text).unwrap_or(Value::String(reply.text));
        // Nor is a built-in story that has been added any loss.
        if let Some(stories) = answer.get_mut("items").and_then(Value::as_array_mut) {
            stories.retain(|story| story["id"] != "puddocks-count");
        }
        assert_eq!(losses(&step["answer"], &answer, stage), [""; 0], "{method} {path} {body}");
    }
    let ada = server.anonymous().enter("tokens", json!({"name": "ada", "password": PASSWORD}));
    let titles = column(&ada.items("me/bests"), "title");
    for title in ["Hangman", "Daily phrase", "Bots", "The Lost Kite", "Week 1", "A challenge"] {
        assert!(titles.as_array().unwrap().contains(&json!(title)), "no {title} in {titles}");
    }
    let tried =
        ada.items("hangman/sessions").iter().map(|it| ada.reload(it)).find(|it| it["list_name"] == "A challenge");
    assert_eq!(Some(ada.start("hangman", json!({"list": tried.as_ref().unwrap()["list"]}))), tried);
    let newcomer = server.member("newcomer");
    assert_eq!(newcomer.guess(&newcomer.hangman("ox"), "ox")["record"], true);
}

#[test]
fn all_that_release_1_stored_in_sqlite_plays_on_as_it_did_there() {
    let database = Database::sqlite();
    std::fs::copy("tests/fixtures/release-1/sqlite.db", &database.address).unwrap();
    answers_as_recorded(&database, "tests/fixtures/release-1/sqlite.jsonl");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn all_that_release_1_stored_in_postgresql_plays_on_as_it_did_there() {
    let database = Database::new();
    database.execute(&std::fs::read_to_string("tests/fixtures/release-1/postgres.sql").unwrap());
    answers_as_recorded(&database, "tests/fixtures/release-1/postgres.jsonl");
}

#[test]
fn the_openapi_document_is_as_it_was() {
    let server = Server::start();
    insta::assert_snapshot!(serde_json::to_string_pretty(&server.anonymous().get("/api/openapi.json")).unwrap());
}
