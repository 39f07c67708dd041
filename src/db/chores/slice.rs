//! How much of a long job one transaction does, and the pause after it.

use std::time::{Duration, Instant};

use sqlx::Any;
use sqlx::any::AnyArguments;
use sqlx::query::Query;

use crate::db::pool::Transaction;
use crate::db::{Result, Store};

/// How many rows a slice changes: some milliseconds' worth.
const MAX_ROWS: i64 = 500;

/// How a slice of a chore ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Done,
    Unfinished,
}

impl Progress {
    pub fn done_if(is_done: bool) -> Self {
        if is_done { Self::Done } else { Self::Unfinished }
    }
}

/// A transaction that may change only so many rows.
pub struct Slice<'a> {
    pub store: &'a Store,
    pub transaction: &'a mut Transaction,
    rows_left: i64,
}

impl<'a> Slice<'a> {
    pub fn new(store: &'a Store, transaction: &'a mut Transaction) -> Self {
        Self { store, transaction, rows_left: MAX_ROWS }
    }

    /// Runs a statement whose last parameter is its `LIMIT`. It is done once it runs out of rows to change.
    pub async fn run_with_limit(&mut self, statement: Query<'_, Any, AnyArguments>) -> Result<Progress> {
        let changed = statement.bind(self.rows_left).execute(&mut *self.transaction).await?;
        self.rows_left -= changed.rows_affected() as i64;
        Ok(Progress::done_if(self.rows_left > 0))
    }
}

/// Leaves the writer free for as long as it was held. Another process, which polls for it, then gets its turn too.
pub struct Throttle(Instant);

impl Throttle {
    /// Starts timing a piece of work.
    pub fn begin() -> Self {
        Self(Instant::now())
    }

    /// Whether the work has gone on for long enough.
    pub fn is_due(&self) -> bool {
        self.0.elapsed() > Duration::from_millis(20)
    }

    /// Pauses for as long as the work took.
    pub async fn pause(self) {
        tokio::time::sleep(self.0.elapsed()).await;
    }
}
