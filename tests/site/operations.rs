//! Running the site: starting, stopping, backing up, and administering it.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::support::{Database, PASSWORD, Server, parlour, text};

fn refusal_to_start(listen: &str, database: &str) -> String {
    let before = std::fs::read(database).ok();
    let ran = parlour(&["--listen", listen, "--database", database], "");
    assert!(!ran.status.success() && text(&ran.stderr).lines().count() == 1, "{ran:?}");
    assert!(std::fs::read(database).ok() == before, "the file was changed");
    text(&ran.stderr).to_owned()
}

#[test]
fn a_server_that_cannot_start_says_why_in_a_line_and_touches_nothing() {
    let database = Database::sqlite();
    let any_port = "127.0.0.1:0";
    let other = database.file("other.db").display().to_string();
    let server = Server::on(&database, &[]);
    assert!(refusal_to_start(server.url.trim_start_matches("http://"), &other).contains("in use"));
    drop(server);
    assert!(refusal_to_start(any_port, &format!("{other}/inside.db")).contains("No such file"));

    database.execute("UPDATE _sqlx_migrations SET version = 9999 WHERE version = 2");
    assert!(refusal_to_start(any_port, &database.address).contains("newer version"));
    let mut bytes = std::fs::read(&database.address).unwrap();
    bytes[8192..40_000].fill(0x55);
    for damaged in [&bytes[..], b"a shopping list"] {
        std::fs::write(&other, damaged).unwrap();
        assert!(refusal_to_start(any_port, &other).contains("damaged"));
    }
}

#[cfg(unix)]
#[test]
fn sigterm_and_sigint_let_a_request_under_way_finish() {
    stop_during_a_request("TERM");
    stop_during_a_request("INT");
}

#[cfg(unix)]
fn stop_during_a_request(signal: &str) {
    let mut server = Server::start();
    let mut connection = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    write!(
        connection,
        "POST /api/v1/guests HTTP/1.1\r\nHost: here\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n"
    )
    .unwrap();
    connection.read_exact(&mut [0; 25]).unwrap();
    server.signal(signal);
    while server.anonymous().request("GET", "/healthz").send().is_ok() {}
    write!(connection, "{{}}").unwrap();
    let mut status = [0; 12];
    connection.read_exact(&mut status).unwrap();
    drop(connection);
    assert_eq!(text(&status), "HTTP/1.1 201");
    assert!(server.process.wait().unwrap().success());
}

#[test]
fn a_backup_of_a_live_server_opens_and_is_never_overwritten() {
    let server = Server::on(&Database::sqlite(), &[]);
    let copy = Database::sqlite();
    let player = server.guest();
    let view = player.guess(&player.hangman("ox"), "o");
    let back_up = || parlour(&["backup", &copy.address, "--database", &server.database.address], "").status.success();
    assert_eq!([back_up(), back_up()], [true, false]);
    assert_eq!(Server::on(&copy, &[]).client(&player.token).reload(&view), view);
}

#[test]
fn accounts_are_listed_reset_and_removed_and_nothing_secret_is_logged() {
    let server = Server::start();
    let member = server.member("Ada");
    let run = |arguments: &[&str]| {
        parlour(&[&["players"], arguments, &["--database", &server.database.address]].concat(), "")
    };
    assert!(text(&run(&["list"]).stdout).starts_with("Ada\t20"));
    let password = run(&["reset-password", "ada"]).stdout;
    server.anonymous().enter("tokens", json!({"name": "ada", "password": text(&password).trim()}));
    member.call("GET", "me", "").expect(401);
    assert!(run(&["remove", "ada"]).status.success());
    assert!(!run(&["remove", "ada"]).status.success());

    assert!(server.log().contains("route=/api/v1/users status=201"));
    assert!(!server.log().contains(PASSWORD));
    assert!(!server.log().contains(&member.token));
    assert!(
        member
            .call("GET", "/metrics", "")
            .text
            .contains(r#"parlour_requests_total{route="/api/v1/users",status="201"} 1"#)
    );
}
