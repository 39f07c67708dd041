//! Space Invasion on any screen and keyboard, through a busy server, in two tabs, and as a replay.

use serde_json::json;

use super::pilot::Pilot;
use crate::browser::Browser;
use crate::support::id;

/// Taps the key whose place on the keyboard is `code`, and which types `key`.
fn tap(browser: &Browser, code: &str, key: &str) {
    let event = json!({"code": code, "key": key, "bubbles": true});
    browser.run(&format!(
        "for (const type of ['keydown', 'keyup']) document.body.dispatchEvent(new KeyboardEvent(type, {event}))"
    ));
}

fn sleep(browser: &Browser, milliseconds: u32) {
    browser.eval(&format!("new Promise((done) => setTimeout(done, {milliseconds}))"));
}

#[test]
#[ignore = "needs Chromium"]
fn the_field_and_its_controls_fit_every_screen_as_it_is_turned_in_mid_game() {
    let pilot = Pilot::new(0, Some(3), Browser::become_a_phone);
    let browser = &pilot.browser;
    browser.click("#curtain");
    for (width, height) in [(568, 320), (667, 331), (320, 454), (390, 664), (1024, 768), (1366, 600)] {
        let is_touched = width < 1366;
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_touched});
        browser.devtools("Emulation.setDeviceMetricsOverride", metrics);
        browser.devtools("Emulation.setTouchEmulationEnabled", json!({"enabled": is_touched}));
        pilot.play_for(20);
        let faults = browser.eval(&format!(
            "(() => {{
                const parts = ['field', 'share', 'pause', 'mute', ...({is_touched} ? ['pad', 'trigger'] : [])];
                const box = (id) => document.getElementById(id).getBoundingClientRect();
                const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
                const fits = (it) => it.width && it.left >= 0 && it.top >= 0
                    && it.right <= {width} && it.bottom <= {height};
                return parts.filter((id) => !fits(box(id)) || parts.some((it) => it !== id && meet(box(id), box(it))))
                    .concat(document.documentElement.scrollHeight > {height} ? ['scrolls'] : [])
                    .concat(field.clientHeight < {height} * 0.6 ? ['small'] : []);
            }})()"
        ));
        assert_eq!(faults, json!([]), "{width} by {height}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn russian_azerty_and_dvorak_keys_steer_and_pause_and_are_named() {
    let pilot = Pilot::new(0, Some(3), |_| ());
    let browser = &pilot.browser;
    browser.click("#curtain");
    for (code, key, moved) in
        [("Comma", "б", -2.0), ("Period", ":", 2.0), ("KeyM", ",", -2.0), ("KeyE", ".", 2.0), ("KeyW", ",", -2.0)]
    {
        let before = pilot.ship_x();
        tap(browser, code, key);
        pilot.play_for(15);
        assert_eq!(pilot.ship_x() - before, moved, "{code}");
    }
    assert!(browser.text(".for-keys").starts_with("Б :"));
    assert_eq!(browser.eval("mute.ariaPressed"), "false");
    tap(browser, "KeyM", "ь");
    tap(browser, "KeyP", "з");
    pilot.wait_for_curtain("Paused");
    assert_eq!(browser.eval("mute.ariaPressed"), "true");
}

#[test]
#[ignore = "needs Chromium"]
fn a_busy_server_is_left_alone_for_as_long_as_it_asks_and_a_second_tab_says_so() {
    let pilot = Pilot::new(0, Some(3), |_| ());
    let browser = &pilot.browser;
    browser.click("#curtain");
    pilot.play_for(10);
    browser.run(
        "const real = fetch; window.asked = [];
        window.fetch = async (...request) => asked.push(performance.now()) > 1 ? real(...request)
            : new Response('{\"code\": \"overloaded\"}', { status: 503, headers: { 'Retry-After': '3' } })",
    );
    pilot.wait_for_curtain("The server is busy");
    pilot.wait_for_curtain("Get ready");
    assert_eq!(browser.eval("asked[1] - asked[0] >= 3000"), true);
    pilot.play_for(10);

    browser.run("window.other = open(location.href)");
    browser.wait_until("other.document.querySelector('[data-name=elsewhere]')?.hidden === false");
    browser.run("other.close()");
    pilot.wait_for_curtain("Open in another tab");
    browser.click("#curtain");
    pilot.play_for(10);
}

#[test]
#[ignore = "needs Chromium"]
fn fire_starts_the_next_game_only_once_it_has_been_left_alone() {
    let pilot = Pilot::new(0, Some(3), |_| ());
    let browser = &pilot.browser;
    let api = &pilot.api;
    let ended = api.finish_invaders(&api.start("invaders", json!({})));
    browser.go(&format!("{}/invaders/games/{}", pilot.proxy.url, id(&ended)));
    browser.wait_until("document.querySelector('dialog').open");
    browser.press("     ");
    sleep(browser, 1000);
    assert_eq!(browser.eval("document.querySelector('dialog').open"), true);
    browser.press(" ");
    browser.wait_until("!document.querySelector('dialog').open");
}

#[test]
#[ignore = "needs Chromium"]
fn a_replay_seeks_by_seconds_ends_on_its_verdict_and_plays_again() {
    let pilot = Pilot::new(0, Some(3), |_| ());
    let browser = &pilot.browser;
    let api = &pilot.api;
    // This game ends between the last scene of one reel and the first of the next.
    let game = api.start("invaders", json!({"seed": 82, "ships": ["wasp"]}));
    api.hold(&game, 600, &[]);
    api.hold(&game, 600, &[]);
    let ended = api.hold(&game, 600, &[]);
    assert!(ended["outcome"] == "lost" && ended["tick"].as_u64().unwrap() % 900 > 894, "{}", ended["tick"]);
    browser.go(&format!("{}/invaders/replays/{}", pilot.proxy.url, id(&ended)));
    browser.wait_for("#field[data-time]");
    for (code, key) in [("KeyK", "k"), ("Home", "Home"), ("KeyL", "д"), ("ArrowLeft", "ArrowLeft")] {
        tap(browser, code, key);
    }
    browser.wait_until("clock.textContent.startsWith('0:05 /') && position.value == 300");
    tap(browser, "End", "End");
    pilot.wait_for_curtain("Game over");
    assert_eq!(browser.text("#pause"), "Play");
    browser.click("#pause");
    browser.wait_until("curtain.hidden && field.dataset.time > 10 && field.dataset.time < 300");

    browser.run("position.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true }))");
    let held_at = pilot.time();
    sleep(browser, 200);
    assert_eq!(pilot.time(), held_at);
    browser.run("position.dispatchEvent(new PointerEvent('pointerup', { bubbles: true }))");
    pilot.play_for(10);
}
