//! A first visit, whose live game of Space Invasion must keep time to be ranked.

use serde_json::json;

use crate::browser::{Browser, ENTER, UP};
use crate::support::{PASSWORD, Server};

#[test]
#[ignore = "needs Chromium"]
fn a_guest_plays_each_game_to_its_end_signs_up_and_finds_three_scores() {
    let server = Server::start();
    let browser = Browser::open();
    browser.go(&server.url);
    browser.click(".offer.hangman button");
    browser.wait_for(".keyboard");
    browser.press("etaoinshrdlucmfwypvbgkqjxz");
    browser.click("[value=stop]:is([value=again] + *)");
    browser.wait_until("document.querySelector('#message').textContent.includes('Thank you')");

    browser.go(&format!("{}/fiction", server.url));
    browser.click("[value=lost-kite]");
    browser.fill("#prompt [name=command]", &format!("w. take axe. d. take corn. u. e{ENTER}"));
    browser.wait_for("[data-version='2']");
    browser.click(".chip[value=north]");
    browser.wait_for("[data-version='3']");
    browser.press(&format!("chop tree. n. give corn to goose. e. u. take kite{ENTER}"));
    assert_eq!(browser.text(".ending"), "You have won!");
    browser.press(&format!("{UP}{UP}"));
    assert_eq!(browser.eval("document.activeElement.value"), "north");

    browser.go(&server.url);
    browser.click(".offer.invaders button");
    browser.wait_for("#field[data-time]");
    browser.hold(' ');
    browser.wait_until("document.querySelector('dialog').open");
    browser.release(' ');
    let score = browser.text("#final-score");
    let first_game = browser.eval("location.pathname");
    browser.press(&ENTER.to_string());
    browser.wait_until(&format!("location.pathname !== {first_game} && !document.querySelector('dialog').open"));

    browser.click("[href^='/sign-up']");
    browser.fill("[name=name]", "Ada");
    browser.fill("[name=password]", &format!("{PASSWORD}{ENTER}"));
    browser.wait_for("#field[data-time]");
    browser.click("[href='/scores']");
    browser.wait_for("#history");
    let rows = browser.eval(
        "[...document.querySelectorAll('#history tbody tr')]
            .map((row) => row.cells[0].innerText + ' ' + row.cells[3].innerText)",
    );
    assert_eq!(rows[0], json!(format!("Space Invasion {score}")));
    assert_eq!(rows[1], "Stories 30");
    assert_eq!(rows.as_array().unwrap().len(), 3);
    assert_eq!(server.anonymous().get("leaderboards/invaders")["items"][0]["name"], "Ada");

    browser.click("[href^='/invaders/replays/']");
    browser.wait_for("#field[data-time]");
    browser.run("position.value = position.max - 60; position.dispatchEvent(new Event('input'))");
    browser.wait_until(&format!("curtain.innerText.includes('{score} points')"));
}
