//! Homework with no class: its title and deadline, and the codes that take a seat to another device.

use serde_json::json;

use crate::column;
use crate::support::{Client, Page, Room, Server};

#[test]
fn a_pupils_own_code_brings_their_seat_to_another_device_and_guessing_it_is_slowed() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "ox\nyak", json!({"style": "homework"}));
    let amy = room.join(&server.guest(), "Amy");
    let ben = room.join(&server.guest(), "Ben");
    room.play(&amy, "rounds", json!({}));
    let turn = room.guess(&amy, "z")["round"].clone();
    let code = |pupil: &Client| room.view(pupil)["seat_code"].as_str().unwrap().to_lowercase();
    let amys = code(&amy);
    let bens = code(&ben);
    room.host.call("PATCH", &room.path(""), json!({"locked": true})).expect(200);

    let tablet = server.guest();
    let claim = |name: &str, code: &str| room.send(&tablet, "players", json!({"nickname": name, "seat_code": code}));
    claim("Amy", &bens).problem(403, "wrong_seat_code");
    let statuses = Vec::from_iter((0..11).map(|_| claim("Ben", "CCC CCC").status));
    assert_eq!(statuses[9..], [403, 429]);
    claim("amy", &amys).expect(201);
    assert_eq!(room.view(&tablet)["round"], turn);
    room.send(&amy, "guesses", json!({"letter": "o"})).expect(403);
    assert_eq!(room.results()["players"].as_array().unwrap().len(), 2);
}

#[test]
fn the_results_mark_seats_that_came_from_one_browser() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "ox", json!({"style": "homework"}));
    let door = format!("/join/{}", room.code);
    let join =
        |browser: &Client, fields: &[(&str, &str)]| Page::after(browser, &door, browser.send_form(&door, fields));
    let computer = server.anonymous();
    assert!(join(&computer, &[("nickname", "Amy")]).says("write down your own code"));
    computer.send_form("/sign-out", &[("sure", "true")]);
    join(&computer, &[("nickname", "Peeker"), ("who", "new")]);
    join(&server.anonymous(), &[("nickname", "Zed")]);

    let results = room.results();
    assert_eq!(column(results["players"].as_array().unwrap(), "same_browser_as"), json!([["Peeker"], ["Amy"], []]));
    assert!(Page::at(&room.host, &format!("/{}", room.path("results"))).says("Same browser as Peeker"));
}

#[test]
fn a_room_has_a_title_that_names_its_results_and_a_deadline_that_opens_it_again() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "ox", json!({"style": "homework", "title": "Week 3"}));
    let amy = room.join(&server.guest(), "Amy");
    assert_eq!(room.view(&amy)["title"], "Week 3");
    assert!(room.host.call("GET", &room.path("results.csv"), "").header("content-disposition").contains("Week"));
    room.play(&room.host, "finish", json!({}));
    room.send(&amy, "rounds", json!({})).problem(409, "finished");

    let tomorrow = json!({"closes_at": (jiff::Timestamp::now() + jiff::SignedDuration::from_hours(24)).to_string()});
    amy.call("PATCH", &room.path(""), &tomorrow).problem(403, "not_host");
    room.host.call("PATCH", &room.path(""), &tomorrow).expect(200);
    room.play(&amy, "rounds", json!({}));
    assert_eq!(room.guess(&amy, "ox")["round"]["outcome"], "won");
}
