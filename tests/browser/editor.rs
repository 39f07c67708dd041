//! Writing a story in the browser.

use serde_json::json;

use crate::browser::{Browser, ENTER};
use crate::support::{Client, id};
use crate::support::{PASSWORD, Server};

const SOURCE: &str = "document.querySelector('[name=text]')";
const STARTER: &str = include_str!("../../content/starter.toml");

fn sign_in(browser: &Browser) {
    browser.fill("[autocomplete=username]", "ada");
    browser.fill("[name=password]", &format!("{PASSWORD}{ENTER}"));
}

fn replace(browser: &Browser, old: &str, new: &str) {
    let old = json!(old);
    let new = json!(new);
    browser.run(&format!(
        "{SOURCE}.value = {SOURCE}.value.replace({old}, {new}); {SOURCE}.dispatchEvent(new Event('input'))"
    ));
}

#[test]
#[ignore = "needs Chromium"]
fn an_author_edits_tries_and_publishes_and_loses_nothing_to_a_reload_or_a_lapsed_sign_in() {
    let server = Server::start();
    let browser = Browser::open();
    let ada = server.member("ada");
    browser.go(&format!("{}/fiction/editor", server.url));
    sign_in(&browser);
    browser.sees("#verdict", "Proved");
    browser.sees("#map", "Barn");
    browser.fill("#trying input", &format!("north{ENTER}"));
    browser.sees("#transcript", "Dust hangs");

    replace(&browser, "south = \"yard\"", "south = \"yrad\"");
    browser.sees("#mistakes", "Did you mean yard?");
    browser.click("#mistakes a");
    let caret_line = format!("{SOURCE}.value.slice(0, {SOURCE}.selectionStart).split('\\n').pop()");
    assert_eq!(browser.eval(&caret_line), "exits = { south = \"yrad\" }");
    assert_eq!(browser.eval("document.querySelector('#lines .mistake').textContent"), browser.eval(&caret_line));

    replace(&browser, "yrad", "yard");
    replace(&browser, "Dust hangs", "Dust dances");
    browser.sees("#transcript", "Dust dances");
    browser.reload();
    browser.sees("#transcript", "Dust dances");

    browser.devtools("Network.clearBrowserCookies", json!({}));
    replace(&browser, "Feeding Time", "Supper Time");
    browser.wait_until("!document.querySelector('#signed-out').hidden");
    browser.click("#signed-out a");
    sign_in(&browser);
    browser.wait_until("document.querySelector('#restored')?.hidden === false");

    // What another tab types comes through the browser's storage, as a frame's does.
    browser.run(
        "const other = document.body.appendChild(document.createElement('iframe')).contentWindow.localStorage;
         other.setItem(other.key(0), other.getItem(other.key(0)).replace('Supper Time', 'Tea Time'))",
    );
    browser.wait_until(&format!("{SOURCE}.value.includes('Tea Time')"));

    browser.click("[value=save]");
    browser.sees("h1", "Tea Time");
    browser.sees("#transcript", "Dust dances");
    assert_eq!(browser.eval("localStorage.length"), 0);
    assert_eq!(ada.items("fiction/stories").last().unwrap()["title"], "Tea Time");
}

/// An author with one story, whose editor is open in the browser. Gives the story's path under the API.
fn editing(server: &Server, browser: &Browser) -> (Client, String) {
    let ada = server.member("ada");
    let story = ada.call("POST", "fiction/stories", STARTER).expect(201);
    let path = format!("fiction/stories/{}", id(&story));
    browser.go(&format!("{}/{path}/edit", server.url));
    sign_in(browser);
    browser.sees("#map", "Barn");
    (ada, path)
}

fn titles(author: &Client) -> Vec<String> {
    let own = author.items("fiction/stories").into_iter().filter(|story| story["built_in"] == false);
    own.map(|story| story["title"].as_str().unwrap().to_owned()).collect()
}

#[test]
#[ignore = "needs Chromium"]
fn a_save_from_another_device_is_never_overwritten_by_an_old_draft() {
    let server = Server::start();
    let laptop = Browser::open();
    let (ada, path) = editing(&server, &laptop);
    let save_on_phone = |title| ada.call("PUT", &path, STARTER.replace("Feeding Time", title)).expect(200);

    // Trying a command changes nothing, and so leaves no draft of the text.
    laptop.fill("#trying input", &format!("north{ENTER}"));
    laptop.sees("#transcript", "Dust hangs");
    save_on_phone("Second");
    laptop.reload();
    laptop.sees("#transcript", "Dust hangs");
    assert_eq!(laptop.eval(&format!("[{SOURCE}.value.includes('Second'), restored.hidden]")), json!([true, true]));

    replace(&laptop, "Second", "Laptop");
    save_on_phone("Phone");
    laptop.reload();
    laptop.wait_until("document.querySelector('#conflict')?.hidden === false");
    let both_are_shown =
        format!("{SOURCE}.value.includes('Laptop') && document.querySelector('#saved-text').value.includes('Phone')");
    assert_eq!(laptop.eval(&both_are_shown), true);
    laptop.click("[value=save]");
    laptop.sees("#refusal", "saved elsewhere");
    assert_eq!(laptop.eval(&both_are_shown), true);
    assert_eq!(titles(&ada), vec!["Phone".to_owned()]);
    laptop.click("[value=save_as_new]");
    laptop.sees("h1", "Laptop");
    assert_eq!(titles(&ada), ["Laptop", "Phone"]);
}

#[test]
#[ignore = "needs Chromium"]
fn two_tabs_publish_one_story_and_the_draft_of_a_deleted_one_becomes_another() {
    let server = Server::start();
    let browser = Browser::open();
    let (ada, path) = editing(&server, &browser);
    replace(&browser, "Feeding Time", "Rescued");
    ada.call("DELETE", &path, "").expect(204);
    browser.reload();
    browser.wait_until(&format!("{SOURCE}.value.includes('Rescued')"));
    browser.click("[value=save]");
    browser.sees("h1", "Rescued");

    let new_story = format!("{}/fiction/editor", server.url);
    browser.go(&new_story);
    browser.in_another_tab(|| {
        browser.go(&new_story);
        browser.sees("#map", "Barn");
        replace(&browser, "Feeding Time", "Once");
        browser.click("[value=save]");
        browser.sees("h1", "Once");
    });
    browser.wait_until(&format!("{SOURCE}.value.includes('Once')"));
    replace(&browser, "Once", "Twice");
    browser.click("[value=save]");
    browser.sees("#refusal", "saved elsewhere");
    assert_eq!(titles(&ada), ["Once", "Rescued"]);
}
