//! Practice over days and weeks.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::TestSite;
use super::class::Class;
use super::client::{Client, id};
use super::spelling::SPELLINGS;
use crate::base::clock::DAY;

fn set_clock(site: &TestSite, time: &str) {
    site.clock.set(time.parse::<Timestamp>().unwrap().as_millisecond());
}

fn answer_next(player: &Client, typed: &str) -> Value {
    let word = format!("me/practice/{}", id(&player.get("me/practice")["next"]));
    player.call("POST", &word, json!({"phrase": typed})).expect(200)
}

#[test]
fn a_word_falls_due_at_the_sites_midnight_at_widening_gaps_and_is_then_asked_for_by_its_clue() {
    let site = TestSite::start();
    site.clock.set_zone(TimeZone::get("Pacific/Auckland").unwrap());
    set_clock(&site, "2030-01-07T23:30+13:00");
    let player = site.member("ada");
    let list = player.call("POST", "hangman/lists", "word,hint\nyacht,A sailing boat").expect(201);
    player.call("POST", "me/practice", json!({"list": list["id"]})).expect(200);

    assert_eq!(answer_next(&player, "yacht")["due_at"], "2030-01-07T11:00:00Z");
    set_clock(&site, "2030-01-07T23:59+13:00");
    assert_eq!(player.get("me/practice")["due"], 0);
    set_clock(&site, "2030-01-08T00:00+13:00");
    let next = &player.get("me/practice")["next"];
    assert_eq!([&next["hint"], &next["text"]], [&json!("A sailing boat"), &json!(null)]);

    let mut gaps = Vec::new();
    for _ in 0..3 {
        let answered_at = site.clock.now();
        set_clock(&site, answer_next(&player, "yacht")["due_at"].as_str().unwrap());
        gaps.push((site.clock.now() - answered_at) / DAY);
    }
    assert!(gaps[0] > 1 && gaps[1] > 2 * gaps[0] && gaps[2] > 2 * gaps[1], "{gaps:?}");
    let practice = player.get("me/practice");
    assert_eq!([&practice["streak"], &practice["words"]["known"]], [4, 1]);

    site.clock.advance(DAY);
    assert_eq!(player.get("me/practice")["streak"], 0);
}

#[test]
fn a_test_can_be_practised_in_the_week_before_it_and_a_miss_in_it_makes_a_learnt_word_due() {
    let site = TestSite::start();
    set_clock(&site, "2030-01-07T09:00Z");
    let class = Class::make(&site.member("ada"), "4B", &["Ana"]);
    let ana = &class.pupils[0].client;
    let test = class.set_test(json!({"opens_at": "2030-01-18T09:00:00Z"}));
    assert_eq!(ana.get("me/practice")["due"], 0);

    set_clock(&site, "2030-01-17T09:00Z");
    for _ in 0..2 {
        for _ in SPELLINGS {
            let next = &ana.get("me/practice")["next"];
            let asked = SPELLINGS.into_iter().find(|(_, clue)| next["hint"] == *clue).unwrap().0;
            assert_eq!(answer_next(ana, asked)["correct"], true);
        }
        site.clock.advance(DAY);
    }
    assert_eq!(ana.get("me/practice")["due"], 0);
    test.take_test(ana, &[("yacht", "yot")]);
    let practice = ana.get("me/practice");
    assert_eq!([&practice["due"], &practice["next"]["text"]], [&json!(1), &json!("yacht")]);
}
