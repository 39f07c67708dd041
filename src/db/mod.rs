//! The database: connections, migrations, batching and background chores, for SQLite and PostgreSQL alike.
//!
//! Each feature keeps its own SQL in its `store`, as methods that it adds to [`Store`].

pub mod address;
pub mod batch;
pub mod chores;
pub mod columns;
mod connector;
pub mod error;
mod file;
mod inspection;
pub mod lookup;
mod migrations;
pub mod open;
pub mod pool;
mod postgres;
pub mod registration;
pub mod restore;
pub mod rows;
pub mod search;
pub mod settings;
pub mod small_writes;
pub mod space;
pub mod sweep;
pub mod transfer;

use std::sync::Arc;

use tokio::sync::Notify;

use crate::base::clock::{Clock, DAY, Millis};
use crate::base::failure::Failure;
use address::{Address, OpenError};
use batch::Batcher;
use error::StoreError;
use open::IfNew;
use pool::Pool;
use registration::StoredData;
use small_writes::SmallWrites;

pub type Result<T, E = StoreError> = std::result::Result<T, E>;

/// An open game makes its list's or story's old version count against a quota until it has lain idle for this long.
pub const COUNTED_FOR: Millis = 90 * DAY;

/// Judges what a player would have after a change, inside its transaction. A refusal undoes the change.
pub trait Quota<Usage>: Fn(Usage) -> Result<(), Failure> {}
impl<Usage, Judge: Fn(Usage) -> Result<(), Failure>> Quota<Usage> for Judge {}

/// An open database, cheap to clone.
#[derive(Clone)]
pub struct Store {
    pub readers: Pool,
    pub writer: Pool,
    /// Connections that are set aside for batched look-ups, so that a move never waits behind a slow page.
    pub loads: Pool,
    /// The connection that is set aside for saving moves.
    pub saves: Pool,
    pub clock: Clock,
    /// What each feature stores. A feature comes after those whose tables its own refer to.
    pub features: Arc<[&'static dyn StoredData]>,
    small_writes: SmallWrites,
    trial_writes: Batcher<(), ()>,
    chores_waiting: Arc<Notify>,
    /// The size past which nothing new is begun.
    cap: Option<u64>,
}

impl Store {
    /// Opens the database, migrating it as needed.
    pub async fn open(
        address: &Address,
        if_new: IfNew,
        clock: Clock,
        features: Vec<&'static dyn StoredData>,
    ) -> Result<Self, OpenError> {
        let pools = open::connect(address, if_new).await?;
        let store = Self {
            small_writes: small_writes::start(pools.writer.clone(), clock.clone()),
            trial_writes: settings::start_trial_writes(pools.writer.clone(), clock.clone()),
            readers: pools.readers,
            writer: pools.writer,
            loads: pools.loads,
            saves: pools.saves,
            clock,
            features: features.into(),
            chores_waiting: Arc::default(),
            cap: None,
        };
        store.recall_zone().await.map_err(|error| address.failed(error))?;
        Ok(store)
    }

    /// Makes the store take no new game, room or upload once it has this many bytes.
    pub fn capped(self, cap: Option<u64>) -> Self {
        Self { cap, ..self }
    }

    /// Closes the connections that are idle, which lets SQLite fold its journal into the file.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

/// Runs a test on a store of its own, on one thread.
#[cfg(test)]
pub fn scratch(test: impl AsyncFnOnce(&Store)) {
    let database = crate::test_database::Database::new();
    let address = database.address.parse().unwrap();
    crate::test_database::block_on(async {
        let store = Store::open(&address, IfNew::Create, Clock::default(), Vec::new()).await.unwrap();
        test(&store).await;
    });
}
