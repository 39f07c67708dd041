//! Writing a story in the browser.

use serde_json::json;

use crate::browser::{Browser, ENTER};
use crate::support::{PASSWORD, Server};

const SOURCE: &str = "document.querySelector('textarea')";

fn sign_in(browser: &Browser) {
    browser.fill("[name=name]", "ada");
    browser.fill("[name=password]", &format!("{PASSWORD}{ENTER}"));
}

fn replace(browser: &Browser, old: &str, new: &str) {
    let (old, new) = (json!(old), json!(new));
    browser.run(&format!(
        "{SOURCE}.value = {SOURCE}.value.replace({old}, {new}); {SOURCE}.dispatchEvent(new Event('input'))"
    ));
}

fn until_it_says(browser: &Browser, selector: &str, words: &str) {
    browser.until(&format!("document.querySelector('{selector}')?.textContent.includes({})", json!(words)));
}

#[test]
#[ignore = "needs Chromium"]
fn an_author_edits_tries_and_publishes_and_loses_nothing_to_a_reload_or_a_lapsed_sign_in() {
    let (server, browser) = (Server::start(), Browser::open());
    let ada = server.member("ada");
    browser.go(&format!("{}/fiction/editor", server.url));
    sign_in(&browser);
    until_it_says(&browser, "#verdict", "Proved");
    until_it_says(&browser, "#map", "Barn");
    browser.fill("#trying input", &format!("north{ENTER}"));
    until_it_says(&browser, "#transcript", "Dust hangs");

    replace(&browser, "south = \"yard\"", "south = \"yrad\"");
    until_it_says(&browser, "#mistakes", "Did you mean yard?");
    browser.click("#mistakes a");
    let caret_line = format!("{SOURCE}.value.slice(0, {SOURCE}.selectionStart).split('\\n').pop()");
    assert_eq!(browser.eval(&caret_line), "exits = { south = \"yrad\" }");
    assert_eq!(browser.eval("document.querySelector('#lines .mistake').textContent"), browser.eval(&caret_line));

    replace(&browser, "yrad", "yard");
    replace(&browser, "Dust hangs", "Dust dances");
    until_it_says(&browser, "#transcript", "Dust dances");
    browser.reload();
    until_it_says(&browser, "#transcript", "Dust dances");

    browser.devtools("Network.clearBrowserCookies", json!({}));
    replace(&browser, "Feeding Time", "Supper Time");
    browser.until("!document.querySelector('#signed-out').hidden");
    browser.click("#signed-out a");
    sign_in(&browser);
    browser.until("document.querySelector('#restored')?.hidden === false");

    // What another tab types comes through the browser's storage, as a frame's does.
    browser.run(
        "const other = document.body.appendChild(document.createElement('iframe')).contentWindow.localStorage;
         other.setItem(other.key(0), other.getItem(other.key(0)).replace('Supper Time', 'Tea Time'))",
    );
    browser.until(&format!("{SOURCE}.value.includes('Tea Time')"));

    browser.click("[value=save]");
    until_it_says(&browser, "h1", "Tea Time");
    until_it_says(&browser, "#transcript", "Dust dances");
    assert_eq!(browser.eval("localStorage.length"), 0);
    assert_eq!(ada.items("fiction/stories").last().unwrap()["title"], "Tea Time");
}
