//! What people come to do, from the first page to the last.

use serde_json::json;

use crate::browser::Browser;
use crate::browser::ENTER;
use crate::support::Database;
use crate::support::Server;

#[test]
#[ignore = "needs Chromium"]
fn a_teacher_pastes_a_list_two_pupils_play_it_and_the_results_come_back() {
    let server = Server::start();
    let teacher = Browser::open();
    teacher.go(&format!("{}/hangman/lists/new", server.url));
    teacher.fill("textarea", "1. niño\n2. NIÑO\n3. 42");
    teacher.click("[value=preview]");
    assert!(teacher.text("#skipped").contains("Line 2"));
    teacher.run("document.querySelectorAll('details').forEach((it) => { it.open = true })");
    teacher.click("[name=language] [value=es]");
    teacher.sees("#choices", "Language: Spanish");
    teacher.click("#save");
    teacher.wait_for("#to-copy");
    let link = teacher.eval("document.getElementById('to-copy').value");

    let typist = Browser::open();
    let clicker = Browser::open();
    clicker.devtools("Emulation.setScriptExecutionDisabled", json!({"value": true}));
    for (pupil, nickname) in [(&typist, "Al"), (&clicker, "Mo")] {
        pupil.go(link.as_str().unwrap());
        pupil.fill("[name=nickname]", &format!("{nickname}{ENTER}"));
        pupil.wait_for(".keyboard");
    }
    typist.press("zzNíño");
    typist.wait_for("[value=again]");
    clicker.click("[value=a]");
    clicker.wait_for(".missed[value=a]");
    clicker.reload();
    clicker.back();
    clicker.go(&format!("{}/", server.url));
    clicker.click(".links a");
    for letter in "bcdef".chars() {
        clicker.click(&format!("[value={letter}]"));
        clicker.wait_for(&format!(".missed[value={letter}]"));
    }
    clicker.click("[value=g]");
    clicker.wait_for("[value=again]");

    teacher.reload();
    let players = teacher.text("#players tbody").replace("Report this ", "");
    assert!(players.starts_with("Al 1 of 1 0 35 35"), "{players}");
    assert!(players.contains("Mo 0 of 1 0 -35 -35"), "{players}");
    assert_eq!(teacher.text("#hardest tbody"), "niño 1 of 2 0");
}

#[test]
#[ignore = "needs Chromium"]
fn the_manual_can_be_tried_on_a_site_under_a_path() {
    let server = Server::on(&Database::new(), &["--public-url", "http://127.0.0.1/games"]);
    let browser = Browser::open();
    browser.go(&format!("{}/games/api/docs", server.url));
    for path in ["/api/v1/guests", "/api/v1/fiction/sessions", "/api/v1/fiction/sessions/{id}/commands"] {
        let form = format!(
            "[...document.querySelectorAll('[data-path=\"{path}\"]')]
                .find((it) => it.parentNode.textContent.includes('POST'))"
        );
        browser.wait_until(&form);
        browser.run(&format!("{form}.requestSubmit()"));
        browser.wait_until(&format!("{form}.querySelector('pre').textContent"));
        assert!(
            browser.eval(&format!("{form}.querySelector('pre').textContent")).as_str().unwrap().starts_with("20"),
            "{path}"
        );
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_teacher_says_what_her_columns_are_and_sees_the_words_as_she_goes() {
    let server = Server::start();
    let teacher = Browser::open();
    teacher.go(&format!("{}/hangman/lists/new", server.url));
    teacher.fill("textarea", "bridge;le pont (m);Town\ncloud;le nuage (m);Sky\nask Tom;later;x");
    teacher.click("[value=preview]");
    teacher.sees("#question h3", "Which column has the words to learn?");
    teacher.fill("[name=name]", "French");
    teacher.click("#column_2 [value=phrase]");
    teacher.sees("#words td", "le pont (m)");
    assert_eq!(teacher.eval("[column_1.value, document.activeElement.id]"), json!(["hint", "column_2"]));
    teacher.click("#row_1 [value=header]");
    teacher.sees("#count", "2 words");
    teacher.click("#undo");
    teacher.sees("#count", "3 words");
    teacher.click("#row_3 [value=left_out]");
    teacher.sees("#count", "2 words");
    teacher.click("[name=alternative][value*=drop_endings]");
    teacher.sees("#choices", "Drop what is in brackets");
    teacher.click("#save");
    teacher.sees("h1", "French");
    teacher.click("[href$='/edit']");
    teacher.wait_for(".rows");
    let cells = teacher.eval("[...document.querySelectorAll('[name=word], [name=hint]')].map((it) => it.value)");
    assert_eq!(cells.as_array().unwrap()[..5], ["le pont", "bridge", "le nuage", "cloud", ""]);
}
