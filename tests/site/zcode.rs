//! Stories in Z-code: through the API, the pages and the command line.

use base64::Engine;
use reqwest::blocking::multipart::{Form, Part};
use serde_json::{Value, json};

use crate::support::{Client, Database, Page, Server, parlour_in, text, together};
use crate::{column, id};
use parlour_testing::assembler::{assemble, blorb, lamp_story};

const ENTRY: &str =
    "<title>Lamp &amp; Cave</title><author>Parlour</author><description>A &lt;dark&gt; one.</description>";
const COVER: &[u8] = b"\x89PNG\r\n\x1a\n and so on";

fn say_all(player: &Client, view: &Value, commands: &str) -> Value {
    commands.split(", ").map(|command| player.say(view, command)).last().unwrap()
}

fn with_file(bytes: Vec<u8>, name: &'static str) -> Form {
    Form::new().part("file", Part::bytes(bytes).file_name(name))
}

#[test]
fn every_version_is_played_and_goes_on_at_another_server() {
    let server = Server::start();
    let author = server.member("ada");
    let other = Server::on(&server.database, &[]);
    for version in [3, 4, 5, 7, 8] {
        let view = author.begin(&lamp_story(version));
        assert_eq!([&view["text"], &view["format"], &view["awaits"]], ["A <b>bare</b> hall.", "zcode", "line"]);
        author.say(&view, "take");
        let view = other.client(&author.token).say(&view, "café");
        assert_eq!([&view["text"], &view["location"]["name"]], ["It smells of café.", "Cave"]);
        assert_eq!([&view["score"], &view["turns"], &view["possible_score"]], [5, 2, 0]);
        let above = if version == 3 { &view["status_line"] } else { &view["upper"][0] };
        assert!(above.as_str().unwrap().trim().starts_with("Cave"), "{view}");
    }
}

#[test]
fn a_blorb_file_gives_a_jacket_and_comes_back_whole_to_its_author_alone() {
    let server = Server::start();
    let author = server.member("ada");
    let reader = server.guest();
    let file = blorb(&lamp_story(5), ENTRY, COVER, 500_001);
    let story = author.send_file("POST", "fiction/stories", &file).expect(201);
    assert_eq!([&story["title"], &story["author"], &story["blurb"]], ["Lamp & Cave", "Parlour", "A <dark> one."]);
    assert_eq!(server.anonymous().download(story["cover"].as_str().unwrap()), COVER);
    let path = format!("fiction/stories/{}", id(&story));
    assert!(Page::at(&reader, &format!("/{path}")).says("A <dark> one."));
    assert!(author.download(&format!("{path}/file")) == file);
    assert_ne!(reader.call("GET", &format!("{path}/file"), "").status, 200);
    let exported = author.get("me/export")["stories"][0]["file"].clone();
    assert!(base64::engine::general_purpose::STANDARD.decode(exported.as_str().unwrap()).unwrap() == file);
    assert_eq!(author.send_file("POST", "fiction/stories?title=Mine", &file).expect(201)["title"], "Mine");
}

#[test]
fn what_cannot_be_played_is_refused_by_name() {
    let server = Server::start();
    let author = server.member("ada");
    let story = lamp_story(5);
    let padded = |start: &[u8]| [start, &[0; 200]].concat();
    for (file, cause) in [
        (padded(b"Glul\0\x03\x01\x02"), "header is damaged"),
        (padded(b"TADS2 bin\n\r\x1a"), "TADS"),
        ([&[6], &story[1..]].concat(), "version 6"),
        (story[..story.len() - 100].to_vec(), "cut off"),
        (Vec::new(), "empty"),
        (b"\n<!DOCTYPE html><title>Download</title>".to_vec(), "web page"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n".to_vec(), "Git LFS"),
    ] {
        let refusal = author.send_file("POST", "fiction/stories", &file).problem(422, "unplayable_story");
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(server.database.count("story_pieces"), 0);
}

#[test]
fn a_game_keeps_its_version_when_the_story_is_replaced_or_deleted() {
    let server = Server::start();
    let author = server.member("ada");
    let reader = server.guest();
    let story = author.send_file("POST", "fiction/stories?title=Lamp", &lamp_story(5)).expect(201);
    let path = format!("fiction/stories/{}", id(&story));
    let start = json!({"story": story["id"]});
    let old = reader.start("fiction", start.clone());
    let replaced = author.send_file("PUT", &path, &assemble(3, "print \"New.\"; read text words")).expect(200);
    assert_eq!([&replaced["title"], &reader.start("fiction", start.clone())["text"]], ["Lamp", "New."]);
    author.call("DELETE", &path, "").expect(204);
    reader.call("POST", "fiction/sessions", start).expect(404);
    assert_eq!(Server::on(&server.database, &[]).client(&reader.token).say(&old, "take")["text"], "Taken.");
}

#[test]
fn an_authors_files_count_against_a_quota_in_bytes_until_they_are_deleted() {
    let server = Server::start();
    let author = server.member("ada");
    let upload = |bytes| author.send_file("POST", "fiction/stories", &blorb(&lamp_story(5), "", COVER, bytes));
    let kept = [0, 2].map(|more| upload(64_000_000 + more).expect(201));
    assert!(upload(8_000_000).problem(409, "quota_reached").contains("KB of Z-code"));
    author.call("DELETE", &format!("fiction/stories/{}", id(&kept[0])), "").expect(204);
    upload(8_000_000).expect(201);
}

#[test]
fn a_playthrough_has_one_score_which_rises_and_never_falls() {
    let server = Server::start();
    let player = server.member("ada");
    let view = player.begin(&lamp_story(5));
    let scores = || column(&player.items("me/scores"), "score");
    player.say(&view, "down");
    assert_eq!(scores(), json!([]));
    say_all(&player, &view, "take, take, undo, drop");
    assert_eq!(scores(), json!([10]));
    say_all(&player, &view, "take, take, save, restart, yes, restore, take");
    assert_eq!(scores(), json!([15]));
    say_all(&player, &view, "restart, yes, take");
    assert_eq!(scores(), json!([5, 15]));
    assert_eq!([&player.say(&view, "quit")["status"], &player.say(&view, "undo")["status"]], ["finished", "playing"]);
    assert_eq!(column(&player.items("me/scores"), "ranked"), json!([false, false]));
}

#[test]
fn a_save_goes_to_another_game_of_the_story_and_is_refused_by_any_other() {
    let server = Server::start();
    let player = server.member("ada");
    let one = player.begin(&lamp_story(5));
    let other = player.begin(&lamp_story(5));
    let stranger = player.begin(&lamp_story(3));
    let slot = |view| format!("{}/save", Client::path_of(view));
    player.call("GET", &slot(&one), "").problem(404, "not_found");
    say_all(&player, &one, "take, down, save");
    let file = player.download(&slot(&one));
    player.send_file("PUT", &slot(&other), &file).expect(200);
    assert_eq!(player.say(&other, "restore")["location"]["name"], "Cave");
    assert!(player.send_file("PUT", &slot(&stranger), &file).problem(422, "invalid").contains("another story"));
    player.send_file("PUT", &slot(&other), &file[..file.len() / 2]).expect(422);
    assert!(player.download(&slot(&other)) == file);
}

#[test]
fn turns_that_go_wrong_all_at_once_are_each_taken_back() {
    let server = Server::start();
    let story = server.member("ada").begin(&lamp_story(5))["story"].clone();
    together(4, |number| {
        let reader = server.guest();
        let view = reader.start("fiction", json!({"story": story}));
        reader.say(&view, "take");
        let reply = reader.say(&view, ["spin", "recurse", "flood", "crash"][number]);
        assert!(reply["text"].as_str().unwrap().contains("taken back"), "{reply}");
        assert_eq!(reader.say(&view, "take")["score"], 10);
    });
}

#[test]
fn a_seed_fixes_the_dice_and_games_without_one_differ() {
    let server = Server::start();
    let player = server.member("ada");
    let story = player.begin(&lamp_story(3))["story"].clone();
    let rolls = |seed: Value| {
        let view = player.start("fiction", json!({"story": story, "seed": seed}));
        [(); 3].map(|()| player.say(&view, "roll")["text"].clone())
    };
    assert_eq!(rolls(json!(7)), rolls(json!(7)));
    assert_ne!(rolls(Value::Null), rolls(Value::Null));
}

#[test]
fn the_pages_need_no_script_for_an_upload_a_menu_or_a_save() {
    let server = Server::start();
    let reader = &server.anonymous().with_cookie(&server.member("ada").token);
    let about = Page::upload(reader, "/fiction/stories", with_file(lamp_story(5), "lamp.z5"));
    let page = about.send(reader, "[name=story]", &[("story", &about.all("[name=story]")[0])]);
    assert_eq!(page.all("h1"), ["lamp"]);
    assert_eq!(page.all("#transcript p"), ["A <b>bare</b> hall."]);
    let say = |page: Page, command| page.send(reader, "#prompt", &[("command", command)]);
    let menu = say(say(say(page, "take"), "save"), "menu");
    assert!(menu.all("#upper")[0].contains("> About"));
    assert!(menu.all("#keys button").contains(&"down".into()));
    let page = say(menu.send(reader, "#chips", &[("command", "down")]), "q");
    assert!(page.says("Key 130") && page.all("#keys").is_empty());

    let saves = page.follow(reader, "All your saves");
    let file = reader.download(&format!("fiction/sessions/{}/save", page.path.rsplit('/').next().unwrap()));
    assert_eq!(Page::upload(reader, &saves.path, with_file(b"notes".into(), "notes.txt")).reply.status, 422);
    let saves = Page::upload(reader, &saves.path, with_file(file, "lamp.qzl"));
    assert_eq!(saves.all("#saves strong"), ["lamp.qzl", "Hall"]);
    say(page, "drop");
    let page = saves.send(reader, "[name=restore]", &[("restore", &saves.all("[name=restore]")[0])]);
    assert!(page.all("#upper")[0].contains("Score: 5") && page.all(".command").contains(&"drop".into()));
}

#[test]
fn an_operator_puts_stories_of_both_kinds_on_the_shelf_and_takes_them_off() {
    let server = Server::start();
    let database = &server.database;
    let reader = server.guest();
    std::fs::write(database.file("lamp.z5"), lamp_story(5)).unwrap();
    std::fs::write(database.file("manor.toml"), include_str!("../../crates/fiction/fixtures/manor.toml")).unwrap();
    let story = |task: &[&str]| {
        let output =
            parlour_in(database.folder.path(), &[&["story"], task, &["--database", &database.address]].concat(), "");
        assert!(output.status.success(), "{output:?}");
        text(&output.stdout).to_owned()
    };
    let added = story(&["add", "lamp.z5"]);
    let again = story(&["add", "lamp.z5"]);
    story(&["add", "manor.toml"]);
    assert_eq!(added, again);
    assert_eq!(story(&["list"]).lines().count(), 2);
    let lamp = added.strip_suffix("\tlamp\n").unwrap();
    assert!(column(&reader.items("fiction/stories"), "id").as_array().unwrap().contains(&json!(lamp)));
    assert!(Page::at(&reader, "/fiction").all("[name=story]").contains(&lamp.into()));
    let view = reader.start("fiction", json!({"story": lamp}));
    let stories_before = reader.items("fiction/stories").len();
    story(&["remove", lamp]);
    assert_eq!(reader.items("fiction/stories").len(), stories_before - 1);
    assert!(!column(&reader.items("fiction/stories"), "id").as_array().unwrap().contains(&json!(lamp)));
    assert_eq!(reader.say(&view, "take")["text"], "Taken.");
}

#[test]
fn the_terminal_plays_a_blorb_file_and_finds_its_save_again() {
    let scratch = Database::sqlite();
    std::fs::write(scratch.file("lamp.zblorb"), blorb(&lamp_story(5), ENTRY, COVER, 0)).unwrap();
    let play = |input| text(&parlour_in(scratch.folder.path(), &["fiction", "lamp.zblorb"], input).stdout).to_owned();
    assert!(play("take\nsave\nquit\n").contains("[The save is in lamp.qzl.]"));
    assert!(play("restore\n").contains("Score: 5"));
    assert!(play("menu\nsave\n").contains("there is no file"));
    std::fs::write(scratch.file("lamp.qzl"), "notes").unwrap();
    assert!(play("save\n").contains("lamp.qzl is left alone"));
    assert_eq!(std::fs::read(scratch.file("lamp.qzl")).unwrap(), b"notes");
}
