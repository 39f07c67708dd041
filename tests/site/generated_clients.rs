//! What a client that is generated from the OpenAPI document relies on.

use serde_json::{Value, json};

use crate::support::contract::{self, DOCUMENT};
use crate::support::{Client, PASSWORD, Reply, Server, id};

#[test]
fn every_location_can_be_fetched() {
    let server = Server::start();
    let admin = server.admin();
    let mut fetched = 0;
    let mut make = |client: &Client, path: &str, body: &str| {
        let reply = client.call("POST", path, body);
        let made = reply.expect(201);
        made["token"].as_str().map_or(client.clone(), |token| server.client(token)).get(reply.header("location"));
        fetched += 1;
        made
    };
    let account = &json!({"name": "ada", "password": PASSWORD}).to_string();
    for (path, body) in [("guests", ""), ("users", account), ("tokens", account)] {
        make(&server.anonymous(), path, body);
    }
    for (path, body) in [
        ("me/tokens", r#"{"name": "bot"}"#),
        ("hangman/sessions", ""),
        ("fiction/sessions", ""),
        ("hangman/lists", "ox"),
        ("hangman/challenges", r#"{"phrase": "ox"}"#),
        ("fiction/stories", include_str!("../../content/stories/lost-kite/story.toml")),
        ("admin/players", r#"{"name": "Zoë B"}"#),
        ("admin/invitations", ""),
    ] {
        make(&admin, path, body);
    }
    let flight = make(&admin, "invaders/sessions", "");
    make(&admin, &format!("{}/broadcast", Client::path_of(&flight)), "");
    let reading = Client::path_of(&admin.start("fiction", json!({"story": "lost-kite"})));
    make(&admin, &format!("{reading}/broadcast"), "");
    make(&admin, &format!("{reading}/saves"), "");
    make(&admin, "fiction/stories/lost-kite/saves", &admin.call("GET", &format!("{reading}/save"), "").text);
    let room = format!(
        "hangman/rooms/{}",
        make(&admin, "hangman/rooms", r#"{"style": "race", "rounds": 1}"#)["code"].as_str().unwrap()
    );
    make(&server.guest(), &format!("{room}/players"), r#"{"nickname": "Mo"}"#);
    let class = format!("classes/{}", id(&make(&admin, "classes", r#"{"name": "4B"}"#)));
    let cards = make(&admin, &format!("{class}/pupils"), r#"{"names": ["Ana"]}"#);
    let new_cards = make(&admin, &format!("{class}/cards"), &json!({"pupils": [cards["items"][0]["id"]]}).to_string());
    make(&admin, &format!("{class}/teachers"), r#"{"name": "ada"}"#);
    make(&admin, &format!("{class}/assignments"), r#"{"kind": "hangman"}"#);
    let contest = admin.call("POST", &format!("{class}/assignments"), r#"{"kind": "contest", "game": "hangman"}"#);
    let pupil = server.anonymous().enter("tokens", json!({"card": new_cards["items"][0]["card"]}));
    make(&pupil, &format!("assignments/{}/entries", id(&contest.expect(201))), "");
    let code = &admin.call("PATCH", &class, json!({"enrolling": true})).expect(200)["enrolment_code"];
    server.guest().call("POST", "enrolments", json!({"code": code, "name": "Ben"})).expect(204);
    let applicant = &admin.get(&class)["applicants"][0]["id"];
    make(&admin, &format!("{class}/admissions"), &json!({"pupils": [applicant]}).to_string());
    let creating =
        DOCUMENT["paths"].as_object().unwrap().values().filter(|it| it["post"]["responses"]["201"].is_object());
    // The other two make lists of what a room or a class has missed, and their own tests fetch those.
    assert_eq!(creating.count(), fetched + 2);
}

#[test]
fn the_check_against_the_document_finds_a_missing_field_an_unknown_code_and_a_forbidden_request() {
    let server = Server::start();
    let player = server.guest();
    let is_misfit = |method: &str, path: &str, sent: Value, spoil: fn(&mut Value)| {
        let reply = player.call(method, path, "");
        let mut answer = reply.expect(reply.status);
        spoil(&mut answer);
        let request = player.request(method, path).body(sent.to_string()).build().unwrap();
        let check = || contract::check(&request, &Reply { text: answer.to_string(), ..reply });
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(check)).is_err()
    };
    assert!(!is_misfit("POST", "hangman/sessions", json!({}), |_| ()));
    assert!(is_misfit("POST", "hangman/sessions", json!(null), |_| ()));
    assert!(is_misfit("GET", "me/scores", json!({}), |page| drop(page.as_object_mut().unwrap().remove("next"))));
    assert!(is_misfit("GET", "users/nobody", json!({}), |problem| problem["code"] = json!("unheard_of")));
}
