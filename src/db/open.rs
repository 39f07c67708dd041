//! Connecting to a database, and migrating it.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{Either, select};
use sqlx::migrate::MigrateError;
use sqlx::{AnyConnection, Connection, Executor};

use super::address::{Address, Dialect, OpenError};
use super::connector::Connector;
use super::error::StoreError;
use super::inspection::{self, ANOTHERS, Contents, NEWER};
use super::pool::{Pool, WAIT_FOR_STATEMENT, within};
use super::{file, postgres};

/// What is done where there is no site yet.
#[derive(Clone, Copy, PartialEq)]
pub enum IfNew {
    /// One is begun.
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
    let (connection, connector) = migrated(address, if_new).await?;
    within(WAIT_FOR_STATEMENT, connection.close()).await.map_err(|error| address.failed(explain(error)))?;
    Ok(match address {
        // SQLite takes one writer at a time, so writes queue here rather than poll for the file's lock.
        // A batch of moves then waits behind one other write at most.
        Address::Sqlite(_) => {
            let [reading, writing] = [5, 1].map(|size| Pool::new(connector.clone(), size));
            Pools { readers: reading.part(3), writer: writing.part(1), loads: reading, saves: writing }
        }
        Address::Postgres(_) => {
            let all = Pool::new(connector, 10);
            Pools { readers: all.part(4), writer: all.part(3), loads: all.clone(), saves: all }
        }
    })
}

/// A connection to a database whose schema is this release's, and the way to make more.
pub async fn migrated(address: &Address, if_new: IfNew) -> Result<(AnyConnection, Connector), OpenError> {
    let (mut connection, connector) = as_it_is(address, if_new).await?;
    let migrating = match address {
        Address::Sqlite(_) => migrate_sqlite(&mut connection).await,
        Address::Postgres(_) => migrate_postgres(&mut connection, &connector).await,
    };
    migrating.map(|()| (connection, connector)).map_err(|reason| address.failed(reason))
}

/// The same for a database that is fit to use, of whichever release. Nothing is written to it.
pub async fn as_it_is(address: &Address, if_new: IfNew) -> Result<(AnyConnection, Connector), OpenError> {
    sqlx::any::install_default_drivers();
    let connecting = async {
        let (contents, connection, connector) = match address {
            Address::Sqlite(given) => {
                let path = file::locate(given)?;
                // SQLite says only "unable to open database file"; the system names the cause.
                match if_new {
                    IfNew::Create => file::create(&path).map_err(|error| error.to_string())?,
                    IfNew::Refuse if !path.is_file() => return Err("there is no such file".into()),
                    IfNew::Refuse => {}
                }
                let connector = Connector::Sqlite(file::url(&path).into());
                (inspection::inspect_file(&path).await?, connector.connect().await.map_err(explain)?, connector)
            }
            Address::Postgres(url) => {
                let connector = Connector::Postgres(Arc::new(postgres::Server::at(url)?));
                let mut connection = within(WAIT_FOR_STATEMENT, connector.connect()).await.map_err(explain)?;
                let contents = within(WAIT_FOR_STATEMENT, inspection::contents(&mut connection, Dialect::Postgres));
                (contents.await.map_err(explain)??, connection, connector)
            }
        };
        let is_missing = (contents, if_new) == (Contents::Nothing, IfNew::Refuse);
        if is_missing { Err("it holds no site".to_owned()) } else { Ok((connection, connector)) }
    };
    connecting.await.map_err(|reason| address.failed(reason))
}

async fn migrate_sqlite(connection: &mut AnyConnection) -> Result<(), String> {
    connection.execute(Dialect::Sqlite.settings()).await.map_err(explain)?;
    Dialect::Sqlite.migrations().run(connection).await.map_err(explain_migration)
}

async fn migrate_postgres(connection: &mut AnyConnection, connector: &Connector) -> Result<(), String> {
    let first_steps = async {
        // The migrator waits for an advisory lock, which another server holds while it migrates.
        connection.execute("SET lock_timeout = '10s'; SET client_min_messages = warning").await?;
        backend(connection).await
    };
    let backend = within(WAIT_FOR_STATEMENT, first_steps).await.map_err(explain)?;
    while_busy(connector, backend, Dialect::Postgres.migrations().run(connection)).await?.map_err(explain_migration)
}

/// The number by which PostgreSQL knows a connection.
pub async fn backend(connection: &mut AnyConnection) -> sqlx::Result<i32> {
    sqlx::query_scalar("SELECT pg_backend_pid()").fetch_one(connection).await
}

/// Waits for work that may rightly take long, for as long as a second connection finds that it is getting on.
pub async fn while_busy<T>(connector: &Connector, backend: i32, work: impl Future<Output = T>) -> Result<T, String> {
    const LOOK_EVERY: Duration = Duration::from_secs(2);
    const IS_BUSY: &str = "SELECT pid FROM pg_stat_activity WHERE pid = $1
        AND (state = 'active' AND wait_event_type IS DISTINCT FROM 'Client' OR state_change > now() - interval '5s')";
    let watch = async {
        loop {
            tokio::time::sleep(LOOK_EVERY).await;
            let look =
                async { sqlx::query(IS_BUSY).bind(backend).fetch_optional(&mut connector.connect().await?).await };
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

fn explain(error: sqlx::Error) -> String {
    match error.into() {
        StoreError::Unavailable(cause) => cause,
        other => other.to_string(),
    }
}

fn explain_migration(error: MigrateError) -> String {
    match error {
        MigrateError::VersionMissing(_) => NEWER.into(),
        MigrateError::VersionMismatch(_) => ANOTHERS.into(),
        MigrateError::Execute(cause) => explain(cause),
        other => other.to_string(),
    }
}
