//! What each release stored opens whole, and plays on as it did there.
//!
//! A release's recording is made with its own binary, by `tests/fixtures/record.py`, and is never made again or edited.

use std::sync::Arc;

use serde_json::{Value, json};

use super::TestSite;
use super::client::{Client, PASSWORD, column};
use crate::test_database::Database;
use crate::web::links::Links;

const RELEASES: [&str; 2] = ["tests/fixtures/release-1", "tests/fixtures/release-2"];

/// Where an answer lacks or changes something that a release gave. A field that has been added is no loss.
fn losses(old: &Value, new: &Value, at: &str) -> Vec<String> {
    /// Tokens are random, and wording may be improved.
    const MAY_DIFFER: [&str; 2] = ["token", "message"];
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            let mut found = Vec::new();
            for (key, value) in old {
                let is_new_time = key.ends_with("_at") && at.starts_with("later");
                match new.get(key) {
                    None => found.push(format!("{at}.{key} is gone")),
                    Some(_) if MAY_DIFFER.contains(&key.as_str()) || is_new_time => {}
                    Some(given) => found.extend(losses(value, given, &format!("{at}.{key}"))),
                }
            }
            found
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).flat_map(|(old, new)| losses(old, new, &format!("{at}[]"))).collect()
        }
        _ if old == new => Vec::new(),
        _ => vec![format!("{at} was {old}, and is {new}")],
    }
}

/// Takes out of two answers whatever is meant to differ between them.
fn allow_for_changes(body: &str, old: &mut Value, new: &mut Value) {
    // A hint may lead along any of the ways to win.
    if ["\"hint\"", "\"again\""].iter().any(|command| body.contains(command)) {
        old.as_object_mut().unwrap().remove("text");
    }
    // A built-in story may be added.
    if let (Some(old), Some(new)) = (old["items"].as_array(), new.get_mut("items").and_then(Value::as_array_mut)) {
        new.retain(|item| item["built_in"] != true || old.iter().any(|known| known["id"] == item["id"]));
    }
    // A pupil is no longer given the rest of the class.
    if old["is_host"] == false {
        let me = old["me"].clone();
        for view in [old, new] {
            view["players"].as_array_mut().unwrap().retain(|player| player["id"] == me);
        }
    }
}

fn answers_as_recorded(database: Arc<Database>, recording: &str) {
    let site = TestSite::on(database, Links::default());
    let mut stage = "at first";
    for line in std::fs::read_to_string(recording).unwrap().lines() {
        let step: Value = serde_json::from_str(line).unwrap();
        let token = step["token"].as_str().unwrap();
        let method = step["method"].as_str().unwrap();
        let path = step["path"].as_str().unwrap();
        let body = step["body"].as_str().unwrap();
        // Version 0.1 had nothing with a deadline, and its recording has no times.
        if let Some(time) = step["time"].as_i64() {
            site.clock.set(time);
        }
        // Stored times must be kept, but a move is not made at the very same moment.
        if method != "GET" {
            stage = "later";
        }
        let reply = Client::new(&site.url, token).call(method, path, body);
        let mut old = step["answer"].clone();
        let mut new = serde_json::from_str(&reply.text).unwrap_or(Value::String(reply.text));
        allow_for_changes(body, &mut old, &mut new);
        assert_eq!(losses(&old, &new, stage), [""; 0], "{recording}: {method} {path} {body}");
    }
    has_what_later_releases_work_out(&site);
}

fn has_what_later_releases_work_out(site: &TestSite) {
    let ada = site.anonymous().enter("tokens", json!({"name": "ada", "password": PASSWORD}));
    let titles = column(&ada.items("me/bests"), "title");
    for title in ["Hangman", "Daily phrase", "Bots", "The Lost Kite", "Week 1", "A challenge"] {
        assert!(titles.as_array().unwrap().contains(&json!(title)), "no {title} in {titles}");
    }
    let mut games = ada.items("hangman/sessions").into_iter().map(|listed| ada.reload(&listed));
    let tried = games.find(|game| game["list_name"] == "A challenge").unwrap();
    assert_eq!(ada.start("hangman", json!({"list": tried["list"]})), tried);
    let newcomer = site.member("newcomer");
    assert_eq!(newcomer.guess(&newcomer.hangman("ox"), "ox")["record"], true);
}

/// A database of this run's kind, as a release left it, and the name of the file that has that release's answers.
fn left_by(release: &str) -> (Arc<Database>, String) {
    let database = Database::bare();
    if database.is_postgres() {
        database.execute(&std::fs::read_to_string(format!("{release}/postgres.sql")).unwrap());
        (database, format!("{release}/postgres.jsonl"))
    } else {
        std::fs::copy(format!("{release}/sqlite.db"), &database.address).unwrap();
        (database, format!("{release}/sqlite.jsonl"))
    }
}

#[test]
fn all_that_each_release_stored_plays_on_as_it_did_there() {
    for release in RELEASES {
        let (database, recording) = left_by(release);
        answers_as_recorded(database, &recording);
    }
}

#[test]
fn a_story_whose_author_had_gone_before_an_upgrade_comes_within_the_admins_reach() {
    let (database, _) = left_by("tests/fixtures/release-2");
    database.execute("DELETE FROM stories WHERE owner_id IS NOT NULL; DELETE FROM story_uploads");
    let site = TestSite::on(database, Links::default());
    let admin = site.member("head");
    site.database.execute("UPDATE players SET admin = 1 WHERE name = 'head'");
    let stories = admin.items("admin/stories");
    assert_eq!(column(&stories, "deleted"), json!([true, true]), "one in TOML, and one in Z-code");
}
