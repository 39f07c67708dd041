//! Bad requests, and the headers that guard every answer.

use serde_json::json;

use crate::id;
use crate::support::{Database, Reply, Server};

#[test]
fn each_bad_request_gets_a_problem_that_names_its_cause() {
    let server = Server::start();
    let player = server.guest();
    let view = player.start("hangman", json!({}));
    let guesses = format!("hangman/sessions/{}/guesses", id(&view));
    let other_game = format!("fiction/sessions/{}", id(&view));
    let huge = " ".repeat(300_000);
    for (method, path, body, status, code, cause) in [
        ("POST", &*guesses, "{", 400, "not_json", "not JSON"),
        ("POST", &guesses, r#"["a"]"#, 422, "invalid", "object"),
        ("POST", &guesses, r#"{"leter": "a"}"#, 422, "invalid", "`leter`"),
        ("POST", &guesses, r#"{"letter": "7"}"#, 422, "invalid", "letter"),
        ("POST", &guesses, &huge, 413, "too_large", "256 KB"),
        ("POST", "invaders/sessions", r#"{"ships": ["tank"]}"#, 422, "invalid", "`ships[0]`"),
        ("POST", "invaders/sessions", r#"{"seed": 9007199254740992}"#, 422, "invalid", "2^53"),
        ("POST", "hangman/sessions", r#"{"list": "a\u0000"}"#, 404, "not_found", "list"),
        ("POST", "hangman/lists?language=elvish", "owl", 422, "invalid", "`language`"),
        ("POST", "hangman/lists", "%PDF-1.7", 422, "unreadable_list", "PDF"),
        ("GET", "me/scores?limit=201", "", 422, "invalid", "`limit`"),
        ("GET", "users/a%00%ff", "", 404, "not_found", "player"),
        ("GET", &other_game, "", 404, "not_found", "game"),
        ("GET", "nowhere", "", 404, "not_found", "route"),
        ("GET", &guesses, "", 405, "wrong_method", "POST"),
    ] {
        let detail = player.call(method, path, body).problem(status, code);
        assert!(detail.contains(cause), "{method} {path}: {detail}");
    }
    assert_eq!(player.reload(&view), view);
    server.guest().call("POST", &guesses, r#"{"letter": "a"}"#).problem(404, "not_found");
}

#[test]
fn a_post_from_another_site_is_refused_and_one_from_a_lan_name_or_a_proxy_is_not() {
    let server = Server::on(&Database::new(), &["--public-url", "https://Games.example.org:443/"]);
    let post = |headers: &[(&str, &str)]| {
        let mut request = server.anonymous().request("POST", "/hangman");
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        Reply::of(request)
    };
    assert_eq!(post(&[("sec-fetch-site", "same-site")]).status, 403);
    assert_eq!(post(&[("origin", "http://elsewhere.example")]).status, 403);
    assert_eq!(post(&[("origin", "null")]).status, 403);
    assert_eq!(post(&[("origin", "http://classroom:8080"), ("host", "classroom:8080")]).status, 303);
    let proxied = post(&[("origin", "https://games.example.org")]);
    assert!(
        ["HttpOnly", "SameSite=Lax", "Secure"].iter().all(|flag| proxied.header("set-cookie").contains(flag)),
        "{proxied:?}"
    );
}

#[test]
fn every_answer_is_guarded_and_static_files_are_compressed_and_kept() {
    let server = Server::start();
    let client = server.anonymous();
    for path in ["/", "/nowhere", "me"] {
        let reply = client.call("GET", path, "");
        assert!(reply.header("content-security-policy").contains("default-src 'none'"));
        assert!(reply.header("set-cookie").is_empty());
        assert_eq!([reply.header("x-content-type-options"), reply.header("x-frame-options")], ["nosniff", "DENY"]);
        assert!(server.log().contains(reply.header("x-request-id")));
    }
    let home = client.call("GET", "/", "").text;
    let stylesheet = home.split('"').find(|it| it.ends_with("site.css")).unwrap();
    let reply = Reply::of(client.request("HEAD", stylesheet).header("accept-encoding", "gzip, br"));
    assert_eq!(reply.header("content-encoding"), "gzip");
    assert!(reply.header("cache-control").ends_with("immutable"));
}
