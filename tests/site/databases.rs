//! How a database is named, and what the commands leave alone.

use std::process::Command;

use crate::support::{BINARY, Database, Server, parlour_in, text};

fn files_in(database: &Database) -> Vec<String> {
    let names = std::fs::read_dir(&database.folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let mut names = Vec::from_iter(names.filter(|name| name != "log"));
    names.sort();
    names
}

/// What a command that must fail says.
fn refusal(folder: &Database, arguments: &[&str]) -> String {
    let ran = parlour_in(folder.folder.path(), arguments, "");
    assert!(!ran.status.success(), "{ran:?}");
    text(&ran.stderr).to_owned()
}

fn succeeds(folder: &Database, arguments: &[&str]) -> String {
    let ran = parlour_in(folder.folder.path(), arguments, "");
    assert!(ran.status.success(), "{ran:?}");
    text(&ran.stdout).to_owned()
}

#[test]
fn another_programs_kind_of_address_starts_no_site_unless_a_file_has_that_name() {
    let folder = Database::sqlite();
    let addresses = ["sqlite:parlour.db", "file:parlour.db", "host=db password=hunter2", "dbname=games"];
    for address in addresses {
        assert!(refusal(&folder, &["--listen", "0", "--database", address]).contains("give a plain path"), "{address}");
    }
    assert_eq!(files_in(&folder), [""; 0]);
    for address in addresses {
        std::fs::copy("tests/fixtures/release-1.db", folder.file(address)).unwrap();
        succeeds(&folder, &["players", "promote", "ada", "--database", address]);
    }
}

#[test]
fn a_path_means_what_it_says_but_a_file_that_was_made_under_its_decoded_name_is_pointed_out() {
    let folder = Database::sqlite();
    succeeds(&folder, &["players", "add", "ada", "--database", "new%20site #1.db"]);
    assert_eq!(files_in(&folder), ["new%20site #1.db"]);
    std::fs::copy("tests/fixtures/release-1.db", folder.file("old site.db")).unwrap();
    std::fs::write(folder.file("old%20site.db"), "").unwrap();
    assert!(refusal(&folder, &["--listen", "0", "--database", "old%20site.db"]).contains("old site.db does"));
}

#[test]
fn no_message_has_the_password_however_the_address_is_mistyped() {
    let folder = Database::sqlite();
    for address in [
        "postgres://me:hunter2@127.0.0.1:none/games",
        "postgre://me:hunter2@127.0.0.1/games",
        "postgres:/me:hunter2@127.0.0.1/games",
        "postgres://me:hunter2/games",
        "postgres://me:x/hunter2@127.0.0.1/games",
        "postgres://127.0.0.1:none/games?password=x@hunter2",
        "postgres://127.0.0.1/games?sslmode=requirepassword=hunter2",
        "password=hunter2",
        "postgress://127.0.0.1/games&password=hunter2",
    ] {
        let joined = format!("--databse={address}");
        let unsplit = format!("--database {address}?x=y");
        let halves = ["--database", "postgres://me:", "hunter2@127.0.0.1"];
        for arguments in [
            &["players", "list", "--database", address][..],
            &[address],
            &[&joined],
            &[&unsplit],
            &halves,
            &["copy", "x.db", address],
        ] {
            let said = refusal(&folder, arguments);
            assert!(!said.contains("hunter2"), "{said}");
        }
    }
}

#[test]
fn a_command_that_only_reads_creates_and_migrates_nothing() {
    let folder = Database::sqlite();
    let reads = [&["players", "list"][..], &["scores", "list", "ada"], &["story", "list"]];
    for read in &reads {
        assert!(refusal(&folder, read).contains("no such file"));
    }
    assert_eq!(files_in(&folder), [""; 0]);
    let release_1 = std::fs::read("tests/fixtures/release-1.db").unwrap();
    std::fs::write(folder.file("parlour.db"), &release_1).unwrap();
    assert_eq!(reads.map(|read| succeeds(&folder, read).lines().count()), [1, 4, 0]);
    succeeds(&folder, &["backup", "copy.db"]);
    assert!(std::fs::read(folder.file("parlour.db")).unwrap() == release_1);
}

#[cfg(unix)]
#[test]
fn a_new_database_and_a_backup_are_their_owners_alone_and_a_backup_that_is_cut_off_has_no_name() {
    use std::os::unix::fs::PermissionsExt;
    let server = Server::on(&Database::sqlite(), &[]);
    let folder = &server.database;
    succeeds(folder, &["backup", "whole.db", "--database", &folder.address]);
    let modes = Vec::from_iter(
        files_in(folder).iter().map(|it| folder.file(it).metadata().unwrap().permissions().mode() & 0o777),
    );
    assert_eq!(modes, [0o600; 4]);
    // Past this limit on a file's size, the system kills the process.
    let script = r#"ulimit -c 0; ulimit -f 100; "$0" backup half.db --database "$1""#;
    let ran =
        Command::new("sh").args(["-c", script, BINARY, &folder.address]).current_dir(&folder.folder).output().unwrap();
    assert!(!ran.status.success() && !folder.file("half.db").exists(), "{ran:?}");
}

#[test]
fn a_cap_on_storage_whose_unit_has_been_forgotten_starts_no_site() {
    let folder = Database::sqlite();
    assert!(refusal(&folder, &["--listen", "0", "--max-storage", "500"]).contains("with its unit"));
    assert_eq!(files_in(&folder), [""; 0]);
}

#[test]
fn an_empty_variable_is_not_set_and_a_port_alone_is_enough() {
    let mut command = Command::new(BINARY);
    let names = "DATABASE PUBLIC_URL TRUSTED_PROXY NO_RATE_LIMITS TIME_ZONE SIGN_UPS \
        UPLOADS SITE_NAME NOTICE TURN_OFF MAX_STORAGE";
    command.envs(names.split(' ').map(|name| (format!("PARLOUR_{name}"), "")));
    let server = Server::launch(command, &Database::sqlite(), &["--listen", "0"]);
    assert!(server.url.starts_with("http://127.0.0.1:"));
    assert!(server.anonymous().call("GET", "/", "").status == 200);
}
