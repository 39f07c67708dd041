//! Stories, through the API.

use reqwest::blocking::multipart::Form;
use serde_json::json;

use crate::support::{Page, Server, numbers};
use crate::{column, id};

#[test]
fn a_playthrough_keeps_one_score_its_best() {
    let server = Server::start();
    let player = server.member("ada");
    let view = player.start("fiction", json!({"story": "lost-kite"}));
    assert_eq!(player.say(&view, "quit")["status"], "finished");
    assert_eq!(player.say(&view, "undo. w. take axe. e. n. chop tree. quit")["record"], true);
    player.say(&view, "undo. undo. quit");
    assert_eq!(player.say(&view, "restart")["status"], "playing");
    player.say(&view, "quit");
    let history = player.items("me/scores");
    assert_eq!(column(&history, "score"), json!([0, 10]));
    assert_eq!(column(&history, "record"), json!([false, true]));
    assert_eq!(player.get("leaderboards/fiction-lost-kite")["me"]["score"], 10);
    let transcript = player.items(&format!("fiction/sessions/{}/transcript?limit=2", id(&view)));
    assert_eq!(transcript.len(), 6);
    assert_eq!(transcript[0]["command"], json!(null));
    assert_eq!(transcript[1]["command"], "quit");
}

#[test]
fn an_author_uploads_a_story_whose_file_and_report_only_they_see() {
    let server = Server::start();
    let author = server.member("ada");
    let reader = server.guest();
    let small = "title = 'Small'\nstart = 'hut'\n[places.hut]\ndescription = 'Snug.'\n\
        [[rules]]\non = 'wait'\ndo = 'win'\nsay = 'First.'";
    reader.call("POST", "fiction/stories", small).problem(403, "account_needed");
    let broken = author.call("POST", "fiction/stories", small.replace("'hut'", "'hutt'"));
    assert!(
        broken.problem(422, "story_mistakes").contains("line 2: There is no place called `hutt`. Did you mean `hut`?")
    );

    let story = author.call("POST", "fiction/stories", format!("\u{feff}{}", small.replace('\n', "\r\n"))).expect(201);
    assert_eq!(story["report"]["verdict"], "proved");
    assert_eq!(story["report"]["shortest_win"], json!(["wait"]));
    let path = format!("fiction/stories/{}", id(&story));
    reader.call("GET", &format!("{path}/story.toml"), "").expect(404);
    assert!(reader.get(&path)["report"].is_null());

    assert_eq!(reader.say(&reader.start("fiction", json!({"story": story["id"]})), "z")["outcome"], "won");
    assert_eq!(column(&reader.items("me/scores"), "ranked"), json!([false]));
}

const FAIR: &str = include_str!("../../crates/fiction/fixtures/fair.toml");

#[test]
fn a_story_in_format_2_has_an_author_a_seed_and_a_named_ending() {
    let server = Server::start();
    let author = server.member("ada");
    let story = author.call("POST", "fiction/stories", FAIR).expect(201);
    assert_eq!(story["author"], "Parlour");
    assert_eq!(story["report"]["verdict"], "proved");
    let start = |seed| author.start("fiction", json!({"story": story["id"], "seed": seed}));
    let tunes = |seed| author.say(&start(seed), "listen. g. g. g. g. g")["text"].clone();
    assert_eq!(tunes(1), tunes(1));
    assert!((2..6).any(|seed| tunes(seed) != tunes(1)));
    assert_eq!(author.say(&start(1), "type 0451")["ending"], "In the Money");
}

#[test]
fn a_draft_is_checked_with_all_its_mistakes_and_is_not_saved() {
    let server = Server::start();
    let author = server.guest();
    let broken = FAIR.replace("start = \"gate\"", "start = \"gat\"").replace("delay = 3", "delay = \"3\"");
    let report = author.call("POST", "fiction/checks", broken).expect(200);
    assert_eq!(column(report["mistakes"].as_array().unwrap(), "line"), json!([6, 73]));
    assert_eq!(author.call("POST", "fiction/checks", FAIR).expect(200)["verdict"], "proved");
    assert_eq!(server.database.count("stories WHERE owner_id IS NOT NULL"), 0);
    server.anonymous().call("POST", "fiction/checks", FAIR).expect(401);
}

#[test]
fn an_author_sees_what_failed_for_readers_who_are_told_so_and_are_not_named() {
    let server = Server::start();
    let author = server.member("ada");
    let reader = server.member("bob");
    let story = author.call("POST", "fiction/stories", FAIR).expect(201);
    for (player, commands) in [(&author, &["juggle"][..]), (&reader, &["Kick  SAFE", "x <b>", "x bench", "kick safe"])]
    {
        let game = player.start("fiction", json!({"story": story["id"]}));
        for command in commands {
            player.say(&game, command);
        }
    }
    let path = format!("fiction/stories/{}", id(&story));
    let failures = author.items(&format!("{path}/failures"));
    assert_eq!(column(&failures, "command"), json!(["kick safe", "x b"]));
    assert_eq!(column(&failures, "times"), json!([2, 1]));
    reader.call("GET", &format!("{path}/failures"), "").expect(404);
    let own = Page::at(&author, &format!("/{path}"));
    let readers = Page::at(&reader, &format!("/{path}"));
    assert!(own.all("#failures td").starts_with(&["kick safe".into(), "Gate".into(), "2".into()]));
    assert!(readers.says("Its author sees which commands"));
    assert!(readers.all("#failures").is_empty());
    author.call("DELETE", &format!("{path}/failures"), "").expect(204);
    assert_eq!(server.database.count("story_misses"), 0);
}

#[test]
fn only_the_300_commonest_failures_are_kept() {
    let server = Server::start();
    let story = server.member("ada").call("POST", "fiction/stories", FAIR).expect(201);
    let reader = server.guest();
    server.database.execute(&format!(
        "{} INSERT INTO story_misses
         SELECT '{}', CAST(n AS TEXT), 'Gate', CASE WHEN n = 7 THEN 1 ELSE 2 END, 0 FROM numbers",
        numbers(300),
        id(&story)
    ));
    reader.say(&reader.start("fiction", json!({"story": story["id"]})), "juggle");
    assert_eq!(
        ["", "WHERE command = '7'"].map(|rows| server.database.count(&format!("story_misses {rows}"))),
        [300, 0]
    );
}

#[test]
fn with_no_script_the_editor_checks_and_saves_and_a_readers_game_goes_on() {
    let server = Server::start();
    let author = server.member("ada");
    let reader = server.guest();
    let send = |path: &str, action: &str, text: &str| {
        Page::upload(
            &author,
            path,
            Form::new().text("action", action.to_owned()).text("text", text.replace('\n', "\r\n")),
        )
    };
    assert!(Page::at(&author, "/fiction/editor?from=lost-kite").all("textarea")[0].contains("The Lost Kite"));
    let starter = &Page::at(&author, "/fiction/editor").all("textarea")[0];
    let checked = send("/fiction/editor", "check", starter);
    assert!(checked.all("#verdict")[0].starts_with("Proved"));
    assert!(checked.all("#warnings").is_empty());

    let refused = send("/fiction/editor", "save", &starter.replace("north = \"barn\"", "north = \"</textarea>\""));
    assert!(refused.says("was not saved"));
    assert!(refused.all("textarea")[0].contains("\"</textarea>\""));
    assert_eq!(refused.all("#mistakes a"), ["Line 12"]);

    assert_eq!(send("/fiction/editor", "save", starter).all("h1"), ["Feeding Time"]);
    let story = id(&author.items("fiction/stories").pop().unwrap()).to_owned();
    let game = reader.start("fiction", json!({"story": story}));
    let editor = format!("/fiction/stories/{story}/edit");
    let based_on = Page::at(&author, &editor).attributes("[name=based_on]", "value").remove(0);
    let edit = Form::new().text("action", "save").text("based_on", based_on);
    Page::upload(&author, &editor, edit.text("text", starter.replace("muddy", "dusty")));
    assert!(reader.say(&game, "look")["text"].as_str().unwrap().contains("muddy"));
    assert!(reader.start("fiction", json!({"story": story}))["text"].as_str().unwrap().contains("dusty"));
    assert_eq!([reader, server.member("bo")].map(|other| other.call("GET", &editor, "").status), [403, 404]);
}
