//! Pupils' cards, and signing in with them.

use serde_json::json;

use crate::support::{Class, PASSWORD, Page, Pupil, Reply, Server};

#[test]
fn a_card_is_read_however_it_is_typed_and_a_wrong_one_is_refused() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana"]);
    let card = &class.pupils[0].card;
    let nobody = server.anonymous();
    for typed in [card.to_lowercase(), card.replace(' ', ""), format!("  {} ", card.replace(' ', "-"))] {
        let me = nobody.enter("tokens", json!({"card": typed})).get("me");
        assert_eq!(
            [&me["name"], &me["guest"], &me["pupil"]["class"]],
            [&json!("Ana"), &json!(false), &json!(class.id)]
        );
    }
    let backwards: String = card.chars().rev().collect();
    for typed in [&backwards, &card[1..], "", "\u{0}", &"C".repeat(5000)] {
        nobody.call("POST", "tokens", json!({"card": typed})).problem(401, "wrong_credentials");
    }
    nobody.call("POST", "tokens", json!({"card": card, "name": "ada"})).problem(422, "invalid");
    nobody.call("POST", "tokens", json!({"name": "Ana", "password": card})).problem(401, "wrong_credentials");
}

#[test]
fn a_cards_link_signs_in_and_leaves_its_secret_in_no_address_page_log_or_row() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana"]);
    let ana = &class.pupils[0];
    let secret = ana.card.replace(' ', "");
    let browser = server.anonymous();
    let reply = browser.call("GET", &ana.url, "");
    assert_eq!((reply.status, reply.header("location")), (303, "/"));
    assert_eq!(reply.header("cache-control"), "no-store");
    let home = Page::at(&browser, "/");
    assert!(home.says("Hello, Ana"));

    let wrong = Page::at(&server.anonymous(), &format!("/card/{}", &secret[1..]));
    assert!(wrong.path == "/card" && wrong.says("does not work"));
    for text in [&home.reply.text, &wrong.reply.text, &server.log()] {
        assert!(!text.contains(&secret[1..]));
    }
    assert_eq!(server.database.count("players WHERE card_hash IS NOT NULL"), 1);
    assert_eq!(server.database.count(&format!("players WHERE UPPER(card_hash) LIKE '%{secret}%'")), 0);
}

#[test]
fn a_new_card_ends_the_old_one_with_its_sign_ins_and_tokens_and_keeps_the_marks() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana", "Ben"]);
    let [ana, ben] = &class.pupils[..] else { unreachable!() };
    class.set(json!({})).complete(&ana.client, &["yak"]);
    let bot = ana.client.enter("me/tokens", json!({"name": "bot"}));

    let cards = class.teacher.call("POST", &class.path("cards"), json!({"pupils": [ana.id]})).expect(201);
    server.anonymous().call("POST", "tokens", json!({"card": ana.card})).expect(401);
    assert_eq!([&ana.client, &bot, &ben.client].map(|client| client.call("GET", "me", "").status), [401, 401, 200]);
    let renewed = Pupil::with_card(&server.url, &cards["items"][0]);
    assert_eq!(renewed.client.items("me/assignments")[0]["mark"], 2);
}

#[test]
fn a_sign_in_ends_with_the_browser_unless_the_device_is_the_pupils_own() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana"]);
    let card = ("card", class.pupils[0].card.as_str());
    let lasts = |reply: Reply| {
        let mut cookies = reply.headers.get_all("set-cookie").iter().map(|cookie| cookie.to_str().unwrap());
        cookies.find(|cookie| cookie.contains("Path") && cookie.starts_with("parlour=")).unwrap().contains("Max-Age")
    };
    assert!(lasts(server.anonymous().send_form("/card", &[card, ("own", "true")])));
    assert!(!lasts(server.anonymous().call("GET", &class.pupils[0].url, "")));
    let browser = server.anonymous();
    assert!(!lasts(browser.send_form("/card", &[card])));
    assert!(lasts(browser.send_form("/card/own-device", &[])));
}

#[test]
fn a_card_takes_the_browser_from_its_last_player_and_takes_nothing_of_theirs() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana", "Ben"]);
    let [ana, ben] = &class.pupils[..] else { unreachable!() };
    let guest = server.guest();
    guest.finish_round(&guest.start("hangman", json!({})));
    let computer = guest.with_cookie(&guest.token);
    Page::at(&computer, &ana.url);
    assert_eq!(ana.client.items("me/scores").len(), 0);
    assert_eq!(guest.items("me/scores").len(), 1);

    let computer = ana.client.with_cookie(&ana.client.token);
    let home = Page::at(&computer, &ben.url);
    assert!(home.says("Hello, Ben") && !home.reply.text.contains("Ana"));
    assert_eq!(home.reply.header("cache-control"), "no-store");
    ana.client.call("GET", "me", "").expect(401);
    assert_eq!(home.send(&computer, ".change-pupil", &[]).path, "/card");
    computer.call("GET", "me", "").expect(401);
}

#[test]
fn the_sheet_has_cards_that_work_and_only_the_sign_in_that_made_them_can_see_it() {
    let server = Server::start();
    let class = Class::make(&server.member("ada"), "4B", &["Ana", "Ben"]);
    let browser = class.teacher.with_cookie(&class.teacher.token);
    let roster = Page::at(&browser, &class.page("pupils"));
    let sheet = roster.send(&browser, "#pupils button", &[("pupil", &class.pupils[0].id.to_string())]);
    assert_eq!(sheet.all("#cards h2"), ["Ana"]);
    let printed = sheet.all("#cards .secret").remove(0);
    assert_eq!(server.anonymous().enter("tokens", json!({"card": printed})).get("me")["name"], "Ana");
    assert_eq!(Page::at(&browser, &sheet.path).all("#cards .secret"), [printed]);

    Page::at(&browser, "/account").send(&browser, "[action$='/sign-out']", &[]);
    let password = ("password", PASSWORD);
    Page::at(&browser, "/sign-in").send(&browser, "[name=password]", &[("name", "ada"), password]);
    assert!(Page::at(&browser, &sheet.path).says("only just after they are made"));
}
