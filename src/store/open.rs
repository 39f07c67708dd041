//! Connecting to a database, making sure that it is ours and sound, and migrating it.

use std::path::Path;
use std::pin::pin;
use std::time::Duration;

use futures_util::future::{Either, select};
use sqlx::any::AnyConnectOptions;
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteConnection};
use sqlx::{AnyConnection, ConnectOptions, Connection, Executor};

use super::address::{Address, Dialect, OpenError};
use super::error::StoreError;
use super::pool::{Pool, WAIT_FOR_STATEMENT, within};

static SQLITE_MIGRATIONS: Migrator = sqlx::migrate!("migrations/sqlite");
static POSTGRES_MIGRATIONS: Migrator = sqlx::migrate!("migrations/postgres");

const NEWER: &str = "it was written by a newer version of Parlour; upgrade Parlour";

/// A database's connections, by what they are for. Moves have their own, so that other work cannot take them all.
pub struct Pools {
    pub loads: Pool,
    pub saves: Pool,
    pub readers: Pool,
    pub writer: Pool,
}

pub async fn connect(address: &Address) -> Result<Pools, OpenError> {
    let (connection, options) = migrated(address).await?;
    within(WAIT_FOR_STATEMENT, connection.close()).await.map_err(|error| address.failed(explain(error)))?;
    Ok(match address {
        // SQLite takes one writer at a time, so writes queue here rather than poll for the file's lock.
        // A batch of moves then waits behind one other write at most.
        Address::Sqlite(_) => {
            let [reading, writing] = [5, 1].map(|size| Pool::new(options.clone(), Dialect::Sqlite, size));
            Pools { readers: reading.share(3), writer: writing.share(1), loads: reading, saves: writing }
        }
        Address::Postgres(_) => {
            let all = Pool::new(options, Dialect::Postgres, 10);
            Pools { readers: all.share(4), writer: all.share(3), loads: all.clone(), saves: all }
        }
    })
}

/// A connection to a database whose schema is this release's, and the way to make more.
pub async fn migrated(address: &Address) -> Result<(AnyConnection, AnyConnectOptions), OpenError> {
    sqlx::any::install_default_drivers();
    let opened = match address {
        Address::Sqlite(path) => migrate_sqlite(path).await,
        Address::Postgres(url) => migrate_postgres(url).await,
    };
    opened.map_err(|reason| address.failed(reason))
}

async fn migrate_sqlite(path: &Path) -> Result<(AnyConnection, AnyConnectOptions), String> {
    // SQLite says only "unable to open database file"; the system names the cause.
    std::fs::OpenOptions::new().append(true).create(true).open(path).map_err(|error| error.to_string())?;
    inspect(path).await?;
    let path = std::path::absolute(path).map_err(|error| error.to_string())?;
    let url = SqliteConnectOptions::new().filename(path).to_url_lossy();
    let options = AnyConnectOptions::from_url(&url).map_err(explain)?;
    let mut connection = options.connect().await.map_err(explain)?;
    connection.execute(Dialect::Sqlite.settings()).await.map_err(explain)?;
    SQLITE_MIGRATIONS.run(&mut connection).await.map_err(explain_migration)?;
    Ok((connection, options))
}

async fn migrate_postgres(url: &str) -> Result<(AnyConnection, AnyConnectOptions), String> {
    let options: AnyConnectOptions = url.parse().map_err(explain)?;
    let first_steps = async {
        let mut connection = options.connect().await?;
        // The migrator waits for an advisory lock, which another server holds while it migrates.
        connection.execute("SET lock_timeout = '10s'; SET client_min_messages = warning").await?;
        Ok((backend(&mut connection).await?, connection))
    };
    let (backend, mut connection) = within(WAIT_FOR_STATEMENT, first_steps).await.map_err(explain)?;
    while_busy(&options, backend, POSTGRES_MIGRATIONS.run(&mut connection)).await?.map_err(explain_migration)?;
    Ok((connection, options))
}

/// The number by which PostgreSQL knows a connection.
pub async fn backend(connection: &mut AnyConnection) -> sqlx::Result<i32> {
    sqlx::query_scalar("SELECT pg_backend_pid()").fetch_one(connection).await
}

/// Waits for work that may rightly take long, for as long as a second connection finds that it is getting on.
pub async fn while_busy<T>(
    options: &AnyConnectOptions,
    backend: i32,
    work: impl Future<Output = T>,
) -> Result<T, String> {
    const LOOK_EVERY: Duration = Duration::from_secs(2);
    const IS_BUSY: &str = "SELECT pid FROM pg_stat_activity WHERE pid = $1
        AND (state = 'active' AND wait_event_type IS DISTINCT FROM 'Client' OR state_change > now() - interval '5s')";
    let watch = async {
        loop {
            tokio::time::sleep(LOOK_EVERY).await;
            let look = async { sqlx::query(IS_BUSY).bind(backend).fetch_optional(&mut options.connect().await?).await };
            match within(WAIT_FOR_STATEMENT, look).await {
                Ok(Some(_)) => {}
                Ok(None) => return "it has stopped answering".to_owned(),
                Err(error) => return explain(error),
            }
        }
    };
    match select(pin!(work), pin!(watch)).await {
        Either::Left((done, _)) => Ok(done),
        Either::Right((reason, _)) => Err(reason),
    }
}

pub async fn read_only(path: &Path) -> sqlx::Result<SqliteConnection> {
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
