//! Connections on which every wait has a deadline.
//!
//! The pool of `sqlx` pings a connection that comes back and waits for ever, so one that has stalled would hold its
//! place for good. Here, a connection that is late or is dropped in mid-statement is thrown away.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use futures_util::stream::{self, BoxStream};
use futures_util::{FutureExt, StreamExt, TryFutureExt, TryStreamExt};
use sqlx::any::{AnyQueryResult, AnyRow, AnyStatement, AnyTypeInfo};
use sqlx::{Any, AnyConnection, Connection as _, Either, Error, Execute, Executor, SqlStr};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::address::Dialect;
use super::connector::Connector;
use super::error::SHARE_IS_BUSY;
use crate::base::keyed_semaphore::{KeyedPermit, KeyedSemaphore};
use crate::base::locked;
use crate::base::shares::Owner;

/// How long it may take to get a connection, a new one included.
pub const WAIT_FOR_CONNECTION: Duration = Duration::from_secs(3);
/// How long one statement may take. Every statement is written to need far less.
pub const WAIT_FOR_STATEMENT: Duration = Duration::from_secs(4);
/// A connection over a network that has been idle for longer than this is pinged before it is used.
const TRUSTED_IDLENESS: Duration = Duration::from_millis(50);
/// How long a ping or a rollback may take.
const WAIT_FOR_PING: Duration = Duration::from_secs(1);

/// Waits for the database, until a deadline.
pub async fn within<T>(deadline: Duration, work: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
    let late = || std::io::Error::new(std::io::ErrorKind::TimedOut, format!("no answer in {} s", deadline.as_secs()));
    timeout(deadline, work).await.map_err(|_| late())?
}

#[derive(Debug)]
struct Connections {
    connector: Connector,
    /// The idle connections, each with the time that it came back. The latest is last.
    idle: Mutex<Vec<(AnyConnection, Instant)>>,
}

/// A number of connections, cheap to clone.
#[derive(Clone, Debug)]
pub struct Pool {
    connections: Arc<Connections>,
    /// A connection takes a permit from each, in order.
    limits: Vec<Arc<Semaphore>>,
    /// Each share's requests wait here before they wait for `limits`, so that a flood holds up no other share.
    shares: Option<Arc<KeyedSemaphore>>,
}

impl Pool {
    /// A pool that connects as it needs to.
    pub fn new(connector: Connector, size: usize) -> Self {
        let connections = Arc::new(Connections { connector, idle: Mutex::default() });
        Self { connections, limits: vec![Arc::new(Semaphore::new(size))], shares: None }
    }

    /// A handle that uses or queues for at most `size` of the same connections at a time. If that is more than one,
    /// no share can take them all.
    pub fn part(&self, size: usize) -> Self {
        let mut limits = vec![Arc::new(Semaphore::new(size))];
        limits.extend_from_slice(&self.limits);
        let size_of_share = (size - 1).max(1);
        let shares = KeyedSemaphore::for_crowds(size_of_share, WAIT_FOR_CONNECTION, SHARE_IS_BUSY);
        Self { connections: self.connections.clone(), limits, shares: Some(Arc::new(shares)) }
    }

    pub fn dialect(&self) -> Dialect {
        self.connections.connector.dialect()
    }

    /// Begins a transaction that may write.
    pub async fn begin(&self) -> sqlx::Result<Transaction> {
        let mut transaction = self.acquire().await?;
        transaction.is_open = true;
        transaction.execute(self.dialect().begin()).await?;
        Ok(transaction)
    }

    /// Closes the idle connections. One that does not answer is simply dropped.
    pub async fn close(&self) {
        let idle = std::mem::take(&mut *locked(&self.connections.idle));
        let closing = futures_util::future::join_all(idle.into_iter().map(|(connection, _)| connection.close()));
        drop(timeout(WAIT_FOR_PING / 2, closing).await);
    }

    async fn acquire(&self) -> sqlx::Result<Transaction> {
        within(WAIT_FOR_CONNECTION, async {
            let share_permit = self.wait_for_share().await?;
            let mut permits = Vec::with_capacity(self.limits.len());
            for limit in &self.limits {
                permits.push(limit.clone().acquire_owned().await.map_err(|_| Error::PoolClosed)?);
            }
            let connection = match self.reuse().await {
                Some(connection) => connection,
                None => Box::pin(self.connect()).await?,
            };
            Ok(Transaction {
                connection: Some(connection),
                connections: self.connections.clone(),
                permits,
                _share_permit: share_permit,
                is_open: false,
            })
        })
        .await
    }

    async fn wait_for_share(&self) -> sqlx::Result<Option<KeyedPermit>> {
        let Some(shares) = &self.shares else { return Ok(None) };
        let share = Owner::current().share();
        if share == Owner::Site {
            return Ok(None);
        }
        let permit = shares.wait(share).await.map_err(|_| Error::PoolTimedOut)?;
        Ok(Some(permit))
    }

    async fn reuse(&self) -> Option<AnyConnection> {
        let (mut connection, since) = locked(&self.connections.idle).pop()?;
        let is_trusted = self.dialect() == Dialect::Sqlite || since.elapsed() < TRUSTED_IDLENESS;
        if !is_trusted && within(WAIT_FOR_PING, connection.ping()).await.is_err() {
            self.connections.forget_idle();
            return None;
        }
        Some(connection)
    }

    async fn connect(&self) -> sqlx::Result<AnyConnection> {
        let mut connection = self.connections.connector.connect().await?;
        connection.execute(self.dialect().settings()).await?;
        Ok(connection)
    }
}

impl Connections {
    fn put_back(&self, connection: AnyConnection) {
        locked(&self.idle).push((connection, Instant::now()));
    }

    /// Whatever cut one connection off has probably cut off the others.
    fn forget_idle(&self) {
        locked(&self.idle).clear();
    }
}

/// A connection that is in use. Dropping it rolls back whatever has not been committed.
#[derive(Debug)]
pub struct Transaction {
    /// It is taken out during a statement, and put back only if that ends in good order.
    connection: Option<AnyConnection>,
    connections: Arc<Connections>,
    permits: Vec<OwnedSemaphorePermit>,
    _share_permit: Option<KeyedPermit>,
    is_open: bool,
}

impl Transaction {
    pub fn dialect(&self) -> Dialect {
        self.connections.connector.dialect()
    }

    pub async fn commit(mut self) -> sqlx::Result<()> {
        self.execute("COMMIT").await?;
        self.is_open = false;
        Ok(())
    }

    async fn run<'q>(
        &mut self,
        query: impl Execute<'q, Any> + 'q,
    ) -> sqlx::Result<Vec<Either<AnyQueryResult, AnyRow>>> {
        let mut connection = self.connection.take().ok_or(Error::PoolClosed)?;
        let outcome = within(WAIT_FOR_STATEMENT, connection.fetch_many(query).try_collect()).await;
        match outcome {
            Ok(_) | Err(Error::Database(_)) => self.connection = Some(connection),
            Err(_) => self.connections.forget_idle(),
        }
        outcome
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        let Some(mut connection) = self.connection.take() else { return };
        if !self.is_open {
            self.connections.put_back(connection);
            return;
        }
        let connections = self.connections.clone();
        let permits = std::mem::take(&mut self.permits);
        let roll_back = async move {
            // On a full disk SQLite has rolled back by itself, and this fails. The connection is then replaced.
            if within(WAIT_FOR_PING, connection.execute("ROLLBACK")).await.is_ok() {
                connections.put_back(connection);
            }
            drop(permits);
        };
        if let Ok(runtime) = tokio::runtime::Handle::try_current() {
            runtime.spawn(roll_back);
        }
    }
}

fn unsupported<'e, T>() -> BoxFuture<'e, sqlx::Result<T>> {
    async { Err(Error::InvalidArgument("statements are prepared only as they are run".into())) }.boxed()
}

/// Lets `sqlx` run statements on a handle. They are read whole, so each must have a bound on its rows.
macro_rules! executor {
    ($handle:ty, |$it:ident, $query:ident| $run:expr) => {
        impl<'c> Executor<'c> for $handle {
            type Database = Any;

            fn fetch_many<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(
                self,
                $query: E,
            ) -> BoxStream<'e, sqlx::Result<Either<AnyQueryResult, AnyRow>>>
            where
                'c: 'e,
            {
                let $it = self;
                $run.map_ok(|steps| stream::iter(steps).map(Ok)).try_flatten_stream().boxed()
            }

            fn fetch_optional<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(
                self,
                $query: E,
            ) -> BoxFuture<'e, sqlx::Result<Option<AnyRow>>>
            where
                'c: 'e,
            {
                let $it = self;
                $run.map_ok(|steps| steps.into_iter().find_map(Either::right)).boxed()
            }

            fn prepare_with<'e>(self, _: SqlStr, _: &'e [AnyTypeInfo]) -> BoxFuture<'e, sqlx::Result<AnyStatement>>
            where
                'c: 'e,
            {
                unsupported()
            }
        }
    };
}
executor!(&'c mut Transaction, |transaction, query| transaction.run(query));
executor!(&'c Pool, |pool, query| async move { pool.acquire().await?.run(query).await });
