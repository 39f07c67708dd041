//! What must outlast a long silence: open rooms, those who are in them, and cookies.

use serde_json::json;

use super::TestSite;
use super::client::{Client, PASSWORD, Reply};
use super::room::Room;
use crate::base::clock::{DAY, timestamp};

fn homework(site: &TestSite, host: &Client, days: i64) -> Room {
    Room::open(host, "ox", json!({"style": "homework", "closes_at": timestamp(site.clock.now() + days * DAY)}))
}

#[test]
fn nobody_in_an_open_room_expires_however_quiet_they_are() {
    for host_is_member in [false, true] {
        let site = TestSite::start();
        site.pass(0);
        let (host, pupil) =
            if host_is_member { (site.member("ada"), site.guest()) } else { (site.guest(), site.member("mo")) };
        let room = homework(&site, &host, 300);
        room.join(&pupil, "Mo");
        site.pass(100 * DAY);
        site.pass(0);
        assert_eq!(room.results()["players"][0]["nickname"], "Mo");
        room.play(&pupil, "rounds", json!({}));
    }
}

#[test]
fn a_guests_90_days_count_from_the_closing_of_their_room() {
    let site = TestSite::start();
    site.pass(0);
    let room = homework(&site, &site.guest(), 200);
    room.join(&site.guest(), "Mo");
    let rows = || ["rooms", "players", "tokens"].map(|table| site.database.count(table));
    site.pass(290 * DAY);
    assert_eq!(rows(), [1, 2, 2]);
    site.pass(1);
    assert_eq!(rows(), [0, 0, 0]);
}

#[test]
fn a_guest_whose_list_is_still_played_can_come_back_to_it() {
    let site = TestSite::start();
    let teacher = site.guest();
    let pupil = site.guest();
    let list = teacher.call("POST", "hangman/lists", "ox").expect(201);
    site.pass(60 * DAY);
    pupil.guess(&pupil.start("hangman", json!({"list": list["id"]})), "ox");
    site.pass(60 * DAY);
    let results = teacher.get(&format!("hangman/lists/{}/results", list["id"].as_str().unwrap()));
    assert_eq!(results["players"][0]["won"], 1);
}

#[test]
fn a_visit_sets_a_lasting_cookie_again_and_never_makes_a_shared_computers_last() {
    let site = TestSite::start();
    site.member("ada");
    let browser_after = |path: &str, form: &[(&str, &str)]| {
        let browser = site.anonymous();
        assert_eq!(Reply::of(browser.request("POST", path).form(form)).status, 303);
        browser
    };
    let guest = browser_after("/hangman", &[]);
    let member = browser_after("/sign-in", &[("name", "ada"), ("password", PASSWORD)]);
    let shared = browser_after("/sign-in", &[("name", "ada"), ("password", PASSWORD), ("shared", "true")]);
    let cookie_set = |browser: &Client| browser.call("GET", "/", "").header("set-cookie").to_owned();

    site.pass(7 * DAY);
    for browser in [&guest, &member] {
        let cookie = cookie_set(browser);
        assert!(cookie.starts_with("parlour=ba5eba") && cookie.contains("Max-Age=34560000"), "{cookie}");
        assert_eq!(cookie_set(browser), "", "once a day is enough");
    }
    assert_eq!(cookie_set(&shared), "");
    assert_eq!(shared.get("me")["name"], "ada");
}
