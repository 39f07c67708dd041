//! A PostgreSQL that others have set up: serializable by default, and behind PgBouncer.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use serde_json::json;

use crate::support::{Database, Room, Server, together};

/// PgBouncer with its default settings, in front of one database.
struct Pooler {
    process: Child,
    database: Arc<Database>,
}

impl Pooler {
    fn before(database: &Database) -> Self {
        let mut url = reqwest::Url::parse(&database.address).unwrap();
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let settings = format!(
            "[databases]\n* = host=127.0.0.1 port={}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n\
             unix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users\n",
            url.port().unwrap()
        );
        std::fs::write(database.file("pgbouncer.ini"), settings).unwrap();
        std::fs::write(database.file("users"), format!("\"{}\" \"{}\"", url.username(), url.password().unwrap()))
            .unwrap();

        // It refuses to run as root.
        const START: &str =
            r#"if [ "$(id -u)" = 0 ]; then chmod a+rx .; set -- -u nobody; fi; exec pgbouncer "$@" pgbouncer.ini"#;
        let mut shell = Command::new("sh");
        let mut process =
            shell.args(["-c", START]).current_dir(&database.folder).stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(process.stderr.take().unwrap()).lines().map_while(Result::ok);
        log.find(|line| line.contains("process up")).expect("PgBouncer starts");
        std::thread::spawn(move || log.count());

        url.set_port(Some(port)).unwrap();
        Self { process, database: Database::at(url.into()) }
    }
}

impl Drop for Pooler {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
#[ignore = "needs PostgreSQL and PgBouncer"]
fn a_class_plays_on_two_servers_behind_pgbouncer_where_the_default_is_serializable() {
    let database = Database::bare();
    let name = database.address.rsplit('/').next().unwrap();
    database.execute(&format!("ALTER DATABASE {name} SET default_transaction_isolation = serializable"));
    let pooler = Pooler::before(&database);
    let servers = [Server::on(&pooler.database, &[]), Server::on(&pooler.database, &[])];

    let room = Room::open(&servers[0].guest(), "walrus", json!({"style": "race"}));
    let pupils = together(20, |number| room.join(&servers[number % 2].guest(), &format!("Pupil {number}")));
    room.play(&room.host, "rounds", json!({}));
    together(20, |number| room.guess(&pupils[number], "walrus"));
    assert_eq!(room.results()["phrases"][0]["found"], 20);
}
