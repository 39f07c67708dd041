//! Never losing one's place in a story: saves, Continue, notes, timers, and following a friend.

use parlour_testing::assembler::{assemble, lamp_story};
use serde_json::{Value, json};

use crate::support::{Class, Client, Database, PASSWORD, Page, Server, column, id, together};

const KITE: &str = include_str!("../../content/stories/lost-kite/story.toml");

fn saves_path(view: &Value) -> String {
    format!("fiction/stories/{}/saves", view["story"].as_str().unwrap())
}

fn page_of(reader: &Client, view: &Value) -> Page {
    Page::at(reader, &format!("/fiction/games/{}", id(view)))
}

#[test]
fn saves_are_the_readers_own_and_outlive_the_game_the_version_and_the_story() {
    let server = Server::start();
    let author = server.member("ada");
    let reader = server.guest();
    for (file, next_version, away) in
        [(lamp_story(5), lamp_story(3), "down"), (KITE.into(), format!("{KITE} ").into(), "w")]
    {
        let story = author.send_file("POST", "fiction/stories", &file).expect(201);
        let path = format!("fiction/stories/{}", id(&story));
        let view = reader.start("fiction", json!({"story": story["id"]}));
        let first = reader.send(&view, "saves", json!({"name": "<b>One</b>"})).expect(201);
        let there = reader.say(&view, away)["location"]["name"].clone();
        reader.say(&view, "save");
        assert_eq!(column(&reader.items(&saves_path(&view)), "name"), json!([there, "<b>One</b>"]));
        reader.call("DELETE", &Client::path_of(&view), "").expect(204);

        let second_game = reader.start("fiction", json!({"story": story["id"]}));
        assert_eq!(reader.say(&second_game, "restore")["location"]["name"], there);
        let first_path = format!("fiction/saves/{}", id(&first));
        author.call("POST", "fiction/sessions", json!({"save": first["id"]})).expect(404);
        author.call("DELETE", &first_path, "").expect(404);
        assert_eq!(reader.call("PATCH", &first_path, json!({"name": "Start"})).expect(200)["name"], "Start");
        let brought = author.send_file("POST", &saves_path(&view), &reader.download(&format!("{first_path}/file")));
        let from_file = author.start("fiction", json!({"save": brought.expect(201)["id"]}));
        assert_eq!(from_file["location"]["name"], view["location"]["name"]);

        author.send_file("PUT", &path, &next_version).expect(200);
        let on_next_version = reader.start("fiction", json!({"story": story["id"]}));
        assert!(reader.say(&on_next_version, "restore")["text"].as_str().unwrap().contains("another version"));
        author.call("DELETE", &path, "").expect(204);
        assert_eq!(reader.start("fiction", json!({"save": first["id"]}))["location"]["name"], view["location"]["name"]);
        reader.call("DELETE", &first_path, "").expect(204);
        assert_eq!(reader.items(&saves_path(&view)).len(), 1);
    }
    assert!(Page::at(&reader, "/fiction").says("your saves of it still play"));
}

#[test]
fn a_save_from_a_file_is_checked_and_takes_its_game_off_the_leaderboard() {
    let server = Server::start();
    let reader = server.member("ada");
    let view = reader.start("fiction", json!({"story": "lost-kite"}));
    reader.say(&view, "w. save");
    assert_eq!(reader.say(&view, "e. restore")["ranked"], true);
    let slot = format!("{}/save", Client::path_of(&view));
    let file: Value = serde_json::from_slice(&reader.download(&slot)).unwrap();
    for (field, value) in [("world", json!([])), ("visited", json!([999])), ("turns", json!(u32::MAX))] {
        let mut damaged = file.clone();
        damaged["position"][field] = value;
        reader.call("PUT", &slot, damaged).problem(422, "invalid");
    }
    assert!(reader.call("POST", "fiction/stories/stopped-minute/saves", file.clone()).text.contains("another story"));
    reader.send_file("PUT", &slot, format!("\u{feff}{file:#}\r\n").as_bytes()).expect(200);
    assert_eq!([&reader.say(&view, "restore")["ranked"], &reader.say(&view, "undo")["ranked"]], [false, false]);
}

#[test]
fn saves_that_are_made_together_stop_at_the_quota_and_none_is_replaced() {
    let server = Server::start();
    let reader = server.guest();
    let view = reader.start("fiction", json!({"story": "lost-kite"}));
    together(8, |_| (0..14).for_each(|_| drop(reader.send(&view, "saves", json!({})))));
    assert_eq!(server.database.count("story_saves"), 100);
    let refused = page_of(&reader, &view).send(&reader, "#prompt", &[("command", "save")]);
    assert!(refused.says("You can keep 100 saves of one story"));
}

#[test]
fn the_shelf_leads_with_continue_even_after_save_and_quit_and_a_guest_who_signs_in_keeps_it_all() {
    let server = Server::start();
    let story = server.member("ada").begin(&lamp_story(5))["story"].clone();
    let guest = server.guest();
    let view = guest.start("fiction", json!({"story": story}));
    guest.say(&view, "down");
    let notes = format!("fiction/stories/{}/notes", story.as_str().unwrap());
    guest.call("PUT", &notes, json!({"text": "Cave is dark"})).expect(200);
    assert_eq!(Page::at(&guest, "/fiction").follow(&guest, "Continue").all("#map text"), ["Hall", "Cave"]);
    guest.say(&view, "save");
    guest.say(&view, "quit");
    assert!(page_of(&guest, &view).says("The story has ended."));

    server.member("bea").call("PUT", &notes, json!({"text": "Take the lamp"})).expect(200);
    let bea = guest.enter("tokens", json!({"name": "bea", "password": PASSWORD}));
    let shelf = Page::at(&bea, "/fiction");
    let page = shelf.send(&bea, ".continue", &[("restore", &shelf.all(".continue")[0])]);
    assert!(page.path.contains(id(&view)) && page.all("#map .here text") == ["Cave"]);
    assert_eq!(bea.get(&notes)["text"], "Take the lamp\n\nCave is dark");
}

#[test]
fn notes_from_two_devices_are_both_kept_and_the_lettering_is_remembered() {
    let server = Server::start();
    let reader = &server.anonymous().with_cookie(&server.member("ada").token);
    let page = page_of(reader, &reader.start("fiction", json!({})));
    page.send(reader, "#noting", &[("action", "keep_notes"), ("notes", "</textarea>Bees")]);
    let merged = page.send(reader, "#noting", &[("action", "keep_notes"), ("notes", "Owls")]);
    assert_eq!(merged.all("#notes"), ["Owls\n</textarea>Bees"]);
    page.send(reader, "#lettering", &[("action", "sans")]);
    let page = page.send(reader, "#lettering", &[("action", "large-type")]);
    assert_eq!(page.all("#lettering [aria-pressed=true]"), ["large-type", "sans"]);
}

#[test]
fn a_timer_has_a_button_and_only_what_it_says_goes_into_the_transcript() {
    let server = Server::start();
    let reader = server.member("ada");
    let source = r#"print "Wait."; read text words 5 tick -> g1; read text words -> g1
        routine tick 0; inc 19; je g3 20 ?~quiet; print "Bong."; rtrue; quiet:; rfalse"#;
    let view = reader.begin(&assemble(5, source));
    assert_eq!(view["timer_ms"], 500);
    for _ in 0..19 {
        assert_eq!(reader.play(&view, "events", json!({"type": "timer"}))["text"], "Wait.");
    }
    let page = page_of(&reader, &view).send(&reader, "#chips", &[("timer", "true")]);
    assert!(page.all("#transcript p") == ["Wait.", "Bong."] && page.all("#timer").is_empty());
    reader.send(&view, "events", json!({"type": "timer"})).problem(409, "no_timer");
}

#[test]
fn a_link_shows_the_story_but_no_notes_stays_within_a_pupils_class_and_can_be_withdrawn() {
    let server = Server::start();
    let class = Class::make(&server.member("wood"), "9C", &["Ana", "Ben"]);
    let [ana, ben] = &class.pupils[..] else { panic!() };
    let view = ana.client.start("fiction", json!({"story": "lost-kite"}));
    ana.client.call("PUT", "fiction/stories/lost-kite/notes", json!({"text": "My secret"})).expect(200);
    let link = ana.client.send(&view, "broadcast", json!({})).expect(201);
    assert_eq!(ana.client.send(&view, "broadcast", json!({})).expect(201), link);
    ana.client.say(&view, "west");

    let path = format!("/fiction/live/{}", id(&link));
    let page = Page::at(&ben.client, &path);
    assert!(page.all(".command") == ["west"] && !page.says("My secret") && !page.reply.text.contains(id(&view)));
    assert_eq!(ben.client.call("GET", &format!("{path}?seen=2"), "").status, 204);
    assert_eq!(class.teacher.get(&format!("fiction/broadcasts/{}", id(&link)))["version"], 2);
    assert_eq!(server.anonymous().call("GET", &path, "").status, 404);
    ben.client.call("DELETE", &format!("{}/broadcast", Client::path_of(&view)), "").expect(404);
    ana.client.call("DELETE", &format!("{}/broadcast", Client::path_of(&view)), "").expect(204);
    assert_eq!(ben.client.call("GET", &path, "").status, 404);
}

#[test]
fn the_save_that_version_0_2_kept_inside_a_game_is_taken_out_before_that_is_played() {
    let database = Database::sqlite();
    let server = Server::on(&database, &[]);
    let reader = server.member("ada");
    let view = reader.begin(&lamp_story(5));
    // The state is the story's id, its title and the reading, each of the first two after its length.
    let story_id = hex::encode(view["story"].as_str().unwrap());
    let reading: String =
        include_str!("../../crates/zmachine/fixtures/reading-in-format-1.hex").split_whitespace().collect();
    database.execute(&format!("UPDATE sessions SET format = 1001, state = x'24{story_id}0154{reading}'"));
    let migration = include_str!("../../migrations/sqlite/0014_saves_notes_broadcasts.sql");
    database.execute(migration.split(';').find(|statement| statement.contains("INTO chores")).unwrap());
    database.execute(include_str!("../../migrations/sqlite/0015_story_data.sql").split(';').next().unwrap());

    let upgraded = Server::on(&database, &[]);
    let reader = upgraded.client(&reader.token);
    assert_eq!(reader.say(&view, "y")["text"], "Key 121");
    let saves = reader.items(&saves_path(&view));
    assert_eq!((saves.len(), &reader.start("fiction", json!({"save": saves[0]["id"]}))["score"]), (1, &json!(5)));
}
