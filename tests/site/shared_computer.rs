//! Two pupils at one computer. Neither is shown the other's work, plays on the other's board,
//! or costs the other a seat.

use serde_json::json;

use crate::room_pages::join;
use crate::support::{Client, Database, Page, Room, Server};

/// Homework at which Amy has just found "walrus", with her computer and her page.
fn amy_has_played(server: &Server) -> (Room, Client, Page) {
    let room = Room::open(&server.guest(), "walrus", json!({"style": "homework"}));
    let computer = server.anonymous();
    let board = join(&computer, &room.code, "Amy").send(&computer, "#go-on", &[("action", "next")]);
    let page = board.send(&computer, "[name=phrase]", &[("phrase", "walrus")]);
    assert!(page.says("It was “walrus”"));
    (room, computer, page)
}

fn shows_her_work(page: &Page) -> bool {
    page.reply.text.contains("walrus") || !page.all("#score").is_empty()
}

#[test]
fn the_link_and_the_code_ask_who_has_come_before_showing_a_seat() {
    let server = Server::start();
    let (room, computer, _) = amy_has_played(&server);
    let by_link = Page::at(&computer, room.view(&room.host)["url"].as_str().unwrap());
    let by_code = Page::at(&computer, &format!("/join/{}", room.code));
    let by_carry_on = Page::at(&computer, "/join").follow(&computer, "My list");
    for door in [by_link, by_code, by_carry_on] {
        assert!(door.says("Are you Amy?") && !shows_her_work(&door));
        assert!(shows_her_work(&door.follow(&computer, "Yes: carry on as Amy")));
    }
}

#[test]
fn a_refusal_is_on_a_neutral_page_and_the_first_pupil_keeps_the_computer() {
    let server = Server::start();
    let (room, computer, amys) = amy_has_played(&server);
    room.join(&server.guest(), "Arnie");
    room.host.call("PATCH", &room.path(""), json!({"locked": true})).expect(200);
    let door = format!("/join/{}", room.code);
    for (nickname, reason) in
        [("Arnie", "has that nickname"), ("Amie", "looks too much like “Arnie”"), ("Ben", "locked")]
    {
        let at_the_door = Page::post(&computer, &door, &[("nickname", nickname), ("who", "new")]);
        for refused in [at_the_door, join(&computer, &room.code, nickname)] {
            assert!(refused.reply.status == 409 && refused.says(reason), "{nickname}");
            assert!(!shows_her_work(&refused) && !refused.says("Amy"), "{nickname}");
        }
    }
    assert!(shows_her_work(&Page::at(&computer, &amys.path)));
}

#[test]
fn another_nickname_is_asked_about_in_this_room_and_in_the_next() {
    let server = Server::start();
    let (room, computer, amys) = amy_has_played(&server);
    assert_eq!(join(&computer, &room.code, "amy").path, amys.path);
    let asked = join(&computer, &room.code, "Ben");
    assert!(asked.says("Are you Amy?"));
    assert!(asked.says("a seat in “My list”"));
    assert!(!shows_her_work(&asked));

    let second = Room::open(&room.host, "ox", json!({"style": "race"}));
    let third = Room::open(&room.host, "ox", json!({"style": "race"}));
    let renamed = join(&computer, &second.code, "Amy B").send(&computer, "[name=who]", &[("who", "same")]);
    assert_eq!(renamed.all("h1"), ["Amy B"]);
    let bens = join(&computer, &third.code, "Ben").send(&computer, "[name=who]", &[("who", "new")]);
    assert_eq!(bens.all("h1"), ["Ben"]);
    assert_eq!(Page::at(&computer, "/join").all("#seats li").len(), 1);
    assert!(!shows_her_work(&Page::at(&computer, &amys.path)));
}

#[test]
fn a_window_that_was_left_open_cannot_play_on_the_next_pupils_board() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "walrus", json!({"style": "race"}));
    room.play(&room.host, "rounds", json!({}));
    let computer = server.anonymous();
    let amys = join(&computer, &room.code, "Amy");
    join(&computer, &room.code, "Ben").send(&computer, "[name=who]", &[("who", "new")]);

    assert!(amys.send(&computer, ".keyboard", &[("letter", "z")]).says("Are you Ben?"));
    Page::post(&computer, &format!("/join/{}", room.code), &[("version", "1000"), ("letter", "z")]);
    assert_eq!(room.view(&computer)["round"]["misses"], 0);
    assert_eq!(computer.call("GET", &format!("{}/events", amys.path), "").status, 403);
}

#[test]
fn a_start_that_is_refused_changes_neither_the_nickname_nor_whose_browser_it_is() {
    let database = Database::new();
    let roomy = Server::on(&database, &[]);
    let list = roomy.guest().call("POST", "hangman/lists", "ox").expect(201);
    let path = format!("/hangman/play/{}", list["id"].as_str().unwrap());
    let amy = roomy.guest();
    amy.start("hangman", json!({"list": list["id"], "nickname": "Amy"}));

    let full = Server::on(&database, &["--max-storage", "100kB"]);
    let computer = full.anonymous().with_cookie(&amy.token);
    for who in ["same", "new"] {
        assert_eq!(Page::post(&computer, &path, &[("nickname", "Ben"), ("who", who)]).reply.status, 409);
        assert!(Page::at(&computer, &path).says("Playing as Amy"), "{who}");
    }
}
