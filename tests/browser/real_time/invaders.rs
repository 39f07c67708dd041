//! Space Invasion's feel: on a slow line, at any frame rate, by touch, and when the player looks away.

use std::time::Duration;

use serde_json::{Value, json};

use super::pilot::Pilot;
use crate::browser::Browser;

#[test]
#[ignore = "needs Chromium"]
fn at_150_ms_and_through_a_stall_the_picture_is_smooth_and_true() {
    fly_smoothly(&Pilot::new(150, Some(3), |_| ()), Duration::from_millis(500));
}

#[test]
#[ignore = "needs Chromium"]
fn the_script_follows_a_pace_of_400_ms_and_the_picture_is_as_smooth_and_true() {
    let pilot = Pilot::new(150, Some(3), |_| ());
    pilot.browser.run("window.pace = 400");
    fly_smoothly(&pilot, Duration::ZERO);
    let usual_gap = "posts.slice(1).map((at, index) => at - posts[index]).sort((a, b) => a - b)[posts.length >> 1]";
    assert!((400.0..450.0).contains(&pilot.browser.eval(usual_gap).as_f64().unwrap()));
}

fn fly_smoothly(pilot: &Pilot, stall: Duration) {
    let browser = &pilot.browser;
    browser.click("#curtain");
    for lap in 0..8 {
        let key = [',', '.'][lap % 2];
        browser.hold(key);
        pilot.play_for(5);
        browser.release(key);
        if lap == 4 {
            pilot.proxy.stall(stall);
        }
        pilot.play_for(40);
    }
    browser.wait_until("hits.size >= 2");
    let worst = browser.eval("measure()");
    let within = |field: &Value| field.as_f64().unwrap() <= 2.0;
    assert!(worst["stalls"] == 0, "{worst}");
    assert!(worst["slowKeys"] == 0, "{worst}");
    assert!(within(&worst["shipJump"]), "{worst}");
    assert!(within(&worst["alienJump"]), "{worst}");
    assert!(worst["bombErrors"].as_array().unwrap().iter().all(within), "{worst}");
    assert_eq!(pilot.api.reload(&pilot.game)["ships"][0]["x"].as_f64(), Some(pilot.ship_x()));
}

#[test]
#[ignore = "needs Chromium"]
fn an_honest_player_at_800_ms_who_pauses_four_times_stays_ranked() {
    let pilot = Pilot::new(800, None, |_| ());
    let browser = &pilot.browser;
    browser.hold(' ');
    for _ in 0..4 {
        pilot.play_for(200);
        browser.press("p");
        std::thread::sleep(Duration::from_millis(1700));
        browser.press("p");
    }
    browser.wait_until("field.dataset.time > 2100");
    let game = pilot.api.reload(&pilot.game);
    assert_eq!(game["ranked"], true);
    assert_eq!(game["pauses_left"], 36);
}

#[test]
#[ignore = "needs Chromium"]
fn a_player_is_warned_before_the_last_pause() {
    let pilot = Pilot::new(0, None, |_| ());
    for _ in 0..39 {
        pilot.api.play(&pilot.game, "ticks", json!({"inputs": [{"ticks": 1}], "paused": true}));
    }
    pilot.browser.reload();
    pilot.browser.wait_until("!pauses.hidden");
    assert_eq!(pilot.browser.text("#pauses"), "Pauses left in a ranked game: 1");
}

#[test]
#[ignore = "needs Chromium"]
fn the_game_keeps_time_at_any_frame_rate_and_a_tap_counts() {
    let pilot = Pilot::new(0, Some(3), |_| ());
    let browser = &pilot.browser;
    browser.click("#curtain");
    for hertz in [30, 60, 144] {
        browser.run(&format!("window.hertz = {hertz}"));
        let before = pilot.ship_x();
        browser.run(
            "for (const type of ['keydown', 'keyup']) {
                dispatchEvent(new KeyboardEvent(type, { key: '>', code: 'Period' }));
            }",
        );
        pilot.play_for(60);
        assert_eq!(pilot.ship_x(), before + 2.0, "{hertz} Hz");
    }
    assert_eq!(browser.eval("measure().stalls"), 0);
}

#[test]
#[ignore = "needs Chromium"]
fn blur_pauses_and_frees_the_keys_and_pause_a_hidden_tab_a_lost_line_and_a_reload_lose_nothing() {
    let pilot = Pilot::new(20, Some(3), |_| ());
    let browser = &pilot.browser;
    browser.press(" m");
    browser.hold(',');
    pilot.play_for(5);
    browser.run("dispatchEvent(new Event('blur'))");
    pilot.wait_for_curtain("Paused");
    browser.press("p");
    pilot.play_for(3);
    let stopped_at = pilot.ship_x();
    pilot.play_for(20);
    assert!(stopped_at < 240.0 && pilot.ship_x() == stopped_at);
    browser.release(',');

    browser.look_away(Duration::from_millis(500));
    pilot.wait_for_curtain("Paused");
    let paused_at = pilot.time();
    browser.look_away(Duration::from_millis(2500));
    assert_eq!(pilot.time(), paused_at);
    browser.press("p");

    pilot.proxy.stall(Duration::from_secs(3));
    pilot.wait_for_curtain("Connection lost");
    pilot.wait_for_curtain("Get ready");
    pilot.play_for(90);

    browser.press("p");
    pilot.wait_for_curtain("Paused");
    let tick = pilot.time().floor();
    while pilot.api.reload(&pilot.game)["tick"].as_f64() != Some(tick) {}
    browser.reload();
    pilot.wait_for_curtain("Paused");
    assert_eq!(pilot.time(), tick);
    assert_eq!(pilot.ship_x(), stopped_at);
    assert_eq!(browser.eval("mute.ariaPressed"), "true");
}

#[test]
#[ignore = "needs Chromium"]
fn two_thumbs_move_and_fire_at_once_and_so_does_a_gamepad() {
    let pilot = Pilot::new(20, Some(3), Browser::become_a_phone);
    let browser = &pilot.browser;
    let thumb = |id: u32, control: &str, across: f64| {
        browser.eval(&format!(
            "(() => {{
                const {{ x, y, width, height }} = {control}.getBoundingClientRect();
                return {{ id: {id}, x: x + width * {across}, y: y + height / 2 }};
            }})()"
        ))
    };
    assert_eq!(browser.eval("trigger.getBoundingClientRect().bottom <= innerHeight"), true);
    assert_eq!(browser.eval("field.width >= 2 * field.clientWidth"), true);
    browser.devtools(
        "Input.dispatchTouchEvent",
        json!({"type": "touchStart", "touchPoints": [thumb(0, "pad", 0.1), thumb(1, "trigger", 0.5)]}),
    );
    pilot.play_for(40);
    browser.devtools("Input.dispatchTouchEvent", json!({"type": "touchEnd", "touchPoints": []}));
    pilot.play_for(20);
    let ship = pilot.api.reload(&pilot.game)["ships"][0].clone();
    assert!(ship["x"].as_f64() < Some(200.0) && ship["ready_at"].as_i64() > Some(30), "{ship}");

    browser.run("navigator.getGamepads = () => [null, { axes: [1, 0], buttons: [{ pressed: true }] }]");
    pilot.play_for(40);
    let later = pilot.api.reload(&pilot.game)["ships"][0].clone();
    assert!(later["x"].as_f64() > ship["x"].as_f64(), "{later}");
    assert!(later["ready_at"].as_i64() > ship["ready_at"].as_i64(), "{later}");
}
