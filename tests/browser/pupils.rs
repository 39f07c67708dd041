//! A pupil's page on a shared computer, and on a bad line.

use serde_json::json;

use crate::accessibility::inspect;
use crate::browser::{Browser, ENTER};
use crate::proxy::Proxy;
use crate::support::{Room, Server};

fn join(browser: &Browser, site: &str, room: &Room, nickname: &str) {
    browser.go(&format!("{site}/join/{}", room.code));
    browser.fill("[name=nickname]", &format!("{nickname}{ENTER}"));
}

#[test]
#[ignore = "needs Chromium"]
fn the_second_pupil_at_a_computer_sees_nothing_of_the_first_whose_open_window_plays_nothing() {
    let server = Server::start();
    let computer = Browser::open();
    let room = Room::open(&server.guest(), "walrus", json!({"style": "homework"}));
    room.join(&server.guest(), "Taken");
    join(&computer, &server.url, &room, "Amy");
    computer.click("#go-on button");
    computer.click(".keyboard [value=w]");
    computer.sees("#score", "10");

    computer.in_another_tab(|| {
        computer.become_a_phone();
        let shows_a_board = || computer.eval("!!document.querySelector('#score, .pattern')");
        computer.go(room.view(&room.host)["url"].as_str().unwrap());
        computer.sees("h2", "Are you Amy?");
        assert_eq!(shows_a_board(), false);
        let mut faults = Vec::new();
        inspect(&computer, &mut faults);
        assert_eq!(faults, [""; 0]);

        computer.fill("[name=nickname]", &format!("Taken{ENTER}"));
        computer.sees("#refusal", "has that nickname");
        assert_eq!(shows_a_board(), false);
        join(&computer, &server.url, &room, "Ben");
        computer.click("[name=who][value=new]");
        computer.click("#go-on button");
        computer.wait_for(".keyboard");
    });

    computer.press("z");
    computer.sees("h2", "Are you Ben?");
    assert_eq!(room.view(&server.client(&computer.token()))["round"]["misses"], 0);
}

#[test]
#[ignore = "needs Chromium"]
fn taps_that_were_queued_for_one_round_are_not_played_in_the_next() {
    let server = Server::start();
    let phone = Browser::open();
    let line = Proxy::to(&server.url, 0);
    let room = Room::open(&server.guest(), "ox\nax", json!({"style": "race"}));
    room.play(&room.host, "rounds", json!({}));
    join(&phone, &line.url, &room, "Mo");
    phone.wait_for(".keyboard");

    line.stall_during(|| {
        phone.press("qwzj");
        room.play(&room.host, "rounds", json!({}));
    });
    phone.sees(".tally", "2/2");
    phone.press("x");
    phone.wait_for(".keyboard .found");
    assert_eq!(room.view(&server.client(&phone.token()))["round"]["guessed"], json!(["x"]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_notice_that_the_line_is_down_moves_no_key_and_goes_when_it_is_back() {
    let server = Server::start();
    let phone = Browser::open();
    let room = Room::open(&server.guest(), "ox", json!({"style": "race"}));
    room.play(&room.host, "rounds", json!({}));
    phone.become_a_phone();
    join(&phone, &server.url, &room, "Mo");
    phone.wait_for(".keyboard");
    let top_of_keys = || phone.eval("document.querySelector('.keyboard').offsetTop");
    let before = top_of_keys();

    phone.devtools("Network.enable", json!({}));
    phone.devtools("Network.setBlockedURLs", json!({"urls": ["*"]}));
    phone.press("x");
    phone.sees("#refusal", "did not answer");
    phone.run("document.querySelector('#offline').hidden = false");
    assert_eq!(top_of_keys(), before);
    phone.devtools("Network.setBlockedURLs", json!({"urls": []}));
    phone.wait_until("!document.querySelector('#refusal p')");
}
