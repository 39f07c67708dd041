//! How long a class and its pupils are kept.

use serde_json::json;

use super::TestSite;
use super::class::Class;
use super::client::{PASSWORD, id};
use super::spelling::word_asked_in;
use crate::base::clock::DAY;

#[test]
fn a_class_keeps_its_pupils_and_its_work_for_years_until_400_days_after_it_is_archived() {
    let site = TestSite::start();
    let mut class = Class::make(&site.member("ada"), "4B", &["Ana", "Never came"]);
    let homework = class.set(json!({}));
    homework.complete(&class.pupils[0].client, &["ox"]);
    let sign_in = || site.anonymous().enter("tokens", json!({"name": "ada", "password": PASSWORD}));

    site.pass(900 * DAY);
    class.teacher = sign_in();
    assert_eq!(class.marks(), json!([[2], [null]]));
    class.teacher.get(&homework.room.path("results"));
    site.anonymous().enter("tokens", json!({"card": class.pupils[1].card}));

    class.teacher.call("PATCH", &class.path(""), json!({"archived": true})).expect(200);
    site.pass(399 * DAY);
    assert_eq!(sign_in().items("classes").len(), 1);
    site.pass(2 * DAY);
    assert_eq!(["classes", "answers", "rooms", "players"].map(|table| site.database.count(table)), [0, 0, 0, 1]);
}

#[test]
fn a_pupil_who_has_moved_keeps_their_marks_when_their_old_class_is_deleted() {
    let site = TestSite::start();
    let ada = site.member("ada");
    let old = Class::make(&ada, "4B", &["Ana", "Ben"]);
    let new = Class::make(&ada, "5B", &[]);
    let ana = &old.pupils[0];
    let homework = old.set(json!({}));
    homework.complete(&ana.client, &["ox"]);
    homework.complete(&old.pupils[1].client, &[]);
    old.set(json!({"pupils": [old.pupils[1].id]}));
    ada.call("PATCH", &old.pupil_path(ana), json!({"class": new.id})).expect(200);
    ada.call("DELETE", &old.path(""), "").expect(204);
    let counts = || ["classes", "assignments", "marks", "answers", "rooms"].map(|table| site.database.count(table));

    site.pass(DAY);
    site.pass(DAY);
    assert_eq!(counts(), [2, 1, 1, 3, 0]);
    assert_eq!(ada.get(&new.pupil_path(ana))["marks"][0]["mark"], 2);
    assert_eq!(ana.client.items("me/assignments")[0]["room"], json!(null));
    ada.call("GET", &homework.path(), "").expect(404);

    ada.call("DELETE", &new.pupil_path(ana), "").expect(204);
    site.pass(DAY);
    assert_eq!(counts(), [1, 0, 0, 0, 0]);
}

/// A live test in which the first pupil has answered rightly, and the second has come and not answered.
fn class_in_mid_round(site: &TestSite) -> Class {
    let class = Class::make(&site.member("ada"), "4B", &["Ana", "Ben"]);
    let room = class.set_test(json!({"style": "race"})).room;
    let ana = &class.pupils[0].client;
    room.send(&class.pupils[1].client, "players", json!({"nickname": "Ben"}));
    room.play(&class.teacher, "rounds", json!({}));
    room.play(ana, "guesses", json!({"phrase": word_asked_in(&room.view(ana))}));
    assert_eq!(class.marks(), json!([[null], [null]]));
    class
}

#[test]
fn an_open_round_is_marked_when_its_lesson_is_closed_from_outside_its_room() {
    let site = TestSite::start();
    let class = class_in_mid_round(&site);
    class.teacher.call("PATCH", &class.path(""), json!({"archived": true})).expect(200);
    assert_eq!(class.marks(), json!([[1], [0]]));
}

#[test]
fn an_open_round_is_marked_for_a_teacher_who_reads_only_its_assignment() {
    let site = TestSite::start();
    let class = class_in_mid_round(&site);
    let path = format!("assignments/{}", id(&class.teacher.items(&class.path("assignments"))[0]));
    site.clock.advance(8 * DAY);
    assert_eq!(class.teacher.get(&path)["pupils"][0]["mark"], 1);
}

#[test]
fn an_open_round_is_marked_when_its_lesson_runs_out_with_nobody_looking() {
    let site = TestSite::start();
    class_in_mid_round(&site);
    site.pass(8 * DAY);
    assert_eq!(site.database.count("marks WHERE mark IS NOT NULL"), 2);
}
