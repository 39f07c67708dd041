//! Every table belongs to a feature, and a player's rows in it are exported, merged and erased.

use serde_json::json;
use sqlx::{AnyConnection, AssertSqlSafe, Connection};

use super::TestSite;
use super::client::{Client, PASSWORD};
use crate::db::registration::Contents;
use crate::server::features;
use crate::test_database::{Database, block_on};
use crate::web::links::Links;

/// Tables whose rows are meant to go with a guest who is merged, each with the reason.
const NOT_MERGED: [(&str, &str); 10] = [
    ("tokens", "the account has a sign-in of its own"),
    ("bests", "they are worked out again from the scores"),
    ("stories", "a guest has none"),
    ("story_uploads", "a guest has none"),
    ("class_teachers", "a guest has none"),
    ("chosen_pupils", "a guest has none"),
    ("marks", "a guest has none"),
    ("answers", "a guest has none"),
    ("contest_games", "a guest has none"),
    ("class_applicants", "an account cannot become a pupil"),
];
/// Tables whose rows are meant to stay when their player is erased, each with the reason.
const NOT_ERASED: [(&str, &str); 3] = [
    ("results", "they stay with the teacher's list, under no name"),
    ("room_seats", "they stay with the teacher's room"),
    ("editions", "others' games go on with them, and they expire after those"),
];

/// A column that holds a player's key.
#[derive(Debug)]
struct PlayerColumn {
    table: String,
    column: String,
}

fn site_on_sqlite() -> TestSite {
    TestSite::on(Database::sqlite(), Links::default())
}

fn pairs(database: &Database, sql: &str) -> Vec<(String, String)> {
    block_on(async {
        let mut connection = AnyConnection::connect(&database.url()).await.unwrap();
        sqlx::query_as(AssertSqlSafe(sql)).fetch_all(&mut connection).await.unwrap()
    })
}

/// Not every such column is a foreign key, since some rows outlive their player, so names count too.
fn player_columns(database: &Database) -> Vec<PlayerColumn> {
    let sql = r#"SELECT tables.name, columns.name FROM sqlite_schema tables, pragma_table_info(tables.name) columns
        WHERE tables.type = 'table' AND (
            columns.name LIKE '%player_id' OR columns.name IN ('owner_id', 'host_id')
            OR columns.name IN (SELECT "from" FROM pragma_foreign_key_list(tables.name) WHERE "table" = 'players'))"#;
    pairs(database, sql).into_iter().map(|(table, column)| PlayerColumn { table, column }).collect()
}

/// The tables that no feature has registered, or that hold players' rows and are registered as the site's.
fn uncovered_tables(database: &Database) -> Vec<String> {
    let sql = "SELECT name, type FROM sqlite_schema
        WHERE type = 'table' AND name NOT IN ('sqlite_sequence', '_sqlx_migrations')";
    let registered = features::tables();
    let columns = player_columns(database);
    let is_covered = |name: &String| {
        let Some(table) = registered.iter().find(|table| table.name == name) else { return false };
        let has_players_rows = columns.iter().any(|column| column.table == *name);
        !has_players_rows || table.contents != Contents::Site
    };
    pairs(database, sql).into_iter().map(|(name, _)| name).filter(|name| !is_covered(name)).collect()
}

/// Gives a player one row of nonsense in a table, whatever its columns are.
fn add_row(database: &Database, PlayerColumn { table, column }: &PlayerColumn, player: i64) {
    let sql = format!(r#"SELECT name, type FROM pragma_table_info('{table}') WHERE "notnull" AND name <> '{column}'"#);
    let mut names = vec![column.clone()];
    let mut values = vec![player.to_string()];
    for (name, column_type) in pairs(database, &sql) {
        names.push(name);
        values.push(match column_type.as_str() {
            "INTEGER" => "4102444800000".to_owned(),
            "BLOB" => "x''".to_owned(),
            _ => format!("'{table}'"),
        });
    }
    let insert = format!("INSERT INTO {table} ({}) VALUES ({})", names.join(", "), values.join(", "));
    database.execute(&format!("PRAGMA foreign_keys = OFF; PRAGMA ignore_check_constraints = ON; {insert}"));
}

/// The tables in which a player has a row, leaving out the listed ones.
fn tables_with_rows_of(database: &Database, player: i64, left_out: &[(&str, &str)]) -> Vec<String> {
    let mut columns = player_columns(database);
    columns.retain(|it| !left_out.iter().any(|(table, _)| *table == it.table));
    columns.retain(|it| database.count(&format!("{} WHERE {} = {player}", it.table, it.column)) > 0);
    columns.into_iter().map(|it| it.table).collect()
}

/// Gives the newest player a row in every table that can have one, and gives their key.
fn fill_for_newest_player(site: &TestSite) -> i64 {
    let player = site.database.number("SELECT MAX(id) FROM players");
    for column in player_columns(&site.database) {
        add_row(&site.database, &column, player);
    }
    player
}

/// The tables in which a guest's row did not reach the account that they signed in to.
fn tables_lost_in_a_merge(site: &TestSite) -> Vec<String> {
    site.member("ada");
    let account = site.database.number("SELECT id FROM players WHERE name = 'ada'");
    let browser: Client = site.guest();
    let guest = fill_for_newest_player(site);
    let mut lost = tables_with_rows_of(&site.database, guest, &NOT_MERGED);
    assert!(lost.len() >= 8, "{lost:?}");
    browser.enter("tokens", json!({"name": "ada", "password": PASSWORD}));
    site.runtime.block_on(site.server.store.do_chores()).unwrap();
    let arrived = tables_with_rows_of(&site.database, account, &NOT_MERGED);
    lost.retain(|table| !arrived.contains(table));
    lost
}

fn tables_left_by_an_erasure(site: &TestSite) -> Vec<String> {
    let member = site.member("ada");
    let player = fill_for_newest_player(site);
    member.call("DELETE", "me", json!({"password": PASSWORD})).expect(204);
    site.runtime.block_on(site.server.store.do_chores()).unwrap();
    tables_with_rows_of(&site.database, player, &NOT_ERASED)
}

#[test]
fn every_table_is_registered_by_a_feature() {
    let site = site_on_sqlite();
    assert_eq!(uncovered_tables(&site.database), [""; 0]);
    for table in features::tables() {
        assert_eq!(site.database.count(&format!("sqlite_schema WHERE name = '{}'", table.name)), 1, "{}", table.name);
    }
}

#[test]
fn an_export_has_the_key_that_each_table_is_registered_under() {
    let site = TestSite::start();
    let export = site.member("ada").get("me/export");
    for table in features::tables() {
        if let Contents::Exported(key) = table.contents {
            assert!(export.get(key).is_some(), "no `{key}` for {} in {export}", table.name);
        }
    }
}

#[test]
fn a_guests_rows_in_every_table_go_to_the_account_that_they_sign_in_to() {
    assert_eq!(tables_lost_in_a_merge(&site_on_sqlite()), [""; 0]);
}

#[test]
fn a_deleted_players_rows_go_from_every_table() {
    assert_eq!(tables_left_by_an_erasure(&site_on_sqlite()), [""; 0]);
}

#[test]
fn a_new_table_that_its_feature_has_forgotten_is_found_by_each_of_those_checks() {
    let site_with_diaries = || {
        let site = site_on_sqlite();
        site.database.execute("CREATE TABLE diaries (player_id INTEGER NOT NULL, entry TEXT NOT NULL)");
        site
    };
    assert_eq!(uncovered_tables(&site_with_diaries().database), ["diaries"]);
    assert_eq!(tables_lost_in_a_merge(&site_with_diaries()), ["diaries"]);
    assert_eq!(tables_left_by_an_erasure(&site_with_diaries()), ["diaries"]);
}
