//! Nothing that a pupil can get holds a word of a test before it may be shown.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::{Assignment, Class, Client, Page, Room, SPELLINGS, Server, word_asked_in};

/// Every view, page, event and error that a pupil can get about a test, without using up an answer.
fn all_that_reaches(pupil: &Client, class: &Class, test: &Assignment) -> String {
    let room = &test.room;
    let seat = format!("/join/{}/{}", room.code, room.view(pupil)["me"]);
    let mut paths = Vec::from(["me/assignments", "me/practice", "me/export", "me/scores"].map(String::from));
    paths.extend(["/", "/scores", "/practice", "/practice/next", "/account", "/hangman"].map(String::from));
    paths.extend([test.path(), test.page(), seat.clone(), class.path("practice"), class.page("practice")]);
    for part in ["", "results", "results.csv", "dictation", "sheet"] {
        paths.extend([room.path(part), format!("/{}", room.path(part))]);
    }
    let mut seen: String = paths.iter().map(|path| Page::at(pupil, path).reply.text).collect();

    seen += &room.events(pupil).next().unwrap().to_string();
    seen += &Room::events_at(pupil, &format!("{seat}/events")).next().unwrap().to_string();
    for (action, body) in [
        ("guesses", json!({"letter": "a"})),
        ("guesses", json!({"phrase": " "})),
        ("guesses", json!({"phrase": "x".repeat(5000)})),
        ("hint", json!({})),
        ("reveal", json!({})),
        ("practice", json!({})),
        ("accepted", json!({"place": 0, "typed": "x"})),
    ] {
        let refusal = room.send(pupil, action, body);
        assert!(refusal.status >= 400, "{action}: {}", refusal.text);
        seen += &refusal.text;
    }
    let turn = room.view(pupil)["turn"].to_string();
    seen + &Page::post(pupil, &seat, &[("version", &turn), ("phrase", " ")]).reply.text
}

fn words_in(text: &str) -> BTreeSet<&'static str> {
    let text = text.to_lowercase();
    SPELLINGS.into_iter().map(|(word, _)| word).filter(|word| text.contains(word)).collect()
}

#[test]
fn in_class_a_word_is_on_no_pupils_device_and_not_on_the_projector_until_its_round_ends() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana", "Ben", "Late"]);
    let [ana, ben, late] = [0, 1, 2].map(|index| &class.pupils[index].client);
    let test = class.set_test(json!({"style": "race"}));
    let room = &test.room;
    assert_eq!(words_in(&Page::at(ana, "/practice").reply.text).len(), 3, "they can be practised beforehand");
    for pupil in [ana, ben] {
        Page::at(pupil, "/").follow(pupil, "Join");
    }

    let mut shown = BTreeSet::new();
    for _ in SPELLINGS {
        room.play(&class.teacher, "rounds", json!({}));
        let word = word_asked_in(&room.view(ana));
        let answered = room.play(ana, "guesses", json!({"phrase": word}));
        assert_eq!([&answered["round"]["pattern"], &answered["round"]["outcome"]], [&json!(""), &json!(null)]);
        let projector = Page::at(&class.teacher, &format!("/{}", room.path(""))).reply.text;
        let lates_practice = Page::at(late, "/practice").reply.text;
        let pupils_own = [ana, ben].map(|pupil| all_that_reaches(pupil, &class, &test)).concat();
        let seen = words_in(&(projector + &lates_practice + &pupils_own + &answered.to_string()));
        assert!(seen.is_subset(&shown), "{seen:?} while {word} is asked");

        room.play(&class.teacher, "reveal", json!({}));
        shown.insert(word);
        let seen = words_in(&all_that_reaches(ben, &class, &test));
        assert!(seen.contains(word) && seen.is_subset(&shown), "{seen:?} after {word}");
    }
}

#[test]
fn at_home_a_word_reaches_a_pupil_only_once_they_have_answered_it() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana", "Ben"]);
    let ana = &class.pupils[0].client;
    let test = class.set_test(json!({"practice_first": false}));
    test.take_test(&class.pupils[1].client, &[]);
    assert_eq!(words_in(&all_that_reaches(ana, &class, &test)), BTreeSet::new());

    let mut shown = BTreeSet::new();
    for _ in 0..2 {
        let word = word_asked_in(&test.room.play(ana, "rounds", json!({})));
        let seen = words_in(&all_that_reaches(ana, &class, &test));
        assert!(seen.is_subset(&shown), "{seen:?} while {word} is asked");
        test.room.play(ana, "guesses", json!({"phrase": "no idea"}));
        shown.insert(word);
        assert!(words_in(&all_that_reaches(ana, &class, &test)).contains(word));
    }

    // Homework can be opened again, so closing it does not give away a word that was never answered.
    let last = word_asked_in(&test.room.play(ana, "rounds", json!({})));
    test.room.play(&class.teacher, "finish", json!({}));
    assert!(!words_in(&all_that_reaches(ana, &class, &test)).contains(last));
}
