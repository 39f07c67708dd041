//! What a list's owner is told of the rounds played on it.

use serde_json::{Value, json};

use crate::support::{Client, Page, Server};
use crate::{column, id};

fn players(owner: &Client, list: &Value) -> Vec<Value> {
    owner.get(&format!("hangman/lists/{}/results", id(list)))["players"].as_array().unwrap().clone()
}

#[test]
fn a_round_that_is_stopped_or_discarded_after_a_guess_is_given_up() {
    let server = Server::start();
    let owner = server.guest();
    let pupil = server.guest();
    let list = owner.call("POST", "hangman/lists", "ox").expect(201);
    for letters in ["", "z", "o", "abcdefg"] {
        let start = || pupil.guess(&pupil.start("hangman", json!({"list": list["id"], "nickname": "Mo"})), letters);
        pupil.play(&start(), "finish", json!({}));
        pupil.call("DELETE", &Client::path_of(&start()), "").expect(204);
    }
    let mo = &players(&owner, &list)[0];
    assert_eq!([&mo["given_up"], &mo["rounds"], &mo["max_score"], &mo["total_score"]], [4, 2, -35, -70]);
    let path = format!("hangman/lists/{}", id(&list));
    assert_eq!(owner.get(&format!("{path}/results"))["phrases"], json!([{"text": "ox", "rounds": 2, "lost": 2}]));
    assert_eq!(owner.call("GET", &format!("{path}/results.csv"), "").text.matches("Mo,ox,given_up,").count(), 4);
    assert_eq!(Page::at(&owner, &format!("/{path}")).all("#hardest td"), ["ox", "2 of 6", "4"]);
}

#[test]
fn the_owners_tries_are_marked_and_left_out_of_the_classs_figures() {
    let server = Server::start();
    let owner = server.member("ada");
    let pupil = server.guest();
    let list = owner.call("POST", "hangman/lists", "ox").expect(201);
    owner.guess(&owner.start("hangman", json!({"list": list["id"]})), "abcdefg");
    pupil.guess(&pupil.start("hangman", json!({"list": list["id"], "nickname": "Mo"})), "ox");
    let rows = players(&owner, &list);
    assert_eq!(column(&rows, "name"), json!(["ada", "Mo"]));
    assert_eq!(column(&rows, "is_owner"), json!([true, false]));
    assert_eq!(owner.get(&format!("hangman/lists/{}/results", id(&list)))["phrases"][0]["lost"], 1);
    let page = Page::at(&owner, &format!("/hangman/lists/{}", id(&list)));
    assert_eq!(page.all("#hardest td"), ["ox", "0 of 1", "0"]);
    assert!(page.says("ada (you, not counted)"));
    assert!(page.says("Players: 1. Rounds won: 1, lost: 0"));
}

#[test]
fn only_a_new_phrase_gives_a_second_try_at_a_challenge() {
    let server = Server::start();
    let owner = server.guest();
    let friend = server.guest();
    let challenge = owner.call("POST", "hangman/challenges", json!({"phrase": "red panda"})).expect(201);
    let start = || friend.start("hangman", json!({"list": challenge["id"]}))["id"].clone();
    let first = start();
    let editor = format!("/hangman/lists/{}/edit", id(&challenge));
    let is_same_try_after = |(word, hint)| {
        assert!(Page::post(&owner, &editor, &[("name", "Renamed"), ("word", word), ("hint", hint)]).says("Saved"));
        start() == first
    };
    assert_eq!(
        [("red panda", ""), ("Red Panda!", "a hint"), ("snow leopard", ""), ("red panda", "")].map(is_same_try_after),
        [true, true, false, true]
    );
}

#[test]
fn a_deleted_players_rounds_stay_with_no_name() {
    let server = Server::start();
    let owner = server.guest();
    let pupil = server.guest();
    let list = owner.call("POST", "hangman/lists", "ox").expect(201);
    pupil.guess(&pupil.start("hangman", json!({"list": list["id"], "nickname": "Mo"})), "ox");
    assert!(Page::at(&pupil, "/account").says("with no name"));
    pupil.call("DELETE", "me", "").expect(204);
    let rows = players(&owner, &list);
    assert_eq!(column(&rows, "name"), json!([""]));
    assert_eq!(column(&rows, "won"), json!([1]));
}
