//! Getting pupils into a class, and changing who is in it.

use reqwest::blocking::multipart::{Form, Part};
use serde_json::json;

use crate::column;
use crate::support::{Class, Page, Server, together};

#[test]
fn a_pasted_register_is_shown_before_it_is_saved_and_then_becomes_cards() {
    let server = Server::start();
    let ada = server.member("ada");
    let browser = ada.with_cookie(&ada.token);
    let form = Page::at(&browser, "/").follow(&browser, "I am a teacher");
    let register = "Smith, Oliver\r\nJones, Oliver\r\nKhan, <b>Zara\r\n";
    let preview = form.send(&browser, "#new-class", &[("name", "4B"), ("names", register)]);
    let names = preview.all("textarea").remove(0);
    assert_eq!(names.lines().count(), 3);
    assert!(names.lines().all(|name| name.starts_with("Oliver ") || name.starts_with("<b>Zara")), "{names}");
    assert_eq!(ada.items("classes").len(), 0);

    let sheet = preview.send(&browser, "[value=save]", &[("name", "4B"), ("names", &names), ("action", "save")]);
    assert_eq!(sheet.all("#cards h2").len(), 3);
    assert!(sheet.all("#cards h2 b").is_empty());
    assert_eq!(column(&ada.items("classes"), "name"), json!(["4B"]));
}

#[test]
fn a_register_that_cannot_be_read_says_why_and_makes_no_class() {
    let server = Server::start();
    let ada = server.member("ada");
    let upload = |bytes: &[u8]| {
        let file = Part::bytes(bytes.to_vec()).file_name("register");
        Page::upload(&ada, "/classes/new", Form::new().text("name", "4B").part("file", file))
    };
    let refused = upload(b"%PDF-1.7\n");
    assert!(refused.reply.status == 422 && refused.says("PDF") && refused.all("[name=name]") == ["4B"]);
    let read = upload("\u{feff}No.;Surname;Forename;Form\n1;Müller;Zoë;4B\n2;Smith;Ben;4B\n".as_bytes());
    let names = read.all("textarea").remove(0);
    assert!(names.starts_with("Zoë") && names.lines().count() == 2, "{names}");
    assert_eq!(ada.items("classes").len(), 0);
}

#[test]
fn two_pupils_with_one_name_are_never_taken_for_one_even_when_added_at_once() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Oliver", "oliver", "Émile", "Zoe"]);
    together(3, |_| class.add(&["Oliver"]));
    assert_eq!(class.names(), json!(["Émile", "Oliver", "oliver 2", "Oliver 3", "Oliver 4", "Oliver 5", "Zoe"]));

    let homework = class.set(json!({}));
    let rename = |name: &str| class.teacher.call("PATCH", &class.pupil_path(&class.pupils[1]), json!({"name": name}));
    rename("OLIVER").problem(409, "name_taken");
    rename("Oliver B.").expect(200);
    assert_eq!(class.pupils[1].client.get("me")["name"], "Oliver B.");
    let seats = homework.room.view(&class.teacher);
    assert!(seats["players"].as_array().unwrap().iter().any(|seat| seat["nickname"] == "Oliver B."));
    // A pupil's name is no account's.
    server.member("Zoe");
}

#[test]
fn a_bad_name_or_one_too_many_adds_nobody() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana"]);
    let add = |names: Vec<String>| class.teacher.call("POST", &class.path("pupils"), json!({"names": names}));
    assert!(add(vec!["Ben".into(), " ".into()]).problem(422, "invalid").contains("Name 2"));
    add(vec!["Ben".into(), "x".repeat(41)]).problem(422, "invalid");
    add(Vec::new()).problem(422, "invalid");
    add(vec!["Ben".into(); 200]).problem(409, "quota_reached");
    assert_eq!(class.names(), json!(["Ana"]));
}

#[test]
fn pupils_add_themselves_with_a_code_and_are_in_only_once_approved() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &[]);
    let homework = class.set(json!({"title": "Week 1"}));
    let opened = class.teacher.call("PATCH", &class.path(""), json!({"enrolling": true})).expect(200);
    let code = opened["enrolment_code"].as_str().unwrap();
    let ask = |code: &str, name: &str| {
        let browser = server.anonymous();
        let page = Page::at(&browser, "/enrol").send(&browser, ".entering", &[("class_code", code), ("name", name)]);
        (browser, page)
    };
    assert!(ask("CCC CCC CCC CCC", "Ana").1.says("No class has that code"));
    let (ana, waiting) = ask(&code.to_lowercase(), "Ana");
    assert!(waiting.says("you have asked to join 4B") && !waiting.says("Week 1"));
    ana.call("GET", &homework.room.path(""), "").expect(404);
    let joker = server.guest();
    joker.call("POST", "enrolments", json!({"code": code, "name": "Mickey"})).expect(204);

    let applicants = class.teacher.get(&class.path(""))["applicants"].clone();
    class.teacher.call("POST", &class.path("admissions"), json!({"pupils": [applicants[0]["id"]]})).expect(201);
    class.teacher.call("DELETE", &class.path(&format!("applicants/{}", applicants[1]["id"])), "").expect(204);
    assert_eq!(class.names(), json!(["Ana"]));
    assert!(Page::at(&ana, "/").says("Week 1"));
    assert_eq!(joker.get("me")["guest"], true);

    class.teacher.call("PATCH", &class.path(""), json!({"enrolling": false})).expect(200);
    assert!(ask(code, "Late").1.says("No class has that code"));
}

#[test]
fn a_pupil_who_moves_keeps_their_card_and_marks_and_has_the_new_classs_work() {
    let server = Server::start();
    let ada = server.member("ada");
    let old = Class::make(&ada, "4A", &["Ana", "Ben"]);
    let new = Class::make(&ada, "4B", &["Ana"]);
    let mover = &old.pupils[0];
    old.set(json!({"title": "Done"})).complete(&mover.client, &[]);
    let unstarted = old.set(json!({"title": "Left behind"}));
    let waiting = new.set(json!({"title": "Waiting"}));
    let strangers = Class::make(&server.member("bob"), "5A", &[]);
    ada.call("PATCH", &old.pupil_path(mover), json!({"class": strangers.id})).expect(404);

    ada.call("PATCH", &old.pupil_path(mover), json!({"class": new.id})).expect(200);
    assert_eq!([old.names(), new.names()], [json!(["Ben"]), json!(["Ana", "Ana 2"])]);
    unstarted.room.send(&mover.client, "rounds", json!({})).expect(404);
    waiting.complete(&mover.client, &["ox"]);
    let marks = ada.get(&new.pupil_path(mover))["marks"].clone();
    assert_eq!(column(marks.as_array().unwrap(), "title"), json!(["Done", "Waiting"]));
    assert_eq!(column(marks.as_array().unwrap(), "mark"), json!([3, 2]));
}

#[test]
fn homework_that_is_opened_again_does_not_go_back_to_a_pupil_who_has_moved() {
    let server = Server::start();
    let ada = server.member("ada");
    let old = Class::make(&ada, "4A", &["Ana"]);
    let new = Class::make(&ada, "4B", &[]);
    let homework = old.set(json!({}));
    homework.room.play(&ada, "finish", json!({}));
    ada.call("PATCH", &old.pupil_path(&old.pupils[0]), json!({"class": new.id})).expect(200);
    let tomorrow = jiff::Timestamp::now() + jiff::SignedDuration::from_hours(24);
    ada.call("PATCH", &homework.path(), json!({"closes_at": tomorrow.to_string()})).expect(200);
    assert_eq!(old.pupils[0].client.items("me/assignments").len(), 0);
}

#[test]
fn a_removed_pupil_leaves_no_name_mark_or_game_behind() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Quentin", "Ben"]);
    let quentin = &class.pupils[0];
    let homework = class.set(json!({}));
    homework.complete(&quentin.client, &["ox"]);
    quentin.client.hangman("secret");
    quentin.client.call("DELETE", "me", "").problem(403, "not_for_pupils");

    let page = Page::at(&class.teacher, &format!("/{}", class.pupil_path(quentin)));
    assert!(page.says("deleted for good"));
    assert!(page.send(&class.teacher, "[value=remove]", &[("action", "remove")]).says("1 pupil"));
    quentin.client.call("GET", "me", "").expect(401);
    server.anonymous().call("POST", "tokens", json!({"card": quentin.card})).expect(401);
    assert_eq!(column(homework.room.results()["players"].as_array().unwrap(), "nickname"), json!(["Ben"]));
    assert!(!class.teacher.get("me/export").to_string().contains("Quentin"));
    assert_eq!(["answers", "sessions", "marks"].map(|table| server.database.count(table)), [0, 0, 1]);
}

#[test]
fn a_colleague_is_shown_before_being_added_and_can_then_run_the_lesson_until_removed() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana"]);
    let lesson = class.set(json!({"style": "race"}));
    let bob = server.member("Bob");
    let settings = Page::at(&class.teacher, &class.page("settings"));
    let find = |name| settings.send(&class.teacher, "[name=teacher]", &[("teacher", name), ("action", "find_teacher")]);
    assert!(find("Ana").says("No account has that name"));
    let question = find("bob");
    assert!(question.says("Add Bob?"));
    bob.call("GET", &class.path(""), "").expect(404);

    question.send(&class.teacher, "[value=add_teacher]", &[("action", "add_teacher")]);
    lesson.room.view(&class.pupils[0].client);
    lesson.room.play(&bob, "rounds", json!({}));
    bob.call("DELETE", &class.path("teachers/ada"), "").expect(204);
    class.teacher.call("GET", &lesson.room.path("results"), "").expect(404);
    bob.get(&lesson.room.path("results"));
    bob.call("DELETE", &class.path("teachers/bob"), "").problem(409, "last_teacher");
}
