//! Looking a database over before anything is written to it.

use std::path::Path;

use sqlx::{AnyConnection, Connection};

use super::address::Dialect;
use super::error::StoreError;
use super::file;

pub const FROM_NEWER_VERSION: &str = "it was written by a newer version of Parlour; upgrade Parlour";
pub const FROM_ANOTHER_PROGRAM: &str = "it belongs to another program";

/// What a database that Parlour can use holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Nothing,
    /// A site, of this release or an earlier one.
    Site,
}

/// Refuses a file that is damaged, or is not for this release to use.
pub async fn inspect_file(path: &Path) -> Result<Contents, String> {
    let damaged = |cause| format!("it is damaged, or is not a database ({cause}); restore a backup");
    let inspection = async {
        let mut file = AnyConnection::connect(&format!("{}?mode=ro", file::url(path))).await?;
        let verdict: String = sqlx::query_scalar("PRAGMA quick_check(1)").fetch_one(&mut file).await?;
        let contents = match verdict.lines().last().unwrap_or_default() {
            "ok" => contents(&mut file, Dialect::Sqlite).await?,
            fault => Err(damaged(fault.to_owned())),
        };
        file.close().await?;
        Ok::<_, sqlx::Error>(contents)
    };
    match inspection.await.map_err(StoreError::from) {
        Ok(contents) => contents,
        Err(StoreError::Unavailable(cause)) => Err(cause),
        Err(other) => Err(damaged(other.to_string())),
    }
}

/// What a database holds, or why it is not for this release to use.
pub async fn contents(connection: &mut AnyConnection, dialect: Dialect) -> sqlx::Result<Result<Contents, String>> {
    let tables = sqlx::query_scalar(match dialect {
        Dialect::Sqlite => "SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'sqlite_sequence'",
        // A managed database may come with extensions, and with other schemas.
        Dialect::Postgres => {
            "SELECT CAST(relname AS TEXT) FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
             WHERE relkind IN ('r', 'p') AND nspname = ANY (current_schemas(false))
             AND NOT EXISTS (SELECT 1 FROM pg_depend WHERE objid = pg_class.oid AND deptype = 'e')"
        }
    });
    let tables: Vec<String> = tables.fetch_all(&mut *connection).await?;
    let has = |name: &str| tables.iter().any(|table| table == name);
    if has("_sqlx_migrations") && has("phrase_pages") {
        let versions = sqlx::query_scalar("SELECT version FROM _sqlx_migrations").fetch_all(connection).await?;
        let is_known = versions.into_iter().all(|version| dialect.migrations().version_exists(version));
        return Ok(if is_known { Ok(Contents::Site) } else { Err(FROM_NEWER_VERSION.into()) });
    }
    let has_other_tables = tables.len() > usize::from(has("_sqlx_migrations"));
    if has_other_tables {
        return Ok(Err(FROM_ANOTHER_PROGRAM.into()));
    }
    if dialect == Dialect::Postgres {
        let encoding: String = sqlx::query_scalar("SHOW server_encoding").fetch_one(connection).await?;
        if encoding != "UTF8" {
            return Ok(Err(format!("its encoding is {encoding}; create it with ENCODING 'UTF8'")));
        }
    }
    Ok(Ok(Contents::Nothing))
}
