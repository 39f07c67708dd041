//! Slow work ends in a bounded answer, and loses nothing that was done meanwhile. `benches/load` has its times.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::id;
use crate::support::{Client, PASSWORD, Server, hard_stories, numbers, together};

/// A request whose handler has found its owner, and is waiting for the end of its body.
struct UnfinishedRequest {
    connection: TcpStream,
    last_byte: u8,
}

impl UnfinishedRequest {
    fn send(client: &Client, method: &str, path: &str, body: &str) -> Self {
        let mut connection = TcpStream::connect(client.url.trim_start_matches("http://")).unwrap();
        let token = &client.token;
        let length = body.len();
        let head =
            format!("{method} /api/v1/{path} HTTP/1.1\r\nAuthorization: Bearer {token}\r\nContent-Length: {length}");
        write!(connection, "{head}\r\nHost: here\r\n\r\n{}", &body[..length - 1]).unwrap();
        // After several other requests have been through the database, this one's handler has surely been too.
        for _ in 0..10 {
            client.get(path.split('?').next().unwrap());
        }
        Self { connection, last_byte: body.as_bytes()[length - 1] }
    }

    fn finish(mut self) -> u16 {
        let mut status = [0; 12];
        self.connection.write_all(&[self.last_byte]).unwrap();
        self.connection.read_exact(&mut status).unwrap();
        crate::support::text(&status[9..]).parse().unwrap()
    }
}

#[test]
fn a_delete_wins_over_a_slow_change_and_a_rename_meanwhile_is_kept() {
    let server = Server::start();
    let owner = server.member("ada");
    let list = format!("hangman/lists/{}", id(&owner.call("POST", "hangman/lists", "ox").expect(201)));
    let rewrite = json!({"phrases": [{"text": "yak"}]}).to_string();
    let translating = UnfinishedRequest::send(&owner, "PATCH", &list, r#"{"language": "es"}"#);
    let rewriting = UnfinishedRequest::send(&owner, "PATCH", &list, &rewrite);
    owner.call("PATCH", &list, json!({"name": "Renamed"})).expect(200);
    assert_eq!([rewriting.finish(), translating.finish()], [200, 409]);
    let changed = owner.get(&list);
    assert_eq!(changed["name"], "Renamed");
    assert_eq!(changed["phrases"][0]["text"], "yak");

    let source = include_str!("../../content/stories/lost-kite/story.toml");
    let story = format!("fiction/stories/{}", id(&owner.call("POST", "fiction/stories", source).expect(201)));
    for (method, path, body) in [("PATCH", &list, &*rewrite), ("PUT", &story, source)] {
        let change = UnfinishedRequest::send(&owner, method, path, body);
        owner.call("DELETE", path, "").expect(204);
        assert_eq!([change.finish(), owner.call("GET", path, "").status], [404, 404]);
    }
}

#[test]
fn a_strangers_change_to_a_list_is_refused_without_being_parsed() {
    let server = Server::start();
    let list = server.guest().call("POST", "hangman/lists", "ox").expect(201);
    server
        .guest()
        .call("PATCH", &format!("hangman/lists/{}", id(&list)), "[".repeat(20 << 20))
        .problem(404, "not_found");
}

#[test]
fn a_class_that_asks_for_hints_at_once_all_get_them() {
    let server = Server::start();
    let pupils = together(35, |_| server.guest());
    let games = together(35, |seat| pupils[seat].start("fiction", json!({})));
    for view in together(35, |seat| pupils[seat].say(&games[seat], "hint")) {
        assert!(view["text"].as_str().unwrap().contains("HINT again for a clue"), "{view}");
    }
}

#[test]
fn a_story_that_is_as_costly_as_can_be_gets_its_verdict_and_still_plays() {
    let server = Server::start();
    let author = server.member("ada");
    for (source, verdict) in [(hard_stories::cluttered(), "proved"), (hard_stories::nested(), "inconclusive")] {
        let story = author.call("POST", "fiction/stories", source).expect(201);
        assert_eq!(story["report"]["verdict"], verdict);
        let game = author.start("fiction", json!({"story": story["id"]}));
        assert_eq!(author.say(&game, "jump")["outcome"], "won");
    }
}

#[test]
fn rules_that_set_each_other_off_give_a_reply_of_bounded_length() {
    let server = Server::start();
    let author = server.member("ada");
    let story = author.call("POST", "fiction/stories", hard_stories::echoing()).expect(201);
    let game = author.start("fiction", json!({"story": story["id"]}));
    let length = author.say(&game, &"z. ".repeat(160))["text"].as_str().unwrap().len();
    assert!((60_000..65_000).contains(&length), "{length}");
    assert_eq!(server.database.count("sessions WHERE length(state) + log_bytes < 150000"), 1);
}

#[test]
fn a_long_download_comes_in_pieces_and_is_whole() {
    let server = Server::start();
    let owner = server.guest();
    let list = owner.call("POST", "hangman/lists", (0..20_000).map(|n| format!("phrase {n}\n")).collect::<String>());
    let path = format!("hangman/lists/{}", id(&list.expect(201)));
    for path in ["me/export", &path, &format!("{path}/phrases.csv")] {
        let reply = owner.call("GET", path, "");
        assert_eq!(reply.header("transfer-encoding"), "chunked");
        assert_eq!(reply.text.matches("phrase 1").count(), 11_111);
    }
    assert_eq!(owner.get("me/export")["lists"][0]["phrases"][19_999]["text"], "phrase 19999");
}

#[test]
fn a_long_history_is_merged_reckoned_and_deleted_in_slices_to_the_last_row() {
    let server = Server::start();
    let member = server.member("ada");
    let guest = server.guest();
    guest.guess(&guest.hangman("a"), "a");
    server.database.execute(&format!(
        "{} INSERT INTO scores (player_id, game, session_id, part, score, record, finished_at)
         SELECT player_id, game, session_id, 1 + n, 10 + n / 1000, 0, 0 FROM scores, numbers ORDER BY n",
        numbers(3500)
    ));
    let settle = || while server.database.count("chores") > 0 {};
    guest.enter("tokens", json!({"name": "ada", "password": PASSWORD}));
    settle();
    assert_eq!(crate::column(&member.items("me/scores?records=true"), "score"), json!([13, 12, 11, 10]));
    assert_eq!(member.call("GET", "me/scores.csv", "").text.lines().count(), 3502);

    member.call("DELETE", "me", json!({"password": PASSWORD})).expect(204);
    settle();
    assert_eq!(["players", "scores", "sessions", "session_log", "results"].map(|it| server.database.count(it)), [0; 5]);
}
