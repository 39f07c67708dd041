//! Looking a database over before anything is written to it.

use std::path::Path;

use sqlx::{AnyConnection, Connection};

use super::address::Dialect;
use super::error::StoreError;
use super::file;

pub const NEWER: &str = "it was written by a newer version of Parlour; upgrade Parlour";
pub const ANOTHERS: &str = "it belongs to another program";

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
    let look = async {
        let mut file = AnyConnection::connect(&format!("{}?mode=ro", file::url(path))).await?;
        let verdict: String = sqlx::query_scalar("PRAGMA quick_check(1)").fetch_one(&mut file).await?;
        let contents = match verdict.lines().last().unwrap_or_default() {
            "ok" => contents(&mut file, Dialect::Sqlite).await?,
            fault => Err(damaged(fault.to_owned())),
        };
        file.close().await.map(|()| contents)
    };
    look.await.map_err(|error| match error.into() {
        StoreError::Unavailable(cause) => cause,
        other => damaged(other.to_string()),
    })?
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
        return Ok(if is_known { Ok(Contents::Site) } else { Err(NEWER.into()) });
    }
    if tables.len() > usize::from(has("_sqlx_migrations")) {
        return Ok(Err(ANOTHERS.into()));
    }
    let encoding: String = match dialect {
        Dialect::Sqlite => return Ok(Ok(Contents::Nothing)),
        Dialect::Postgres => sqlx::query_scalar("SHOW server_encoding").fetch_one(connection).await?,
    };
    let advice = || format!("its encoding is {encoding}; create it with ENCODING 'UTF8'");
    Ok(if encoding == "UTF8" { Ok(Contents::Nothing) } else { Err(advice()) })
}
