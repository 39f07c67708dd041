//! Space Invasion with a partner on another machine, and with people watching.

use serde_json::{Value, json};

use crate::support::Page;
use crate::support::{Client, PASSWORD, Reply, Server, column, id, together};

fn accept(player: &Client, game: &Value, choice: Value) -> Reply {
    player.call("POST", &format!("invaders/invitations/{}", game["invitation"].as_str().unwrap()), choice)
}

fn launch(host: &Client, friend: &Client) -> Value {
    let game = host.start("invaders", json!({"online": true}));
    accept(friend, &game, json!({"ship": "wasp"})).expect(200)
}

fn finish(host: &Client, friend: &Client, game: &Value) -> Value {
    let mut view = game.clone();
    while view["status"] == "playing" {
        host.hold(&view, 600, &["fire"]);
        view = friend.hold(&view, 600, &[]);
    }
    view
}

fn seats(view: &Value, field: &str) -> Value {
    column(view["seats"].as_array().unwrap(), field)
}

#[test]
fn one_of_those_who_accept_at_once_gets_the_seat_and_the_ship_that_they_pick() {
    let server = Server::start();
    let host = server.member("ada");
    let rivals = [(); 6].map(|()| server.guest());
    host.call("POST", "invaders/sessions", json!({"online": true, "ships": ["wasp"]})).problem(422, "invalid");
    let game = host.start("invaders", json!({"online": true}));
    assert_eq!(seats(&game, "name"), json!(["ada", null]));
    assert_eq!(seats(&game, "state"), json!(["paused", "invited"]));
    assert_eq!(accept(&host, &game, json!({})).expect(200)["seat"], 0);
    accept(&rivals[0], &json!({"invitation": format!("{}-0", id(&game))}), json!({})).problem(404, "not_found");
    host.hold(&game, 20, &["left"]);

    let statuses = together(6, |rival| accept(&rivals[rival], &game, json!({"ship": "anvil"})).status);
    assert_eq!(statuses.iter().filter(|&&status| status == 409).count(), 5, "{statuses:?}");
    let friend = &rivals[statuses.iter().position(|&status| status == 200).unwrap()];
    assert_eq!(accept(friend, &game, json!({"ship": "wasp"})).expect(200)["seat"], 1);
    let flown = friend.hold(&game, 5, &[]);
    assert_eq!(flown["ships"][1]["kind"], "anvil");
    assert_eq!(seats(&flown, "tick"), json!([20, 5]));
    assert_eq!(host.reload(&game)["ahead"], json!([{"ticks": 15, "keys": ["left"], "partner_keys": []}]));
    host.send(&game, "ticks", json!({"inputs": [{"ticks": 586}]})).problem(409, "too_far_ahead");
    host.send(&game, "alone", json!({})).problem(409, "partner_present");
}

#[test]
fn two_on_different_servers_who_post_at_once_lose_no_tick() {
    let first = Server::start();
    let second = Server::on(&first.database, &[]);
    let players = [first.guest(), second.guest()];
    let game = launch(&players[0], &players[1]);
    together(2, |seat| {
        for _ in 0..60 {
            players[seat].hold(&game, 1, &[["left", "right"][seat]]);
        }
    });
    let local = players[0].start("invaders", json!({"ships": ["falcon", "wasp"]}));
    let keys = json!({"inputs": [{"ticks": 60, "keys": ["left"], "partner_keys": ["right"]}]});
    assert_eq!(players[1].reload(&game)["ships"], players[0].play(&local, "ticks", keys)["ships"]);
}

#[test]
fn both_get_the_score_the_rank_and_the_replay_and_keep_them_when_the_other_goes() {
    let server = Server::start();
    for (names, leaver) in [(["ada", "bob"], 0), (["cyd", "dee"], 1)] {
        let players = names.map(|name| server.member(name));
        let end = finish(&players[0], &players[1], &launch(&players[0], &players[1]));
        let listed = || {
            let rows = server.anonymous().items("leaderboards/invaders-bots").into_iter();
            column(&rows.filter(|row| row["session"] == end["id"]).collect::<Vec<_>>(), "name")
        };
        assert_eq!(listed(), json!(names));
        let replay = players[0].get(&format!("{}/replay", Client::path_of(&end)));
        let page = server.anonymous().call("GET", &format!("/invaders/replays/{}", id(&end)), "");
        assert!(page.text.contains(&names.join(" and ")));

        players[leaver].call("DELETE", "me", json!({"password": PASSWORD})).expect(204);
        let stayer = &players[1 - leaver];
        assert_eq!(listed(), json!([names[1 - leaver]]));
        assert_eq!(stayer.items("me/scores")[0]["score"], end["score"]);
        assert_eq!(stayer.get(&format!("{}/replay", Client::path_of(&end))), replay);
        assert_eq!(stayer.reload(&end)["seat"], json!(1 - leaver));
        assert_eq!(seats(&stayer.reload(&end), "name")[leaver], Value::Null);
    }
}

#[test]
fn again_keeps_the_pair_their_seats_and_their_ships_whoever_asks_first() {
    let server = Server::start();
    let players = [server.member("ada"), server.member("bob")];
    let mut game = launch(&players[0], &players[1]);
    players[0].send(&game, "again", json!({})).problem(409, "not_finished");
    for head_start in [Some(1), None, None] {
        finish(&players[0], &players[1], &game);
        head_start.inspect(|&seat: &usize| drop(players[seat].play(&game, "again", json!({}))));
        let next = together(2, |seat| players[seat].play(&game, "again", json!({})));
        assert_eq!(next[0]["id"], next[1]["id"]);
        assert_eq!(column(&next, "seat"), json!([0, 1]));
        game = players[0].reload(&next[0]);
        assert_eq!(seats(&game, "name"), json!(["ada", "bob"]));
        assert_eq!(game["ships"][1]["kind"], "wasp");
        assert!(players.iter().all(|player| player.items("invaders/sessions?status=playing").len() == 1));
    }
}

#[test]
fn a_broadcast_shows_the_field_but_no_seed_forecast_or_invitation_until_it_is_withdrawn() {
    let server = Server::start();
    let host = server.member("ada");
    let stranger = server.guest();
    let online = host.start("invaders", json!({"online": true}));
    let solo = host.hold(&host.start("invaders", json!({"seed": 3})), 200, &[]);
    for game in [online, solo] {
        stranger.send(&game, "broadcast", json!({})).problem(404, "not_found");
        let given = host.send(&game, "broadcast", json!({})).expect(201);
        assert_eq!(host.send(&game, "broadcast", json!({})).expect(201), given);
        accept(&stranger, &json!({"invitation": given["id"]}), json!({})).problem(404, "not_found");
        let path = format!("invaders/broadcasts/{}", id(&given));
        let listed = server.anonymous().get(&path);
        let drawn = server.anonymous().get(&format!("{path}?picture=true"));
        assert_eq!(listed["aliens"], game["aliens"]);
        assert_eq!(seats(&listed, "name")[0], "ada");
        assert!(["seed", "forecast", "invitation"].iter().all(|it| listed[it].is_null() && drawn[it].is_null()));
        assert!(drawn["picture"]["paths"].as_array().unwrap().iter().all(|path| path.as_array().unwrap().len() == 3));
        assert_eq!(drawn["picture"]["bombs"].as_array().unwrap().len(), game["bombs"].as_array().unwrap().len());
        assert!(server.anonymous().call("GET", given["url"].as_str().unwrap(), "").text.contains("Watching"));

        host.call("DELETE", &format!("{}/broadcast", Client::path_of(&game)), "").expect(204);
        stranger.call("GET", &path, "").problem(404, "not_found");
    }
}

#[test]
fn discarding_an_online_game_gives_up_only_ones_own_seat() {
    let server = Server::start();
    for leaver in [0, 1] {
        let players = [server.guest(), server.guest()];
        let game = players[0].start("invaders", json!({"online": true}));
        let invitation = format!("invaders/invitations/{}", game["invitation"].as_str().unwrap());
        players[1].call("POST", &invitation, "").expect(200);
        let gone = &players[leaver];
        let staying = &players[1 - leaver];
        staying.hold(&game, 60, &["fire"]);

        gone.call("DELETE", &Client::path_of(&game), "").expect(204);
        gone.call("GET", &Client::path_of(&game), "").problem(404, "not_found");
        gone.call("POST", &invitation, "").problem(409, "full");
        assert_eq!(staying.hold(&game, 30, &[])["tick"], 90, "nobody is waited for");
        assert_eq!([gone, staying].map(|player| player.items("invaders/sessions").len()), [0, 1]);

        staying.call("DELETE", &Client::path_of(&game), "").expect(204);
        assert_eq!(server.database.count("sessions WHERE discarded = 0"), 0);
    }
}

#[test]
fn a_guest_stands_beside_the_member_whom_they_flew_with() {
    let server = Server::start();
    let member = server.member("ada");
    let guest = server.guest();
    let mut game = member.start("invaders", json!({"online": true}));
    guest.accept_invitation(&game);
    while game["status"] == "playing" {
        member.hold(&game, 600, &["fire"]);
        game = guest.hold(&game, 600, &["fire"]);
    }
    let board = guest.get("leaderboards/invaders-bots");
    assert_eq!(column(board["neighbours"].as_array().unwrap(), "name"), json!(["ada", guest.get("me")["name"]]));
    let past_the_end = Page::at(&guest, "/leaderboards/invaders-bots?page=2");
    assert!(past_the_end.says("has no page 2"));
    assert!(!past_the_end.says("Nobody is listed"));
}
