//! What an activity gets for one registration: joining, the roster, the lock, deadlines, following and listings.

use serde_json::json;

use super::TestSite;
use super::client::{Client, Reply, column};
use super::hands::COUNTDOWN;
use super::room::Room;
use crate::base::clock::DAY;

/// A room of the toy activity.
struct Vote {
    host: Client,
    code: String,
}

impl Vote {
    fn open(site: &TestSite) -> Self {
        let host = site.member("ada");
        let code = host.send_form("/hands/rooms/new", &[]).text;
        Self { host, code }
    }

    fn host_path(&self, part: &str) -> String {
        format!("/hands/rooms/{}{part}", self.code)
    }

    fn host_sees(&self, part: &str) -> String {
        self.host.call("GET", &self.host_path(part), "").text
    }

    fn join(&self, pupil: &Client, nickname: &str) -> Reply {
        pupil.send_form("/join", &[("code", &self.code.to_lowercase()), ("nickname", nickname)])
    }

    fn seat_path(&self, seat: u32) -> String {
        format!("/join/{}/{seat}", self.code)
    }

    /// A guest who has taken the first seat, as Mo.
    fn first_pupil(&self, site: &TestSite) -> Client {
        let pupil = site.guest();
        assert_eq!(self.join(&pupil, "Mo").header("location"), self.seat_path(1));
        pupil
    }

    fn raise_first_hand(&self, pupil: &Client) {
        assert_eq!(pupil.send_form(&self.seat_path(1), &[]).status, 303);
    }
}

#[test]
fn a_pupil_joins_by_code_and_plays_while_the_projector_follows() {
    let site = TestSite::start();
    let vote = Vote::open(&site);
    let mut projector = Room::events_at(&vote.host, &vote.host_path("/events"));
    assert_eq!(projector.next().unwrap()["html"], "0 of 0 up");

    let pupil = vote.first_pupil(&site);
    assert_eq!(projector.next().unwrap()["html"], "0 of 1 up");
    assert!(pupil.call("GET", &vote.seat_path(1), "").text.contains("Your hand is down"));
    let mut own_screen = Room::events_at(&pupil, &format!("{}/events", vote.seat_path(1)));
    assert_eq!(own_screen.next().unwrap()["html"], "Your hand is down");

    vote.raise_first_hand(&pupil);
    assert_eq!(projector.next().unwrap()["html"], "1 of 1 up");
    assert_eq!(own_screen.next().unwrap()["html"], "Your hand is up");
}

#[test]
fn the_host_renames_removes_and_locks_out_with_the_shared_pages() {
    let site = TestSite::start();
    let vote = Vote::open(&site);
    let pupil = vote.first_pupil(&site);
    vote.join(&site.guest(), "Bo");
    let roster = vote.host_path("/players");
    assert_eq!(pupil.call("GET", &roster, "").status, 403);

    vote.host.send_form(&roster, &[("seat", "1"), ("action", "rename"), ("nickname", "Maureen")]);
    let page = vote.host_sees("/players");
    assert!(page.contains("Maureen") && page.contains("team-2"));

    vote.host.send_form(&roster, &[("seat", "2"), ("action", "remove")]);
    assert!(vote.host_sees("").contains("0 of 1 up"));
    assert_eq!(vote.join(&site.guest(), "Bo").status, 409);

    vote.host.send_form(&vote.host_path(""), &[("action", "lock")]);
    assert_eq!(vote.join(&site.guest(), "Cy").status, 409);
    vote.host.send_form(&vote.host_path(""), &[("action", "unlock")]);
    assert_eq!(vote.join(&site.guest(), "Cy").header("location"), vote.seat_path(3));
}

#[test]
fn the_room_keeps_the_activitys_deadline_and_its_own_closing_time() {
    let site = TestSite::start();
    site.pass(0);
    let vote = Vote::open(&site);
    let pupil = vote.first_pupil(&site);
    vote.raise_first_hand(&pupil);
    site.pass(COUNTDOWN - 1);
    assert!(vote.host_sees("").contains("1 of 1 up"));
    site.pass(1);
    assert!(vote.host_sees("").contains("Counted 1"));

    site.pass(DAY);
    assert_eq!(vote.join(&site.guest(), "Bo").status, 409);
}

#[test]
fn another_server_tells_a_stored_rooms_activity_by_its_style() {
    let site = TestSite::start();
    let vote = Vote::open(&site);
    vote.raise_first_hand(&vote.first_pupil(&site));

    let other_site = TestSite::on(site.database.clone(), Default::default());
    let host = Client::new(&other_site.url, &vote.host.token);
    assert!(host.call("GET", &vote.host_path(""), "").text.contains("1 of 1 up"));
}

#[test]
fn each_activity_lists_and_serves_only_its_own_rooms_and_the_export_has_them_all() {
    let site = TestSite::start();
    let vote = Vote::open(&site);
    let lesson = Room::open(&vote.host, "ox", json!({"style": "race"}));
    let pupil = vote.first_pupil(&site);
    vote.raise_first_hand(&pupil);

    let listing = vote.host.call("GET", "/hands/rooms", "").text;
    assert!(listing.contains(&vote.code) && !listing.contains(&lesson.code));
    assert_eq!(column(&vote.host.items("hangman/rooms"), "code"), json!([lesson.code]));
    vote.host.call("GET", &format!("hangman/rooms/{}", vote.code), "").problem(404, "not_found");
    assert!(pupil.call("GET", "/join", "").text.contains("Who likes snails?"));

    let hosted = &vote.host.get("me/export")["rooms"];
    assert_eq!(hosted[0]["phrases"][0]["text"], "ox");
    assert_eq!(hosted[1]["style"], "hands");
    assert_eq!(hosted[1]["hands_up"], 1);
    let seat = &pupil.get("me/export")["seats"][0]["seat"];
    assert_eq!(seat, &json!({"id": 1, "nickname": "Mo", "has_hand_up": true}));
}
