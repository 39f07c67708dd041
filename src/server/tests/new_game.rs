//! What a game gets for one registration: the shared pages and routes, seats, and formats that are upgraded.

use serde_json::{Value, json};

use super::TestSite;
use super::client::{Client, PASSWORD, column};

fn crawl(player: &Client, race: &Value) -> Value {
    player.play(race, "crawls", json!({}))
}

#[test]
fn a_registered_game_starts_moves_scores_and_appears_wherever_games_do() {
    let site = TestSite::start();
    let player = site.member("ada");
    let page = |path| player.call("GET", path, "").text;
    let race = crawl(&player, &player.start("snails", json!({})));
    assert!(["Snail Race", "Crawl for glory.", "2 to crawl"].iter().all(|words| page("/").contains(words)));

    crawl(&player, &race);
    let end = crawl(&player, &race);
    assert_eq!(end["status"], "finished");
    assert_eq!(end["record"], true);
    assert_eq!(player.get("me")["max_scores"]["snails"], 3);
    assert_eq!(column(&player.items("me/scores?game=snails"), "score"), json!([3]));
    assert_eq!(column(&player.items("leaderboards/snails"), "name"), json!(["ada"]));
    assert!(page("/scores").contains("<td>Snail Race</td>"));
    assert!(page("/players/ada").contains("Furthest snails"));
    let exported = &player.get("me/export")["sessions"]["snails"][0];
    assert_eq!(exported["view"], end);
    assert_eq!(exported["log"], json!([0, 0, 0]));

    player.call("DELETE", &Client::path_of(&player.start("snails", json!({}))), "").expect(204);
    assert_eq!(column(&player.items("snails/sessions"), "id"), json!([race["id"]]));
    assert!(player.get("/api/openapi.json")["paths"]["/api/v1/snails/sessions/{id}"]["delete"].is_object());
}

#[test]
fn each_seat_has_its_own_moves_view_and_score() {
    let site = TestSite::start();
    let host = site.member("ada");
    let rival = site.member("bo");
    let race = host.start("snails", json!({"rival": "bo"}));
    site.guest().send(&race, "crawls", json!({})).problem(404, "not_found");

    assert_eq!([&rival, &rival, &host, &rival].map(|player| crawl(player, &race)["left"].clone()), [2, 1, 2, 0]);
    assert_eq!([&host, &rival].map(|player| player.items("me/scores")[0]["score"].clone()), [1, 3]);

    host.call("DELETE", "me", json!({"password": PASSWORD})).expect(204);
    let export = rival.get("me/export");
    assert_eq!(export["sessions"]["snails"][0]["view"]["left"], 0);
    assert_eq!(export["scores"][0]["score"], 3);
}

#[test]
fn a_state_in_an_older_format_is_upgraded_as_it_loads() {
    let site = TestSite::start();
    let player = site.guest();
    let race = crawl(&player, &player.start("snails", json!({})));
    site.database.execute("UPDATE sessions SET format = 1, state = substr(state, 1, length(state) - 1)");
    assert_eq!(crawl(&player, &race)["left"], 1);
    assert_eq!(site.database.count("sessions WHERE format = 2"), 1);
}
