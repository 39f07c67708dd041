//! Work that is set for a class, and what its teacher learns from it.

use serde_json::{Value, json};

use crate::support::{Assignment, Class, Page, Server, together};
use crate::{column, id};

fn in_days(days: i64) -> String {
    (jiff::Timestamp::now() + jiff::SignedDuration::from_hours(24 * days)).to_string()
}

fn close(class: &Class, assignment: &Assignment) {
    Page::at(&class.teacher, &assignment.page()).send(&class.teacher, "[value=close]", &[("action", "close")]);
}

fn statuses(class: &Class, assignment: &Assignment) -> Value {
    column(class.teacher.get(&assignment.path())["pupils"].as_array().unwrap(), "status")
}

#[test]
fn the_roster_is_seated_and_the_gradebook_says_who_has_done_what() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "Year 4/B", &["Ana", "=Ben", "Cy"]);
    let [ana, ben, _] = &class.pupils[..] else { unreachable!() };
    let homework = class.set(json!({"title": "Week 1"}));
    assert_eq!(homework.room.view(&ana.client)["figure"], "snowman");
    homework.complete(&ana.client, &["yak"]);
    homework.room.play(&ben.client, "rounds", json!({}));
    homework.answer(&ben.client, &[]);
    assert_eq!(statuses(&class, &homework), json!(["started", "done", "not_started"]));
    assert_eq!(Page::at(&class.teacher, &homework.page()).all("#not-started bdi"), ["Cy"]);
    assert_eq!(class.marks(), json!([[1], [2], [null]]));

    assert!(class.teacher.call("GET", &class.path("gradebook.csv"), "").text.contains("Ben,1 so far"));

    close(&class, &homework);
    let page = Page::at(&class.teacher, &class.page("gradebook"));
    assert_eq!(page.all("#gradebook td:last-child"), ["1…", "2", "Missing"]);
    let csv = class.teacher.call("GET", &class.path("gradebook.csv"), "");
    let lines: Vec<_> = csv.text.lines().collect();
    assert!(lines[0].contains("Week 1") && lines[0].contains("out of 3"));
    assert_eq!(lines[1..], ["'=Ben,1", "Ana,2", "Cy,missing"]);
    let file_name = csv.header("content-disposition");
    assert!(file_name.contains("Year") && file_name.contains(&in_days(0)[..4]) && !file_name.contains('/'));
}

#[test]
fn a_whole_class_that_works_at_once_gets_each_mark_and_each_answer_once() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana"; 30]);
    let homework = class.set(json!({}));
    together(31, |number| match class.pupils.get(number) {
        Some(pupil) => homework.complete(&pupil.client, &["mole"]),
        None => drop(class.teacher.call("PATCH", &homework.path(), json!({"closes_at": in_days(3)})).expect(200)),
    });
    assert_eq!(class.marks(), json!(vec![[2]; 30]));
    assert_eq!(server.database.count("answers"), 90);
}

#[test]
fn a_pupils_home_has_homework_soonest_first_then_the_lesson_and_nothing_that_is_not_yet_theirs() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana", "Ben"]);
    let [ana, ben] = &class.pupils[..] else { unreachable!() };
    class.set(json!({"title": "Lesson", "style": "race"}));
    class.set(json!({"title": "Later", "closes_at": in_days(9)}));
    let sooner = class.set(json!({"title": "Sooner", "closes_at": in_days(2)}));
    let bens = class.set(json!({"title": "For Ben", "pupils": [ben.id]}));
    let future = class.set(json!({"title": "Next week", "opens_at": in_days(7)}));
    let titles = || Page::at(&ana.client, "/").all(".to-do strong");
    assert_eq!(titles(), ["Sooner", "Later", "Lesson"]);
    bens.room.send(&ana.client, "rounds", json!({})).expect(404);
    future.room.send(&ana.client, "rounds", json!({})).problem(409, "not_open");
    assert_eq!(ana.client.items("me/assignments").len(), 3);

    sooner.complete(&ana.client, &["ox"]);
    class.teacher.call("PATCH", &future.path(), json!({"opens_at": in_days(-1)})).expect(200);
    assert_eq!(titles(), ["Later", "Next week", "Lesson"]);
    assert_eq!(Page::at(&ana.client, "/scores").all("#finished strong"), ["2 of 3"]);
}

#[test]
fn closed_homework_opens_again_for_one_who_was_away_and_could_not_see_its_words_meanwhile() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana", "Ben"]);
    let [ana, ben] = &class.pupils[..] else { unreachable!() };
    let homework = class.set(json!({}));
    homework.room.play(&ana.client, "rounds", json!({}));
    homework.answer(&ana.client, &["ox", "yak", "mole"]);
    close(&class, &homework);
    homework.room.send(&ben.client, "rounds", json!({})).problem(409, "finished");
    homework.room.send(&ben.client, "practice", json!({})).problem(409, "none_left");
    assert!(!homework.room.view(&ben.client).to_string().contains("mole"));
    homework.room.play(&ana.client, "practice", json!({}));
    homework.answer(&ana.client, &[]);

    class.teacher.call("PATCH", &homework.path(), json!({"closes_at": in_days(-1)})).problem(422, "invalid");
    class.teacher.call("PATCH", &homework.path(), json!({"closes_at": in_days(1)})).expect(200);
    homework.complete(&ben.client, &[]);
    for _ in 0..2 {
        homework.room.play(&ana.client, "rounds", json!({}));
        homework.answer(&ana.client, &[]);
    }
    assert_eq!(class.marks(), json!([[2], [3]]));
    assert_eq!(statuses(&class, &homework), json!(["done", "done"]));
}

#[test]
fn another_try_clears_one_pupils_mark_and_keeps_their_earlier_answers() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana", "Ben"]);
    let [ana, ben] = &class.pupils[..] else { unreachable!() };
    let homework = class.set(json!({}));
    homework.complete(&ana.client, &["ox", "yak"]);
    homework.complete(&ben.client, &["yak"]);
    class.teacher.call("POST", &format!("{}/tries", homework.path()), json!({"pupil": ana.id})).expect(200);
    assert_eq!(class.marks(), json!([[null], [2]]));
    homework.complete(&ana.client, &["yak"]);
    assert_eq!(class.marks(), json!([[2], [2]]));

    let report = class.teacher.get(&class.pupil_path(ana));
    let ox = report["words"].as_array().unwrap().iter().find(|word| word["text"] == "ox").unwrap();
    assert_eq!(column(ox["attempts"].as_array().unwrap(), "correct"), json!([false, true]));
    assert_eq!(column(ox["attempts"].as_array().unwrap(), "typed"), json!(["b c d f g h i", "o x"]));
    let page = Page::at(&class.teacher, &format!("/{}", class.pupil_path(ana)));
    assert_eq!(page.all("#missed strong"), ["yak", "ox"]);
    assert_eq!(page.all("#average"), ["67%"]);
}

#[test]
fn a_live_lesson_waits_only_for_those_who_came_and_marks_the_rounds_that_were_played() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana", "Away", "Ben"]);
    let [ana, _, ben] = &class.pupils[..] else { unreachable!() };
    let lesson = class.set(json!({"style": "race"}));
    for pupil in [ana, ben] {
        assert!(Page::at(&pupil.client, "/").follow(&pupil.client, "Join: ").says("You"));
    }
    lesson.room.play(&class.teacher, "rounds", json!({}));
    let word = lesson.answer(&ana.client, &[]);
    lesson.answer(&ben.client, &[word]);
    assert_eq!(lesson.room.view(&ben.client)["round"]["phrase"], word);
    lesson.room.play(&class.teacher, "finish", json!({}));

    assert_eq!(class.marks(), json!([[1], [null], [0]]));
    assert_eq!(class.teacher.get(&lesson.path())["out_of"], 1);
    assert_eq!(statuses(&class, &lesson), json!(["done", "not_started", "done"]));
}

#[test]
fn a_pupil_who_comes_to_a_race_and_makes_no_guess_is_not_taken_for_absent() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana", "Away"]);
    let ana = &class.pupils[0].client;
    let lesson = class.set(json!({"style": "race"}));
    Page::at(ana, "/").follow(ana, "Join: ");
    lesson.room.play(&class.teacher, "rounds", json!({}));
    lesson.room.play(&class.teacher, "finish", json!({}));
    assert_eq!(Page::at(&class.teacher, &class.page("gradebook")).all("#gradebook td:last-child"), ["0", "Missing"]);
}

#[test]
fn nobody_has_missed_work_that_never_took_place() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana"]);
    let ana = &class.pupils[0];
    close(&class, &class.set(json!({"style": "race"})));
    close(&class, &class.set(json!({"opens_at": in_days(7)})));
    assert_eq!(ana.client.items("me/assignments").len(), 0);

    class.set(json!({"opens_at": in_days(7)}));
    class.set(json!({"title": "Open"}));
    class.teacher.call("PATCH", &class.path(""), json!({"archived": true})).expect(200);
    let csv = class.teacher.call("GET", &class.path("gradebook.csv"), "").text;
    assert_eq!(csv.lines().nth(1), Some("Ana,,,,missing"));
    assert_eq!(
        column(class.teacher.get(&class.pupil_path(ana))["marks"].as_array().unwrap(), "title"),
        json!(["Open"])
    );
}

#[test]
fn the_teacher_chooses_the_figure_whatever_the_list_has() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana"]);
    let figure_for = |of_list: &str, chosen: Option<&str>| {
        let list = class.teacher.call("POST", &format!("hangman/lists?figure={of_list}"), "ox").expect(201);
        let request = json!({"kind": "hangman", "list": list["id"], "figure": chosen});
        let set = class.teacher.call("POST", &class.path("assignments"), request).expect(201);
        Assignment::of(&class.teacher, &set).room.view(&class.pupils[0].client)["figure"].clone()
    };
    assert_eq!([figure_for("gallows", None), figure_for("snowman", Some("gallows"))], ["snowman", "gallows"]);
}

#[test]
fn the_class_decides_who_sits_in_its_room() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana"]);
    let ana = &class.pupils[0].client;
    let homework = class.set(json!({}));
    let only_anas = class.set(json!({"pupils": [class.pupils[0].id]}));
    homework.room.send(ana, "players", json!({"nickname": "Somebody else"}));
    homework.room.send(&class.teacher, "players", json!({"nickname": "Miss"})).problem(409, "class_room");
    class.teacher.call("DELETE", &homework.room.path(""), "").problem(409, "class_room");
    class.teacher.call("DELETE", &homework.room.path("players/1"), "").problem(409, "class_room");

    let newcomer = class.add(&["Ben"]).remove(0);
    assert_eq!(column(homework.room.results()["players"].as_array().unwrap(), "nickname"), json!(["Ana", "Ben"]));
    only_anas.room.send(&newcomer.client, "rounds", json!({})).expect(404);
    class.teacher.call("DELETE", &homework.path(), "").expect(204);
    homework.room.send(ana, "rounds", json!({})).expect(404);
    assert_eq!(class.marks(), json!([[null], [null]]));
}

#[test]
fn the_form_sets_typed_words_for_several_classes_and_a_refusal_sets_nothing() {
    let server = Server::start();
    let ada = server.member("ada");
    Class::make(&ada, "4A", &["Ana"]);
    let other = Class::make(&ada, "4B", &["Ben"]);
    let form = Page::at(&ada, "/hangman/rooms/new").follow(&ada, "4A");
    assert!(form.says("cannot reach this site from home"));
    assert_eq!(form.attributes("main a[href*=manual]", "href"), ["/manual/operating#reaching-the-site-from-home"]);
    let fields = [("title", "Week 1"), ("text", "ox\nyak"), ("style", "homework"), ("also", other.id.as_str())];

    let refused = form.send(&ada, "#set", &[&fields[..], &[("closes_at", "2001-01-01T09:00")]].concat());
    assert!(refused.reply.status == 422 && refused.all("textarea") == ["ox\nyak"]);
    assert_eq!(["assignments", "lists WHERE owner_id IS NOT NULL"].map(|rows| server.database.count(rows)), [0, 0]);
    let home = form.send(&ada, "#set", &fields);
    assert_eq!(home.all("#due strong"), ["Week 1", "Week 1"]);
    assert_eq!(other.pupils[0].client.items("me/assignments")[0]["out_of"], 2);
}

#[test]
fn a_request_that_cannot_be_set_names_its_cause() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana"]);
    for (request, cause) in [
        (json!({"kind": "chess"}), "`hangman`"),
        (json!({"kind": "hangman", "colour": "red"}), "colour"),
        (json!({"kind": "hangman", "title": " "}), "title"),
        (json!({"kind": "hangman", "pupils": []}), "at least one"),
        (json!({"kind": "hangman", "opens_at": in_days(5), "closes_at": in_days(4)}), "open"),
        (json!({"kind": "hangman", "closes_at": in_days(400)}), "year"),
    ] {
        let detail = class.teacher.call("POST", &class.path("assignments"), request).problem(422, "invalid");
        assert!(detail.contains(cause), "{detail}");
    }
    assert_eq!(class.teacher.items(&class.path("assignments")).len(), 0);
}

#[test]
fn the_hardest_words_of_any_period_become_a_list() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana", "Ben"]);
    let homework = class.set(json!({}));
    homework.complete(&class.pupils[0].client, &["mole", "ox"]);
    homework.complete(&class.pupils[1].client, &["mole"]);
    let hardest = |query: &str| column(&class.teacher.items(&class.path(&format!("words?{query}"))), "text");
    assert_eq!(hardest(""), json!(["mole", "ox"]));
    assert_eq!(hardest(&format!("to={}", &in_days(-2)[..10])), json!([]));

    let list = class.teacher.call("POST", &class.path("words/list"), "").expect(201);
    let csv = class.teacher.call("GET", &format!("hangman/lists/{}/phrases.csv", id(&list)), "").text;
    let words: Vec<_> = csv.lines().skip(1).filter_map(|line| line.split(',').next()).collect();
    assert_eq!(words, ["mole", "ox"]);
    let page = Page::at(&class.teacher, &class.page("words")).send(&class.teacher, "[action$='/list']", &[]);
    assert!(page.says("Hardest words: 4B"));
}

#[test]
fn a_list_of_the_hardest_words_keeps_to_the_language_that_most_are_in() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana"]);
    let ana = &class.pupils[0].client;
    class.set(json!({})).complete(ana, &["mole", "yak"]);
    let french = class.teacher.call("POST", "hangman/lists?language=fr", "eau").expect(201);
    let set = class.teacher.call("POST", &class.path("assignments"), json!({"kind": "hangman", "list": french["id"]}));
    let homework = Assignment::of(&class.teacher, &set.expect(201));
    homework.room.play(ana, "rounds", json!({}));
    homework.room.guess(ana, "bcdfghi");

    assert!(Page::at(&class.teacher, &class.page("words")).says("A list has one language"));
    let list = class.teacher.call("POST", &class.path("words/list"), "").expect(201);
    assert_eq!([&list["language"], &list["count"]], [&json!("en"), &json!(2)]);
}

#[test]
fn typed_words_are_read_as_the_form_says() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &[]);
    for (typed, expected) in [
        ("word\nsword", &["sword", "word"][..]),
        ("well-known\nknee – a joint\nco-op\nlamb\ncomb", &["co-op", "comb", "knee", "lamb", "well-known"]),
        ("knee - a joint\nlamb – a sheep\nred panda\ncomb", &["comb", "knee", "lamb", "red panda"]),
        ("Word\tHint\nknee\ta joint", &["knee"]),
    ] {
        let fields = [("class", class.id.as_str()), ("text", typed), ("style", "homework")];
        let mut words = Page::post(&class.teacher, "/hangman/assignments/new", &fields).all("#words bdi:first-child");
        words.sort();
        assert_eq!(words, expected);
    }
}

#[test]
fn typed_words_are_in_the_language_that_is_chosen_beside_them() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &[]);
    let fields = [("class", class.id.as_str()), ("text", "le chien"), ("style", "spelling_race"), ("language", "fr")];
    Page::post(&class.teacher, "/hangman/assignments/new", &fields);
    let test = Assignment::of(&class.teacher, &class.teacher.items(&class.path("assignments"))[0]);
    assert_eq!(test.room.view(&class.teacher)["language"], "fr");
}
