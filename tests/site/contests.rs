//! Contests for bots, through the API and the pages.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::{Class, Client, Page, Server, column, id, together};

fn class_of(server: &Server, names: &[&str]) -> Class {
    Class::make(&server.member("wood"), "9C", names)
}

fn standings(class: &Class, contest: &str) -> Vec<Value> {
    class.teacher.items(&format!("{contest}/standings"))
}

fn close(class: &Class, contest: &str) {
    assert_eq!(class.teacher.send_form(&format!("/{contest}"), &[("action", "close")]).status, 303);
}

fn replay_path(view: &Value) -> String {
    format!("{}/replay", Client::path_of(view))
}

#[test]
fn everyone_meets_the_same_games_the_latest_mean_is_the_mark_and_a_copy_is_pointed_out() {
    let server = Server::start();
    let class = class_of(&server, &["Ana", "Ben", "Cy", "Di"]);
    let [ana, ben, cy, _] = &class.pupils[..] else { panic!() };
    let contest = class.assign(json!({"kind": "contest", "game": "invaders", "games": 2, "entries": 2}));
    let fire = |pupil: &Client| -> Vec<i64> {
        let games = pupil.enter_contest(&contest);
        games.iter().map(|view| pupil.finish_invaders(view)["score"].as_i64().unwrap()).collect()
    };
    let scores = fire(&ana.client);
    // Ben sends Ana's keys in batches of another length.
    for view in ben.client.enter_contest(&contest) {
        ben.client.finish_invaders(&ben.client.hold(&view, 7, &["fire"]));
    }
    for view in cy.client.enter_contest(&contest) {
        cy.client.finish_invaders(&cy.client.hold(&view, 30, &["left"]));
    }
    let rows = standings(&class, &contest);
    let row = |name: &str| rows.iter().find(|row| row["name"] == name).unwrap();
    let mean = (scores[0] + scores[1]) as f64 / 2.0;
    assert_eq!((&row("Ben")["scores"], &row("Ana")["score"]), (&json!(scores), &json!(mean)));
    let spread = (scores[0] - scores[1]).abs() as f64 / 2_f64.sqrt();
    assert!((row("Ana")["spread"].as_f64().unwrap() - spread).abs() < 0.001);
    assert_eq!((rows.len(), &row("Ana")["rank"]), (3, &row("Ben")["rank"]));
    assert_eq!([&row("Ben")["same_moves_as"], &row("Cy")["same_moves_as"]], [&json!(["Ana"]), &json!([])]);
    assert_eq!(class.marks()[0], json!([mean.round() as i64]));
    assert_eq!(ana.client.items("me/assignments")[0]["status"], "done");

    ana.client.enter_contest(&contest);
    assert_eq!((&class.marks()[0], &class.marks()[3]), (&json!([0]), &json!([null])));
    assert_eq!(standings(&class, &contest)[2]["same_moves_as"], json!(["Ben"]));
    ana.client.call("POST", &format!("{contest}/entries"), "").problem(409, "none_left");
    ana.client.call("GET", &format!("{contest}/standings"), "").problem(403, "not_for_pupils");
    server.guest().call("POST", &format!("{contest}/entries"), "").problem(404, "not_found");
}

#[test]
fn nothing_gives_a_seed_or_a_classmates_game_away_until_the_contest_closes_for_good() {
    let server = Server::start();
    let class = class_of(&server, &["Ana", "Ben"]);
    let [ana, ben] = &class.pupils[..] else { panic!() };
    let contest = class.assign(json!({"kind": "contest", "game": "invaders", "games": 2}));
    let [first, second] = &ana.client.enter_contest(&contest)[..] else { panic!() };
    ana.client.play(first, "ticks", json!({"inputs": [{"ticks": 5}], "note": "my plan"}));
    let end = ana.client.finish_invaders(first);
    let seed = class.teacher.get(&replay_path(first))["seed"].as_u64().unwrap().to_string();
    let session = Client::path_of(first);
    let page = format!("/invaders/replays/{}", id(first));
    for path in
        [&session, &replay_path(first), &format!("{session}/scenes"), &page, "me/scores", "me/export", "/scores"]
    {
        let answer = ana.client.call("GET", path, "");
        assert!(answer.status == 200 && !answer.text.contains(&seed), "{path}");
    }
    assert_eq!(end["ranked"], false);
    for path in [&replay_path(first), &format!("{session}/scenes"), &page] {
        assert_eq!(ben.client.call("GET", path, "").status, 404);
    }
    ana.client.send(second, "broadcast", json!({})).problem(409, "in_contest");
    ana.client.hold(second, 100, &["fire"]);
    assert_eq!(class.teacher.get(&replay_path(second))["inputs"][0]["ticks"], 100);
    assert_eq!(class.teacher.get(&replay_path(first))["notes"], json!([{"tick": 0, "text": "my plan"}]));

    close(&class, &contest);
    let replay = ben.client.get(&replay_path(first));
    assert_eq!((replay["seed"].to_string(), &replay["notes"]), (seed, &json!([])));
    assert_eq!(server.member("stranger").call("GET", &replay_path(first), "").status, 404);
    ana.client.send(second, "ticks", json!({"inputs": [{"ticks": 600}]})).problem(409, "finished");
    ben.client.call("POST", &format!("{contest}/entries"), "").problem(409, "finished");
    let next_week = jiff::Timestamp::now() + jiff::SignedDuration::from_hours(168);
    class.teacher.call("PATCH", &contest, json!({"closes_at": next_week})).problem(409, "finished");
}

#[test]
fn an_unfinished_or_discarded_game_counts_where_it_stands() {
    let server = Server::start();
    let class = class_of(&server, &["Ana"]);
    let ana = &class.pupils[0].client;
    let contest = class.assign(json!({"kind": "contest", "game": "invaders", "games": 3}));
    let games = ana.enter_contest(&contest);
    let left = ana.hold(&games[0], 300, &["fire"]);
    let discarded = ana.hold(&games[1], 200, &["fire"]);
    assert!(left["status"] == "playing" && discarded["score"] != 0);
    ana.call("DELETE", &Client::path_of(&discarded), "").expect(204);
    ana.call("GET", &Client::path_of(&discarded), "").expect(404);
    assert_eq!(class.teacher.get(&replay_path(&discarded))["inputs"][0]["ticks"], 200);
    assert!(Page::at(ana, "/games").all("main li").is_empty());
    let row = &standings(&class, &contest)[0];
    assert_eq!((&row["scores"], &row["finished"]), (&json!([left["score"], discarded["score"], 0]), &json!(false)));

    class.teacher.call("POST", &format!("{contest}/tries"), json!({"pupil": class.pupils[0].id})).expect(200);
    ana.finish_invaders(&left);
    assert_eq!((standings(&class, &contest).len(), class.marks()), (0, json!([[null]])));
}

#[test]
fn entries_that_are_sent_together_keep_to_the_limit_and_a_numbered_one_is_made_once() {
    let server = Server::start();
    let class = class_of(&server, &["Ana", "Ben"]);
    let [ana, ben] = &class.pupils[..] else { panic!() };
    let entries = class.assign(json!({"kind": "contest", "game": "hangman", "games": 2, "entries": 2})) + "/entries";
    let statuses = together(6, |_| ana.client.call("POST", &entries, "").status);
    assert_eq!(statuses.iter().filter(|&&status| status == 201).count(), 2, "{statuses:?}");
    let made = together(4, |_| ben.client.call("POST", &entries, json!({"number": 1})).expect(201));
    assert!(made.iter().all(|entry| *entry == made[0]));
    assert_eq!(ben.client.get(&entries)["items"], json!([made[0]]));
}

#[test]
fn in_hangman_everyone_gets_other_words_of_the_same_lengths_even_once_the_list_has_gone() {
    let server = Server::start();
    let class = class_of(&server, &["Ana", "Ben", "Cy"]);
    let list = class.teacher.call("POST", "hangman/lists", "ox\nox-bow\ncat\ndog\nyak\nmole\nvole\nhare").expect(201);
    let options = |games| json!({"kind": "contest", "game": "hangman", "list": list["id"], "games": games});
    let too_few = class.teacher.call("POST", &class.path("assignments"), options(3)).problem(422, "invalid");
    assert!(too_few.contains("enough for 2 such games"), "{too_few}");
    let contests = [class.assign(options(2)), class.assign(json!({"kind": "contest", "game": "hangman", "games": 4}))];
    class.teacher.call("DELETE", &format!("hangman/lists/{}", id(&list)), "").expect(204);

    for (column_index, contest) in contests.iter().enumerate() {
        let mut words = Vec::new();
        let mut lengths = HashSet::new();
        for (row, pupil) in class.pupils.iter().enumerate() {
            let games = pupil.client.enter_contest(contest);
            assert!(games.iter().all(|view| view["list"] != list["id"] && view["round"]["phrase"].is_null()));
            let rounds: Vec<Value> =
                games.iter().map(|view| pupil.client.finish_round(view)["round"].clone()).collect();
            let own: Vec<String> = rounds.iter().map(|round| round["phrase"].as_str().unwrap().to_owned()).collect();
            lengths.insert(own.iter().map(String::len).collect::<Vec<_>>());
            words.extend(own);
            let total: f64 = rounds.iter().map(|round| round["score"].as_f64().unwrap()).sum();
            assert_eq!(class.marks()[row][column_index], (total / rounds.len() as f64).round() as i64);
        }
        assert_eq!((lengths.len(), words.iter().collect::<HashSet<_>>().len()), (1, words.len()));
    }
}

#[test]
fn a_teacher_sets_one_by_its_form_and_the_big_screen_names_only_the_leaders() {
    let server = Server::start();
    let class = class_of(&server, &["Ana", "Ben", "Cy", "Dido"]);
    let teacher = &class.teacher;
    let form = Page::at(teacher, &class.page("")).follow(teacher, "Set a contest");
    let refused = form.send(teacher, "#set", &[("game", "invaders"), ("games", "51"), ("entries", "1")]);
    assert_eq!((refused.reply.status, refused.all("[name=games]")), (422, vec!["51".to_owned()]));
    let set = form.send(teacher, "#set", &[("game", "invaders"), ("games", "1"), ("entries", "1")]);
    let contest = &set.path[1..];
    for pupil in &class.pupils[..3] {
        pupil.client.finish_invaders(&pupil.client.enter_contest(contest)[0]);
    }
    let dido = &class.pupils[3].client;
    assert!(Page::at(dido, &set.path).all("#command")[0].ends_with(&contest.replace("assignments/", "--enter ")));
    dido.enter_contest(contest);

    let screen = set.follow(teacher, "Open the big screen");
    assert_eq!(screen.all("#bars bdi"), ["Ana", "Ben", "Cy", ""]);
    assert!(set.follow(teacher, "The standings").follow(teacher, "Dido").says("Entry 1, which counts"));
    close(&class, contest);
    let finale = Page::at(teacher, &screen.path);
    assert!(!finale.reply.text.contains("Dido") && finale.all("#podium bdi") == ["Ana", "Ben", "Cy"]);
    assert_eq!(json!(finale.attributes("#field", "data-session")), standings(&class, contest)[0]["sessions"]);
    assert!(Page::at(teacher, &set.path).all("#deadline").is_empty());
    assert_eq!(Page::at(dido, &set.path).all("#leaders a").len(), 3);
    assert_eq!(column(&dido.items("me/assignments"), "mark"), json!([0]));
}

#[test]
fn a_wide_tie_names_nobody_idlers_are_no_copies_and_a_pupil_who_moves_keeps_their_place() {
    let server = Server::start();
    let class = class_of(&server, &["Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]);
    let contest = class.assign(json!({"kind": "contest", "game": "invaders", "games": 1}));
    let (players, idlers) = class.pupils.split_at(6);
    for pupil in players {
        pupil.client.hold(&pupil.client.enter_contest(&contest)[0], 300, &["fire"]);
    }
    for pupil in idlers {
        pupil.client.call("DELETE", &Client::path_of(&pupil.client.enter_contest(&contest)[0]), "").expect(204);
    }
    assert!(!Page::at(&class.teacher, &format!("/{contest}/screen")).says("Ana"));
    assert_eq!(standings(&class, &contest)[7]["same_moves_as"], json!([]));

    let other = Class::make(&class.teacher, "10C", &[]);
    class.teacher.call("PATCH", &class.pupil_path(&players[0]), json!({"class": other.id})).expect(200);
    assert_eq!(standings(&class, &contest)[0]["name"], "Ana");
}
