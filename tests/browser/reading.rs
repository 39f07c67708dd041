//! Reading a story on a phone, on a second device, against a clock, and with a friend looking on.

use std::time::Duration;

use parlour_testing::assembler::{assemble, lamp_story};
use serde_json::json;

use crate::accessibility::inspect;
use crate::browser::{Browser, ENTER};
use crate::support::{Client, Server, id};

const FIELD: &str = "#prompt [name=command]";

fn browser_of(reader: &Client) -> Browser {
    let browser = Browser::open();
    browser.devtools("Network.setCookie", json!({"name": "parlour", "value": reader.token, "url": reader.url}));
    browser
}

fn open_game(browser: &Browser, reader: &Client, view: &serde_json::Value) {
    browser.go(&format!("{}/fiction/games/{}", reader.url, id(view)));
}

fn open_keyboard(browser: &Browser) {
    let metrics = json!({"width": 390, "height": 360, "deviceScaleFactor": 1, "mobile": true});
    browser.devtools("Emulation.setDeviceMetricsOverride", metrics);
}

#[test]
#[ignore = "needs Chromium"]
fn a_reader_saves_quits_and_goes_on_at_another_device_with_their_notes() {
    let server = Server::start();
    let ada = server.member("ada");
    let view = ada.begin(&lamp_story(5));
    let desk = browser_of(&ada);
    open_game(&desk, &ada, &view);
    desk.fill(FIELD, &format!("take{ENTER}down{ENTER}save{ENTER}"));
    desk.sees("#saves", "Cave");
    desk.fill("#notes", "Bring a rope");
    desk.sees("#kept", "Kept.");
    desk.fill(FIELD, &format!("quit{ENTER}"));
    desk.sees("#transcript", "The story has ended.");
    drop(desk);

    let phone = browser_of(&ada);
    let mut faults = Vec::new();
    phone.become_a_phone();
    phone.go(&format!("{}/fiction", server.url));
    inspect(&phone, &mut faults);
    phone.click("#reading .continue");
    phone.sees("#upper", "Score: 5");
    phone.click(".prompt .menu");
    assert_eq!((phone.text("#notes"), phone.text("#map .here")), ("Bring a rope".into(), "Cave".into()));
    inspect(&phone, &mut faults);
    phone.click("#panel [href$='/saves']");
    phone.wait_for("#bring");
    inspect(&phone, &mut faults);
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
#[ignore = "needs Chromium"]
fn above_a_phones_keyboard_the_story_has_ten_lines_and_a_command_is_made_by_tapping() {
    let server = Server::start();
    let ada = server.member("ada");
    let browser = browser_of(&ada);
    open_keyboard(&browser);
    open_game(&browser, &ada, &ada.begin(&lamp_story(5)));
    assert_eq!(browser.eval("leaf.clientHeight / parseFloat(getComputedStyle(leaf).lineHeight) >= 10"), true);
    assert_eq!(
        browser.eval("document.documentElement.scrollHeight <= 360 && send.getBoundingClientRect().bottom <= 360"),
        true
    );

    browser.click("[data-word=take]");
    browser.run(
        "const text = document.querySelector('#transcript p').firstChild;
        const word = new Range();
        word.setStart(text, text.data.indexOf('hall'));
        word.setEnd(text, text.data.indexOf('hall') + 4);
        const { x, y } = word.getBoundingClientRect();
        text.parentNode.dispatchEvent(new MouseEvent('click', { bubbles: true, clientX: x + 9, clientY: y + 9 }))",
    );
    browser.click("#send");
    browser.sees(".command", "take hall");
    browser.click("#recall");
    assert_eq!(browser.eval("document.activeElement.value"), "take hall");

    browser.run(&format!("document.querySelector('{FIELD}').value = ''"));
    browser.fill(FIELD, &format!("menu{ENTER}"));
    browser.wait_for("#keys");
    assert!(!browser.text("#transcript").contains("Taken"));
    browser.press(&format!("undo{ENTER}"));
    browser.sees("#transcript", "Undone: “menu”");
    assert!(!browser.text("#transcript").contains("Key"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_long_reply_opens_at_its_start_with_a_script_or_without() {
    let server = Server::start();
    let ada = server.member("ada");
    let view = ada.say(&ada.start("fiction", json!({})), "help");
    let browser = browser_of(&ada);
    open_keyboard(&browser);
    for is_disabled in [false, true] {
        browser.devtools("Emulation.setScriptExecutionDisabled", json!({"value": is_disabled}));
        open_game(&browser, &ada, &view);
        browser.devtools("Emulation.setScriptExecutionDisabled", json!({"value": false}));
        let top = "document.querySelector('.command').getBoundingClientRect().top - leaf.getBoundingClientRect().top";
        assert!((-1.0..40.0).contains(&browser.eval(top).as_f64().unwrap()));
        assert_eq!(browser.eval("leaf.classList.contains('scripted')"), !is_disabled);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_fires_a_timer_without_touching_what_is_typed_and_a_hidden_tab_does_not() {
    let server = Server::start();
    let ada = server.member("ada");
    let source = r#"read text words 1 tick -> g1; quit
        routine tick 0; inc 19; split_window 1; set_window 1; print "Tick "; print_num g3; set_window 0; rfalse"#;
    let view = ada.begin(&assemble(5, source));
    let browser = browser_of(&ada);
    open_game(&browser, &ada, &view);
    browser.fill(FIELD, "half typed");
    browser.wait_until("parseInt(upper.textContent.slice(5)) > 3");
    assert_eq!(browser.eval("[document.activeElement.value, transcript.children.length]"), json!(["half typed", 1]));

    browser.in_another_tab(|| {
        // A request that was already on its way may still arrive.
        let before = ada.reload(&view)["version"].as_i64().unwrap();
        std::thread::sleep(Duration::from_secs(2));
        assert!(ada.reload(&view)["version"].as_i64().unwrap() <= before + 1);
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_friend_follows_the_game_until_the_link_is_withdrawn() {
    let server = Server::start();
    let ada = server.member("ada");
    let view = ada.begin(&lamp_story(5));
    let browser = browser_of(&ada);
    open_game(&browser, &ada, &view);
    browser.click("[value=share]");
    browser.wait_for("#to-copy");
    let link = browser.eval("document.querySelector('#to-copy').value");
    drop(browser);

    let friend = Browser::open();
    friend.go(link.as_str().unwrap());
    ada.say(&view, "down");
    friend.sees("#transcript", "It smells of café.");
    assert_eq!(friend.text("#map .here"), "Cave");
    friend.become_a_phone();
    let mut faults = Vec::new();
    inspect(&friend, &mut faults);
    assert!(faults.is_empty(), "{faults:#?}");
    ada.call("DELETE", &format!("{}/broadcast", Client::path_of(&view)), "").expect(204);
    friend.sees("#following", "stopped sharing");
}
