//! Whole databases: backing one up, and moving one from SQLite to PostgreSQL.

use std::path::Path;

use futures_util::TryStreamExt;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Row};

use super::address::{Address, Dialect, OpenError};
use super::error::StoreError;
use super::pool::{WAIT_FOR_STATEMENT, within};
use super::{Result, open, rows};

/// Every table, with those that are referred to first.
const TABLES: [&str; 22] = [
    "settings",
    "players",
    "tokens",
    "sessions",
    "seats",
    "session_log",
    "scores",
    "bests",
    "editions",
    "phrase_pages",
    "lists",
    "story_versions",
    "story_pieces",
    "stories",
    "story_uploads",
    "story_misses",
    "results",
    "chores",
    "receipts",
    "rooms",
    "room_plans",
    "room_seats",
];
/// The columns that the database numbers by itself.
const COUNTERS: [(&str, &str); 5] =
    [("players", "id"), ("rooms", "number"), ("results", "id"), ("sessions", "number"), ("scores", "id")];
const ROWS_AT_ONCE: usize = 200;

/// Writes a consistent copy of a SQLite database, which may be in use, to a new file.
pub async fn back_up(address: &Address, file: &Path) -> Result<(), OpenError> {
    let Address::Sqlite(source) = address.existing()? else {
        return Err(address.failed("back PostgreSQL up with pg_dump"));
    };
    let target = Address::Sqlite(file.to_owned());
    // Read-only, so that a backup taken before an upgrade does not carry the upgrade out.
    let mut source = open::read_only(source).await.map_err(|error| address.failed(StoreError::from(error)))?;
    // Creating the file here refuses one that exists, and names the cause when the folder is at fault.
    std::fs::File::create_new(file).map_err(|error| target.failed(error))?;
    let path = std::path::absolute(file).map_err(|error| target.failed(error))?;
    let copied = sqlx::query("VACUUM INTO $1").bind(path.display().to_string()).execute(&mut source).await;
    if let Err(error) = copied {
        // Half a backup is worse than none. If it cannot be removed, the first error still matters more.
        drop(std::fs::remove_file(file));
        return Err(target.failed(StoreError::from(error)));
    }
    std::fs::File::open(file).and_then(|file| file.sync_all()).map_err(|error| target.failed(error))
}

/// Copies a SQLite database into an empty PostgreSQL one, in one transaction. Returns the number of rows.
pub async fn copy(from: &Address, to: &Address) -> Result<usize, OpenError> {
    let (Address::Sqlite(_), Address::Postgres(_)) = (from.existing()?, to) else {
        return Err(to.failed("copy goes from a SQLite file to a postgres:// URL"));
    };
    let ((mut source, _), (mut target, options)) = (open::migrated(from).await?, open::migrated(to).await?);
    let backend = within(WAIT_FOR_STATEMENT, open::backend(&mut target)).await;
    let backend = backend.map_err(|error| to.failed(StoreError::from(error)))?;
    let copy_all = async {
        let (mut reading, mut writing) = (source.begin().await?, target.begin().await?);
        if sqlx::query("SELECT id FROM players LIMIT 1").fetch_optional(&mut *writing).await?.is_some() {
            return Err(StoreError::Fault("it has players already; copy into an empty database".into()));
        }
        // A server that has only been started on it has stored the built-in content, which the source has too.
        sqlx::query(AssertSqlSafe(format!("TRUNCATE {}", TABLES.join(", ")))).execute(&mut *writing).await?;
        let mut rows = 0;
        for table in TABLES {
            rows += copy_table(&mut reading, &mut writing, table).await?;
        }
        for (table, column) in COUNTERS {
            // Results go on naming players who have been deleted, so no number may be given out twice.
            let last = sqlx::query_scalar("SELECT seq FROM sqlite_sequence WHERE name = $1 AND seq > 0").bind(table);
            let last: Option<i64> = last.fetch_optional(&mut *reading).await?;
            let set = sqlx::query("SELECT setval(pg_get_serial_sequence($1, $2), $3)").bind(table).bind(column);
            set.bind(last).execute(&mut *writing).await?;
        }
        writing.commit().await?;
        Ok(rows)
    };
    let copied = open::while_busy(&options, backend, copy_all).await.map_err(|reason| to.failed(reason))?;
    copied.map_err(|error: StoreError| to.failed(error))
}

async fn copy_table(reading: &mut AnyConnection, writing: &mut AnyConnection, table: &str) -> Result<usize> {
    let columns = sqlx::query_as("SELECT name, type FROM pragma_table_info($1) ORDER BY cid").bind(table);
    let (names, types): (Vec<String>, Vec<String>) = columns.fetch_all(&mut *reading).await?.into_iter().unzip();
    let names = names.join(", ");
    let rows = sqlx::query(AssertSqlSafe(format!("SELECT {names} FROM {table}"))).fetch(&mut *reading);
    let mut chunks = rows.try_chunks(ROWS_AT_ONCE);
    let mut count = 0;
    while let Some(chunk) = chunks.try_next().await.map_err(|error| error.1)? {
        let sql = format!(
            "INSERT INTO {table} ({names}) VALUES {}",
            rows::placeholders(Dialect::Postgres, chunk.len(), types.len())
        );
        insert(writing, sql, &chunk, &types).await?;
        count += chunk.len();
    }
    Ok(count)
}

async fn insert(writing: &mut AnyConnection, sql: String, rows: &[AnyRow], types: &[String]) -> Result<()> {
    let mut query = sqlx::query(AssertSqlSafe(sql));
    for row in rows {
        for (column, kind) in types.iter().enumerate() {
            query = match kind.as_str() {
                "INTEGER" => query.bind(row.try_get::<Option<i64>, _>(column)?),
                "BLOB" => query.bind(row.try_get::<Option<Vec<u8>>, _>(column)?),
                _ => query.bind(row.try_get::<Option<String>, _>(column)?),
            };
        }
    }
    query.execute(writing).await?;
    Ok(())
}
