//! Computing homework: debugging a bot, following a contest, and handing in a story.

use serde_json::json;

use crate::accessibility::inspect;
use crate::browser::{Browser, ENTER};
use crate::support::{Class, Client, Server, id};

const KITE: &str = include_str!("../../content/stories/lost-kite/story.toml");
const DEMO: &str = include_str!("../../content/stories/lost-kite/demo.txt");

fn sign_in(browser: &Browser, player: &Client) {
    browser.devtools("Network.setCookie", json!({"name": "parlour", "value": player.token, "url": player.url}));
}

#[test]
#[ignore = "needs Chromium"]
fn a_replay_steps_back_from_a_hit_with_its_keys_notes_and_hit_boxes() {
    let server = Server::start();
    let browser = Browser::open();
    let ada = server.member("ada");
    let game = ada.start("invaders", json!({"seed": 1}));
    ada.play(&game, "ticks", json!({"inputs": [{"ticks": 3, "keys": ["left"]}], "note": "<b>edging</b>"}));
    ada.play(&game, "ticks", json!({"inputs": [{"ticks": 3, "keys": ["right"]}], "note": "back again"}));
    ada.finish_invaders(&game);
    sign_in(&browser, &ada);
    browser.go(&format!("{}/invaders/replays/{}", server.url, id(&game)));

    browser.click("#inspector summary");
    browser.click(".hit-list button");
    let hit: u64 = browser.text(".hit-list button").parse().unwrap();
    browser.wait_until(&format!("document.querySelector('#tick').value == {hit}"));
    browser.press(",,");
    browser.wait_until(&format!("document.querySelector('#tick').value == {}", hit - 2));
    let marks = browser.eval("document.querySelectorAll('#hits path').length");
    assert_eq!(marks, browser.eval("document.querySelectorAll('.hit-list button').length"));

    browser
        .run("const field = document.querySelector('#tick'); field.value = 2; field.dispatchEvent(new Event('input'))");
    browser.sees("#keys", "left");
    browser.sees("#note", "<b>edging</b>");
    browser.click("[data-step='1']");
    browser.sees("#keys", "right");
    browser.sees("#note", "back again");

    let count_boxes = "window.boxCount = 0; CanvasRenderingContext2D.prototype.strokeRect = () => window.boxCount++";
    browser.run(count_boxes);
    browser.click("[data-step='1']");
    browser.wait_until("window.boxCount > 0");
}

#[test]
#[ignore = "needs Chromium"]
fn the_big_screen_follows_a_contest_names_only_its_leaders_and_ends_on_the_podium() {
    let server = Server::start();
    let browser = Browser::open();
    let class = Class::make(&server.member("wood"), "9C", &["Ana", "Ben", "Cyd", "Dorothea"]);
    let contest = class.assign(json!({"kind": "contest", "game": "invaders", "games": 1}));
    sign_in(&browser, &class.teacher);
    browser.become_a_projector();
    browser.go(&format!("{}/{contest}/screen", server.url));
    browser.sees("#live", "0 entered");

    for pupil in &class.pupils[..3] {
        pupil.client.finish_invaders(&pupil.client.enter_contest(&contest)[0]);
    }
    class.pupils[3].client.enter_contest(&contest);
    browser.sees("#live", "4 entered, and 3 finished");
    assert!(browser.text("#bars").contains("Ana") && !browser.text("#bars").contains("Dorothea"));

    class.teacher.send_form(&format!("/{contest}"), &[("action", "close")]);
    browser.sees("#podium", "Ana");
    browser.wait_until("document.querySelector('#position').value > 30");
}

#[test]
#[ignore = "needs Chromium"]
fn a_pupil_records_a_walkthrough_by_playing_and_hands_the_story_in() {
    let server = Server::start();
    let browser = Browser::open();
    let class = Class::make(&server.member("wood"), "9C", &["Ana"]);
    let assignment = class.assign(json!({"kind": "story"}));
    browser.go(&class.pupils[0].url);
    browser.go(&format!("{}/fiction/editor", server.url));
    browser.sees(".rubric .unmet", "Places that can be reached: 2 of 6");

    let source = json!(KITE);
    browser.run(&format!(
        "const source = document.querySelector('[name=text]');
        source.value = {source};
        source.dispatchEvent(new Event('input'))"
    ));
    browser.sees(".rubric .unmet", "A walkthrough that wins");
    for command in DEMO.lines() {
        browser.fill("#trying input", &format!("{command}{ENTER}"));
    }
    browser.sees("#transcript", "You tuck the kite under your arm");
    browser.click("#record");
    browser.wait_until("!document.querySelector('.rubric .unmet')");
    browser.reload();
    browser.wait_until("document.querySelectorAll('.rubric .met').length === 5");
    browser.click("[name=hand_in]");
    browser.sees("main", "saved and handed in");
    assert_eq!(class.teacher.items(&format!("{assignment}/submissions"))[0]["meets_rubric"], true);
}

#[test]
#[ignore = "needs Chromium"]
fn no_page_of_computing_homework_has_a_serious_fault_or_is_wider_than_a_phone() {
    let server = Server::start();
    let browser = Browser::open();
    let class = Class::make(&server.member("wood"), "9C", &["Wolfeschlegelsteinhausenbergerdorff", "Ben"]);
    let pupil = &class.pupils[0];
    let contest = class.assign(json!({"kind": "contest", "game": "invaders", "games": 2}));
    pupil.client.finish_invaders(&pupil.client.enter_contest(&contest)[0]);
    let homework = class.assign(json!({"kind": "story", "brief": "A rescue."}));
    let story = pupil.client.call("POST", "fiction/stories", KITE).expect(201);
    let submission = json!({"story": story["id"], "walkthrough": Vec::from_iter(DEMO.lines())});
    pupil.client.call("PUT", &format!("{homework}/submission"), submission).expect(200);

    browser.become_a_phone();
    let mut faults = Vec::new();
    let mut visit = |player: &Client, paths: &[String]| {
        sign_in(&browser, player);
        for path in paths {
            assert!(player.call("GET", &format!("/{path}"), "").status < 400, "{path}");
            browser.go(&format!("{}/{path}", server.url));
            inspect(&browser, &mut faults);
        }
    };
    visit(&pupil.client, &[contest.clone(), homework.clone(), "fiction/editor".into(), "manual/bots".into()]);
    let teachers_pages = [
        format!("contests/new?class={}", class.id),
        format!("fiction/assignments/new?class={}", class.id),
        format!("{contest}/standings"),
        format!("{contest}/screen"),
        format!("{homework}/submissions"),
        format!("{homework}/submissions/{}", pupil.id),
    ];
    visit(&class.teacher, &teachers_pages);
    assert!(faults.is_empty(), "{faults:#?}");
}
