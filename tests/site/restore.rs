//! `parlour restore` checks the backup first, and keeps the database that it replaces.

use std::path::Path;

use crate::support::{Database, Server, parlour, text};

fn accounts_in(file: &str) -> Vec<String> {
    let listed = parlour(&["players", "list", "--database", file], "");
    text(&listed.stdout).lines().map(|line| line.split('\t').next().unwrap().to_owned()).collect()
}

fn restore(backup: &Path, database: &Database) -> Result<String, String> {
    let ran = parlour(&["restore", backup.to_str().unwrap(), "--database", &database.address], "");
    if ran.status.success() { Ok(text(&ran.stdout).into()) } else { Err(text(&ran.stderr).into()) }
}

#[test]
fn a_bad_backup_or_a_running_server_changes_nothing_and_a_good_one_keeps_the_old_file() {
    let database = Database::sqlite();
    let mut server = Server::on(&database, &[]);
    let backup = database.file("backup.db");
    server.member("before");
    server.command(&["backup", backup.to_str().unwrap()]);
    server.member("since");
    assert!(restore(&backup, &database).unwrap_err().contains("stop the server"));

    // Being killed leaves the latest account in the journal alone.
    server.kill();
    let whole = std::fs::read(&backup).unwrap();
    for (name, bytes) in [("cut.db", &whole[..whole.len() / 2]), ("empty.db", b""), ("notes.txt", b"Not a database.")] {
        std::fs::write(database.file(name), bytes).unwrap();
    }
    for name in ["mistyped.db", "cut.db", "empty.db", "notes.txt"] {
        let refusal = restore(&database.file(name), &database).unwrap_err();
        assert!(refusal.contains(name) && refusal.lines().count() == 1, "{refusal}");
    }

    let kept = format!("{}.before-restore-1", database.address);
    assert!(restore(&backup, &database).unwrap().contains(&kept));
    assert_eq!(accounts_in(&database.address), ["before"]);
    assert!(restore(&backup, &database).unwrap().contains("before-restore-2"));
    assert_eq!(accounts_in(&kept), ["before", "since"]);
    assert_eq!(std::fs::read(&backup).unwrap(), whole);
}

#[test]
fn a_database_that_is_damaged_or_gone_can_be_restored() {
    let database = Database::sqlite();
    let backup = Path::new("tests/fixtures/release-2/sqlite.db");
    assert!(!restore(backup, &database).unwrap().contains("kept"));
    std::fs::write(&database.address, "Not a database.").unwrap();
    assert!(restore(backup, &database).unwrap().contains("kept"));
    assert_eq!(accounts_in(&database.address), ["Ada"]);
}
