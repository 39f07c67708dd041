//! What changes as the clock goes on, and what the janitor must leave alone.

use jiff::tz::TimeZone;
use serde_json::json;

use super::TestSite;
use super::client::{Client, PASSWORD, column, id};
use crate::base::clock::{DAY, MINUTE};

#[test]
fn the_daily_phrase_its_streak_and_the_days_board_follow_the_clock() {
    let site = TestSite::start();
    site.clock.set("2031-03-09T23:59:00Z".parse::<jiff::Timestamp>().unwrap().as_millisecond());
    let player = site.member("ada");
    for (date, streak) in [("2031-03-09", 1), ("2031-03-10", 2)] {
        assert_eq!(player.items("leaderboards/hangman-daily?period=day").len(), 0);
        let scout = site.guest();
        let daily = json!({"daily": true});
        let phrase = scout.finish_round(&scout.start("hangman", daily.clone()))["round"]["phrase"].clone();
        player.play(&player.start("hangman", daily), "guesses", json!({"phrase": phrase}));
        assert_eq!(player.get("hangman/daily"), json!({"date": date, "outcome": "won", "streak": streak}));
        assert_eq!(player.items("leaderboards/hangman-daily?period=day").len(), 1);
        site.pass(2 * MINUTE);
    }
}

#[test]
fn a_change_of_zone_moves_the_day_but_gives_no_second_try_and_breaks_no_streak() {
    let site = TestSite::start();
    site.clock.set("2031-03-08T10:30:00Z".parse::<jiff::Timestamp>().unwrap().as_millisecond());
    let player = site.member("ada");
    let daily = json!({"daily": true});
    let move_to = |zone| site.runtime.block_on(site.server.store.move_to_zone(TimeZone::get(zone).unwrap())).unwrap();
    let solve = || {
        let scout = site.guest();
        let phrase = scout.finish_round(&scout.start("hangman", daily.clone()))["round"]["phrase"].clone();
        player.play(&player.start("hangman", daily.clone()), "guesses", json!({"phrase": phrase}))["id"].clone()
    };
    let solved = solve();
    for (zone, date) in [("Pacific/Pago_Pago", "2031-03-07"), ("Pacific/Kiritimati", "2031-03-09")] {
        move_to(zone);
        assert_eq!(player.start("hangman", daily.clone())["id"], solved, "{zone}");
        assert_eq!(player.get("hangman/daily"), json!({"date": date, "outcome": "won", "streak": 1}));
        assert_eq!(player.items("leaderboards/hangman-daily?period=day").len(), 1, "{zone}");
    }
    site.pass(DAY - 20 * MINUTE);
    assert_eq!(player.items("leaderboards/hangman-daily?period=day").len(), 0);
    assert_ne!(solve(), solved);
    assert_eq!(player.get("hangman/daily"), json!({"date": "2031-03-10", "outcome": "won", "streak": 2}));
}

#[test]
fn a_live_game_earns_its_ticks_by_the_clock() {
    let site = TestSite::start();
    site.pass(0);
    let player = site.guest();
    let flight = player.start("invaders", json!({"mode": "live"}));
    let fly = |ticks: u32| player.send(&flight, "ticks", json!({"inputs": [{"ticks": ticks}]})).status;
    while fly(1) == 200 {}
    site.clock.advance(500);
    assert_eq!([31, 30].map(fly), [409, 200]);
    let early = player.send(&flight, "ticks", json!({"inputs": [{"ticks": 70}]}));
    assert_eq!(early.expect(409)["retry_after_ms"], 1167);
    assert_eq!(early.header("retry-after"), "2");
    site.clock.advance(1167);
    assert_eq!(fly(70), 200);
}

#[test]
fn an_idle_guest_is_cleared_with_what_only_they_used_and_an_account_only_signed_out() {
    let site = TestSite::start();
    let idle = site.guest();
    let member = site.member("ada");
    idle.guess(&idle.hangman("a secret"), "asecrt");
    let rows = || {
        let theirs = ["players WHERE name_key IS NULL", "sessions", "session_log", "scores", "results"];
        let content = ["lists WHERE owner_id IS NOT NULL", "phrase_pages WHERE phrases LIKE '%a secret%'"];
        theirs.into_iter().chain(content).map(|from| site.database.count(from)).collect::<Vec<_>>()
    };
    site.pass(89 * DAY);
    assert_eq!(rows(), [1; 7]);
    site.pass(2 * DAY);
    site.pass(2 * MINUTE);
    assert_eq!(rows(), [0; 7]);
    member.call("GET", "me", "").expect(401);
    site.anonymous().enter("tokens", json!({"name": "ada", "password": PASSWORD}));
}

#[test]
fn results_outlive_the_guests_that_they_came_from() {
    let site = TestSite::start();
    let teacher = site.member("ada");
    let pupil = site.guest();
    let list = teacher.call("POST", "hangman/lists", "ox").expect(201);
    pupil.guess(&pupil.start("hangman", json!({"list": list["id"], "nickname": "Mo"})), "ox");
    let path = format!("hangman/lists/{}/results", id(&list));
    let before = teacher.get(&path);
    site.pass(91 * DAY);
    assert_eq!(site.database.count("players"), 1);
    assert_eq!(before["players"][0]["name"], "Mo");
    assert_eq!(site.anonymous().enter("tokens", json!({"name": "ada", "password": PASSWORD})).get(&path), before);
}

#[test]
fn an_idle_guests_list_stays_while_anyone_plays_any_edition_of_it() {
    let site = TestSite::start();
    let owner = site.guest();
    let pupil = site.guest();
    let list = owner.call("POST", "hangman/lists", "ox").expect(201);
    let path = format!("hangman/lists/{}", id(&list));
    let game = pupil.start("hangman", json!({"list": list["id"]}));
    owner.call("PATCH", &path, json!({"phrases": [{"text": "yak"}]})).expect(200);
    site.pass(60 * DAY);
    pupil.guess(&game, "o");
    site.pass(60 * DAY);
    site.anonymous().get(&path);
    site.pass(60 * DAY);
    site.anonymous().call("GET", &path, "").expect(404);
}

#[test]
fn editing_or_deleting_a_list_leaves_its_games_alone_until_they_end() {
    let site = TestSite::start();
    let owner = site.member("ada");
    let pupil = site.guest();
    let list = owner.call("POST", "hangman/lists", "zzz").expect(201);
    let path = format!("hangman/lists/{}", id(&list));
    let start = json!({"list": list["id"]});
    let early = pupil.start("hangman", start.clone());
    owner.call("PATCH", &path, json!({"phrases": [{"text": "zzzz"}]})).expect(200);
    let late = pupil.start("hangman", start);
    owner.call("DELETE", &path, "").expect(204);
    site.pass(DAY);
    for (game, pattern) in [(&early, "***"), (&late, "****")] {
        assert_eq!(pupil.play(&pupil.guess(game, "z"), "rounds", json!({}))["round"]["pattern"], pattern);
        pupil.play(game, "finish", json!({}));
    }
    site.pass(DAY);
    assert_eq!(site.database.count("phrase_pages WHERE phrases LIKE '%zzz%'"), 0);
    assert_eq!(pupil.reload(&early)["status"], "finished");
}

#[test]
fn a_story_is_played_on_the_version_that_it_began_on_and_no_other_version_is_kept() {
    let site = TestSite::start();
    let author = site.member("ada");
    let reader = site.guest();
    let version = |end| {
        format!(
            "title = 'T'\nstart = 'hut'\nplaces.hut.description = 'Bare.'\n\
             [[rules]]\non = 'wait'\ndo = 'win'\nsay = '{end}'"
        )
    };
    let story = author.call("POST", "fiction/stories", version("First.")).expect(201);
    let path = format!("fiction/stories/{}", id(&story));
    let start = json!({"story": story["id"]});
    let early = reader.start("fiction", start.clone());
    for end in ["Unread.", "Last."] {
        author.call("PUT", &path, version(end)).expect(200);
    }
    let late = reader.start("fiction", start);
    author.call("DELETE", &path, "").expect(204);
    site.pass(DAY);
    // The server has these versions in memory, so playing on would not show that they are still stored.
    let stored = |end| site.database.count(&format!("story_versions WHERE source LIKE '%say = ''{end}'''"));
    assert_eq!(["First.", "Unread.", "Last."].map(stored), [1, 0, 1]);
    let endings = column(&[early, late].map(|game| reader.say(&game, "z")), "text");
    assert!(endings[0].as_str().unwrap().starts_with("First."));
    assert!(endings[1].as_str().unwrap().starts_with("Last."));
}

#[test]
fn a_live_pair_rank_with_the_two_ship_games_even_if_one_flies_on_alone() {
    let site = TestSite::start();
    site.pass(0);
    let host = site.member("ada");
    let friend = site.member("bob");
    let mut game = host.start("invaders", json!({"mode": "live", "online": true, "ships": ["wasp", "wasp"]}));
    site.clock.advance(MINUTE);
    let joined = friend.call("POST", &format!("invaders/invitations/{}", game["invitation"].as_str().unwrap()), "");
    assert!(joined.expect(200)["may_fly_alone"].is_null());
    host.hold(&friend.hold(&game, 60, &[]), 30, &[]);
    site.clock.advance(10_000);
    assert_eq!(friend.reload(&game)["may_fly_alone"], true);
    assert_eq!(friend.play(&game, "alone", json!({}))["tick"], 60);
    while game["status"] == "playing" {
        site.clock.advance(1500);
        game = friend.hold(&game, 90, &[]);
    }
    assert_eq!(column(&host.items("leaderboards/invaders-duo"), "name"), json!(["ada", "bob"]));
}

#[test]
fn after_an_online_game_each_player_is_told_whether_the_other_is_there_and_is_waiting() {
    let site = TestSite::start();
    site.pass(0);
    let host = site.guest();
    let friend = site.guest();
    let mut game = host.start("invaders", json!({"online": true}));
    friend.call("POST", &format!("invaders/invitations/{}", game["invitation"].as_str().unwrap()), "").expect(200);
    while game["status"] == "playing" {
        host.hold(&game, 600, &[]);
        game = friend.hold(&game, 600, &[]);
    }
    let stay = |player: &Client| player.play(&game, "ticks", json!({"inputs": [], "from_tick": 0, "paused": false}));
    site.clock.advance(MINUTE);
    assert_eq!(stay(&host)["seats"][1]["state"], "away");
    assert_eq!(stay(&friend)["partner_waiting"], json!(null));
    assert_eq!(stay(&host)["seats"][1]["state"], "playing");

    host.play(&game, "again", json!({}));
    assert_eq!([&host, &friend].map(|player| stay(player)["partner_waiting"].clone()), [json!(null), json!(true)]);
    site.clock.advance(MINUTE);
    assert_eq!(stay(&friend)["partner_waiting"], json!(null), "the host has stopped waiting");
}

#[test]
fn a_full_server_slows_the_pace_and_turns_new_games_away_until_the_crowd_has_gone() {
    let site = TestSite::start();
    site.pass(0);
    let player = site.guest();
    let games = [false, true].map(|online| player.start("invaders", json!({"mode": "live", "online": online})));
    let paces = || games.each_ref().map(|game| player.hold(game, 1, &[])["pace"].clone());
    assert_eq!(paces(), [100, 100]);
    for _ in 0..30 {
        site.server.invaders().library.pace.count(std::time::Duration::from_secs(100), site.clock.now());
        site.clock.advance(100);
    }
    assert!(paces()[0].as_u64() >= Some(650) && paces()[1] == 250);
    let refused = player.call("POST", "invaders/sessions", json!({"mode": "live"}));
    assert!(refused.problem(503, "overloaded").contains("no room"));
    assert!(!refused.header("retry-after").is_empty());
    site.clock.advance(10_000);
    assert_eq!(player.start("invaders", json!({"mode": "live"}))["pace"], 100);
}
