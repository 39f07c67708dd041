//! The Python client and the example bots, as a pupil gets them from the site.

use std::process::{Command, Output};

use serde_json::json;

use crate::support::{Class, Server, column, text};

/// Runs Python in a folder that has the site's own copies of the examples.
fn python(server: &Server, arguments: &[&str]) -> Output {
    for name in ["parlour.py", "bot.py", "hangman_bot.py", "invaders_env.py"] {
        std::fs::write(server.database.file(name), server.anonymous().download(&format!("/examples/{name}"))).unwrap();
    }
    Command::new("python3").args(arguments).current_dir(&server.database.folder).output().unwrap()
}

#[track_caller]
fn printed(output: &Output) -> &str {
    assert!(output.status.success(), "{output:?}");
    text(&output.stdout)
}

#[test]
#[ignore = "needs Python 3"]
fn the_example_bots_enter_contests_and_say_why_they_cannot() {
    let server = Server::start();
    let class = Class::make(&server.member("wood"), "9C", &["Ana"]);
    let ana = &class.pupils[0].client;
    let token = ana.call("POST", "me/tokens", json!({"name": "bot"})).expect(201)["token"].clone();
    let enter = |bot: &str, contest: &str| {
        let id = contest.trim_start_matches("assignments/");
        python(&server, &[bot, &server.url, token.as_str().unwrap(), "--enter", id])
    };
    let invaders = class.assign(json!({"kind": "contest", "game": "invaders", "games": 1, "entries": 1}));
    let hangman = class.assign(json!({"kind": "contest", "game": "hangman", "games": 6, "entries": 1}));
    // The bot takes up an entry that was broken off.
    ana.hold(&ana.enter_contest(&invaders)[0], 10, &[]);
    assert!(printed(&enter("bot.py", &invaders)).starts_with("Going on with entry 1 of 1"));
    assert!(text(&enter("bot.py", &hangman).stderr).contains("This contest is in hangman"));
    printed(&enter("hangman_bot.py", &hangman));
    assert!(text(&enter("hangman_bot.py", &hangman).stderr).starts_with("You have used all of your entries"));
    assert_eq!(column(&ana.items("me/assignments"), "status"), json!(["done", "done"]));
    let marks = class.marks();
    assert!(marks[0][0].as_i64() > Some(1000) && marks[0][1].as_i64() > Some(25), "{marks}");
}

#[test]
#[ignore = "needs Python 3"]
fn the_guide_builds_a_bot_that_clears_wave_3_and_tells_it_from_its_first() {
    let server = Server::start();
    let guide = std::fs::read_to_string("docs/bots.md").unwrap();
    let blocks: Vec<&str> = guide.split("```").filter_map(|block| block.strip_prefix("python\n")).collect();
    // The guide's own twenty seeds would take minutes with an unoptimised server.
    let script = blocks.join("\n").replace("http://127.0.0.1:8080", &server.url).replace("range(1, 21)", "range(1, 7)");
    let output = python(&server, &["-c", &script]);
    let printed = printed(&output);
    let waves: Vec<u32> = printed.split("in wave ").filter_map(|rest| rest.split(' ').next()?.parse().ok()).collect();
    assert!(
        waves.iter().any(|&wave| wave > 3) && printed.contains("The second is better, by more than chance"),
        "{printed}"
    );
}

#[test]
#[ignore = "needs Python 3"]
fn the_client_waits_when_it_is_told_to_and_resends_without_playing_twice() {
    let server = Server::start();
    let tests = std::fs::canonicalize("tests/site/test_client.py").unwrap();
    printed(&python(&server, &["-c", &std::fs::read_to_string(tests).unwrap(), &server.url]));
}

#[test]
#[ignore = "needs Python 3, with Gymnasium"]
fn the_gymnasium_environment_passes_gymnasiums_own_check() {
    let server = Server::start();
    assert!(printed(&python(&server, &["-W", "error", "invaders_env.py", &server.url])).contains("passes"));
}
