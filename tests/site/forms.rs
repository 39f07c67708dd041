//! Forms that are sent twice, refused, or sent after a sign-in has ended.

use reqwest::blocking::multipart::{Form, Part};
use serde_json::json;

use crate::id;
use crate::support::{Client, PASSWORD, Page, Server, together};

const ADA: [(&str, &str); 2] = [("name", "ada"), ("password", PASSWORD)];

/// A browser in which Ada has signed in, and the path of her list.
fn teacher(server: &Server) -> (Client, String) {
    let list = server.member("ada").call("POST", "hangman/lists", "ox").expect(201);
    let browser = server.anonymous();
    Page::post(&browser, "/sign-in", &ADA);
    (browser, format!("/hangman/lists/{}", id(&list)))
}

#[test]
fn a_newcomers_first_form_sent_at_once_to_two_servers_makes_one_guest_with_one_game() {
    let one = Server::start();
    let other = Server::on(&one.database, &[]);
    let home = Page::at(&one.anonymous(), "/");
    let games = together(6, |number| home.send(&[&one, &other][number % 2].anonymous(), ".hangman form", &[]));
    assert!(games.iter().all(|game| game.reply.status == 200 && game.path == games[0].path));
    assert_eq!(["players", "sessions"].map(|table| one.database.count(table)), [1, 1]);
}

#[test]
fn a_second_sign_up_signs_in_a_browser_that_missed_the_first_answer() {
    let server = Server::start();
    let guest = server.guest();
    guest.hangman("ox");
    let browser = || server.anonymous().with_cookie(&guest.token);
    let form = Page::at(&browser(), "/sign-up");
    for _ in 0..2 {
        assert_eq!(form.send(&browser(), "[name=name]", &ADA).all(".who bdi"), ["ada"]);
    }
    assert_eq!(["players", "tokens"].map(|table| server.database.count(table)), [1, 1]);
}

#[test]
fn a_token_is_shown_again_to_a_second_click_and_not_to_the_next_player() {
    let server = Server::start();
    let (browser, _) = teacher(&server);
    let account = Page::at(&browser, "/account");
    let make = || account.send(&browser, "[name=name]", &[("name", "bot")]);
    let secret = make().all("#to-copy");
    assert_eq!(secret.len(), 1);
    assert_eq!(make().all("#to-copy"), secret);
    assert!(Page::at(&browser, "/account").all("#to-copy").is_empty());
    Page::post(&browser, "/sign-out", &[]);
    assert!(!make().reply.text.contains(&secret[0]));
    assert_eq!(server.database.count("tokens WHERE name = 'bot'"), 1);
}

#[test]
fn an_old_form_works_afresh_once_its_sign_in_or_its_game_has_ended() {
    let server = Server::start();
    server.member("ada");
    let browser = server.anonymous();
    let form = Page::at(&browser, "/sign-in");
    for _ in 0..2 {
        assert_eq!(form.send(&browser, "[name=name]", &ADA).all(".who bdi"), ["ada"]);
        Page::post(&browser, "/sign-out", &[]);
    }
    let home = Page::at(&browser, "/");
    let game = home.send(&browser, ".hangman form", &[]);
    assert_eq!(home.send(&browser, ".hangman form", &[]).path, game.path);
    game.send(&browser, "[value=stop]", &[("action", "stop")]);
    assert_ne!(home.send(&browser, ".hangman form", &[]).path, game.path);
}

#[test]
fn an_edit_waits_through_a_sign_in_that_has_ended() {
    let server = Server::start();
    let (browser, list) = teacher(&server);
    let editor = Page::at(&browser, &format!("{list}/edit"));
    Page::post(&browser, "/sign-out", &[]);
    let asked = editor.send(&browser, "textarea", &[("name", "Week 2"), ("word", "yak"), ("text", "emu")]);
    let asked_again = asked.send(&browser, "[name=password]", &[("name", "ada"), ("password", "a wrong one")]);
    let saved = asked_again.send(&browser, "[name=password]", &ADA);
    assert_eq!(saved.path, list);
    assert_eq!(saved.all("#notice"), ["Saved."]);
    assert_eq!(saved.all("h1"), ["Week 2"]);
    assert_eq!(Page::at(&browser, &editor.path).all("[name=word]")[..3], ["yak", "emu", ""]);
}

#[test]
fn an_edit_of_a_list_that_has_gone_gives_its_text_back() {
    let server = Server::start();
    let (browser, list) = teacher(&server);
    Page::post(&browser, &format!("{list}/delete"), &[]);
    let refused = Page::post(&browser, &format!("{list}/edit"), &[("name", "Mine"), ("text", "yak\nemu")]);
    assert_eq!(refused.reply.status, 404);
    assert_eq!(refused.all("textarea"), ["yak\nemu"]);
}

#[test]
fn a_form_that_meets_an_outage_can_be_sent_again() {
    let server = Server::start();
    let browser = server.anonymous();
    let welcome = Page::at(&browser, "/hangman");
    server.database.execute("ALTER TABLE receipts RENAME TO hidden");
    let failed = welcome.send(&browser, "[name=phrase]", &[("phrase", "red panda")]);
    server.database.execute("ALTER TABLE hidden RENAME TO receipts");
    assert_eq!(failed.reply.status, 500);
    assert_eq!(failed.send(&browser, "[name=carried]", &[]).follow(&browser, "Edit").all("[name=word]"), ["red panda"]);
}

#[test]
fn signing_in_returns_to_a_bookmark_of_results_or_any_other_page() {
    let server = Server::start();
    let (_, list) = teacher(&server);
    let sign_in = |browser: &Client, page: Page| page.send(browser, "[name=name]", &ADA).path;
    let browser = server.anonymous();
    assert_eq!(sign_in(&browser, Page::at(&browser, &list).follow(&browser, "Sign in")), list);
    for path in [&format!("{list}/edit"), "/games?page=2"] {
        let browser = server.anonymous();
        assert_eq!(sign_in(&browser, Page::at(&browser, path)), path);
    }
    for elsewhere in ["//a.example", "/%5Ca.example", "/%09/a.example", "https://a.example"] {
        assert_eq!(Page::post(&browser, &format!("/sign-in?next={elsewhere}"), &ADA).path, "/");
    }
}

#[test]
fn a_stale_editor_asks_before_it_overwrites() {
    let server = Server::start();
    let (browser, list) = teacher(&server);
    let open = || Page::at(&browser, &format!("{list}/edit"));
    let save = |tab: &Page, text| tab.send(&browser, "textarea", &[("name", "Mine"), ("word", text)]);
    let stale = open();
    let fresh = open();
    save(&fresh, "newer");
    let asked = save(&stale, "older");
    assert_eq!(asked.reply.status, 409);
    assert_eq!(asked.all("[name=word]"), ["older"]);
    assert_eq!(open().all("[name=word]")[0], "newer");
    save(&asked, "older");
    assert_eq!(open().all("[name=word]")[0], "older");
}

#[test]
fn the_editor_shows_every_error_by_the_line_that_the_owner_sees() {
    let server = Server::start();
    let (browser, list) = teacher(&server);
    let edit = |name, words: &[&str]| {
        let mut fields = vec![("name", name)];
        fields.extend(words.iter().map(|&word| ("word", word)));
        Page::post(&browser, &format!("{list}/edit"), &fields)
    };
    let refused = edit(" ", &["", "ox", "", "42", "yak", "OX"]);
    assert_eq!(
        refused.all("#mistakes li"),
        ["Line 4: “42” cannot be used: it has no letter to guess.", "Line 6: “OX” cannot be used: it repeats line 2."]
    );
    assert!(refused.says("name needs"));
    assert_eq!(refused.all("[autofocus][name=name]").len(), 1);
    assert_eq!(edit("Sums", &["1", "2", "3"]).all("#mistakes li").len(), 3);
}

#[test]
fn pasted_text_survives_a_refused_file_beside_it() {
    let server = Server::start();
    let browser = server.anonymous();
    let form = Form::new().text("text", "ox\nyak").part("file", Part::text("%PDF-1.7").file_name("words.pdf"));
    let refused = Page::upload(&browser, "/hangman/lists/new", form);
    assert_eq!(refused.all("textarea"), ["ox\nyak"]);
    assert_eq!(refused.all("[name=source][checked]"), ["text"]);
    assert!(refused.send(&browser, "textarea", &[("text", "ox\nyak"), ("source", "text")]).says("2 words"));
}

#[test]
fn without_a_script_a_chip_pressed_twice_is_played_once_and_a_wrong_solve_keeps_the_focus() {
    let server = Server::start();
    let player = server.guest();
    let story = Page::at(&player, &format!("/fiction/games/{}", id(&player.start("fiction", json!({})))));
    let press_chip = || story.send(&player, "#chips", &[("command", "look")]);
    press_chip();
    let after_second_press = press_chip();
    assert_eq!(after_second_press.all(".command"), ["look"]);
    assert_eq!(after_second_press.all("#prompt [name=command]"), [""]);
    let game = Page::at(&player, &format!("/hangman/games/{}", id(&player.hangman("ox"))));
    assert_eq!(game.send(&player, "[name=phrase]", &[("phrase", "yak")]).all("[name=phrase][autofocus]").len(), 1);
}
