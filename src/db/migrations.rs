//! The migrations that bring a database's schema up to date.

use std::sync::LazyLock;

use rust_embed::Embed;
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{AssertSqlSafe, SqlSafeStr};

use super::address::Dialect;

#[derive(Embed)]
#[folder = "migrations"]
struct Files;

static SQLITE: LazyLock<Migrator> = LazyLock::new(|| migrator("sqlite/"));
static POSTGRES: LazyLock<Migrator> = LazyLock::new(|| migrator("postgres/"));

impl Dialect {
    pub fn migrations(self) -> &'static Migrator {
        match self {
            Self::Sqlite => &SQLITE,
            Self::Postgres => &POSTGRES,
        }
    }
}

fn migrator(folder: &str) -> Migrator {
    let migrations = Files::iter().filter_map(|path| migration(folder, &path));
    Migrator::with_migrations(migrations.collect())
}

/// The migration at a path such as `sqlite/0004_rooms.sql`. `None` for any other file, such as an editor's backup.
fn migration(folder: &str, path: &str) -> Option<Migration> {
    let name = path.strip_prefix(folder)?.strip_suffix(".sql")?;
    let (number, title) = name.split_once('_')?;
    let version = number.parse().ok()?;
    let description = title.replace('_', " ");
    let file = Files::get(path)?;
    let sql = String::from_utf8(file.data.into_owned()).expect("a migration is UTF-8");
    Some(Migration::new(version, description.into(), MigrationType::Simple, AssertSqlSafe(sql).into_sql_str(), false))
}
