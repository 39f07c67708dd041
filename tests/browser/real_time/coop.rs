//! Two browsers at one game of Space Invasion, each behind a proxy that delays it, and a third that watches.

use std::time::Duration;

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::proxy::Proxy;
use crate::support::{Client, Server, column, id};

/// A browser on a line of its own.
struct Player {
    browser: Browser,
    proxy: Proxy,
}

impl Player {
    fn at(server: &Server, round_trip: u64) -> Self {
        let browser = Browser::open();
        browser.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": include_str!("recorder.js")}));
        Self { browser, proxy: Proxy::to(&server.url, round_trip) }
    }

    fn go(&self, link: &str) {
        self.browser.go(&format!("{}{}", self.proxy.url, &link[link.find("/invaders").unwrap()..]));
    }

    fn sees(&self, words: &str) {
        self.browser.wait_for("#field[data-time]");
        self.browser
            .wait_until(&format!("!curtain.hidden && curtain.innerText.replace(/\\s+/g, ' ').includes('{words}')"));
    }

    fn time(&self) -> f64 {
        self.browser.eval("Number(field.dataset.time)").as_f64().unwrap()
    }

    fn flies_for(&self, ticks: u32) {
        self.browser.wait_until(&format!("field.dataset.time > {}", self.time() + f64::from(ticks)));
    }
}

/// A host in an Anvil and a friend in a Wasp, who have met by the link and been counted down.
fn pair(server: &Server, round_trip: u64) -> ([Player; 2], Client, Value) {
    let host = Player::at(server, round_trip);
    let friend = Player::at(server, round_trip);
    host.go("/invaders");
    host.browser.click("[name=ship][value=anvil]");
    host.browser.click("[name=online]");
    host.browser.wait_for("#field[data-time]");
    host.browser.wait_until("!lobby.hidden && lobby.querySelector('img').naturalWidth");
    friend.go(host.browser.eval("document.getElementById('to-copy').value").as_str().unwrap());
    friend.browser.click("[value=wasp]");
    friend.browser.click(".hangar button");
    for player in [&friend, &host] {
        player.sees("Get ready");
    }
    let api = server.client(&host.browser.token());
    let game = api.items("invaders/sessions").remove(0);
    host.flies_for(5);
    ([host, friend], api, game)
}

#[test]
#[ignore = "needs Chromium"]
fn two_fly_smoothly_at_150_ms_and_come_back_from_a_dropped_line_a_pause_and_a_reload() {
    let server = Server::start();
    let ([host, friend], api, game) = pair(&server, 150);
    assert!((host.time() - friend.time()).abs() < 30.0);
    host.browser.run("drawn.length = 0");
    host.flies_for(5);
    for key in ['.', ',', '.', ','] {
        for player in [&host, &friend] {
            player.browser.hold(key);
        }
        host.flies_for(15);
        for player in [&host, &friend] {
            player.browser.release(key);
        }
        host.flies_for(30);
    }
    host.flies_for(90);
    let worst = host.browser.eval("measure()");
    let partner_speed = host.browser.eval("topSpeed('wasp')");
    let within = |field: &Value| field.as_f64().unwrap() <= 2.0;
    assert!(worst["stalls"] == 0, "{worst}");
    assert!(worst["slowKeys"] == 0, "{worst}");
    assert!(within(&worst["shipJump"]), "{worst}");
    assert!(within(&worst["alienJump"]), "{worst}");
    // A Wasp flies four pixels a tick, and catches up after a late answer. Without smoothing it would leap by 24.
    assert!((1.0..12.0).contains(&partner_speed.as_f64().unwrap()), "{partner_speed}");
    let seen = host.browser.eval("shipX('wasp')").as_f64().unwrap();
    let flown = friend.browser.eval("shipX('wasp')").as_f64().unwrap();
    assert!((seen - flown).abs() < 1.0, "{seen} and {flown}");

    let hosts_name = api.reload(&game)["seats"][0]["name"].as_str().unwrap().to_owned();
    let friends_name = api.reload(&game)["seats"][1]["name"].as_str().unwrap().to_owned();
    friend.proxy.stall(Duration::from_secs(5));
    host.sees(&format!("for {friends_name}"));
    friend.sees("Nothing is lost");
    for player in [&host, &friend] {
        player.sees("Get ready");
    }
    // A stop that came sooner after the outage would be taken for part of it.
    friend.flies_for(150);
    assert_eq!(api.reload(&game)["pauses_left"], 40);

    host.browser.look_away(Duration::from_millis(300));
    friend.sees(&format!("Waiting for {hosts_name}"));
    let stopped_at = friend.time();
    friend.browser.reload();
    friend.sees("Press Space");
    assert_eq!(friend.time(), stopped_at.floor());
    for player in [&host, &friend] {
        player.browser.press(" ");
    }
    friend.sees("Get ready");
    host.flies_for(90);
    assert_eq!(api.reload(&game)["pauses_left"], 39);
}

#[test]
#[ignore = "needs Chromium"]
fn two_at_800_ms_stay_ranked() {
    let server = Server::start();
    let ([host, _friend], api, game) = pair(&server, 800);
    // Ships that stand idle do not last this long on every seed.
    host.browser.wait_until("field.dataset.time > 2100 || result.open");
    let speed = host.browser.eval(
        "(() => {
            const frames = drawn.filter(({ time }) => time > 60);
            const ticksPerMs = (frames.at(-1).time - frames[0].time) / (frames.at(-1).now - frames[0].now);
            return ticksPerMs / 0.06;
        })()",
    );
    println!("It ran at {speed} of full speed.");
    assert_eq!(api.reload(&game)["ranked"], true);
}

#[test]
#[ignore = "needs Chromium"]
fn one_flies_on_alone_while_the_other_watches_and_then_they_play_again() {
    let server = Server::start();
    let ([host, friend], api, game) = pair(&server, 150);
    friend.browser.click("#share");
    friend.browser.wait_for("#to-copy");
    friend.go(friend.browser.eval("document.getElementById('to-copy').value").as_str().unwrap());
    friend.sees("for Guest");
    host.browser.click("#alone:not([hidden])");
    host.flies_for(5);
    host.browser.hold('.');
    friend.browser.wait_until("curtain.hidden && shipX() > 200");
    host.browser.release('.');

    // The rest of the game would take minutes, so the two play again from one that has ended.
    let friends_api = server.client(&friend.browser.token());
    let mut short = api.start("invaders", json!({"online": true}));
    friends_api.accept_invitation(&short);
    while short["status"] == "playing" {
        short = friends_api.hold(&api.hold(&short, 600, &[]), 600, &[]);
    }
    for player in [&friend, &host] {
        player.go(&format!("/invaders/games/{}", id(&short)));
        player.browser.click("dialog[open] #retry");
        player.browser.wait_across_pages("!!field.dataset.time && !result.open");
    }
    host.flies_for(30);
    let hosts = column(&api.items("invaders/sessions?status=playing"), "id");
    let friends = column(&friends_api.items("invaders/sessions?status=playing"), "id");
    assert!(hosts == friends && hosts[1] == game["id"], "{hosts} and {friends}");
}

#[test]
#[ignore = "needs Chromium"]
fn what_the_lobby_the_result_and_a_watchers_page_say_is_true() {
    let server = Server::start();
    let browser = Browser::open();
    let host = server.guest();
    let friend = server.guest();
    browser.devtools("Network.setCookie", json!({"name": "parlour", "value": host.token, "url": server.url}));
    let open = |game: &Value| browser.go(&format!("{}/invaders/games/{}", server.url, id(game)));
    let is_shown =
        |selector: &str| browser.wait_across_pages(&format!("document.querySelector('{selector}')?.hidden === false"));

    // Sending the link hides the tab.
    let live = host.start("invaders", json!({"mode": "live", "online": true}));
    open(&live);
    browser.wait_for("#field[data-time]");
    browser.look_away(Duration::from_millis(1500));
    friend.accept_invitation(&live);
    while friend.play(&live, "ticks", json!({"inputs": [], "paused": false}))["seats"][0]["state"] != "playing" {}
    is_shown("[data-name=countdown]");

    let mut short = host.start("invaders", json!({"online": true}));
    friend.accept_invitation(&short);
    while short["status"] == "playing" {
        short = friend.hold(&host.hold(&short, 600, &[]), 600, &[]);
    }
    open(&short);
    is_shown("#partner-gone");
    let sequel = friend.play(&short, "again", json!({}));
    is_shown("#partner-waiting");
    friend.call("DELETE", &Client::path_of(&sequel), "").expect(204);
    browser.click("#retry");
    is_shown("#sequel-abandoned");

    let broadcast = format!("{}/broadcast", Client::path_of(&live));
    browser.go(host.call("POST", &broadcast, "").expect(201)["url"].as_str().unwrap());
    host.call("DELETE", &broadcast, "").expect(204);
    browser.sees("[data-name=stopped]:not([hidden])", "stopped sharing");
}
