//! Whose points each person in a room is shown, and that the projector and the results agree.

use serde_json::{Value, json};

use crate::support::{Client, Page, Room, Server, column};

fn names_seen(room: &Room, player: &Client) -> Value {
    column(room.view(player)["players"].as_array().unwrap(), "nickname")
}

#[test]
fn a_pupil_gets_their_own_row_and_in_a_live_room_the_leaders_whom_the_projector_names() {
    let server = Server::start();
    for (style, after_the_round) in [("race", json!(["Top", "Low"])), ("homework", json!(["Low"]))] {
        let room = Room::open(&server.guest(), "otter", json!({"style": style}));
        let top = room.join(&server.guest(), "Top");
        let low = room.join(&server.guest(), "Low");
        let last = room.join(&server.guest(), "Last");
        for starter in if style == "race" { vec![&room.host] } else { vec![&top, &low, &last] } {
            room.play(starter, "rounds", json!({}));
        }
        room.guess(&top, "ot");
        room.guess(&last, "z");
        assert_eq!(names_seen(&room, &low), json!(["Low"]));
        assert_eq!(room.events(&low).next().unwrap()["player_count"], 3);
        room.play(&room.host, "finish", json!({}));
        assert_eq!(names_seen(&room, &low), after_the_round);
        assert_eq!(names_seen(&room, &room.host), json!(["Top", "Low", "Last"]));
    }
}

#[test]
fn in_mid_round_the_teams_means_are_those_of_the_grid() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "ox\nax", json!({"style": "race", "teams": 2}));
    let first = room.join(&server.guest(), "Mo");
    room.join(&server.guest(), "Jo");
    for _ in 0..2 {
        room.play(&room.host, "rounds", json!({}));
        room.guess(&first, "x");
    }
    let results = room.results();
    assert_eq!(column(results["players"].as_array().unwrap(), "score"), json!([0, 10]));
    assert_eq!(column(results["teams"].as_array().unwrap(), "score"), json!([10.0, 0.0]));
}

#[test]
fn teams_that_tie_both_stand_first_on_the_podium() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "ox", json!({"style": "race", "teams": 2}));
    room.play(&room.host, "rounds", json!({}));
    for pupil in ["Mo", "Jo"].map(|nickname| room.join(&server.guest(), nickname)) {
        room.guess(&pupil, "x");
    }
    room.play(&room.host, "finish", json!({}));
    let projector = Page::at(&room.host, &format!("/{}", room.path("")));
    assert_eq!(projector.all(".podium .step"), ["1 10 points", "1 10 points"]);
}

#[test]
fn a_shared_round_that_the_teacher_ends_is_missed_in_the_results_too() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "ox", json!({"style": "together"}));
    room.join(&server.guest(), "Mo");
    room.play(&room.host, "rounds", json!({}));
    room.play(&room.host, "reveal", json!({}));
    assert_eq!(room.results()["most_missed"], json!([{"text": "ox", "found": 0, "missed": 1}]));
}
