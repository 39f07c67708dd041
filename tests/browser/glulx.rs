//! A story in Glulx, with pictures, a side window and a link, on a phone.

use parlour_testing::glulx::{gallery, gallery_blorb};
use serde_json::Value;

use crate::accessibility::inspect;
use crate::browser::{Browser, ENTER};
use crate::support::Server;

#[test]
#[ignore = "needs Chromium"]
fn pictures_and_side_windows_fit_a_phone_and_a_link_is_followed_once() {
    let server = Server::start();
    let browser = Browser::open();
    let mut faults = Vec::new();
    let story = server.member("ada").begin(&gallery_blorb(&gallery(), 0))["story"].clone();
    browser.become_a_phone();
    browser.go(&format!("{}/fiction/stories/{}", server.url, story.as_str().unwrap()));
    browser.click("[name=story]");
    browser.fill("#prompt [name=command]", &format!("hang{ENTER}"));
    browser.sees("#beside", "One <i>painting</i>.");
    browser.wait_until("transcript.querySelector('img')?.naturalWidth === 2");
    let fits = "[...document.querySelectorAll('.drawing, .pane, #leaf')].map((part) => part.getBoundingClientRect())
        .filter(({ left, right, height }) => left >= 0 && right <= innerWidth && height > 20).length";
    assert_eq!(browser.eval(fits), 3);

    browser.fill("#prompt [name=command]", &format!("catalogue{ENTER}"));
    browser.wait_for(".story-link");
    inspect(&browser, &mut faults);
    browser.run("for (const _ of [1, 2]) document.querySelector('.story-link').click()");
    browser.sees("#transcript", "You follow link 7");
    assert_eq!(browser.eval("[refusal.textContent.trim(), document.forms.prompt.command.value].join('')"), "");
    assert_eq!(faults, Vec::<Value>::new());
}
