//! Nothing that an admin does escapes the log, however their request ends.

use std::io::Write;
use std::net::TcpStream;
use std::thread::sleep;
use std::time::Duration;

use serde_json::json;

use crate::column;
use crate::support::Server;

#[test]
fn an_admin_who_hangs_up_is_logged_all_the_same() {
    let server = Server::start();
    let admin = server.admin();
    let database = &server.database;
    let request = format!(
        "POST /api/v1/admin/invitations HTTP/1.1\r\nHost: here\r\nAuthorization: Bearer {}\r\n\
         Content-Length: 0\r\n\r\n",
        admin.token
    );
    // Each is cut off at another point of its work.
    for step in 0..100 {
        let mut connection = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
        socket2::SockRef::from(&connection).set_linger(Some(Duration::ZERO)).unwrap();
        connection.write_all(request.as_bytes()).unwrap();
        sleep(Duration::from_micros(step * step));
    }
    admin.call("POST", "admin/invitations", "").expect(201);
    let unsettled = "SELECT (SELECT COUNT(*) FROM admin_log WHERE action LIKE '%(unconfirmed)') + ABS(
        (SELECT COUNT(*) FROM invitations) - (SELECT COUNT(*) FROM admin_log WHERE action = 'Made an invitation'))";
    let settles = (0..300).any(|_| {
        sleep(Duration::from_millis(100));
        database.number(unsettled) == 0
    });
    assert!(settles, "{:?}", column(&admin.items("admin/log"), "action"));
}

#[test]
fn what_cannot_be_logged_is_not_done_and_what_fails_halfway_stays_unconfirmed() {
    let server = Server::start();
    let admin = server.admin();
    let member = server.member("ada");
    let remove_without = |table: &str| {
        server.database.execute(&format!("ALTER TABLE {table} RENAME TO hidden"));
        let answer = admin.request("DELETE", "admin/players/ada").send().unwrap();
        server.database.execute(&format!("ALTER TABLE hidden RENAME TO {table}"));
        assert!(answer.status().is_server_error());
        column(&admin.items("admin/log"), "action")
    };
    assert_eq!(remove_without("admin_log"), json!(["Added an admin"]));
    member.call("GET", "me", "").expect(200);
    assert_eq!(remove_without("reports"), json!(["Removed (unconfirmed)", "Added an admin"]));
}
