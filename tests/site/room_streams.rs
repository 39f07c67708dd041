//! Following a room by server-sent events.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::json;

use crate::support::{Reply, Room, Server};

#[test]
fn a_stream_is_plain_unbuffered_and_ends_when_the_seat_or_the_room_goes() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "ox", json!({"style": "race"}));
    let removed = room.join(&server.guest(), "Mo");
    let staying = room.join(&server.guest(), "Jo");
    let head = removed.request("GET", &room.path("events")).header("accept-encoding", "gzip").send().unwrap();
    assert!(head.headers()["x-accel-buffering"] == "no");
    assert!(!head.headers().contains_key("content-encoding"));

    let mut removed = room.events(&removed);
    let mut staying = room.events(&staying);
    assert_eq!([&mut removed, &mut staying].map(|events| events.next().unwrap()["me"].clone()), [1, 2]);
    room.host.call("DELETE", &room.path("players/1"), "").expect(204);
    assert_eq!(removed.next(), None);
    assert_eq!(staying.next().unwrap()["players"].as_array().unwrap().len(), 1);
    room.host.call("DELETE", &room.path(""), "").expect(204);
    assert_eq!(staying.next(), None);
}

#[test]
fn head_on_a_stream_leaves_its_connection_free_for_the_next_request() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "ox", json!({"style": "race"}));
    let mut connection = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    connection.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let headers = format!("HTTP/1.1\r\nHost: parlour\r\nAuthorization: Bearer {}\r\n", room.host.token);
    write!(connection, "HEAD /api/v1/{} {headers}\r\n", room.path("events")).unwrap();
    let lines = BufReader::new(&connection).lines().map(Result::unwrap);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    assert!(head.contains(&"content-type: text/event-stream".to_owned()), "{head:?}");

    write!(connection, "GET /api/v1/me {headers}Connection: close\r\n\r\n").unwrap();
    let mut next = String::new();
    connection.read_to_string(&mut next).unwrap();
    assert!(next.starts_with("HTTP/1.1 200"), "{next}");
}

#[test]
fn the_clock_ends_a_round_for_those_who_only_listen() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "ox", json!({"style": "race", "seconds": 5}));
    let mut events = room.events(&room.join(&server.guest(), "Mo"));
    room.play(&room.host, "rounds", json!({}));
    assert_eq!(events.find(|view| view["phase"] == "between").unwrap()["round"]["phrase"], "ox");
}

#[test]
fn streams_have_a_limit_of_their_own_and_leave_their_player_free_to_move() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "ox", json!({"style": "race"}));
    let mut unread: Vec<_> = (0..32).map(|_| room.events(&room.host)).collect();
    Reply::of(room.host.request("GET", &room.path("events"))).problem(429, "rate_limited");
    room.play(&room.host, "rounds", json!({}));
    assert!(unread[31].any(|view| view["phase"] == "round"));
}

#[test]
fn a_server_that_is_told_to_stop_ends_its_streams_rather_than_cut_them_off() {
    let mut server = Server::start();
    let room = Room::open(&server.guest(), "ox", json!({"style": "race"}));
    let mut events = room.events(&room.host);
    events.next().unwrap();
    server.signal("TERM");
    assert_eq!(events.next(), None);
    assert!(server.process.wait().unwrap().success());
}
