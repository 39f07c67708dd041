//! Each style of room, played by a host and three pupils: one in Arabic on a phone, one whose stream is held back as
//! by a proxy, and one without JavaScript.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::access::inspect;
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

/// Waits for an element that has some words, through any number of page loads.
#[track_caller]
fn sees(browser: &Browser, selector: &str, words: &str) {
    tries(browser, &format!("document.querySelector({selector:?})?.textContent.includes({words:?})"));
}

/// Clicks an element, even on a page that may be refreshing itself just then.
#[track_caller]
fn presses(browser: &Browser, selector: &str) {
    tries(browser, &format!("((found) => !!found && !found.click())(document.querySelector({selector:?}))"));
}

#[track_caller]
fn tries(browser: &Browser, expression: &str) {
    let deadline = Instant::now() + Duration::from_secs(40);
    while browser.try_eval(expression) != Some(json!(true)) {
        assert!(Instant::now() < deadline, "{expression} in {:?}", browser.try_eval("document.body.innerText"));
        std::thread::sleep(Duration::from_millis(50));
    }
}

impl Class {
    /// The host opens a room from a list's page, with `choose` at the form, and everyone joins.
    fn gather(phrases: &str, choose: impl Fn(&Browser)) -> Self {
        let (server, [host, arabic, held_back, plain]) = (Server::start(), [(); 4].map(|()| Browser::open()));
        let teacher = server.guest();
        let list = teacher.call("POST", "hangman/lists", phrases).expect(201);
        host.devtools("Network.setCookie", json!({"name": "parlour", "value": teacher.token, "url": server.url}));
        host.devtools("Emulation.setTimezoneOverride", json!({"timezoneId": "Asia/Kolkata"}));
        let projector = json!({"width": 1024, "height": 768, "screenWidth": 1024, "screenHeight": 768, "deviceScaleFactor": 1, "mobile": false});
        host.devtools("Emulation.setDeviceMetricsOverride", projector);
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
                sees(pupil, "h1", "انضم");
            }
            pupil.fill("[name=code]", &code.replace('\n', " ").to_lowercase());
            pupil.fill("[name=nickname]", &format!("{nickname}{ENTER}"));
            sees(&host, "#names", nickname);
        }
        sees(&plain, "#refresh", "Refresh");
        let mut class = Self { server, host, arabic, held_back, plain, faults: Vec::new() };
        class.inspect();
        class
    }

    fn inspect(&mut self) {
        for browser in [&self.host, &self.arabic] {
            browser.eval("Promise.allSettled(document.getAnimations().filter((it) => it.animationName !== 'throb').map((it) => it.finished)).then(() => 0)");
            inspect(browser, &mut self.faults);
        }
    }

    fn end(mut self) {
        self.inspect();
        self.host.click("#results");
        self.host.text("#grid");
        self.inspect();
        assert!(self.faults.is_empty(), "{:#?}", self.faults);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_race_goes_from_a_list_to_a_podium_through_a_reload_and_a_restart() {
    let mut class = Class::gather("word,hint\notter,It swims", |form| form.click("[name=seconds] [value='120']"));
    class.host.click("#next");
    sees(&class.arabic, ".keyboard", "T");
    class.arabic.press("tz");
    sees(&class.arabic, "#score", "15");
    class.arabic.fill("[name=phrase]", "ot");
    presses(&class.plain, ".keyboard [value=o]");
    sees(&class.plain, "#message", "O was found");
    class.held_back.fill("[name=phrase]", &format!("otter{ENTER}"));
    sees(&class.host, "#finders", "Held");
    class.inspect();
    assert_eq!(class.host.eval("document.querySelector('.pattern').textContent.trim()"), "");
    assert_eq!(class.host.eval("document.querySelector('#clock').textContent > 30"), true);

    class.server.kill();
    tries(&class.host, "!document.querySelector('#offline').hidden");
    let listen = class.server.url.replace("http://", "");
    let restarted = Server::on(&class.server.database, &["--listen", &listen]);
    let _killed = std::mem::replace(&mut class.server, restarted);
    class.arabic.fill("[name=phrase]", &format!("ter{ENTER}"));
    sees(&class.host, "#count", "2 of 3");
    class.arabic.reload();
    sees(&class.arabic, "#score", "45");

    class.host.click("#reveal");
    sees(&class.host, ".hint", "It swims");
    sees(&class.held_back, "#standing", "Your place: 1");
    presses(&class.plain, "#refresh");
    sees(&class.plain, "#message", "It was “otter”");
    class.inspect();
    class.host.devtools(
        "Emulation.setEmulatedMedia",
        json!({"features": [{"name": "prefers-reduced-motion", "value": "reduce"}]}),
    );
    class.host.click("#next");
    sees(&class.host, ".podium", "Held");
    assert_eq!(
        class.host.eval("[document.getAnimations().length, document.body.innerText.includes('Plain')]"),
        json!([0, false])
    );
    sees(&class.plain, "#over", "10 points");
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
    sees(&class.host, "#votes", "O");
    presses(&class.plain, ".keyboard [value=z]");
    sees(&class.host, "#count", "2 of 3");
    class.inspect();
    class.held_back.click(".keyboard [value=o]");
    sees(&class.host, "#message", "O was found");
    sees(&class.plain, ".pattern", "o");

    class.host.click("a[href$='/players']");
    class.host.fill("#seat-1 [name=nickname]", &format!(" K{ENTER}"));
    sees(&class.arabic, "h1", "K");
    class.host.text("#notice");
    class.inspect();
    class.host.click("#seat-2 summary");
    class.host.click("#seat-2 [value=remove]");
    sees(&class.held_back, "main .notice", "You no longer have a seat");
    class.host.click(".spread .button");
    class.arabic.click(".keyboard [value=x]");
    sees(&class.host, "#count", "1 of 2");
    class.host.click("#tally");
    sees(&class.host, "#count", "The class found it!");
    class.inspect();
    class.host.click("#next");
    sees(&class.host, ".podium", "Team 1");
    class.end();
}

#[test]
#[ignore = "needs Chromium"]
fn homework_is_done_over_two_sittings_and_then_practised() {
    let mut class = Class::gather("ox", |form| form.click("[for=homework]"));
    let days_open = "(Date.parse(document.querySelector('time').dateTime) - Date.now()) / 864e5";
    assert!((6.9..=7.0).contains(&class.host.eval(days_open).as_f64().unwrap()));
    for pupil in [&class.arabic, &class.held_back, &class.plain] {
        presses(pupil, "[value=next]");
        presses(pupil, ".keyboard [value=o]");
        sees(pupil, "#score", "10");
        pupil.go(&format!("{}/join", class.server.url));
        presses(pupil, "#seats a");
        sees(pupil, ".pattern", "o");
    }
    class.inspect();
    presses(&class.plain, ".keyboard [value=x]");
    sees(&class.plain, "#handed-in", "You found 1 of 1.");
    class.arabic.press("abcdefg");
    sees(&class.host, "#count", "Finished: 2");
    class.arabic.click("[value=practise]");
    class.arabic.fill("[name=phrase]", &format!("ox{ENTER}"));
    sees(&class.arabic, ".won", "x");
    assert_eq!(class.arabic.text("#score"), "-25");

    class.host.click("#ending summary");
    class.host.click("[value=finish]");
    sees(&class.held_back, "#over", "This homework has closed");
    sees(&class.host, ".podium", "Plain");
    class.end();
}
