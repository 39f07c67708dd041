//! A story in Z-code, with its status line and a menu, on a phone.

use serde_json::Value;

use crate::accessibility::inspect;
use crate::browser::{Browser, ENTER, UP};
use crate::support::Server;
use parlour_testing::assembler::lamp_story;

#[test]
#[ignore = "needs Chromium"]
fn a_menu_takes_any_key_and_every_press_of_a_button_and_survives_a_reload() {
    let server = Server::start();
    let browser = Browser::open();
    let mut faults = Vec::new();
    let story = server.member("ada").begin(&lamp_story(5))["story"].clone();
    let turn =
        |version: u32| browser.eval(&format!("document.querySelector('[data-version=\"{version}\"]').textContent"));
    let wait_for =
        |version: u32| browser.wait_until(&format!("document.querySelector('[data-version=\"{version}\"]')"));
    browser.become_a_phone();
    browser.go(&format!("{}/fiction/stories/{}", server.url, story.as_str().unwrap()));
    browser.click("[name=story]");
    browser.fill("#prompt [name=command]", &format!("take{ENTER}"));
    wait_for(2);
    assert!(browser.text("#upper").contains("Score: 5"));
    assert_eq!(browser.eval("upper.scrollWidth <= upper.clientWidth && !transcript.querySelector('b')"), true);
    inspect(&browser, &mut faults);

    browser.press(&format!("menu{ENTER}"));
    browser.wait_for("#keys");
    browser.press(&format!("x{UP} "));
    wait_for(6);
    browser.run("for (const _ of [1, 2]) document.querySelector('#keys [value=down]').click()");
    wait_for(8);
    for (version, key) in (4..).zip([120, 129, 32, 130, 130]) {
        assert!(turn(version).as_str().unwrap().contains(&format!("Key {key}")), "{}", turn(version));
    }
    browser.reload();
    assert!(browser.text("#upper").contains("> About"));
    inspect(&browser, &mut faults);
    browser.click("#keys [value=q]");
    browser.wait_until("!document.querySelector('#keys')");
    browser.fill("#prompt [name=command]", &format!("take{ENTER}"));
    browser.wait_until("upper.textContent.includes('Score: 10')");
    assert_eq!(faults, Vec::<Value>::new());
}
