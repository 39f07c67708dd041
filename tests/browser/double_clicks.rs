//! Every form that changes something, found by following the site's links, and clicked twice on a slow line.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Mutex;
use std::time::Duration;

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::proxy::Proxy;
use crate::support::{Class, Database, PASSWORD, Room, Server, id, numbers, parlour, together};

/// Long enough that the second click comes before the answer to the first, even on a busy machine.
const SLOW_ROUND_TRIP_MS: u64 = 400;

/// A room's page takes the same button pressed again within 400 ms for a double click, even as Lock and then Unlock.
const PAUSE_BETWEEN_PRESSES: Duration = Duration::from_millis(500);

/// Most of the time goes in waiting for pages, so several browsers share the forms between them.
const BROWSERS: usize = 3;

/// How much there is of each thing that a form can make, change or take away.
const STORED: [&str; 20] = [
    "players",
    "players WHERE name_key IS NOT NULL",
    "tokens",
    "lists",
    "editions",
    "stories",
    "story_saves",
    "sessions",
    "sessions WHERE discarded = 1",
    "session_log",
    "results",
    "rooms",
    "room_seats",
    "classes",
    "class_teachers",
    "class_applicants",
    "assignments",
    "practice_lists",
    "practice_words",
    "practice_days WHERE answers > 1",
];

#[derive(Clone, Copy, Debug)]
enum Who {
    Nobody,
    Guest,
    /// With a guest's games set aside on the same browser.
    Member,
}

/// A site with one of everything, which can be put back as it was.
struct SampleSite {
    backup: std::sync::Arc<Database>,
    member: String,
    guest: String,
    /// A room that anyone can join.
    code: String,
    /// A pupil's card, and the code for asking to join their class.
    card: String,
    class_code: Value,
    /// The file of a saved game.
    save: Vec<u8>,
}

impl SampleSite {
    fn new() -> Self {
        let server = Server::on(&Database::sqlite(), &[]);
        let member = server.member("ada");
        let guest = server.guest();
        let list = member.guess(&member.hangman("word,hint\nox,It lows"), "ox")["list"].clone();
        for player in [&member, &guest] {
            player.start("hangman", json!({"list": list, "nickname": "Mo"}));
        }
        let story = member.call("POST", "fiction/stories", include_str!("../../content/stories/lost-kite/story.toml"));
        member.start("fiction", json!({"story": id(&story.expect(201))}));
        member.call("POST", "me/tokens", json!({"name": "bot"})).expect(201);
        let race = Room::open(&member, "ox", json!({"style": "race"}));
        race.join(&guest, "Mo");
        race.play(&member, "rounds", json!({}));
        race.guess(&guest, "bcdefgh");
        let homework = Room::open(&member, "word,hint\nyak,It grunts", json!({"style": "homework"}));
        homework.join(&guest, "Mo");
        let test =
            Room::open(&member, "word,hint\nyak,It grunts", json!({"activity": "spelling", "style": "homework"}));
        let speller = test.join(&server.guest(), "Jo");
        test.play(&speller, "rounds", json!({}));
        test.play(&speller, "guesses", json!({"phrase": "yack"}));
        member.call("POST", "me/practice", json!({"list": list})).expect(200);
        let class = Class::make(&member, "4B", &["Ana"]);
        class.set(json!({})).complete(&class.pupils[0].client, &["ox"]);
        let opened = member.call("PATCH", &class.path(""), json!({"enrolling": true})).expect(200);
        let class_code = opened["enrolment_code"].clone();
        server.guest().call("POST", "enrolments", json!({"code": class_code, "name": "Ben"})).expect(204);
        let bob = server.member("bob");
        let reading = bob.start("fiction", json!({"story": "stopped-minute"}));
        let saved = bob.send(&reading, "saves", json!({})).expect(201);
        let save_path = format!("fiction/saves/{}/file", id(&saved));
        let save = bob.download(&save_path);
        let backup = Database::sqlite();
        assert!(parlour(&["backup", &backup.address, "--database", &server.database.address], "").status.success());
        let card = class.pupils[0].card.clone();
        Self { backup, member: member.token, guest: guest.token, code: homework.code, card, class_code, save }
    }

    fn open(&self, browser: &Browser, who: Who) -> (Server, Proxy) {
        let database = Database::sqlite();
        std::fs::copy(&self.backup.address, &database.address).unwrap();
        let server = Server::on(&database, &[]);
        let proxy = Proxy::to(&server.url, 0);
        browser.devtools("Network.clearBrowserCookies", json!({}));
        let tokens = match who {
            Who::Nobody => &[][..],
            Who::Guest => &[&self.guest],
            Who::Member => &[&self.member, &self.guest],
        };
        let site_mark = &self.guest[6..12];
        for (name, token) in ["parlour".into(), format!("parlour_guest_{site_mark}")].iter().zip(tokens) {
            browser.devtools("Network.setCookie", json!({"name": name, "value": token, "url": proxy.url}));
        }
        (server, proxy)
    }
}

/// A form's button, with the way to it: a page, and the buttons that are pressed from there on.
#[derive(Clone, Debug)]
struct Route {
    who: Who,
    path: String,
    buttons: Vec<u64>,
}

/// What a browser was left with.
#[derive(Debug, PartialEq)]
struct Outcome {
    stored: [i64; STORED.len()],
    moves: i64,
    page: Value,
}

fn follow(site: &SampleSite, browser: &Browser, route: &Route, clicks: u32) -> (Outcome, Value) {
    let (server, proxy) = site.open(browser, route.who);
    browser.go(&format!("{}{}", proxy.url, route.path));
    for (step, button) in (1..).zip(&route.buttons) {
        if step > 1 {
            std::thread::sleep(PAUSE_BETWEEN_PRESSES);
        }
        let story = include_str!("../../content/stories/lost-kite/story.toml");
        let times = if step == route.buttons.len() { clicks } else { 1 };
        proxy.set_round_trip(if times > 1 { SLOW_ROUND_TRIP_MS } else { 0 });
        let texts = json!({
            "code": site.code,
            "seat_code": "",
            "card": site.card,
            "class_code": site.class_code,
            "teacher": "bob",
        });
        let answers = json!({"password": PASSWORD, "story": story, "save": site.save, "texts": texts});
        browser.run(&format!("probe.press({button}, {times}, {answers})"));
        browser.wait_across_pages("probe.isSettled()");
    }
    let stored = STORED.map(|rows| server.database.count(rows));
    let versions = |table| format!("{table}, ({} SELECT n FROM numbers) counted WHERE version > n", numbers(20));
    // Space Invasion's script makes moves by itself.
    let moves = server.database.count(&format!("{} AND game <> 'invaders'", versions("sessions")))
        + server.database.count(&versions("rooms"));
    (Outcome { stored, moves, page: browser.eval("probe.summary()") }, browser.eval("probe.buttons()"))
}

/// One button of each kind, on the pages that links lead to.
fn discover(site: &SampleSite, browser: &Browser, who: Who, seen: &mut BTreeSet<String>) -> Vec<Route> {
    let (server, proxy) = site.open(browser, who);
    let mut waiting = VecDeque::from(["/".to_owned()]);
    let mut visited = BTreeSet::new();
    let mut routes = Vec::new();
    while let Some(path) = waiting.pop_front() {
        browser.go(&format!("{}{path}", proxy.url));
        for link in browser.eval("probe.links()").as_array().unwrap() {
            let link = link.as_str().unwrap().trim_start_matches(&proxy.url).trim_start_matches(&server.url);
            // The manual has many links, and no form.
            if !link.starts_with("/manual") && visited.insert(link.to_owned()) {
                waiting.push_back(link.to_owned());
            }
        }
        routes.extend(unseen(&browser.eval("probe.buttons()"), &Route { who, path, buttons: Vec::new() }, seen));
    }
    routes
}

/// The routes to those of a page's buttons whose kind has not been seen yet.
fn unseen(buttons: &Value, to_page: &Route, seen: &mut BTreeSet<String>) -> Vec<Route> {
    let mut routes = Vec::new();
    for (index, kind) in (0..).zip(buttons.as_array().unwrap()) {
        if seen.insert(kind.as_str().unwrap().to_owned()) {
            let mut route = to_page.clone();
            route.buttons.push(index);
            routes.push(route);
        }
    }
    routes
}

fn browser_with_probe() -> Browser {
    let browser = Browser::open();
    browser.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": include_str!("probe.js")}));
    browser
}

/// What came of pressing a button once, and of pressing it twice.
struct Trial {
    /// Set if the two differed.
    fault: Option<String>,
    /// The buttons on the page that it led to.
    buttons_next: Value,
}

fn try_once_and_twice(site: &SampleSite, browser: &Browser, route: &Route) -> Trial {
    let (once, buttons_next) = follow(site, browser, route, 1);
    let (twice, _) = follow(site, browser, route, 2);
    // A refusal would mean that the form was not filled in properly, and so was not tried.
    let was_refused = once.page["refusal"] != "";
    let fault = (twice != once || was_refused).then(|| format!("{route:?}\n{once:?}\n{twice:?}"));
    Trial { fault, buttons_next }
}

/// Gives the trials in the order of their routes, whichever browser made each.
fn try_all(site: &SampleSite, routes: &[Route]) -> Vec<Trial> {
    let waiting = Mutex::new(routes.iter().enumerate());
    let next_route = || waiting.lock().unwrap().next();
    let by_browser = together(BROWSERS.min(routes.len()), |_| {
        let browser = browser_with_probe();
        let mut trials = Vec::new();
        while let Some((index, route)) = next_route() {
            trials.push((index, try_once_and_twice(site, &browser, route)));
        }
        trials
    });
    let mut trials: Vec<_> = by_browser.into_iter().flatten().collect();
    trials.sort_by_key(|(index, _)| *index);
    trials.into_iter().map(|(_, trial)| trial).collect()
}

#[test]
#[ignore = "needs Chromium"]
fn two_clicks_on_any_form_do_and_show_what_one_does() {
    let site = SampleSite::new();
    let mut seen = BTreeSet::new();
    let mut routes = Vec::new();
    let browser = browser_with_probe();
    for who in [Who::Nobody, Who::Guest, Who::Member] {
        routes.extend(discover(&site, &browser, who, &mut seen));
    }
    drop(browser);

    let mut faults = Vec::new();
    while !routes.is_empty() {
        let mut further_routes = Vec::new();
        for (route, trial) in routes.iter().zip(try_all(&site, &routes)) {
            faults.extend(trial.fault);
            further_routes.extend(unseen(&trial.buttons_next, route, &mut seen));
        }
        routes = further_routes;
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    for form in [
        "/sign-up",
        "/take-over",
        "/account/password",
        "/revoke",
        "/discard",
        "action=save",
        "who=new",
        "/delete",
        "/missed",
        "/join",
        "/sharing",
        "/card",
        "/enrol",
        "/classes/new",
        "action=admit",
        "action=add_teacher",
        "/hangman/assignments/new",
        "/accepted",
        "/practice/words",
    ] {
        assert!(seen.iter().any(|kind| kind.contains(form)), "{form} is not among {seen:#?}");
    }
}
