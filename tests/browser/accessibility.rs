//! Every page, light and dark, against axe-core and a screen 320 px wide.

use serde_json::{Value, json};

use crate::browser::{Browser, ENTER};
use crate::support::{Class, PASSWORD, Room, Server, id};

/// Adds the faults of the page that a browser is on.
pub fn inspect(browser: &Browser, faults: &mut Vec<Value>) {
    browser.run(&std::fs::read_to_string("node_modules/axe-core/axe.min.js").expect("run `npm ci` first"));
    for scheme in ["light", "dark"] {
        browser.devtools(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
        );
        let found = browser.eval(
            "axe.run().then(({ violations }) => violations
                .filter(({ impact }) => impact === 'serious' || impact === 'critical')
                .map(({ id, nodes }) => `${id} at ${nodes[0].target}`)
                .concat(document.documentElement.scrollWidth > screen.width ? ['too wide'] : [])
                .map((fault) => `${location.pathname}: ${fault}`))",
        );
        faults.extend(found.as_array().unwrap().iter().map(|fault| json!([scheme, fault])));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn no_page_has_a_serious_fault_or_is_wider_than_a_phone() {
    let server = Server::start();
    let browser = Browser::open();
    let mut faults = Vec::new();
    let ada = server.member("Wolfeschlegelsteinhausenberger");
    server.command(&["players", "promote", "Wolfeschlegelsteinhausenberger"]);
    let long = ada.guess(&ada.hangman("Donaudampfschifffahrtsgesellschaftskapitän ahoi"), "az");
    let daily = ada.finish_round(&ada.start("hangman", json!({"daily": true})));
    ada.finish_round(&ada.start("hangman", json!({"list": long["list"]})));
    let lost = ada.finish_invaders(&ada.start("invaders", json!({})));
    let flying = ada.start("invaders", json!({"mode": "live"}));
    let waiting = ada.start("invaders", json!({"mode": "live", "online": true}));
    let watched = ada.send(&flying, "broadcast", json!({})).expect(201);
    let invited = server.guest().start("invaders", json!({"online": true}));
    let reading = ada.say(&ada.start("fiction", json!({})), "take umbrella. e");
    let story =
        ada.call("POST", "fiction/stories", include_str!("../../content/stories/lost-kite/story.toml")).expect(201);
    ada.call("POST", "me/tokens", json!({"name": "bot"})).expect(201);
    ada.call("POST", "admin/invitations", "").expect(201);
    ada.call("POST", "reports", json!({"kind": "list", "subject": long["list"], "reason": "Too long"})).expect(204);
    let room = Room::open(&ada, "ox", json!({"style": "race"}));
    room.join(&server.guest(), "Mo");

    let code = &room.code;
    let list = long["list"].as_str().unwrap();
    let invitation = invited["invitation"].as_str().unwrap();
    let long = id(&long);
    let daily = id(&daily);
    let lost = id(&lost);
    let flying = id(&flying);
    let waiting = id(&waiting);
    let watched = id(&watched);
    let reading = id(&reading);
    let story = id(&story);

    browser.become_a_phone();
    browser.go(&format!("{}/sign-in", server.url));
    inspect(&browser, &mut faults);
    browser.fill("[name=name]", "Wolfeschlegelsteinhausenberger");
    browser.fill("[name=password]", &format!("{PASSWORD}{ENTER}"));
    browser.wait_for(".greeting");
    let paths = format!(
        "/ /games /not-you /sign-up /account /nowhere /scores /leaderboards/invaders-bots \
         /players/wolfeschlegelsteinhausenberger /api/docs /hangman /hangman/games/{long} /hangman/games/{daily} \
         /hangman/lists/{list} /hangman/lists/{list}/edit /hangman/play/{list} /invaders /invaders/games/{flying} \
         /invaders/games/{lost} /invaders/replays/{lost} /invaders/games/{waiting} /invaders/games/{flying}/sharing \
         /invaders/live/{watched} /invaders/join/{invitation} /manual /manual/classroom /manual/api /join \
         /hangman/rooms /hangman/rooms/new /fiction /fiction/games/{reading} /fiction/stories/{story} \
         /fiction/editor /fiction/stories/{story}/edit /privacy /report/list/{list} /admin /admin/players \
         /admin/players/~1 /admin/lists /admin/lists/{list} /admin/rooms/{code} /admin/stories /admin/invitations \
         /admin/log /hangman/lists/new"
    );
    for path in paths.split_whitespace() {
        browser.go(&format!("{}{path}", server.url));
        if path == format!("/invaders/games/{lost}") {
            browser.wait_for("dialog[open]");
        }
        inspect(&browser, &mut faults);
    }
    browser.fill("textarea", "word;hint\nowl;hoots\n1;one");
    browser.click("[value=preview]");
    browser.wait_for("#skipped");
    inspect(&browser, &mut faults);
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
#[ignore = "needs Chromium"]
fn no_page_of_a_class_has_a_serious_fault_or_is_wider_than_a_phone() {
    let server = Server::start();
    let browser = Browser::open();
    let mut faults = Vec::new();
    let long_name = "Wolfeschlegelsteinhausenbergerdorff";
    let class = Class::make(&server.admin(), long_name, &[long_name, "Ben"]);
    let pupil = &class.pupils[0];
    Class::make(&class.teacher, "Owls", &[]);
    class.teacher.call("PATCH", &class.path(""), json!({"enrolling": true})).expect(200);
    for _ in 0..3 {
        class.set(json!({"title": long_name})).complete(&pupil.client, &["ox"]);
    }
    let homework = class.set(json!({"title": long_name}));
    class.set(json!({"style": "race"}));
    pupil.client.finish_invaders(&pupil.client.start("invaders", json!({})));
    browser.become_a_phone();
    let mut visit = |path: &str| {
        browser.go(&format!("{}{path}", server.url));
        inspect(&browser, &mut faults);
    };

    browser.go(&pupil.url);
    for path in ["/", "/scores", "/account", "/card", "/enrol", &class.page("boards"), &homework.page()] {
        visit(path);
    }
    browser.devtools("Network.setCookie", json!({"name": "parlour", "value": class.teacher.token, "url": server.url}));
    browser.go(&format!("{}{}", server.url, class.page("pupils")));
    browser.click("#pupils button");
    browser.wait_for("#cards li");
    for part in ["", "cards", "gradebook", "words", "settings", &format!("pupils/{}", pupil.id)] {
        visit(&class.page(part));
    }
    let setting = format!("/hangman/assignments/new?class={}", class.id);
    let admins_page = format!("/admin{}", class.page(""));
    for path in ["/", "/classes", &homework.page(), &setting, &admins_page, &class.page("pupils")] {
        visit(path);
    }
    browser.fill("[name=names]", "Smith, Ben\nJones, Ben");
    browser.click("[action$='/pupils/new'] button");
    browser.wait_for("#read");
    inspect(&browser, &mut faults);
    assert!(faults.is_empty(), "{faults:#?}");
}
