//! Putting a backup in the place of a SQLite database, without losing either.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use sqlx::{AnyConnection, Connection, Executor};
use tempfile::NamedTempFile;

use super::address::{Address, OpenError};
use super::{file, transfer};

/// SQLite keeps a database's latest changes in files whose names end so. They must move with it.
const SUFFIXES: [&str; 4] = ["", "-wal", "-shm", "-journal"];
/// SQLite's code for a database that another program holds.
const BUSY: &str = "5";

/// Restores a backup once it has been checked. Gives the new name of the database that it replaces, if there was one.
pub async fn restore(backup: &Path, address: &Address) -> Result<Option<PathBuf>, OpenError> {
    let Address::Sqlite(given) = address else {
        return Err(address.failed("restore PostgreSQL with pg_restore or psql"));
    };
    let path = file::locate(given).map_err(|reason| address.failed(reason))?;
    let folder = path.parent().unwrap_or(&path);
    // Copying reads every row, so a backup that is missing, damaged or from a newer release is found out here.
    let source = Address::Sqlite(backup.to_owned());
    let copy = transfer::snapshot(&source, folder, address).await?;
    if path.is_file() && is_in_use(&path).await {
        return Err(address.failed("it is in use; stop the server first"));
    }

    replace(&path, folder, copy).map_err(|error| address.failed(error))
}

/// Puts the copy at a path in a folder. Gives the new name of the database that was there, if there was one.
fn replace(path: &Path, folder: &Path, copy: NamedTempFile) -> io::Result<Option<PathBuf>> {
    give_to_owner(copy.path(), if path.is_file() { path } else { folder })?;
    copy.as_file().sync_all()?;
    let kept = set_aside(path)?;
    copy.persist(path)?;
    Ok(kept)
}

/// A database that is too damaged to open is in nobody's use.
async fn is_in_use(path: &Path) -> bool {
    const LOCK: &str = "PRAGMA busy_timeout = 1000; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK";
    let Ok(mut connection) = AnyConnection::connect(&file::url(path)).await else { return false };
    let refusal = connection.execute(LOCK).await.err();
    // Whether it closes cleanly or not, the file is about to be set aside as it is.
    drop(connection.close().await);
    let Some(sqlx::Error::Database(cause)) = refusal else { return false };
    cause.code().as_deref() == Some(BUSY)
}

/// Renames a database and its journals. Gives its new name, unless there was no database.
fn set_aside(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut number = 1;
    let kept = loop {
        let name = with_suffix(path, &format!(".before-restore-{number}"));
        if !SUFFIXES.iter().any(|suffix| with_suffix(&name, suffix).exists()) {
            break name;
        }
        number += 1;
    };
    for suffix in SUFFIXES {
        let old = with_suffix(path, suffix);
        if old.is_file() {
            std::fs::rename(old, with_suffix(&kept, suffix))?;
        }
    }
    Ok(kept.exists().then_some(kept))
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(suffix);
    name.into()
}

/// When root restores a service's database, the service must be able to open it afterwards.
#[cfg(unix)]
fn give_to_owner(file: &Path, model: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, chown};

    let is_root = file.metadata()?.uid() == 0;
    let owner = model.metadata()?;
    if is_root { chown(file, Some(owner.uid()), Some(owner.gid())) } else { Ok(()) }
}

#[cfg(not(unix))]
fn give_to_owner(_: &Path, _: &Path) -> io::Result<()> {
    Ok(())
}
