//! The two promises: stored data opens whole, and the API does not change unnoticed.
//!
//! The recordings of each release need a set clock, and so are played back in `src/server/tests/releases.rs`.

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
    assert_eq!(hangman["round"]["phrase"], "ñu");
    assert_eq!(hangman["round"]["score"], 15);
    let results = ada.get(&format!("hangman/lists/{}/results", hangman["list"].as_str().unwrap()));
    assert_eq!(column(results["players"].as_array().unwrap(), "name"), json!(["ada", "Mo"]));

    let lost = oldest(&ada, "invaders", "finished");
    assert_eq!(ada.items(&format!("{}/scenes", Client::path_of(&lost))).last().unwrap()["score"], lost["score"]);
    let resumed = oldest(&ada, "invaders", "playing");
    let fresh = ada.start("invaders", json!({"seed": 7, "rules": 1}));
    assert_eq!(resumed["tick"], 500);
    let resumed = ada.finish_invaders(&resumed);
    let fresh = ada.finish_invaders(&fresh);
    assert_eq!(resumed["tick"], fresh["tick"]);
    assert_eq!(resumed["score"], fresh["score"]);

    let story = oldest(&ada, "fiction", "playing");
    let quit = oldest(&ada, "fiction", "finished");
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
    let from = fixture();
    let to = Database::bare();
    let copy = || parlour(&["copy", &from.address, &to.address], "");
    assert!(copy().status.success());
    assert!(crate::support::text(&copy().stderr).contains("has players already"));
    let server = Server::on(&to, &[]);
    plays_on(&server);
    server.member("newcomer");
}

#[test]
fn the_openapi_document_is_as_it_was() {
    let server = Server::start();
    insta::assert_snapshot!(serde_json::to_string_pretty(&server.anonymous().get("/api/openapi.json")).unwrap());
}
