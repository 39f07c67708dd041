//! What the clock does to rooms and to their codes.

use serde_json::json;

use super::TestSite;
use super::room::Room;
use crate::base::clock::{DAY, timestamp};

#[test]
fn wrong_codes_are_slowed_and_tell_nothing_while_the_class_at_that_address_still_joins() {
    let site = TestSite::start();
    site.pass(0);
    let host = site.guest();
    let ours = Room::open(&host, "ox", json!({"style": "race"}));
    let elsewhere = Room::open(&host, "ox", json!({"style": "race"}));
    // It stands for a room that was opened from another address, so that this one has never had its code.
    site.database.execute(&format!(
        "INSERT INTO rooms (code, host_id, style, title, version, closes_at, created_at, updated_at, format, state)
         SELECT 'XXXXXX', host_id, style, title, 1, closes_at, 0, 0, format, state FROM rooms WHERE code = '{0}';
         INSERT INTO room_plans SELECT 'XXXXXX', format, state FROM room_plans WHERE code = '{0}'",
        elsewhere.code
    ));
    let guesser = site.guest();
    let as_player =
        |code: &str| guesser.call("POST", &format!("hangman/rooms/{code}/players"), json!({"nickname": "A"}));
    for _ in 0..10 {
        assert_eq!(as_player("CCCCCC").status, 404);
    }
    assert_eq!(as_player("CCCCCC").status, 429);
    assert_eq!(as_player("XXXXXX").header("retry-after"), "6");

    let as_nobody = |code: &str| site.anonymous().call("GET", &format!("/join/{code}"), "").status;
    assert_eq!((0..60).filter(|_| as_nobody("CCCCCC") == 404).count(), 50);
    assert_eq!([as_nobody("CCCCCC"), as_nobody("XXXXXX"), as_nobody(&ours.code)], [429, 429, 200]);
    for seat in 0..35 {
        ours.join(&site.guest(), &seat.to_string());
    }
    site.clock.advance(5000);
    as_player("XXXXXX").expect(201);
}

#[test]
fn homework_closes_at_its_time_and_its_results_outlive_the_guests_but_not_for_ever() {
    let site = TestSite::start();
    site.pass(0);
    let closes_at = timestamp(site.clock.now() + 2 * DAY);
    let member = site.member("ada");
    let host = member.enter("me/tokens", json!({"name": "marks"}));
    let room = Room::open(&host, "otter", json!({"style": "homework", "closes_at": closes_at}));
    let pupil = room.join(&site.guest(), "Mo");
    room.play(&pupil, "rounds", json!({}));
    site.pass(2 * DAY - 1);
    room.guess(&pupil, "t");
    assert_eq!(room.results()["players"][0]["marks"][0]["outcome"], "open");
    site.pass(1);
    room.send(&pupil, "guesses", json!({"letter": "o"})).problem(409, "finished");

    site.pass(100 * DAY);
    assert_eq!(site.database.count("players WHERE name_key IS NULL"), 0);
    let marks = json!([{"outcome": "stopped", "score": 20, "misses": 0, "typed": null}]);
    let results = room.results();
    assert_eq!(results["players"][0]["nickname"], "Mo");
    assert_eq!(results["players"][0]["marks"], marks);
    site.pass(300 * DAY);
    assert_eq!(site.database.count("rooms"), 1);
    site.pass(1);
    assert_eq!(["rooms", "room_seats"].map(|table| site.database.count(table)), [0, 0]);
}
