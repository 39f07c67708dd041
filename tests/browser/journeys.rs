//! What people come to do, from the first page to the last.

use serde_json::json;

use crate::browser::{Browser, ENTER, UP};
use crate::support::{Database, PASSWORD, Server};

#[test]
#[ignore = "needs Chromium"]
fn a_guest_plays_each_game_to_its_end_signs_up_and_finds_three_scores() {
    let (server, browser) = (Server::start(), Browser::open());
    browser.go(&server.url);
    browser.click(".offer.hangman button");
    browser.text(".keyboard");
    browser.press("etaoinshrdlucmfwypvbgkqjxz");
    browser.click("[value=stop]:is([value=again] + *)");
    browser.until("document.querySelector('#message').textContent.includes('Thank you')");

    browser.go(&format!("{}/fiction", server.url));
    browser.click("[value=lost-kite]");
    browser.fill("#prompt [name=command]", &format!("w. take axe. d. take corn. u. e{ENTER}"));
    browser.text("[data-version='2']");
    browser.click(".chip[value=north]");
    browser.text("[data-version='3']");
    browser.press(&format!("chop tree. n. give corn to goose. e. u. take kite{ENTER}"));
    assert_eq!(browser.text(".ending"), "You have won!");
    browser.press(&format!("{UP}{UP}"));
    assert_eq!(browser.eval("document.activeElement.value"), "north");

    browser.go(&server.url);
    browser.click(".offer.invaders button");
    browser.text("#field[data-time]");
    browser.hold(' ');
    browser.until("document.querySelector('dialog').open");
    browser.release(' ');
    let (score, first_game) = (browser.text("#final-score"), browser.eval("location.pathname"));
    browser.press(&ENTER.to_string());
    browser.until(&format!("location.pathname !== {first_game} && !document.querySelector('dialog').open"));

    browser.click("[href^='/sign-up']");
    browser.fill("[name=name]", "Ada");
    browser.fill("[name=password]", &format!("{PASSWORD}{ENTER}"));
    browser.text("#field[data-time]");
    browser.click("[href='/scores']");
    browser.text("#history");
    let rows = browser.eval("[...document.querySelectorAll('#history tbody tr')].map((row) => row.cells[0].innerText + ' ' + row.cells[3].innerText)");
    assert_eq!(
        (&rows[0], &rows[1], rows.as_array().unwrap().len()),
        (&json!(format!("Space Invasion {score}")), &json!("Stories 30"), 3)
    );
    assert_eq!(server.anonymous().get("leaderboards/invaders")["items"][0]["name"], "Ada");

    browser.click("[href^='/invaders/replays/']");
    browser.text("#field[data-time]");
    browser.run("position.value = position.max - 60; position.dispatchEvent(new Event('input'))");
    browser.until(&format!("curtain.innerText.includes('{score} points')"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_teacher_pastes_a_list_two_pupils_play_it_and_the_results_come_back() {
    let (server, teacher) = (Server::start(), Browser::open());
    teacher.go(&format!("{}/hangman/lists/new", server.url));
    teacher.fill("textarea", "1. niño\n2. NIÑO\n3. 42");
    teacher.click("[value=preview]");
    assert!(teacher.text("#skipped").contains("Line 2"));
    teacher.click("[name=language] [value=es]");
    teacher.click("[value=save]");
    teacher.text("#to-copy");
    let link = teacher.eval("document.getElementById('to-copy').value");

    let (typist, clicker) = (Browser::open(), Browser::open());
    clicker.devtools("Emulation.setScriptExecutionDisabled", json!({"value": true}));
    for (pupil, nickname) in [(&typist, "Al"), (&clicker, "Mo")] {
        pupil.go(link.as_str().unwrap());
        pupil.fill("[name=nickname]", &format!("{nickname}{ENTER}"));
        pupil.text(".keyboard");
    }
    typist.press("zzNíño");
    typist.text("[value=again]");
    clicker.click("[value=a]");
    clicker.text(".missed[value=a]");
    clicker.reload();
    clicker.back();
    clicker.go(&format!("{}/", server.url));
    clicker.click(".links a");
    for letter in "bcdef".chars() {
        clicker.click(&format!("[value={letter}]"));
        clicker.text(&format!(".missed[value={letter}]"));
    }
    clicker.click("[value=g]");
    clicker.text("[value=again]");

    teacher.reload();
    let players = teacher.text("#players tbody").replace("Report this ", "");
    assert!(players.starts_with("Al 1 of 1 0 35 35") && players.contains("Mo 0 of 1 0 -35 -35"), "{players}");
    assert_eq!(teacher.text("#hardest tbody"), "niño 1 of 2 0");
}

#[test]
#[ignore = "needs Chromium"]
fn the_manual_can_be_tried_on_a_site_under_a_path() {
    let (server, browser) =
        (Server::on(&Database::new(), &["--public-url", "http://127.0.0.1/games"]), Browser::open());
    browser.go(&format!("{}/games/api/docs", server.url));
    for path in ["/api/v1/guests", "/api/v1/fiction/sessions", "/api/v1/fiction/sessions/{id}/commands"] {
        let form = format!(
            "[...document.querySelectorAll('[data-path=\"{path}\"]')].find((it) => it.parentNode.textContent.includes('POST'))"
        );
        browser.until(&form);
        browser.run(&format!("{form}.requestSubmit()"));
        browser.until(&format!("{form}.querySelector('pre').textContent"));
        assert!(
            browser.eval(&format!("{form}.querySelector('pre').textContent")).as_str().unwrap().starts_with("20"),
            "{path}"
        );
    }
}

#[test]
#[ignore = "needs Chromium"]
fn another_reading_of_a_list_is_one_click_away_and_is_the_one_that_is_saved() {
    let (server, teacher) = (Server::start(), Browser::open());
    teacher.go(&format!("{}/hangman/lists/new", server.url));
    teacher.fill("textarea", "Jaws: The Revenge\nMission: Impossible");
    teacher.click("[value=preview]");
    assert!(teacher.text(".alternatives").contains("Mission hint: Impossible"));
    teacher.click("[name=alternative]");
    teacher.text("[name=layout] [value=pairs][selected]");
    teacher.click("[value=save]");
    teacher.click("[href$='/edit']");
    assert_eq!(teacher.text("textarea").trim(), "Jaws | The Revenge\nMission | Impossible");
}
