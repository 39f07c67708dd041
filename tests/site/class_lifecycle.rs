//! A class as the site keeps it: under the site's policies, in exports and copies, and at its end.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::column;
use crate::support::{Assignment, Class, Database, PASSWORD, Page, Server, parlour};

const CLASS_TABLES: [&str; 7] =
    ["classes", "class_teachers", "assignments", "assignment_words", "marks", "answers", "rooms"];

fn class_with_marks(server: &Server) -> Class {
    let class = Class::make(&server.member("ada"), "Wrens", &["Quentin", "Ben"]);
    class.set(json!({"title": "Week 1"})).complete(&class.pupils[0].client, &["ox"]);
    class
}

#[track_caller]
fn assert_is_gone(server: &Server, class: &Class) {
    class.pupils[0].client.call("GET", "me", "").expect(401);
    server.anonymous().call("POST", "tokens", json!({"card": class.pupils[0].card})).expect(401);
    // The rows may go in the background.
    let deadline = Instant::now() + Duration::from_secs(60);
    while server.database.count("chores") > 0 && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(20));
    }
    assert_eq!(CLASS_TABLES.map(|table| server.database.count(table)), [0; 7]);
    assert_eq!(server.database.count("players WHERE name IN ('Quentin', 'Ben')"), 0);
}

#[test]
fn an_archived_class_can_be_read_and_its_cards_work_again_once_it_is_brought_back() {
    let server = Server::start();
    let class = class_with_marks(&server);
    let archive = |archived| class.teacher.call("PATCH", &class.path(""), json!({"archived": archived})).expect(200);
    let sign_in = || server.anonymous().call("POST", "tokens", json!({"card": class.pupils[0].card}));
    archive(true);
    class.pupils[0].client.call("GET", "me", "").expect(401);
    sign_in().problem(403, "archived");
    class.teacher.call("POST", &class.path("pupils"), json!({"names": ["Cy"]})).problem(409, "archived");
    class.teacher.call("POST", &class.path("assignments"), json!({"kind": "hangman"})).problem(409, "archived");
    assert_eq!(class.marks(), json!([[null], [2]]));
    assert_eq!(class.teacher.items(&class.path("assignments"))[0]["closed"], true);
    assert!(!Page::at(&class.teacher, "/").says("Wrens"));
    archive(false);
    sign_in().expect(201);
}

#[test]
fn deleting_a_class_deletes_its_pupils_and_its_work() {
    let server = Server::start();
    let class = class_with_marks(&server);
    class.teacher.call("DELETE", &class.path(""), "").expect(204);
    assert_is_gone(&server, &class);
}

#[test]
fn a_class_outlives_any_teacher_but_its_last_who_is_told_so() {
    let server = Server::start();
    let mut class = class_with_marks(&server);
    let bob = server.member("bob");
    let warning = |teacher| Page::at(teacher, "/account").all("#last-teacher a");
    let ada = class.teacher.clone();
    assert_eq!(warning(&ada), ["Hand over Wrens"]);
    ada.call("POST", &class.path("teachers"), json!({"name": "bob"})).expect(201);
    assert!(warning(&ada).is_empty());

    ada.call("DELETE", "me", json!({"password": PASSWORD})).expect(204);
    class.teacher = bob.clone();
    let homework = Assignment::of(&bob, &bob.items(&class.path("assignments"))[0]);
    homework.complete(&class.pupils[1].client, &[]);
    assert_eq!(class.marks(), json!([[3], [2]]));
    assert_eq!(warning(&bob), ["Hand over Wrens"]);
    bob.call("DELETE", "me", json!({"password": PASSWORD})).expect(204);
    assert_is_gone(&server, &class);
}

#[test]
fn an_admin_finds_hands_over_and_takes_down_a_class() {
    let server = Server::start();
    let class = class_with_marks(&server);
    let admin = server.admin();
    let bob = server.member("bob");
    assert_eq!(column(&admin.items("admin/classes?q=wren"), "id"), json!([class.id]));
    let page = Page::at(&admin, "/admin/classes").follow(&admin, "Wrens");
    assert!(page.says("Quentin"));
    page.send(&admin, "[name=teacher]", &[("teacher", "bob")]);
    assert_eq!(bob.get(&class.path(""))["teachers"], json!(["bob"]));
    class.teacher.call("GET", &class.path(""), "").expect(404);
    let path = format!("admin/{}", class.path(""));
    admin.call("POST", &format!("{path}/hand-over"), json!({"name": "ada", "keep_teachers": true})).expect(204);
    assert_eq!(class.teacher.get(&class.path(""))["teachers"], json!(["ada", "bob"]));

    admin.call("DELETE", &path, "").expect(204);
    assert_is_gone(&server, &class);
    assert!(Page::at(&admin, "/admin/log").says("Handed over a class"));
}

#[test]
fn pupils_count_as_members_and_need_no_sign_up() {
    let before = Server::start();
    let class = class_with_marks(&before);
    let story = include_str!("../../content/stories/lost-kite/story.toml");
    for (uploads, expected) in [("members", 201), ("admins", 403)] {
        let server = Server::on(&before.database, &["--sign-ups", "closed", "--uploads", uploads]);
        let pupil = server.anonymous().enter("tokens", json!({"card": class.pupils[0].card}));
        let teacher = server.client(&class.teacher.token);
        assert_eq!(pupil.call("POST", "fiction/stories", story).status, expected);
        assert_eq!(teacher.call("POST", "classes", json!({"name": "Owls"})).status, expected);
        assert_eq!(teacher.call("POST", &class.path("assignments"), json!({"kind": "hangman"})).status, expected);
        teacher.get(&class.path("gradebook"));
    }
}

#[test]
fn a_pupil_exports_only_their_own_marks_and_the_teacher_the_whole_class() {
    let server = Server::start();
    let class = class_with_marks(&server);
    let own = class.pupils[0].client.get("me/export");
    assert_eq!([&own["class"]["name"], &own["assignments"][0]["mark"]], [&json!("Wrens"), &json!(2)]);
    assert_eq!(own["words"].as_array().unwrap().len(), 3);
    let classmates = class.pupils[1].client.get("me/export").to_string();
    assert!(!classmates.contains("Quentin") && !classmates.contains("mole"));

    let exported = &class.teacher.get("me/export")["classes"][0];
    assert_eq!(exported["pupils"][1], class.teacher.get(&class.pupil_path(&class.pupils[0])));
    assert_eq!(exported["assignments"][0]["words"].as_array().unwrap().len(), 3);
}

#[test]
fn a_backup_and_its_copy_on_postgresql_have_the_class_and_its_cards_work() {
    let server = Server::on(&Database::sqlite(), &[]);
    let mut class = class_with_marks(&server);
    let backup = Database::sqlite();
    server.command(&["backup", &backup.address]);
    let database = Database::bare();
    if database.is_postgres() {
        let copied = parlour(&["copy", &backup.address, &database.address], "");
        assert!(copied.status.success(), "{copied:?}");
    }

    let server = Server::on(if database.is_postgres() { &database } else { &backup }, &[]);
    class.teacher = server.client(&class.teacher.token);
    let ben = server.anonymous().enter("tokens", json!({"card": class.pupils[1].card}));
    class.set(json!({})).complete(&ben, &[]);
    assert_eq!(class.marks(), json!([[null, 3], [2, null]]));
}
