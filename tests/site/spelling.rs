//! A spelling test: how it is marked, and what its teacher and its pupils see afterwards.

use serde_json::{Value, json};

use crate::support::{Class, Page, Room, SPELLINGS, Server, spelling_list, word_asked_in};
use crate::{column, id};

fn at_home() -> Value {
    json!({"activity": "spelling", "style": "homework"})
}

#[test]
fn letters_accents_and_signs_count_and_capitals_only_if_the_teacher_says_so() {
    let server = Server::start();
    let host = server.guest();
    let list = "word,hint\nl'élève,Un enfant à l'école";
    let score = |room: &Room, typed: &str| {
        let pupil = server.guest();
        room.join(&pupil, &format!("Seat {}", room.view(&host)["player_count"].as_u64().unwrap() + 2));
        room.play(&pupil, "rounds", json!({}));
        room.play(&pupil, "guesses", json!({"phrase": typed}))["round"]["score"].as_i64().unwrap()
    };
    let usual = Room::open(&host, list, at_home());
    let right = ["l'élève", "l’élève", "  L'ÉLÈVE ", "l'e\u{301}le\u{300}ve"];
    assert_eq!(right.map(|typed| score(&usual, typed)), [1; 4]);
    assert_eq!(["l'eleve", "lélève", "l'éléve", "l'élèves"].map(|typed| score(&usual, typed)), [0; 4]);

    let strict = Room::open(&host, list, json!({"activity": "spelling", "style": "homework", "capitals": true}));
    assert_eq!(["l'élève", "L'élève"].map(|typed| score(&strict, typed)), [1, 0]);
}

#[test]
fn a_pupil_has_one_answer_and_then_sees_where_it_differs() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "word,hint\nbelieve,I believe you: I think that it is true", at_home());
    let pupil = room.join(&server.guest(), "Mo");
    let lobby = Page::at(&pupil, &format!("/join/{}/1", room.code));
    let asking = lobby.send(&pupil, "#go-on", &[("action", "next")]);
    assert!(asking.says("I _____ you: I think that it is true"));
    for (attribute, value) in [("spellcheck", "false"), ("autocorrect", "off"), ("autocapitalize", "off")] {
        assert_eq!(asking.attributes("[name=phrase]", attribute), [value]);
    }
    room.send(&pupil, "guesses", json!({"letter": "b"})).problem(422, "invalid");
    let blank = asking.send(&pupil, "#answer", &[("phrase", "  ")]);
    assert!(blank.reply.status == 422 && blank.says("Type the word first"));

    let marked = asking.send(&pupil, "#answer", &[("phrase", "<b>beleve")]);
    assert_eq!(marked.all("#marked-1 .given .spelt"), ["<b>beleve"]);
    assert_eq!([marked.all("#marked-1 .given mark"), marked.all("#marked-1 .wanted mark")], [["<b>"], ["i"]]);
    room.send(&pupil, "guesses", json!({"phrase": "believe"})).problem(409, "round_over");
    assert!(asking.send(&pupil, "#answer", &[("phrase", "believe")]).says("0 right out of 1"));
}

#[test]
fn words_with_no_clue_are_pointed_out_and_then_left_out_or_spoken() {
    let server = Server::start();
    let host = server.guest();
    let list = host.call("POST", "hangman/lists", "word,hint\nyacht,A boat\nrhythm,\ngiraffe,Giraffe!").expect(201);
    let form = Page::at(&host, &format!("/hangman/rooms/new?list={}", id(&list)));
    let open =
        |unclued| form.send(&host, "#spelling_homework", &[("style", "spelling_homework"), ("unclued", unclued)]);
    assert!(form.says("A pupil could then find the word in the page"));
    assert!(open("").all("#refusal")[0].contains("giraffe, rhythm"));

    let room_of = |page: Page| Room { host: host.clone(), code: page.path.rsplit('/').next().unwrap().to_owned() };
    let shortened = room_of(open("leave_out"));
    assert_eq!(column(shortened.results()["phrases"].as_array().unwrap(), "text"), json!(["yacht"]));
    assert!(Page::at(&host, &format!("/{}", shortened.path("results"))).all("#spoken").is_empty());

    let spoken = room_of(open("speak"));
    let pupil = spoken.join(&server.guest(), "Mo");
    let mut sent = Vec::new();
    for _ in 0..3 {
        sent.extend(spoken.play(&pupil, "rounds", json!({}))["to_speak"].as_str().map(str::to_owned));
        spoken.play(&pupil, "guesses", json!({"phrase": "no idea"}));
    }
    sent.sort();
    assert_eq!(sent, ["giraffe", "rhythm"]);
    let notice = Page::at(&host, &format!("/{}", spoken.path("results"))).all("#spoken").remove(0);
    assert!(notice.contains("giraffe") && notice.contains("rhythm") && !notice.contains("yacht"));
}

#[test]
fn the_teacher_sees_what_was_typed_and_can_accept_it_for_everyone_and_take_that_back() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana", "Ben", "Cy"]);
    let teacher = &class.teacher;
    let test = class.set_test(json!({}));
    test.take_test(&class.pupils[0].client, &[("yacht", "yot"), ("rhythm", "=rithm")]);
    test.take_test(&class.pupils[1].client, &[("yacht", "Yot")]);
    assert_eq!(class.marks(), json!([[1], [2], [null]]));

    let results = Page::at(teacher, &format!("/{}", test.room.path("results")));
    assert!(["yot", "Yot", "=rithm"].iter().all(|typed| results.all("#grid .typed").contains(&typed.to_string())));
    let csv = teacher.call("GET", &test.room.path("results.csv"), "").text;
    assert!(csv.contains("yacht (typed)") && csv.contains("0,yot") && csv.contains("0,'=rithm"), "{csv}");
    assert!(Page::at(teacher, &format!("/{}", class.pupil_path(&class.pupils[0]))).says("wrote “yot”"));

    let accepted = results.send(teacher, "[name=typed][value=yot]", &[("accepted", "true")]);
    test.take_test(&class.pupils[2].client, &[("yacht", "YOT")]);
    assert_eq!(class.marks(), json!([[2], [3], [3]]));
    assert_eq!(class.pupils[1].client.get("me/practice")["due"], 0);

    teacher.call("POST", &test.room.path("finish"), "{}").expect(200);
    accepted.send(teacher, "[name=typed][value=yot]", &[("accepted", "false")]);
    assert_eq!(class.marks(), json!([[1], [2], [2]]));
}

#[test]
fn an_accepted_spelling_is_right_in_an_earlier_try_too() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana"]);
    let ana = &class.pupils[0];
    let test = class.set_test(json!({}));
    test.take_test(&ana.client, &[("yacht", "yot")]);
    class.teacher.call("POST", &format!("{}/tries", test.path()), json!({"pupil": ana.id})).expect(200);
    test.take_test(&ana.client, &[("yacht", "yot")]);
    let results = Page::at(&class.teacher, &format!("/{}", test.room.path("results")));
    results.send(&class.teacher, "[name=typed][value=yot]", &[("accepted", "true")]);
    assert_eq!(class.teacher.items(&class.path("words")).len(), 0);
}

#[test]
fn after_a_round_the_projector_shows_how_many_got_it_and_near_misses_with_no_names() {
    let server = Server::start();
    let host = server.guest();
    let room = Room::open(&host, "separate", json!({"activity": "spelling", "style": "race"}));
    let answers = [("Ana", "seperate"), ("Ben", "separate"), ("Cyril", "Seperate"), ("Dot", "Miss is a potato")];
    let pupils = answers.map(|(name, _)| room.join(&server.guest(), name));
    host.call("GET", &room.path("dictation"), "").problem(409, "no_round");
    room.play(&host, "rounds", json!({}));
    assert_eq!(host.get(&room.path("dictation"))["text"], "separate");
    for (pupil, (_, typed)) in pupils.iter().zip(answers) {
        room.play(pupil, "guesses", json!({"phrase": typed}));
    }

    let projector = Page::at(&host, &format!("/{}", room.path("")));
    assert!(projector.says("Right: 1 of 4") && projector.all("#word") == ["separate"]);
    assert_eq!(projector.all("#misspellings .spelt"), ["seperate"]);
    assert!(projector.says("× 2") && answers.iter().all(|(name, _)| !projector.says(name)));
}

#[test]
fn a_test_prints_in_the_order_that_it_is_asked_and_a_list_prints_for_those_who_may_read_it() {
    let server = Server::start();
    let host = server.guest();
    let room = Room::open(&host, &spelling_list(), json!({"activity": "spelling", "style": "race"}));
    let pupil = room.join(&server.guest(), "Mo");
    let mut asked = Vec::new();
    for _ in SPELLINGS {
        room.play(&host, "rounds", json!({}));
        asked.push(word_asked_in(&room.view(&pupil)));
        room.play(&host, "reveal", json!({}));
    }
    assert_eq!(Page::at(&host, &format!("/{}", room.path("sheet"))).all("ol.to-read strong"), asked);

    let list = format!("/hangman/lists/{}", id(&host.call("POST", "hangman/lists", spelling_list()).expect(201)));
    let sheet = Page::at(&host, &list).follow(&host, "Print a sheet");
    assert_eq!(sheet.all("#sheet thead th")[..4], ["Look", "Cover", "Write", "Check"]);
    assert_eq!(sheet.all("#sheet tbody span"), SPELLINGS.map(|(word, _)| word));
    assert_eq!(Page::at(&pupil, &sheet.path).reply.status, 404);
    assert_eq!(Page::at(&pupil, "/hangman/lists/animals/sheet").reply.status, 200);
}

#[test]
fn options_that_do_not_fit_a_test_are_refused() {
    let server = Server::start();
    let host = server.guest();
    for (options, cause) in [
        (json!({"activity": "spelling", "style": "together"}), "alone"),
        (json!({"activity": "spelling", "style": "race", "teams": 2}), "alone"),
        (json!({"style": "race", "capitals": true}), "only for a spelling test"),
    ] {
        assert!(host.call("POST", "hangman/rooms", options).problem(422, "invalid").contains(cause));
    }
    let hangman = Room::open(&host, "ox", json!({"style": "race"}));
    host.call("GET", &hangman.path("dictation"), "").problem(409, "wrong_style");
    hangman.send(&host, "accepted", json!({"place": 0, "typed": "ocks"})).problem(409, "wrong_style");
}
