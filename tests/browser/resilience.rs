//! Back, Enter, errors on a small screen, and browsers that lack what is new.

use serde_json::json;

use crate::browser::{Browser, ENTER};
use crate::support::{PASSWORD, Server, id};

/// Takes away what Safari 15.4 or Chrome 100 lacks, and blocks storage.
const OLD_BROWSER: &str = "
    delete AbortSignal.timeout;
    delete SubmitEvent.prototype.submitter;
    delete Navigator.prototype.userActivation;
    delete HTMLFormElement.prototype.requestSubmit;
    window.FormData = class extends FormData { constructor(form) { super(form); } };
    Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } });";

fn playing_as(server: &Server, token: &str) -> Browser {
    let browser = Browser::open();
    browser.devtools("Network.setCookie", json!({"name": "parlour", "value": token, "url": server.url}));
    browser
}

#[test]
#[ignore = "needs Chromium"]
fn every_game_plays_in_an_old_browser_with_storage_blocked() {
    let server = Server::start();
    let browser = Browser::open();
    browser.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": OLD_BROWSER}));
    for (game, press, result) in [
        ("hangman", "[value=q]", "[value=q]:disabled"),
        ("fiction", ".chip[value=look]", "[data-version='2']"),
        ("invaders", "#field[data-time] + #curtain", "#curtain[hidden]"),
    ] {
        browser.go(&server.url);
        browser.click(&format!(".offer.{game} button"));
        browser.click(press);
        browser.wait_for(result);
    }
    browser.click("#mute");
    browser.wait_until("field.dataset.time > 120 && mute.ariaPressed === 'true'");
}

#[test]
#[ignore = "needs Chromium"]
fn enter_saves_a_list_and_back_finds_what_was_typed_without_saving_it_twice() {
    let server = Server::start();
    let browser = Browser::open();
    browser.go(&format!("{}/hangman/lists/new", server.url));
    browser.fill("textarea", "ox\nyak");
    browser.click("[value=preview]");
    browser.fill("[name=name]", &format!("Week 1{ENTER}"));
    assert_eq!(browser.text("#notice"), "Saved.");
    assert_eq!(browser.text("h1"), "Week 1");
    browser.back();
    browser.wait_until("document.querySelector('[name=name]')?.value === 'Week 1'");
    browser.click("#save");
    browser.wait_for("#notice");
    assert_eq!(server.database.count("lists WHERE owner_id IS NOT NULL"), 1);

    browser.go(&format!("{}/hangman", server.url));
    browser.fill("[name=phrase]", "red panda");
    browser.click("[href='/scores']");
    browser.wait_for("[aria-label=Game]");
    browser.back();
    browser.wait_until("document.querySelector('[name=phrase]')?.value === 'red panda'");
    browser.reload();
    browser.wait_until("document.querySelector('[name=phrase]')?.value === 'red panda'");
}

#[test]
#[ignore = "needs Chromium"]
fn back_and_reload_show_again_a_page_that_answered_a_form() {
    let server = Server::start();
    let browser = Browser::open();
    let leave_and_come_back = || {
        browser.click(".brand");
        browser.wait_for(".offer");
        browser.back();
    };
    browser.go(&format!("{}/hangman/lists/new", server.url));
    browser.fill("textarea", "ox\nyak");
    browser.click("[value=preview]");
    browser.run("document.querySelectorAll('details').forEach((it) => { it.open = true })");
    browser.fill("[name=row_separator]", "tab");
    leave_and_come_back();
    browser.sees("h2", "2 words");
    browser.wait_across_pages("document.querySelector('[name=row_separator]').value === 'tab'");
    browser.reload();
    browser.sees("h2", "2 words");

    // A game's page is never kept, unless it is the answer to a form.
    browser.devtools("Emulation.setScriptExecutionDisabled", json!({"value": true}));
    browser.click(".brand");
    browser.click(".offer.hangman button");
    browser.fill("[name=phrase]", &format!("1234{ENTER}"));
    browser.wait_for("#refusal p");
    leave_and_come_back();
    browser.wait_across_pages("document.querySelector('[name=phrase]')?.value === '1234'");
}

#[test]
#[ignore = "needs Chromium"]
fn back_shows_the_next_player_nothing_of_the_last() {
    let server = Server::start();
    let ada = server.member("ada");
    let list = ada.call("POST", "hangman/lists", "vixen").expect(201);
    let browser = playing_as(&server, &ada.token);
    browser.go(&format!("{}/hangman/lists/{}/edit", server.url, id(&list)));
    browser.click("[href='/account']");
    browser.click("[action='/sign-out'] button");
    browser.wait_for(".greeting");
    browser.run("history.go(-2)");
    browser.wait_for("[autocomplete=username]");
}

#[test]
#[ignore = "needs Chromium"]
fn a_command_typed_after_a_sign_in_has_ended_is_played_on_signing_in() {
    let server = Server::start();
    let ada = server.member("ada");
    let browser = playing_as(&server, &ada.token);
    browser.go(&format!("{}/fiction/games/{}", server.url, id(&ada.start("fiction", json!({})))));
    ada.call("DELETE", "tokens/current", "").expect(204);
    browser.fill("#prompt [name=command]", &format!("take umbrella{ENTER}"));
    // The story's page has a field called `name` too, for a save, and it is there until the sign-in page comes.
    browser.fill("[autocomplete=username]", "ada");
    browser.fill("[name=password]", &format!("{PASSWORD}{ENTER}"));
    assert_eq!(browser.text(".command"), "take umbrella");
}

#[test]
#[ignore = "needs Chromium"]
fn a_wrong_solve_keeps_the_focus_and_a_screen_reader_is_told_of_hints_and_keys() {
    let server = Server::start();
    let player = server.guest();
    let browser = playing_as(&server, &player.token);
    let game = player.guess(&player.hangman("word,hint\nowl,It hoots"), "oz");
    browser.go(&format!("{}/hangman/games/{}", server.url, id(&game)));
    browser.click("[value=hint]");
    browser.wait_until("document.querySelector('#spoken-hint[role=status]').textContent === 'Hint: It hoots'");
    let labels = browser.eval("[...document.querySelectorAll('.keyboard :disabled')].map((key) => key.ariaLabel)");
    assert_eq!(labels, json!(["O, found", "Z, missed"]));
    browser.fill("[name=phrase]", &format!("oak{ENTER}"));
    browser.wait_until("message.textContent.includes('not it')");
    browser.press(&format!("owl{ENTER}"));
    browser.wait_until("message.textContent.includes('Yes, that is it')");
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone_an_error_and_the_field_at_fault_are_both_in_view() {
    let server = Server::start();
    let browser = Browser::open();
    browser.become_a_phone();
    browser.go(&format!("{}/hangman", server.url));
    browser.fill("[name=phrase]", &format!("1234{ENTER}"));
    browser.wait_for("#refusal p");
    browser.wait_until("document.activeElement.name === 'phrase' && document.activeElement.value === '1234'");
    let boxes = "[refusal, document.activeElement].map((it) => it.getBoundingClientRect())";
    let is_seen = format!(
        "(([error, field]) => error.top >= 0 && error.bottom <= field.top && field.bottom <= innerHeight)({boxes})"
    );
    assert_eq!(browser.eval(&is_seen), true);
}
