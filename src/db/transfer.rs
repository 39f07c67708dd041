//! Whole databases: backing one up, and moving one from SQLite to PostgreSQL.

use std::path::Path;

use futures_util::TryStreamExt;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Row};
use tempfile::NamedTempFile;

use super::address::{Address, Dialect, OpenError};
use super::error::StoreError;
use super::open::{self, IfNew};
use super::pool::{WAIT_FOR_STATEMENT, within};
use super::registration::Table;
use super::{Result, rows};

const ROWS_AT_ONCE: usize = 200;

/// Writes a consistent copy of a SQLite database, which may be in use, to a new file that only its owner can read.
pub async fn back_up(address: &Address, file: &Path) -> Result<(), OpenError> {
    let target = Address::Sqlite(file.to_owned());
    let path = std::path::absolute(file).map_err(|error| target.failed(error))?;
    if path.symlink_metadata().is_ok() {
        return Err(target.failed("the file exists, and a backup never overwrites"));
    }
    // It gets its name only once it is whole.
    let copy = snapshot(address, path.parent().unwrap_or(&path), &target).await?;
    copy.as_file().sync_all().map_err(|error| target.failed(error))?;
    copy.persist_noclobber(&path).map_err(|error| target.failed(error.error))?;
    Ok(())
}

/// A copy in a folder, which is deleted when it is dropped. The database itself is not migrated.
pub(super) async fn snapshot(address: &Address, folder: &Path, target: &Address) -> Result<NamedTempFile, OpenError> {
    if let Address::Postgres(_) = address {
        return Err(address.failed("back PostgreSQL up with pg_dump"));
    }
    let (mut source, _) = open::connect_unmigrated(address, IfNew::Refuse).await?;
    let copy = NamedTempFile::with_prefix_in(".parlour-unfinished-", folder).map_err(|error| target.failed(error))?;
    let copied = sqlx::query("VACUUM INTO $1").bind(copy.path().display().to_string()).execute(&mut source).await;
    let closed = source.close().await;
    copied.and(closed).map_err(|error| target.failed(StoreError::from(error)))?;
    Ok(copy)
}

/// Copies a SQLite database into an empty PostgreSQL one, in one transaction. Returns the number of rows.
pub async fn copy(from: &Address, to: &Address, tables: &[Table]) -> Result<usize, OpenError> {
    let (Address::Sqlite(_), Address::Postgres(_)) = (from, to) else {
        return Err(to.failed("copy goes from a SQLite file to a postgres:// URL"));
    };
    // An older file is migrated on the way, and is itself left for the release that wrote it.
    let folder = tempfile::tempdir().map_err(|error| from.failed(error))?;
    let snapshot = snapshot(from, folder.path(), from).await?;
    let (mut source, _) = open::connect_migrated(&Address::Sqlite(snapshot.path().into()), IfNew::Refuse).await?;
    let (mut target, connector) = open::connect_migrated(to, IfNew::Create).await?;
    let backend_pid = within(WAIT_FOR_STATEMENT, open::backend_pid(&mut target)).await;
    let backend_pid = backend_pid.map_err(|error| to.failed(StoreError::from(error)))?;
    let copying = copy_tables(&mut source, &mut target, tables);
    let copied = open::while_progressing(&connector, backend_pid, copying).await.map_err(|reason| to.failed(reason))?;
    copied.map_err(|error| to.failed(error))
}

async fn copy_tables(source: &mut AnyConnection, target: &mut AnyConnection, tables: &[Table]) -> Result<usize> {
    let mut reading = source.begin().await?;
    let mut writing = target.begin().await?;
    if sqlx::query("SELECT id FROM players LIMIT 1").fetch_optional(&mut *writing).await?.is_some() {
        return Err(StoreError::Fault("it has players already; copy into an empty database".into()));
    }
    // A server that has only been started on it has stored the built-in content, which the source has too.
    let names: Vec<&str> = tables.iter().map(|table| table.name).collect();
    sqlx::query(AssertSqlSafe(format!("TRUNCATE {}", names.join(", ")))).execute(&mut *writing).await?;

    let mut rows = 0;
    for table in names {
        rows += copy_table(&mut reading, &mut writing, table).await?;
    }
    for table in tables {
        copy_counter(&mut reading, &mut writing, table).await?;
    }
    writing.commit().await?;
    Ok(rows)
}

/// Results go on naming players who have been deleted, so no serial number may be given out twice.
async fn copy_counter(reading: &mut AnyConnection, writing: &mut AnyConnection, table: &Table) -> Result<()> {
    let Some(column) = table.serial_column else { return Ok(()) };
    let read = sqlx::query_scalar("SELECT seq FROM sqlite_sequence WHERE name = $1 AND seq > 0").bind(table.name);
    let last: Option<i64> = read.fetch_optional(reading).await?;
    let set = sqlx::query("SELECT setval(pg_get_serial_sequence($1, $2), $3)").bind(table.name).bind(column);
    set.bind(last).execute(writing).await?;
    Ok(())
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
