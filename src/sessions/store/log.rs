//! A session's log: its history, which is kept apart so that its state need not grow.

use futures_util::Stream;
use sqlx::AssertSqlSafe;

use crate::base::clock::Millis;
use crate::base::failure::Failure;
use crate::base::paging;
use crate::db::chores::ChoreKind;
use crate::db::columns::from_row;
use crate::db::pool::Transaction;
use crate::db::{Result, Store, rows};

/// A page of a log ends with the entry that takes it past this many bytes.
const PAGE_BYTES: i64 = 256 << 10;

/// The most entries for which an `INSERT` is cached. A statement for every size would push the others out.
const MAX_CACHED_BATCH: usize = 16;

#[derive(Clone, Debug)]
pub struct LogRow {
    /// The version of the session that the move made.
    pub version: i64,
    /// The entry, in JSON.
    pub entry: String,
}
from_row!(LogRow { version, entry });

/// Which entries to read. Fewer come if they are long.
#[derive(Clone, Copy)]
pub enum LogRange {
    /// The oldest `limit` of those after a version.
    After { version: i64, limit: i64 },
    /// The newest `limit`.
    Latest { limit: i64 },
}

/// An entry about to be appended.
pub struct NewEntry<'a> {
    pub session: &'a str,
    pub version: i64,
    pub entry: &'a str,
}

/// Deletes the log of a discarded session.
pub static CLEAR_LOG: ChoreKind = ChoreKind {
    name: "clear_log",
    is_about_player: false,
    run: |slice, chore, _| {
        const SOME: &str = "DELETE FROM session_log
            WHERE session_id = $1 AND version IN (SELECT version FROM session_log WHERE session_id = $1 LIMIT $2)";
        Box::pin(slice.run_with_limit(sqlx::query(SOME).bind(&chore.subject)))
    },
};

impl Store {
    /// A session's whole log, oldest first. The caller has made sure that it may be read.
    pub fn whole_log(&self, id: &str) -> impl Stream<Item = Result<LogRow, Failure>> {
        paging::items(0, async |version| {
            let rows = self.log(id, LogRange::After { version, limit: 500 }).await?;
            let next = rows.last().map(|last| last.version);
            Ok((rows, next))
        })
    }

    /// A page of a session's log, oldest first.
    pub async fn log(&self, session: &str, range: LogRange) -> Result<Vec<LogRow>> {
        let (after, limit, order) = match range {
            LogRange::After { version, limit } => (version, limit, "ASC"),
            LogRange::Latest { limit } => (0, limit, "DESC"),
        };
        let sql = format!(
            "SELECT version, entry FROM session_log WHERE session_id = $1 AND version IN (
                 SELECT version FROM (
                     SELECT version, SUM(bytes) OVER (ORDER BY version {order}) - bytes AS bytes_before FROM (
                         SELECT version, octet_length(entry) AS bytes FROM session_log
                         WHERE session_id = $1 AND version > $2 ORDER BY version {order} LIMIT $3) sized
                 ) summed WHERE bytes_before < $4
             ) ORDER BY version"
        );
        let query = sqlx::query_as(AssertSqlSafe(sql)).bind(session).bind(after).bind(limit).bind(PAGE_BYTES);
        Ok(query.fetch_all(&self.readers).await?)
    }
}

/// Appends entries. The caller adds their bytes to their sessions.
pub async fn append(transaction: &mut Transaction, entries: &[NewEntry<'_>], now: Millis) -> Result<()> {
    if entries.is_empty() {
        return Ok(());
    }
    let rows = rows::placeholders(transaction.dialect(), entries.len(), 4);
    let sql = format!("INSERT INTO session_log (session_id, version, entry, created_at) VALUES {rows}");
    let mut query = sqlx::query(AssertSqlSafe(sql)).persistent(entries.len() <= MAX_CACHED_BATCH);
    for new in entries {
        query = query.bind(new.session).bind(new.version).bind(new.entry).bind(now);
    }
    query.execute(transaction).await?;
    Ok(())
}

/// Drops a session's oldest entries until about `bytes` are freed, or as many as one transaction should.
pub async fn drop_oldest(transaction: &mut Transaction, session: &str, bytes: i64) -> Result<()> {
    const OLDEST: &str = "SELECT version, CAST(octet_length(entry) AS BIGINT) FROM session_log
        WHERE session_id = $1 ORDER BY version LIMIT 2000";
    let oldest: Vec<(i64, i64)> = sqlx::query_as(OLDEST).bind(session).fetch_all(&mut *transaction).await?;
    let mut last_dropped = 0;
    let mut freed = 0;
    for (version, length) in oldest {
        if freed >= bytes {
            break;
        }
        last_dropped = version;
        freed += length;
    }
    let delete = sqlx::query("DELETE FROM session_log WHERE session_id = $1 AND version <= $2");
    delete.bind(session).bind(last_dropped).execute(&mut *transaction).await?;
    let update = sqlx::query("UPDATE sessions SET log_bytes = log_bytes - $2 WHERE id = $1");
    update.bind(session).bind(freed).execute(transaction).await?;
    Ok(())
}
