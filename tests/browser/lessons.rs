//! Each style of room, played by a host and three pupils: one in Arabic on a phone, one whose stream is held back as
//! by a proxy, and one without JavaScript.

use serde_json::{Value, json};

use crate::accessibility::inspect;
use crate::browser::{Browser, ENTER};
use crate::support::{Server, id};

struct Class {
    server: Server,
    host: Browser,
    arabic: Browser,
    held_back: Browser,
    plain: Browser,
    faults: Vec<Value>,
}

/// Clicks an element, even on a page that may be refreshing itself just then.
#[track_caller]
fn click_when_ready(browser: &Browser, selector: &str) {
    browser.wait_across_pages(&format!("((found) => !!found && !found.click())(document.querySelector({selector:?}))"));
}

impl Class {
    /// The host opens a room from a list's page, with `choose` at the form, and everyone joins.
    fn gather(phrases: &str, choose: impl Fn(&Browser)) -> Self {
        let server = Server::start();
        let host = Browser::open();
        let arabic = Browser::open();
        let held_back = Browser::open();
        let plain = Browser::open();

        let teacher = server.guest();
        let list = teacher.call("POST", "hangman/lists", phrases).expect(201);
        host.devtools("Network.setCookie", json!({"name": "parlour", "value": teacher.token, "url": server.url}));
        host.devtools("Emulation.setTimezoneOverride", json!({"timezoneId": "Asia/Kolkata"}));
        host.become_a_projector();
        host.go(&format!("{}/hangman/lists/{}", server.url, id(&list)));
        host.click("a[href*='rooms/new']");
        choose(&host);
        host.click(".setup > button");
        let code = host.text("#code");

        arabic.become_a_phone();
        held_back.devtools("Fetch.enable", json!({"patterns": [{"urlPattern": "*/events"}]}));
        plain.devtools("Emulation.setScriptExecutionDisabled", json!({"value": true}));
        for (pupil, nickname) in [(&arabic, "مريم"), (&held_back, "Held"), (&plain, "Plain")] {
            pupil.go(&format!("{}/join", server.url));
            if nickname == "مريم" {
                pupil.click(".languages [value=ar]");
                pupil.sees("h1", "انضم");
            }
            pupil.fill("[name=code]", &code.replace('\n', " ").to_lowercase());
            pupil.fill("[name=nickname]", &format!("{nickname}{ENTER}"));
            host.sees("#names", nickname);
        }
        plain.sees("#refresh", "Refresh");
        let mut class = Self { server, host, arabic, held_back, plain, faults: Vec::new() };
        class.inspect();
        class
    }

    fn inspect(&mut self) {
        for browser in [&self.host, &self.arabic] {
            // Colours are measured once every animation that has an end has ended.
            browser.eval(
                "Promise.allSettled(
                    document.getAnimations().filter((it) => it.animationName !== 'throb').map((it) => it.finished)
                ).then(() => 0)",
            );
            inspect(browser, &mut self.faults);
        }
    }

    fn end(mut self) {
        self.inspect();
        self.host.click("#results");
        self.host.wait_for("#grid");
        self.inspect();
        assert!(self.faults.is_empty(), "{:#?}", self.faults);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_race_goes_from_a_list_to_a_podium_through_a_reload_and_a_restart() {
    let mut class = Class::gather("word,hint\notter,It swims", |form| form.click("[name=seconds] [value='120']"));
    class.host.click("#next");
    class.arabic.sees(".keyboard", "T");
    class.arabic.press("tz");
    class.arabic.sees("#score", "15");
    class.arabic.fill("[name=phrase]", "ot");
    click_when_ready(&class.plain, ".keyboard [value=o]");
    class.plain.sees("#message", "O was found");
    class.held_back.fill("[name=phrase]", &format!("otter{ENTER}"));
    class.host.sees("#finders", "Held");
    class.inspect();
    assert_eq!(class.host.eval("document.querySelector('.pattern').textContent.trim()"), "");
    assert_eq!(class.host.eval("document.querySelector('#clock').textContent > 30"), true);

    class.server.kill();
    class.host.wait_across_pages("!document.querySelector('#offline').hidden");
    let listen = class.server.url.replace("http://", "");
    let restarted = Server::on(&class.server.database, &["--listen", &listen]);
    let _killed = std::mem::replace(&mut class.server, restarted);
    class.arabic.fill("[name=phrase]", &format!("ter{ENTER}"));
    class.host.sees("#count", "2 of 3");
    class.arabic.reload();
    class.arabic.sees("#score", "45");

    class.host.click("#reveal");
    class.host.sees(".hint", "It swims");
    class.held_back.sees("#standing", "Your place: 1");
    click_when_ready(&class.plain, "#refresh");
    class.plain.sees("#message", "It was “otter”");
    class.inspect();
    class.host.devtools(
        "Emulation.setEmulatedMedia",
        json!({"features": [{"name": "prefers-reduced-motion", "value": "reduce"}]}),
    );
    class.host.click("#next");
    class.host.sees(".podium", "Held");
    assert_eq!(
        class.host.eval("[document.getAnimations().length, document.body.innerText.includes('Plain')]"),
        json!([0, false])
    );
    class.plain.sees("#over", "10 points");
    class.end();
}

#[test]
#[ignore = "needs Chromium"]
fn a_class_in_teams_votes_and_the_host_renames_one_pupil_and_removes_another() {
    let mut class = Class::gather("ox", |form| {
        form.click("[for=together]");
        form.click("[name=teams] [value='2']");
    });
    class.host.click("#next");
    class.arabic.click(".keyboard [value=o]");
    class.host.sees("#votes", "O");
    click_when_ready(&class.plain, ".keyboard [value=z]");
    class.host.sees("#count", "2 of 3");
    class.inspect();
    class.held_back.click(".keyboard [value=o]");
    class.host.sees("#message", "O was found");
    class.plain.sees(".pattern", "o");

    class.host.click("a[href$='/players']");
    class.host.fill("#seat-1 [name=nickname]", &format!(" K{ENTER}"));
    class.arabic.sees("h1", "K");
    class.host.wait_for("#notice");
    class.inspect();
    class.host.click("#seat-2 summary");
    class.host.click("#seat-2 [value=remove]");
    class.held_back.sees("main .notice", "You no longer have a seat");
    class.host.click(".spread .button");
    class.arabic.click(".keyboard [value=x]");
    class.host.sees("#count", "1 of 2");
    class.host.click("#tally");
    class.host.sees("#count", "The class found it!");
    class.inspect();
    class.host.click("#next");
    class.host.sees(".podium", "Team 1");
    class.end();
}

#[test]
#[ignore = "needs Chromium"]
fn homework_is_done_over_two_sittings_and_then_practised() {
    let mut class = Class::gather("ox", |form| form.click("[for=homework]"));
    let days_open = "(Date.parse(document.querySelector('time').dateTime) - Date.now()) / 864e5";
    assert!((6.9..=7.0).contains(&class.host.eval(days_open).as_f64().unwrap()));
    for pupil in [&class.arabic, &class.held_back, &class.plain] {
        click_when_ready(pupil, "[value=next]");
        click_when_ready(pupil, ".keyboard [value=o]");
        pupil.sees("#score", "10");
        pupil.go(&format!("{}/join", class.server.url));
        click_when_ready(pupil, "#seats a");
        click_when_ready(pupil, "#carry-on");
        pupil.sees(".pattern", "o");
    }
    class.inspect();
    click_when_ready(&class.plain, ".keyboard [value=x]");
    class.plain.sees("#handed-in", "You found 1 of 1.");
    class.arabic.press("abcdefg");
    class.host.sees("#count", "Finished: 2");
    class.arabic.click("[value=practise]");
    class.arabic.fill("[name=phrase]", &format!("ox{ENTER}"));
    class.arabic.sees(".won", "x");
    assert_eq!(class.arabic.text("#score"), "-25");

    class.host.click("#ending summary");
    class.host.click("[value=finish]");
    class.held_back.sees("#over", "This homework has closed");
    class.host.sees(".podium", "Plain");
    class.end();
}
