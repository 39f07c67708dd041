//! A managed PostgreSQL: one that requires TLS, and has databases that are not for Parlour.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use crate::support::{BINARY, Database, Server, parlour, run_with_input, text};

/// Makes certificates and a cluster that takes only TLS, prints its URL, and waits for its input to end.
///
/// The server's certificate is the one that `$1` names. `good` is signed by the root `ours`. `self` and `old` are as
/// PostgreSQL's manual makes them: one is its own root, and the other is X.509 version 1.
const SCRIPT: &str = r#"
    new="openssl req -newkey rsa:2048 -nodes"
    {
        for name in ours other; do $new -x509 -subj /CN=$name -keyout $name.key -out $name.pem; done
        $new -x509 -subj /CN=localhost -CA ours.pem -CAkey ours.key -keyout good.key -out good.pem \
            -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE
        $new -x509 -subj /CN=localhost -keyout self.key -out self.pem
        $new -new -subj /CN=localhost -keyout old.key | openssl x509 -req -CA ours.pem -CAkey ours.key -out old.pem
    } 2>/dev/null
    printf 'local all all peer\nhostssl all all all scram-sha-256\n' > hba.conf
    if [ "$(id -u)" = 0 ]; then chown -R postgres .; fi
    exec env -u PGPORT -u PGPASSWORD -u PG_CLUSTER_CONF_ROOT pg_virtualenv -t -o ssl=on -o ssl_cert_file="$PWD/$1.pem" \
        -o ssl_key_file="$PWD/$1.key" -o hba_file="$PWD/hba.conf" \
        sh -c 'echo "postgres://$PGUSER:$PGPASSWORD@localhost:$PGPORT"; cat'
"#;

/// Clusters that start together would choose the same port.
static STARTING: Mutex<()> = Mutex::new(());

struct Cluster {
    process: Child,
    url: String,
    _output: Box<dyn Iterator<Item = String>>,
    folder: tempfile::TempDir,
}

impl Cluster {
    fn with_certificate(name: &str) -> Self {
        let _turn = STARTING.lock().unwrap();
        let folder = tempfile::tempdir().unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-ec", SCRIPT, "sh", name]).current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = shell.spawn().unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let url = output.find(|line| line.starts_with("postgres://")).expect("the cluster starts");
        Self { process, url, _output: Box::new(output), folder }
    }

    fn in_folder(&self, text: &str) -> String {
        text.replace("FOLDER", self.folder.path().to_str().unwrap())
    }

    fn database(&self, name: &str, query: &str) -> Arc<Database> {
        let address = format!("{}/{name}?{}", self.url, self.in_folder(query));
        Database::at(address)
    }

    /// Runs statements with `psql`, and gives what that prints.
    fn sql(&self, database: &str, statements: &str) -> String {
        let mut psql = Command::new("psql");
        psql.args(["-Atq", "-v", "ON_ERROR_STOP=1", &format!("{}/{database}", self.url)]);
        let ran = run_with_input(psql, statements);
        assert!(ran.status.success(), "{ran:?}");
        text(&ran.stdout).trim().to_owned()
    }

    fn create(&self, name: &str, encoding: &str) -> Arc<Database> {
        self.sql("postgres", &format!("CREATE DATABASE {name} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0"));
        self.database(name, "sslmode=require")
    }

    fn tables_in(&self, database: &str) -> String {
        self.sql(database, "SELECT COUNT(*) FROM pg_tables WHERE schemaname = 'public'")
    }

    /// What Parlour says of an empty database, given these settings. It is `CONNECTED` if it gets that far.
    fn answer(&self, query: &str, variables: &[(&str, &str)]) -> String {
        let mut command = Command::new(BINARY);
        command.args(["players", "list", "--database", &self.database("postgres", query).address]);
        command.envs(variables.iter().map(|(name, value)| (name, self.in_folder(value))));
        let said = text(&run_with_input(command, "").stderr).to_owned();
        assert_eq!(said.lines().count(), 1, "{said}");
        said
    }
}

const CONNECTED: &str = "holds no site";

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
    let cluster = Cluster::with_certificate("good");
    let add = &["players", "add", "ada"];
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
        let by_another_name = Database::at(address);
        assert!(refusal(&by_another_name, &["players", "list"]).contains(expected), "{mode}");
    }
    assert_eq!(cluster.tables_in("site"), "0");
    let server = Server::on(&cluster.database("site", "sslmode=verify-full&sslrootcert=FOLDER/ours.pem"), &[]);
    let player = server.guest();
    assert_eq!(player.guess(&player.hangman("ox"), "ox")["round"]["outcome"], "won");

    let health = || server.anonymous().call("GET", "/healthz", "").status;
    assert_eq!(health(), 200);
    cluster.sql(
        "postgres",
        "ALTER DATABASE site SET default_transaction_read_only = on;
         SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = 'site'",
    );
    for _ in 0..5 {
        assert_eq!(health(), 503);
    }

    let anothers = cluster.create("anothers", "UTF8");
    cluster.sql("anothers", "CREATE TABLE marks (mark INTEGER)");
    assert!(refusal(&anothers, add).contains("another program"));
    assert_eq!(cluster.tables_in("anothers"), "1");

    let latin = cluster.create("latin", "WIN1252");
    assert!(refusal(&latin, add).contains("WIN1252"));
    // A site that an earlier release began in such a database still opens.
    cluster.sql("postgres", "CREATE DATABASE model");
    assert!(
        parlour(&["players", "add", "Zoë", "--database", &cluster.database("model", "").address], "").status.success()
    );
    let mut dump = Command::new("pg_dump");
    dump.arg(format!("{}/model", cluster.url));
    cluster.sql("latin", text(&run_with_input(dump, "").stdout));
    Server::on(&latin, &[]).member("Noël");
}

#[test]
#[ignore = "needs PostgreSQL and OpenSSL"]
fn a_certificate_is_checked_wherever_the_settings_come_from_and_only_against_the_root_that_they_name() {
    const UNTRUSTED: &str = "not signed by a root that is trusted";
    let cluster = Cluster::with_certificate("good");
    let system_trusts_ours = ("SSL_CERT_FILE", "FOLDER/ours.pem");
    for (query, variables, expected) in [
        ("sslmode=require", &[("PGSSLROOTCERT", "FOLDER/other.pem")][..], UNTRUSTED),
        ("sslrootcert=FOLDER/other.pem", &[("PGSSLMODE", "require")], UNTRUSTED),
        ("ssl-mode=REQUIRE&ssl-ca=FOLDER/other.pem", &[], UNTRUSTED),
        ("sslrootcert=FOLDER/ours.pem", &[("PGSSLMODE", "verify-full")], CONNECTED),
        ("sslmode=verify-full", &[], UNTRUSTED),
        ("sslmode=verify-full", &[system_trusts_ours], CONNECTED),
        ("sslmode=verify-full&sslrootcert=FOLDER/other.pem", &[system_trusts_ours], UNTRUSTED),
        ("sslmode=require&sslrootcert=FOLDER/missing.pem", &[], "cannot read the certificate"),
        ("", &[("PGSSLMODE", "verify_full")], "sslmode must be"),
        ("sslmode=allow&connect_timeout=5&application_name=games", &[], CONNECTED),
    ] {
        let answer = cluster.answer(query, variables);
        assert!(answer.contains(expected), "{query} {variables:?}: {answer}");
    }
    let misspelt = cluster.answer("sslmode=require&pasword=hunter", &[]);
    assert!(misspelt.contains("`pasword`") && !misspelt.contains("hunter"), "{misspelt}");
}

#[test]
#[ignore = "needs PostgreSQL and OpenSSL"]
fn the_certificates_of_postgresqls_manual_work_or_are_refused_with_the_way_to_make_a_good_one() {
    for (certificate, root, when_verified) in [
        ("self", "self", [CONNECTED, "does not have this host as a subjectAltName; make one with `openssl req"]),
        ("old", "ours", ["X.509 version 1, and needs to be 3; make one with `openssl req"; 2]),
    ] {
        let cluster = Cluster::with_certificate(certificate);
        for query in ["", "sslmode=require"] {
            assert!(cluster.answer(query, &[]).contains(CONNECTED), "{certificate} {query}");
        }
        for (mode, expected) in ["verify-ca", "verify-full"].into_iter().zip(when_verified) {
            let answer = cluster.answer(&format!("sslmode={mode}&sslrootcert=FOLDER/{root}.pem"), &[]);
            assert!(answer.contains(expected), "{certificate} {mode}: {answer}");
        }
        assert!(!cluster.answer("sslmode=verify-ca&sslrootcert=FOLDER/other.pem", &[]).contains(CONNECTED));
    }
}
