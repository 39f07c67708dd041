//! How long a class and its pupils are kept.

use serde_json::json;

use super::TestSite;
use super::class::{Class, Pupil};
use super::client::{PASSWORD, column, id};
use super::spelling::word_asked_in;
use crate::base::clock::{DAY, timestamp};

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

    set_archived(&class, true);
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

#[test]
fn a_pupil_who_is_moved_back_gets_the_open_work_that_was_set_for_them_by_name() {
    let site = TestSite::start();
    let ada = site.member("ada");
    let class = Class::make(&ada, "4B", &["Ana", "Ben"]);
    let other = Class::make(&ada, "4C", &[]);
    let [ana, ben] = [&class.pupils[0], &class.pupils[1]];
    let in_days = |days| timestamp(site.clock.now() + days * DAY);
    let own = class.set(json!({"title": "Hers", "pupils": [ana.id], "closes_at": in_days(9)}));
    class.set(json!({"title": "Due while away", "pupils": [ana.id], "closes_at": in_days(1)}));
    class.set(json!({"title": "His", "pupils": [ben.id], "closes_at": in_days(9)}));
    let titles = || column(&ana.client.items("me/assignments"), "title");

    ada.call("PATCH", &class.pupil_path(ana), json!({"class": other.id})).expect(200);
    assert_eq!(titles(), json!([]));
    site.clock.advance(DAY + 1);
    ada.call("PATCH", &other.pupil_path(ana), json!({"class": class.id})).expect(200);
    let ana = signed_in_again(&site, ana);
    assert_eq!(column(&ana.client.items("me/assignments"), "title"), json!(["Hers"]));
    own.complete(&ana.client, &[]);
    assert_eq!(class.marks()[0], json!([3, null, null]));
}

fn signed_in_again(site: &TestSite, pupil: &Pupil) -> Pupil {
    Pupil { client: site.anonymous().enter("tokens", json!({"card": pupil.card})), ..pupil.clone() }
}

fn set_archived(class: &Class, archived: bool) {
    class.teacher.call("PATCH", &class.path(""), json!({"archived": archived})).expect(200);
}

#[test]
fn work_that_is_not_yet_due_has_its_times_again_when_its_class_is_brought_back() {
    let site = TestSite::start();
    let class = Class::make(&site.member("ada"), "4B", &["Ana"]);
    let in_days = |days| timestamp(site.clock.now() + days * DAY);
    let begun = class.set(json!({"closes_at": in_days(9)}));
    begun.room.play(&class.pupils[0].client, "rounds", json!({}));
    begun.answer(&class.pupils[0].client, &[]);
    let opening_meanwhile = class.set(json!({"opens_at": in_days(1), "closes_at": in_days(9)}));
    let later = class.set(json!({"opens_at": in_days(7), "closes_at": in_days(9)}));
    let due_meanwhile = class.set(json!({"opens_at": in_days(1), "closes_at": in_days(2)}));
    let live = class.set(json!({"style": "race"}));
    let work = [&begun, &opening_meanwhile, &later, &live];
    let views = || work.map(|assignment| class.teacher.get(&assignment.path()));
    let times = || [column(&views(), "opens_at"), column(&views(), "closes_at")];
    let planned = times();

    set_archived(&class, true);
    assert_eq!(column(&views(), "closed"), json!([true, true, true, true]));
    class.teacher.call("PATCH", &begun.path(), json!({"opens_at": in_days(-1)})).problem(409, "archived");
    for assignment in work {
        assignment.room.view(&class.teacher);
    }
    site.pass(3 * DAY);
    set_archived(&class, false);
    assert_eq!(times(), planned);
    assert_eq!(class.teacher.get(&due_meanwhile.path())["closed"], true);

    let ana = signed_in_again(&site, &class.pupils[0]).client;
    for _ in 0..2 {
        begun.room.play(&ana, "rounds", json!({}));
        begun.answer(&ana, &[]);
    }
    opening_meanwhile.complete(&ana, &["ox"]);
    live.room.play(&class.teacher, "rounds", json!({}));
    assert_eq!(class.marks()[0].as_array().unwrap()[..2], [3, 2]);
    assert_eq!(later.room.send(&ana, "rounds", json!({})).status, 409);
}

#[test]
fn bringing_a_class_back_does_not_open_what_has_ended_for_good() {
    let site = TestSite::start();
    let class = class_in_mid_round(&site);
    let closed_early = class.set(json!({}));
    class.assign(json!({"kind": "contest", "game": "hangman"}));
    set_archived(&class, true);
    set_archived(&class, false);
    assert_eq!(class.teacher.send_form(&closed_early.page(), &[("action", "close")]).status, 303);
    set_archived(&class, true);
    set_archived(&class, false);
    assert_eq!(column(&class.teacher.items(&class.path("assignments")), "closed"), json!([true, true, true]));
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
    set_archived(&class, true);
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
