//! Connecting to a database, and migrating it.

use std::path::Path;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{Either, select};
use sqlx::migrate::MigrateError;
use sqlx::{AnyConnection, Connection, Executor};

use super::address::{Address, Dialect, OpenError};
use super::connector::Connector;
use super::error::StoreError;
use super::inspection::{self, Contents, FROM_ANOTHER_PROGRAM, FROM_NEWER_VERSION};
use super::pool::{Pool, WAIT_FOR_STATEMENT, within};
use super::{file, postgres};

/// What is done where there is no site yet.
#[derive(Clone, Copy, PartialEq)]
pub enum IfNew {
    /// A new site is created.
    Create,
    /// The command fails, and leaves nothing behind.
    Refuse,
}

/// A database's connections, by what they are for. Moves have their own, so that other work cannot take them all.
pub struct Pools {
    pub loads: Pool,
    pub saves: Pool,
    pub readers: Pool,
    pub writer: Pool,
}

pub async fn connect(address: &Address, if_new: IfNew) -> Result<Pools, OpenError> {
    let (connection, connector) = connect_migrated(address, if_new).await?;
    within(WAIT_FOR_STATEMENT, connection.close()).await.map_err(|error| address.failed(explain(error)))?;
    Ok(match address {
        // SQLite takes one writer at a time, so writes queue here rather than poll for the file's lock.
        // A batch of moves then waits behind one other write at most.
        Address::Sqlite(_) => {
            let reading = Pool::new(connector.clone(), 5);
            let writing = Pool::new(connector, 1);
            Pools { readers: reading.part(3), writer: writing.part(1), loads: reading, saves: writing }
        }
        Address::Postgres(_) => {
            let all = Pool::new(connector, 10);
            Pools { readers: all.part(4), writer: all.part(3), loads: all.clone(), saves: all }
        }
    })
}

/// A connection to a database whose schema is this release's, and the way to make more.
pub async fn connect_migrated(address: &Address, if_new: IfNew) -> Result<(AnyConnection, Connector), OpenError> {
    let (mut connection, connector) = connect_unmigrated(address, if_new).await?;
    let migrating = match address {
        Address::Sqlite(_) => migrate_sqlite(&mut connection).await,
        Address::Postgres(_) => migrate_postgres(&mut connection, &connector).await,
    };
    migrating.map_err(|reason| address.failed(reason))?;
    Ok((connection, connector))
}

/// Connects to a database that is fit to use, of whichever release. Nothing is written to it.
pub async fn connect_unmigrated(address: &Address, if_new: IfNew) -> Result<(AnyConnection, Connector), OpenError> {
    sqlx::any::install_default_drivers();
    let opened = match address {
        Address::Sqlite(path) => open_sqlite(path, if_new).await,
        Address::Postgres(url) => open_postgres(url).await,
    };
    let Opened { connection, connector, contents } = opened.map_err(|reason| address.failed(reason))?;
    if contents == Contents::Nothing && if_new == IfNew::Refuse {
        return Err(address.failed("it holds no site"));
    }
    Ok((connection, connector))
}

struct Opened {
    connection: AnyConnection,
    connector: Connector,
    contents: Contents,
}

async fn open_sqlite(given: &Path, if_new: IfNew) -> Result<Opened, String> {
    let path = file::locate(given)?;
    // SQLite says only "unable to open database file"; the system names the cause.
    match if_new {
        IfNew::Create => file::create(&path).map_err(|error| error.to_string())?,
        IfNew::Refuse if !path.is_file() => return Err("there is no such file".into()),
        IfNew::Refuse => {}
    }
    let contents = inspection::inspect_file(&path).await?;
    let connector = Connector::Sqlite(file::url(&path).into());
    let connection = connector.connect().await.map_err(explain)?;
    Ok(Opened { connection, connector, contents })
}

async fn open_postgres(url: &str) -> Result<Opened, String> {
    let connector = Connector::Postgres(Arc::new(postgres::Server::at(url)?));
    let mut connection = within(WAIT_FOR_STATEMENT, connector.connect()).await.map_err(explain)?;
    let inspecting = inspection::contents(&mut connection, Dialect::Postgres);
    let contents = within(WAIT_FOR_STATEMENT, inspecting).await.map_err(explain)??;
    Ok(Opened { connection, connector, contents })
}

async fn migrate_sqlite(connection: &mut AnyConnection) -> Result<(), String> {
    connection.execute(Dialect::Sqlite.settings()).await.map_err(explain)?;
    Dialect::Sqlite.migrations().run(connection).await.map_err(explain_migration)
}

async fn migrate_postgres(connection: &mut AnyConnection, connector: &Connector) -> Result<(), String> {
    let first_steps = async {
        // The migrator waits for an advisory lock, which another server holds while it migrates.
        connection.execute("SET lock_timeout = '10s'; SET client_min_messages = warning").await?;
        backend_pid(connection).await
    };
    let backend_pid = within(WAIT_FOR_STATEMENT, first_steps).await.map_err(explain)?;
    let migrating = Dialect::Postgres.migrations().run(connection);
    while_progressing(connector, backend_pid, migrating).await?.map_err(explain_migration)
}

/// The number by which PostgreSQL knows a connection.
pub async fn backend_pid(connection: &mut AnyConnection) -> sqlx::Result<i32> {
    sqlx::query_scalar("SELECT pg_backend_pid()").fetch_one(connection).await
}

/// Waits for work that may rightly take long, for as long as a second connection finds that it is getting on.
pub async fn while_progressing<T>(
    connector: &Connector,
    backend_pid: i32,
    work: impl Future<Output = T>,
) -> Result<T, String> {
    const CHECK_INTERVAL: Duration = Duration::from_secs(2);
    const IS_BUSY: &str = "SELECT pid FROM pg_stat_activity WHERE pid = $1
        AND (state = 'active' AND wait_event_type IS DISTINCT FROM 'Client' OR state_change > now() - interval '5s')";
    let watch = async {
        loop {
            tokio::time::sleep(CHECK_INTERVAL).await;
            let check = async {
                let mut connection = connector.connect().await?;
                sqlx::query(IS_BUSY).bind(backend_pid).fetch_optional(&mut connection).await
            };
            match within(WAIT_FOR_STATEMENT, check).await {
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

fn explain(error: sqlx::Error) -> String {
    match error.into() {
        StoreError::Unavailable(cause) => cause,
        other => other.to_string(),
    }
}

fn explain_migration(error: MigrateError) -> String {
    match error {
        MigrateError::VersionMissing(_) => FROM_NEWER_VERSION.into(),
        MigrateError::VersionMismatch(_) => FROM_ANOTHER_PROGRAM.into(),
        MigrateError::Execute(cause) => explain(cause),
        other => other.to_string(),
    }
}
