//! Lessons and homework, through the API.

use serde_json::{Value, json};

use crate::support::Client;
use crate::support::{Database, PASSWORD, Room, Server, column, together};

fn players(view: &Value, field: &str) -> Value {
    column(view["players"].as_array().unwrap(), field)
}

#[test]
fn a_room_that_could_not_be_played_is_refused_by_its_field() {
    let server = Server::start();
    let host = server.guest();
    for (options, cause) in [
        (json!({}), "`style`"),
        (json!({"style": "quiz"}), "`style`"),
        (json!({"style": "race", "seconds": 4}), "`seconds`"),
        (json!({"style": "race", "rounds": 0}), "`rounds`"),
        (json!({"style": "race", "rounds": 201}), "`rounds`"),
        (json!({"style": "race", "teams": 1}), "`teams`"),
        (json!({"style": "homework", "seconds": 30}), "no clock"),
        (json!({"style": "homework", "closes_at": "2020-01-01T00:00:00Z"}), "`closes_at`"),
        (json!({"style": "homework", "closes_at": "Friday"}), "`closes_at`"),
    ] {
        assert!(host.call("POST", "hangman/rooms", &options).problem(422, "invalid").contains(cause), "{options}");
    }
    let challenge = server.guest().call("POST", "hangman/challenges", json!({"phrase": "ox"})).expect(201);
    host.call("POST", "hangman/rooms", json!({"style": "race", "list": challenge["id"]})).problem(409, "one_try");
    assert_eq!(host.items("hangman/rooms").len(), 0);
    assert_eq!(host.call("POST", "hangman/rooms", json!({"style": "race"})).expect(201)["rounds"], 10);
    assert_eq!(Room::open(&host, "ox\nyak", json!({"style": "race", "rounds": 999})).view(&host)["rounds"], 2);
}

#[test]
fn what_is_the_hosts_is_refused_to_a_pupil_and_a_stranger_sees_nothing() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "ox", json!({"style": "together"}));
    let pupil = room.join(&server.guest(), "Mo");
    let stranger = server.guest();
    let before = room.play(&room.host, "rounds", json!({}));
    for (method, part, body) in [
        ("POST", "rounds", "{}"),
        ("POST", "hint", "{}"),
        ("POST", "tally", "{}"),
        ("POST", "reveal", "{}"),
        ("POST", "finish", "{}"),
        ("POST", "missed", ""),
        ("PATCH", "", r#"{"locked": true}"#),
        ("PATCH", "players/1", r#"{"released": true}"#),
        ("DELETE", "players/1", ""),
        ("DELETE", "", ""),
        ("GET", "results", ""),
        ("GET", "results.csv", ""),
    ] {
        pupil.call(method, &room.path(part), body).problem(403, "not_host");
        stranger.call(method, &room.path(part), body).expect(403);
    }
    for part in ["", "events"] {
        stranger.call("GET", &room.path(part), "").problem(403, "not_seated");
    }
    room.send(&room.host, "guesses", json!({"letter": "o"})).problem(403, "not_seated");
    assert_eq!(room.view(&room.host), before);
}

#[test]
fn a_seat_is_given_back_with_its_letters_even_in_a_locked_room() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "otter", json!({"style": "race"}));
    let old_phone = room.join(&server.guest(), "Mo");
    let new_phone = server.guest();
    let mo = json!({"nickname": " MO "});
    room.play(&room.host, "rounds", json!({}));
    room.guess(&old_phone, "t");
    room.send(&old_phone, "players", json!({"nickname": "Jo"})).problem(409, "already_seated");
    room.host.call("PATCH", &room.path(""), json!({"locked": true})).expect(200);
    room.send(&new_phone, "players", json!({"nickname": "Jo"})).problem(409, "room_locked");
    room.send(&new_phone, "players", mo.clone()).problem(409, "nickname_taken");

    room.host.call("PATCH", &room.path("players/1"), json!({"released": true})).expect(200);
    let view = room.send(&new_phone, "players", mo.clone()).expect(201);
    assert_eq!(view["me"], 1);
    assert_eq!(view["round"]["pattern"], "*tt**");
    assert_eq!(players(&view, "nickname"), json!(["Mo"]));
    room.send(&old_phone, "guesses", json!({"letter": "o"})).problem(403, "not_seated");
    room.send(&old_phone, "players", mo).problem(409, "nickname_taken");
}

#[test]
fn results_outlive_the_guests_and_the_list_and_give_a_list_of_what_was_missed() {
    let server = Server::start();
    let room =
        Room::open(&server.guest(), "word,hint\nox,It lows\nyak,It grunts", json!({"style": "race", "teams": 2}));
    let quick = room.join(&server.guest(), "=Quick");
    let slow = room.join(&server.guest(), "Slow");
    room.join(&server.guest(), "idle");
    room.host
        .call(
            "DELETE",
            &format!(
                "hangman/lists/{}",
                crate::id(&room.host.items("hangman/lists").into_iter().find(|it| it["built_in"] == false).unwrap())
            ),
            "",
        )
        .expect(204);
    room.send(&room.host, "missed", json!({})).problem(409, "none_left");
    for _ in 0..2 {
        let is_ox = room.play(&room.host, "rounds", json!({}))["puzzle"]["pattern"] == "**";
        room.guess(&quick, if is_ox { "ox" } else { "yak" });
        room.guess(&slow, if is_ox { "zox" } else { "y" });
    }
    room.play(&room.host, "finish", json!({}));
    slow.call("DELETE", "me", "").expect(204);

    assert_eq!(room.results()["most_missed"], json!([{"text": "yak", "found": 1, "missed": 1}]));
    let csv = room.host.call("GET", &room.path("results.csv"), "").text;
    let ox_first = "nickname,team,total_score,phrases_found,ox,yak\r\n\
        '=Quick,1,50,2,20,30\r\nidle,1,0,0,,\r\nSlow,2,25,1,15,10\r\n";
    let yak_first = ox_first.replace("ox,yak", "yak,ox").replace("20,30", "30,20").replace("15,10", "10,15");
    assert!([ox_first, &yak_first].contains(&csv.trim_start_matches('\u{feff}')), "{csv}");
    let list = room.send(&room.host, "missed", json!({})).expect(201);
    let phrases = room.host.get(&format!("hangman/lists/{}", crate::id(&list)))["phrases"].clone();
    assert_eq!(phrases, json!([{"text": "yak", "hint": "It grunts", "category": null}]));
    assert_eq!(room.host.get("me/export")["rooms"][0]["results"], room.results());
    assert_eq!(quick.get("me/export")["seats"][0]["seat"], json!({"id": 1, "nickname": "=Quick", "score": 50}));

    room.host.call("DELETE", "me", "").expect(204);
    assert_eq!(["rooms", "room_plans", "room_seats"].map(|table| server.database.count(table)), [0; 3]);
    quick.call("GET", &room.path(""), "").problem(404, "not_found");
}

#[test]
fn a_guest_who_signs_in_brings_their_rooms_and_their_seats() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "ox", json!({"style": "homework"}));
    let pupil = room.join(&server.guest(), "Mo");
    room.play(&pupil, "rounds", json!({}));
    room.guess(&pupil, "o");
    let sign_in = |guest: &Client, name: &str| {
        server.member(name);
        guest.enter("tokens", json!({"name": name, "password": PASSWORD}))
    };
    let host = sign_in(&room.host, "ada");
    let pupil = sign_in(&pupil, "mo");
    assert_eq!(column(&host.items("hangman/rooms"), "code"), json!([room.code]));
    assert_eq!(room.guess(&pupil, "x")["round"]["outcome"], "won");
    assert_eq!(host.get(&room.path("results"))["players"][0]["score"], 20);
}

#[test]
fn of_two_nicknames_that_look_alike_and_come_at_once_one_is_refused() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "ox", json!({"style": "race"}));
    let guests: Vec<_> = (0..24).map(|_| server.guest()).collect();
    let nickname = |number: usize| format!("{} {}", ["ada", "\u{430}da"][number % 2], number / 2);
    let answers =
        together(24, |number| room.send(&guests[number], "players", json!({"nickname": nickname(number)})).status);
    assert!(answers.chunks(2).all(|pair| matches!(pair, [201, 409] | [409, 201])), "{answers:?}");
}

#[test]
fn a_class_spread_over_two_servers_loses_no_guess_and_a_nickname_goes_to_one_pupil() {
    let database = Database::new();
    let mut servers = [Server::on(&database, &[]), Server::on(&database, &[])];
    let room = Room::open(&servers[0].guest(), "abcd", json!({"style": "race"}));
    let guests: Vec<_> = (0..24).map(|number| servers[number % 2].guest()).collect();
    let joining = |number: usize| room.send(&guests[number], "players", json!({"nickname": (number / 2).to_string()}));
    let seated = together(24, |number| (joining(number).status == 201).then(|| guests[number].clone()));
    let pupils: Vec<_> = seated.into_iter().flatten().collect();
    assert_eq!(pupils.len(), 12);

    let mut far_screen = room.events(&servers[1].client(&room.host.token));
    room.play(&room.host, "rounds", json!({}));
    together(12 * 4, |number| {
        room.guess(&servers[number % 2].client(&pupils[number / 4].token), &"abcd"[number % 4..][..1])
    });
    assert_eq!(players(&far_screen.find(|view| view["phase"] == "between").unwrap(), "score"), json!(vec![40; 12]));
    servers[0].kill();
    let restarted = Server::on(&database, &[]);
    assert_eq!(room.view(&restarted.client(&pupils[0].token))["round"]["pattern"], "abcd");
}

#[test]
fn a_damaged_room_spoils_only_itself_and_can_be_deleted() {
    let server = Server::start();
    let host = server.guest();
    let broken = Room::open(&host, "ox", json!({"style": "race"}));
    let sound = Room::open(&host, "ox", json!({"style": "race"}));
    server.database.execute(&format!("UPDATE rooms SET format = 9, version = 2 WHERE code = '{}'", broken.code));
    broken.send(&host, "rounds", json!({})).problem(409, "damaged");
    sound.play(&host, "rounds", json!({}));
    assert_eq!(host.get("me/export")["rooms"][1]["results"], Value::Null);
    host.call("DELETE", &broken.path(""), "").expect(204);
    assert_eq!(column(&host.items("hangman/rooms"), "code"), json!([sound.code]));
}

#[test]
fn a_host_keeps_a_thousand_rooms() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "ox", json!({"style": "race"}));
    server.database.execute(&format!(
        "{} INSERT INTO rooms (code, host_id, style, title, version, closes_at, created_at, updated_at, format, state)
         SELECT CAST(n AS TEXT), host_id, style, title, 1, closes_at, 0, 0, format, state FROM rooms, numbers",
        crate::support::numbers(999)
    ));
    let open = || room.host.call("POST", "hangman/rooms", json!({"style": "race"}));
    assert!(open().problem(409, "quota_reached").contains("1000 rooms"));
    room.host.call("DELETE", &room.path(""), "").expect(204);
    open().expect(201);
}
