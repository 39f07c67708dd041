//! `parlour backup`, `parlour restore` and `parlour copy`.

use std::io::{Write, stdout};
use std::path::Path;

use super::Result;
use crate::db::address::Address;
use crate::db::{restore, transfer};
use crate::server::features;

pub async fn back_up(database: &Address, file: &Path) -> Result {
    transfer::back_up(database, file).await?;
    Ok(writeln!(stdout(), "Backed up {database} to {}.", file.display())?)
}

pub async fn restore(file: &Path, database: &Address) -> Result {
    let kept = restore::restore(file, database).await?;
    writeln!(stdout(), "Restored {} to {database}.", file.display())?;
    if let Some(kept) = kept {
        writeln!(stdout(), "The database that was there is kept as {}.", kept.display())?;
    }
    Ok(())
}

pub async fn copy(from: &Address, to: &Address) -> Result {
    let rows = transfer::copy(from, to, &features::tables()).await?;
    Ok(writeln!(stdout(), "Copied {rows} rows from {from} to {to}.")?)
}
