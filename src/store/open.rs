//! Connecting to a database, making sure that it is ours and sound, and migrating it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteConnection};
use sqlx::{AnyConnection, ConnectOptions, Connection, Executor};

use super::{Pools, StoreError};

static SQLITE_MIGRATIONS: Migrator = sqlx::migrate!("migrations/sqlite");
static POSTGRES_MIGRATIONS: Migrator = sqlx::migrate!("migrations/postgres");

/// A commit is on the disk before it is acknowledged. Rare checkpoints write each busy page once, not many times.
const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 2000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; \
    PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 10000; PRAGMA journal_size_limit = 67108864";
const POSTGRES_SETTINGS: &str = "SET lock_timeout = '2s'; SET client_min_messages = warning";
const WAIT_FOR_CONNECTION: Duration = Duration::from_secs(3);
const NEWER: &str = "it was written by a newer version of Parlour; upgrade Parlour";

/// Where a database is.
#[derive(Clone, Debug)]
pub enum Address {
    /// A file.
    Sqlite(PathBuf),
    /// A `postgres://` URL.
    Postgres(String),
}

impl std::str::FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once("://") {
            Some(("postgres" | "postgresql", _)) => Ok(Self::Postgres(text.to_owned())),
            None if !text.is_empty() && text != ":memory:" => Ok(Self::Sqlite(text.into())),
            _ => Err("give the path of a file, or a postgres:// URL"),
        }
    }
}

/// Leaves out the parts of a URL that can hold a password.
impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(out),
            Self::Postgres(url) => {
                let place = url.rsplit_once('@').or(url.split_once("://")).map_or("", |(_, place)| place);
                write!(out, "postgres://{}", place.split('?').next().unwrap_or_default())
            }
        }
    }
}

/// Why a database cannot be used, in one line.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the database {address}: {reason}")]
pub struct OpenError {
    address: Address,
    reason: String,
}

impl Address {
    pub(super) fn failed(&self, reason: impl fmt::Display) -> OpenError {
        OpenError { address: self.clone(), reason: reason.to_string() }
    }

    /// Refuses a SQLite file that is not there, for commands that should not create one.
    pub fn existing(&self) -> Result<&Self, OpenError> {
        match self {
            Self::Sqlite(path) if !path.is_file() => Err(self.failed("there is no such file")),
            _ => Ok(self),
        }
    }
}

pub(super) async fn connect(address: &Address) -> Result<Pools, OpenError> {
    sqlx::any::install_default_drivers();
    let pools = match address {
        Address::Sqlite(path) => connect_sqlite(path).await,
        Address::Postgres(url) => connect_postgres(url).await,
    };
    pools.map_err(|reason| address.failed(reason))
}

async fn connect_sqlite(path: &Path) -> Result<Pools, String> {
    // SQLite says only "unable to open database file"; the system names the cause.
    std::fs::OpenOptions::new().append(true).create(true).open(path).map_err(|error| error.to_string())?;
    inspect(path).await?;
    let path = std::path::absolute(path).map_err(|error| error.to_string())?;
    let url = SqliteConnectOptions::new().filename(path).to_url_lossy();
    let pool = |size| pool_options(size, SQLITE_SETTINGS).test_before_acquire(false).connect(url.as_str());
    let writer = pool(1).await.map_err(explain)?;
    SQLITE_MIGRATIONS.run(&writer).await.map_err(explain_migration)?;
    Ok(Pools { readers: pool(3).await.map_err(explain)?, writer, begin: "BEGIN IMMEDIATE" })
}

async fn connect_postgres(url: &str) -> Result<Pools, String> {
    // A pool would report a refused connection as a time-out. The migrator holds an advisory lock while it works.
    let mut first = AnyConnection::connect(url).await.map_err(explain)?;
    POSTGRES_MIGRATIONS.run(&mut first).await.map_err(explain_migration)?;
    first.close().await.map_err(explain)?;
    let pool = pool_options(8, POSTGRES_SETTINGS).connect(url).await.map_err(explain)?;
    Ok(Pools { readers: pool.clone(), writer: pool, begin: "BEGIN" })
}

fn pool_options(size: u32, settings: &'static str) -> AnyPoolOptions {
    AnyPoolOptions::new()
        .max_connections(size)
        .acquire_timeout(WAIT_FOR_CONNECTION)
        .after_connect(move |connection, _| Box::pin(async move { connection.execute(settings).await.map(drop) }))
        // On a full disk SQLite rolls back by itself, and the driver then believes that the transaction is still open.
        .before_acquire(|connection, _| Box::pin(async move { Ok(!connection.is_in_transaction()) }))
}

pub(super) async fn read_only(path: &Path) -> sqlx::Result<SqliteConnection> {
    SqliteConnection::connect_with(&SqliteConnectOptions::new().filename(path).read_only(true)).await
}

/// Looks the file over without writing to it.
async fn inspect(path: &Path) -> Result<(), String> {
    let damaged = |cause| format!("it is damaged, or is not a database ({cause}); restore a backup");
    let unreadable = |error: sqlx::Error| match error.into() {
        StoreError::Unavailable(cause) => cause,
        other => damaged(other.to_string()),
    };
    let mut file = read_only(path).await.map_err(unreadable)?;
    let verdict: String = sqlx::query_scalar("PRAGMA quick_check(1)").fetch_one(&mut file).await.map_err(unreadable)?;
    if verdict != "ok" {
        return Err(damaged(verdict.lines().last().unwrap_or_default().to_owned()));
    }
    let tables = sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'");
    let tables: Vec<String> = tables.fetch_all(&mut file).await.map_err(unreadable)?;
    if tables.iter().any(|table| table == "_sqlx_migrations") {
        let versions = sqlx::query_scalar("SELECT version FROM _sqlx_migrations");
        let versions: Vec<i64> = versions.fetch_all(&mut file).await.map_err(unreadable)?;
        if !versions.into_iter().all(|version| SQLITE_MIGRATIONS.version_exists(version)) {
            return Err(NEWER.into());
        }
    } else if !tables.is_empty() {
        return Err("it belongs to another program".into());
    }
    file.close().await.map_err(explain)
}

fn explain(error: sqlx::Error) -> String {
    match error.into() {
        StoreError::Unavailable(cause) => cause,
        other => other.to_string(),
    }
}

fn explain_migration(error: MigrateError) -> String {
    match error {
        MigrateError::VersionMissing(_) => NEWER.into(),
        MigrateError::VersionMismatch(_) => "it belongs to another program".into(),
        MigrateError::Execute(cause) => explain(cause),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_shown_without_its_password() {
        for url in ["postgres://me:se@cret@db:5432/parlour", "postgresql://db:5432/parlour?password=secret"] {
            assert_eq!(url.parse::<Address>().unwrap().to_string(), "postgres://db:5432/parlour");
        }
    }
}
