//! A managed PostgreSQL: one that requires TLS, and has databases that are not for Parlour.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use crate::support::{Database, Server, parlour, text};

/// Makes two certificates and a cluster that takes only TLS, prints its URL, and waits for its input to end.
const SCRIPT: &str = r#"
    for name in ours other; do
        openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=$name -keyout $name-ca.key -out $name.pem
    done 2>/dev/null
    openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -CA ours.pem -CAkey ours-ca.key -keyout server.key \
        -out server.pem -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE 2>/dev/null
    printf 'local all all peer\nhostssl all all all scram-sha-256\n' > hba.conf
    if [ "$(id -u)" = 0 ]; then chown -R postgres .; fi
    exec env -u PGPORT -u PGPASSWORD -u PG_CLUSTER_CONF_ROOT pg_virtualenv -t -o ssl=on -o ssl_cert_file="$PWD/server.pem" \
        -o ssl_key_file="$PWD/server.key" -o hba_file="$PWD/hba.conf" \
        sh -c 'echo "postgres://$PGUSER:$PGPASSWORD@localhost:$PGPORT"; cat'
"#;

struct Cluster {
    process: Child,
    url: String,
    _output: Box<dyn Iterator<Item = String>>,
    folder: tempfile::TempDir,
}

impl Cluster {
    fn start() -> Self {
        let (folder, mut shell) = (tempfile::tempdir().unwrap(), Command::new("sh"));
        shell.args(["-ec", SCRIPT]).current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = shell.spawn().unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let url = output.find(|line| line.starts_with("postgres://")).expect("the cluster starts");
        Self { process, url, _output: Box::new(output), folder }
    }

    fn database(&self, name: &str, query: &str) -> Arc<Database> {
        let query = query.replace("FOLDER", self.folder.path().to_str().unwrap());
        Arc::new(Database { address: format!("{}/{name}?{query}", self.url), folder: tempfile::tempdir().unwrap() })
    }

    fn create(&self, name: &str, encoding: &str) -> Arc<Database> {
        let create = format!("CREATE DATABASE {name} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0");
        self.database("postgres", "sslmode=require").execute(&create);
        self.database(name, "sslmode=require")
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        // This closes its input first.
        self.process.wait().unwrap();
    }
}

fn refusal(database: &Database, arguments: &[&str]) -> String {
    let ran = parlour(&[arguments, &["--database", &database.address]].concat(), "");
    assert!(!ran.status.success() && text(&ran.stderr).lines().count() == 1, "{ran:?}");
    text(&ran.stderr).to_owned()
}

#[test]
#[ignore = "needs PostgreSQL and OpenSSL"]
fn tls_is_used_as_the_url_says_and_only_a_fit_database_is_given_tables() {
    let (cluster, add) = (Cluster::start(), &["players", "add", "ada"]);
    let site = cluster.create("site", "UTF8");
    assert!(refusal(&site, &["players", "list"]).contains("holds no site"));
    assert!(refusal(&cluster.database("site", "sslmode=disable"), add).contains("no encryption"));
    for mode in ["require", "verify-ca", "verify-full"] {
        let wrong_authority = cluster.database("site", &format!("sslmode={mode}&sslrootcert=FOLDER/other.pem"));
        assert!(refusal(&wrong_authority, add).contains("certificate"), "{mode}");
    }
    for (mode, expected) in [("verify-ca", "holds no site"), ("verify-full", "certificate")] {
        let address = cluster
            .database("site", &format!("sslmode={mode}&sslrootcert=FOLDER/ours.pem"))
            .address
            .replace("localhost", "127.0.0.1");
        let by_another_name = Database { address, folder: tempfile::tempdir().unwrap() };
        assert!(refusal(&by_another_name, &["players", "list"]).contains(expected), "{mode}");
    }
    assert_eq!(site.count("pg_tables WHERE schemaname = 'public'"), 0);
    let server = Server::on(&cluster.database("site", "sslmode=verify-full&sslrootcert=FOLDER/ours.pem"), &[]);
    let player = server.guest();
    assert_eq!(player.guess(&player.hangman("ox"), "ox")["round"]["outcome"], "won");

    let health = || server.anonymous().call("GET", "/healthz", "").status;
    assert_eq!(health(), 200);
    cluster.database("postgres", "sslmode=require").execute(
        "ALTER DATABASE site SET default_transaction_read_only = on;
         COMMIT; SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = 'site'",
    );
    assert_eq!([(); 5].map(|()| health()), [503; 5]);

    let anothers = cluster.create("anothers", "UTF8");
    anothers.execute("CREATE TABLE marks (mark INTEGER)");
    assert!(refusal(&anothers, add).contains("another program"));
    assert_eq!(anothers.count("pg_tables WHERE schemaname = 'public'"), 1);

    let latin = cluster.create("latin", "WIN1252");
    assert!(refusal(&latin, add).contains("WIN1252"));
    let migrator = sqlx::migrate!("migrations/postgres");
    crate::support::block_on(async { migrator.run(&sqlx::PgPool::connect(&latin.address).await.unwrap()).await })
        .unwrap();
    latin.execute("INSERT INTO players (name, name_key, created_at, seen_at) VALUES ('Zoë', 'zoë', 0, 0)");
    Server::on(&latin, &[]).member("Noël");
}
