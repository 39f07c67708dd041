//! `parlour scores`.

use std::io::{Write, stdout};

use clap::Subcommand;
use futures_util::TryStreamExt;

use super::admin::{AccountArguments, as_admin};
use super::read_only::ReadOnlyDatabase;
use super::{Database, Result};
use crate::accounts::name_key;
use crate::admin::Admin;
use crate::base::clock::timestamp;
use crate::db::open::IfNew;

#[derive(Subcommand)]
pub enum Task {
    /// List an account's scores, each with its number
    List(AccountArguments),
    /// Delete one score, and work the records and leaderboards out again
    Remove {
        /// Its number, from `parlour scores list`
        number: i64,
        #[command(flatten)]
        database: Database,
    },
}

impl Task {
    pub async fn run(self) -> Result {
        match self {
            Self::List(account) => list(&account).await,
            Self::Remove { number, database } => remove(&database, number).await,
        }
    }
}

async fn list(account: &AccountArguments) -> Result {
    let mut database = ReadOnlyDatabase::open(&account.database.address).await?;
    let player = database.account_id(&name_key(&account.name)).await?.ok_or_else(|| account.not_found())?;
    let mut scores = database.scores(player);
    while let Some(row) = scores.try_next().await? {
        let board = row.board.as_deref().unwrap_or("unranked");
        let time = timestamp(row.finished_at);
        writeln!(stdout(), "{}\t{}\t{board}\t{}\t{time}", row.id, row.game, row.score)?;
    }
    drop(scores);
    Ok(database.close().await?)
}

async fn remove(database: &Database, number: i64) -> Result {
    let remove = async |admin: &Admin| match admin.remove_score(number).await {
        Ok(_) => Ok(writeln!(stdout(), "Removed score {number}.")?),
        Err(failure) if failure.is_passing() => Err(failure.detail.into()),
        Err(_) => Err(format!("there is no score number {number}").into()),
    };
    as_admin(database, IfNew::Refuse, remove).await
}
