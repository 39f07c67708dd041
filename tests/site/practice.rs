//! Practice within one day. `src/server/tests/practice.rs` follows it over weeks.

use serde_json::json;

use crate::support::{Class, Client, PASSWORD, Page, Room, SPELLINGS, Server, spelling_list};
use crate::{column, id};

fn practise_own_list(player: &Client, words: &str) -> String {
    let list = player.call("POST", "hangman/lists", words).expect(201);
    player.call("POST", "me/practice", json!({"list": list["id"]})).expect(200);
    id(&list).to_owned()
}

fn answer_next(player: &Client, typed: &str) {
    let word = format!("me/practice/{}", id(&player.get("me/practice")["next"]));
    player.call("POST", &word, json!({"phrase": typed})).expect(200);
}

#[test]
fn a_new_word_is_shown_hidden_and_typed_and_a_missed_one_comes_again_with_no_javascript() {
    let server = Server::start();
    let browser = server.guest();
    practise_own_list(&browser, "word,hint\nyacht,A sailing boat\nrhythm,");
    let type_it = |look: Page, word: &str, typed| {
        assert_eq!(look.all("#word"), [word]);
        let hidden = look.follow(&browser, "Hide it");
        assert!(!hidden.says(word));
        hidden.send(&browser, "#answer", &[("phrase", typed)])
    };

    let missed = type_it(Page::at(&browser, "/").follow(&browser, "Practise"), "yacht", "yot");
    assert!(missed.says("another go") && missed.all(".wanted .spelt") == ["yacht"]);
    let right = type_it(missed.follow(&browser, "Next word"), "rhythm", "rhythm");
    assert!(right.says("That is right") && right.says("1 of 2"));
    let overview = type_it(right.follow(&browser, "Next word"), "yacht", "yacht").follow(&browser, "See your words");
    assert!(overview.says("Come back tomorrow") && overview.says("Your streak: 1 day"));
    assert_eq!(overview.all("#learning li").len(), 2);
}

#[test]
fn a_word_that_is_missed_in_any_assignment_is_practised_and_its_mark_stays() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana", "Ben"]);
    let ana = &class.pupils[0].client;
    class.set(json!({})).complete(ana, &["yak"]);
    class.set_test(json!({"practice_first": false})).take_test(ana, &[("yacht", "yot")]);
    let marks = class.marks();
    assert_eq!(class.pupils[1].client.get("me/practice")["next"], json!(null));

    let mut practised = Vec::new();
    while let next @ serde_json::Value::Object(_) = &ana.get("me/practice")["next"] {
        let result = ana.call("POST", &format!("me/practice/{}", id(next)), json!({"phrase": next["text"]}));
        assert_eq!(result.expect(200)["correct"], true);
        practised.push(next["text"].as_str().unwrap().to_owned());
    }
    practised.sort();
    assert_eq!(practised, ["yacht", "yak"]);
    assert_eq!(class.marks(), marks);

    let report = class.teacher.get(&class.path("practice"));
    assert_eq!(column(report["pupils"].as_array().unwrap(), "answers_this_week"), json!([2, 0]));
    assert_eq!(report["words"][0], json!({"text": "yacht", "pupils": {"new": 0, "learning": 1, "known": 0}}));
    assert!(Page::at(&class.teacher, &class.page("")).follow(&class.teacher, "Practice").says("2 answers"));
}

#[test]
fn a_tests_words_leave_practice_while_it_is_under_way_even_from_a_list_of_the_pupils_own() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana"]);
    let ana = &class.pupils[0].client;
    let test = class.set_test(json!({}));
    let before = ana.get("me/practice");
    assert_eq!(before["due"], 3);
    practise_own_list(ana, "word,hint\nYacht,\nokapi,A cousin of the giraffe");

    test.room.play(ana, "rounds", json!({}));
    let during = ana.get("me/practice");
    assert_eq!([&during["due"], &during["next"]["hint"]], [&json!(1), &json!("A cousin of the …")]);
    let word = format!("me/practice/{}", id(&before["next"]));
    ana.call("POST", &word, json!({"phrase": "no idea"})).problem(404, "not_found");

    for number in 1..=SPELLINGS.len() {
        test.room.play(ana, "guesses", json!({"phrase": "no idea"}));
        if number < SPELLINGS.len() {
            test.room.play(ana, "rounds", json!({}));
        }
    }
    assert_eq!(ana.get("me/practice")["due"], 4);
}

#[test]
fn a_player_practises_only_lists_that_they_may_read_and_only_their_own_words() {
    let server = Server::start();
    let parent = server.guest();
    let stranger = server.guest();
    let list = practise_own_list(&parent, &spelling_list());
    stranger.call("POST", "me/practice", json!({"list": list})).problem(404, "not_found");
    let word = format!("me/practice/{}", id(&parent.get("me/practice")["next"]));
    stranger.call("POST", &word, json!({"phrase": "rhythm"})).problem(404, "not_found");
    assert_eq!(stranger.call("POST", "me/practice", json!({"list": "animals"})).expect(200)["due"], 20);

    let long: Vec<String> = (0..2000).map(|number| format!("word {number}")).collect();
    let long = parent.call("POST", "hangman/lists", long.join("\n")).expect(201);
    assert!(
        parent.call("POST", "me/practice", json!({"list": long["id"]})).problem(409, "quota_reached").contains("2000")
    );
}

#[test]
fn a_guests_practice_goes_with_them_into_an_account_and_its_export_until_its_list_is_removed() {
    let server = Server::start();
    let guest = server.guest();
    let list = practise_own_list(&guest, &spelling_list());
    let word = format!("me/practice/{}", id(&guest.get("me/practice")["next"]));
    let first = guest.call("POST", &word, json!({"phrase": "rhythm"})).expect(200);
    assert_eq!(guest.call("POST", &word, json!({"phrase": "rithm"})).expect(200)["due_at"], first["due_at"]);

    let member = guest.enter("users", json!({"name": "ada", "password": PASSWORD}));
    assert_eq!(member.get("me/practice")["words"], json!({"new": 2, "learning": 1, "known": 0}));
    assert_eq!(column(member.get("me/export")["practice"]["words"].as_array().unwrap(), "text"), json!(["rhythm"]));
    member.call("DELETE", &format!("me/practice/lists/{list}"), "").expect(204);
    assert_eq!(member.get("me/practice")["words"], json!({"new": 0, "learning": 0, "known": 0}));
}

#[test]
fn a_word_leaves_practice_when_it_is_corrected_or_deleted_where_it_came_from() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana"]);
    let ana = &class.pupils[0].client;
    let test = class.set_test(json!({}));
    answer_next(ana, "no idea");
    class.teacher.call("DELETE", &test.path(), "").expect(204);
    assert_eq!(ana.get("me/practice")["due"], 0);
    assert_eq!(class.teacher.get(&class.path("practice"))["words"], json!([]));

    let list = format!("hangman/lists/{}", practise_own_list(ana, "recieve"));
    answer_next(ana, "receive");
    ana.call("PATCH", &list, json!({"phrases": [{"text": "receive"}]})).expect(200);
    let practice = ana.get("me/practice");
    assert_eq!([&practice["due"], &practice["next"]["text"]], [&json!(1), &json!("receive")]);
    answer_next(ana, "no idea");
    ana.call("DELETE", &list, "").expect(204);
    assert_eq!(ana.get("me/practice")["due"], 0);
}

#[test]
fn a_word_that_a_teacher_has_set_keeps_its_progress_when_the_pupils_own_list_is_removed() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana"]);
    let ana = &class.pupils[0].client;
    let list = practise_own_list(ana, "yacht");
    answer_next(ana, "yacht");
    class.set_test(json!({}));
    ana.call("DELETE", &format!("me/practice/lists/{list}"), "").expect(204);
    assert_eq!(ana.get("me/practice")["words"], json!({"new": 2, "learning": 1, "known": 0}));
}

#[test]
fn a_test_withholds_its_words_with_no_class_and_before_any_pupil_has_come() {
    let server = Server::start();
    let learner = server.guest();
    practise_own_list(&learner, &spelling_list());
    let room = Room::open(&server.guest(), &spelling_list(), json!({"activity": "spelling", "style": "homework"}));
    room.join(&learner, "Mo");
    assert_eq!(learner.get("me/practice")["due"], 3);
    room.play(&learner, "rounds", json!({}));
    assert_eq!(learner.get("me/practice")["due"], 0);

    let class = Class::make(&server.member("ada"), "4B", &["Ana"]);
    class.set_test(json!({"style": "race"})).room.play(&class.teacher, "rounds", json!({}));
    assert_eq!(class.pupils[0].client.get("me/practice")["due"], 0);
}
