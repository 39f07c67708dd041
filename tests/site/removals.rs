//! Clearing a room of those who do not belong, and keeping their nicknames out of it.

use serde_json::{Value, json};

use crate::support::{Page, Room, Server, column};

fn class(server: &Server, options: Value, nicknames: &[&str]) -> Room {
    let room = Room::open(&server.guest(), "ox", options);
    for nickname in nicknames {
        room.join(&server.guest(), nickname);
    }
    room
}

fn seated(room: &Room, field: &str) -> Value {
    column(room.view(&room.host)["players"].as_array().unwrap(), field)
}

#[test]
fn everyone_after_a_pupil_goes_in_one_step_and_their_votes_go_with_them() {
    let server = Server::start();
    let room = class(&server, json!({"style": "together"}), &["Jo"]);
    let mo = room.join(&server.guest(), "Mo");
    let fakes = ["X", "Y", "Z"].map(|nickname| room.join(&server.guest(), nickname));
    room.play(&room.host, "rounds", json!({}));
    room.guess(&mo, "o");
    for fake in &fakes {
        room.guess(fake, "q");
    }
    room.send(&mo, "removals", json!({"after": 2})).problem(403, "not_host");
    room.send(&room.host, "removals", json!({})).problem(422, "invalid");

    for _twice in 0..2 {
        let view = room.play(&room.host, "removals", json!({"after": 2}));
        assert_eq!(view["player_count"], 2);
        assert_eq!(view["votes"], json!([{"letter": "o", "count": 1}]));
    }
    fakes[0].call("GET", &room.path(""), "").problem(403, "not_seated");
}

#[test]
fn chosen_pupils_go_together_and_the_teams_are_evened_out() {
    let server = Server::start();
    let room = class(&server, json!({"style": "race", "teams": 2}), &["A", "B", "C", "D", "E", "F", "G", "H"]);
    room.play(&room.host, "removals", json!({"players": [2, 4, 6, 8, 99]}));
    assert_eq!(seated(&room, "nickname"), json!(["A", "C", "E", "G"]));
    assert_eq!(seated(&room, "team"), json!([1, 1, 2, 2]));
}

#[test]
fn a_nickname_that_was_removed_or_changed_cannot_be_taken_again_unless_the_host_gives_it() {
    let server = Server::start();
    let room = class(&server, json!({"style": "race"}), &["Rude", "Poop", "mo"]);
    let rename = |seat: u32, nickname: &str| {
        room.host.call("PATCH", &room.path(&format!("players/{seat}")), json!({"nickname": nickname})).expect(200)
    };
    room.host.call("DELETE", &room.path("players/1"), "").expect(204);
    rename(2, "Jo");
    rename(3, "Mo");

    let elsewhere = Server::on(&server.database, &[]);
    for nickname in ["Rude", " RUDE", "Poop", "P\u{43e}\u{43e}p"] {
        room.send(&elsewhere.guest(), "players", json!({"nickname": nickname})).problem(409, "nickname_barred");
    }
    let page = Page::post(&server.anonymous(), "/join", &[("code", &room.code), ("nickname", "rude")]);
    assert!(page.says("taken that nickname out of use"));

    rename(2, "Rude");
    room.host.call("PATCH", &room.path("players/2"), json!({"released": true})).expect(200);
    room.join(&server.guest(), "Rude");
    assert_eq!(seated(&room, "nickname"), json!(["Rude", "Mo"]));
}

#[test]
fn the_roster_removes_those_who_are_ticked_or_all_who_came_later() {
    let server = Server::start();
    let nicknames: Vec<String> = (1..=60).map(|number| format!("Pupil {number}")).collect();
    let room = class(&server, json!({"style": "race"}), &nicknames.iter().map(String::as_str).collect::<Vec<_>>());
    let roster = || Page::at(&room.host, &format!("/{}", room.path("players")));
    assert!(roster().send(&room.host, "#ticked", &[]).says("Choose whom to remove"));

    let seats: Vec<String> = (2..=41).map(|seat| seat.to_string()).collect();
    let ticks: Vec<_> = seats.iter().map(|seat| ("ticked", seat.as_str())).collect();
    let after_ticks = roster().send(&room.host, "#ticked", &ticks);
    assert_eq!(after_ticks.attributes("[name=ticked]", "value").len(), 20);
    assert!(after_ticks.says("Pupil 42 (joined later: 18)"));

    after_ticks.send(&room.host, "[name=after]", &[("after", "42"), ("lock", "true")]);
    assert_eq!(seated(&room, "nickname"), json!(["Pupil 1", "Pupil 42"]));
    assert_eq!(room.view(&room.host)["locked"], true);
}
