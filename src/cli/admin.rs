//! Commands for whoever runs the site. Each works while the server is running.

use std::io::{Write, stdout};
use std::path::Path;

use clap::Subcommand;

use super::{Database, Result};
use crate::accounts::Accounts;
use crate::base::clock::{Clock, timestamp};
use crate::base::limits::Limits;
use crate::base::work::Scheduler;
use crate::store::{self, Address, Parting, PlayerRow, ScoreFilter, Store};

#[derive(Subcommand)]
pub enum PlayerTask {
    /// List the accounts, with the day that each was made and last seen
    List(Database),
    /// Give an account a new random password, print it, and end its sign-ins
    ResetPassword(Named),
    /// Delete an account, with its games, scores, lists and stories
    Remove(Named),
}

#[derive(Subcommand)]
pub enum ScoreTask {
    /// List an account's scores, each with its number
    List(Named),
    /// Delete one score, and work the records and leaderboards out again
    Remove {
        /// Its number, from `parlour scores list`
        number: i64,
        #[command(flatten)]
        database: Database,
    },
}

#[derive(clap::Args)]
pub struct Named {
    /// The account's name
    name: String,
    #[command(flatten)]
    database: Database,
}

impl Named {
    async fn find(&self) -> Result<(Store, Accounts, PlayerRow)> {
        let store = open(&self.database).await?;
        let accounts = Accounts::new(store.clone(), Scheduler::default(), Limits::Lifted);
        let account =
            accounts.find(&self.name).await?.ok_or_else(|| format!("there is no account called {}", self.name))?;
        Ok((store, accounts, account))
    }
}

async fn open(database: &Database) -> Result<Store> {
    Ok(Store::open(database.address.existing()?, Clock::default()).await?)
}

impl PlayerTask {
    pub async fn run(self) -> Result {
        match self {
            Self::List(database) => {
                for account in open(&database).await?.accounts().await? {
                    let [made, seen] = [account.created_at, account.seen_at].map(|time| timestamp(time).strftime("%F"));
                    writeln!(stdout(), "{}\t{made}\t{seen}", account.name)?;
                }
            }
            Self::ResetPassword(named) => {
                let (_, accounts, account) = named.find().await?;
                writeln!(stdout(), "{}", accounts.reset_password(account.id).await?)?;
            }
            Self::Remove(named) => {
                let (store, _, account) = named.find().await?;
                store.delete_player(account.id, Parting::Asked).await?;
                store.do_chores().await?;
                writeln!(stdout(), "Removed {}.", account.name)?;
            }
        }
        Ok(())
    }
}

impl ScoreTask {
    pub async fn run(self) -> Result {
        match self {
            Self::List(named) => {
                let (store, _, account) = named.find().await?;
                let mut filter = ScoreFilter::newest(1000);
                while let rows @ [_, ..] = &store.scores(account.id, filter).await?[..] {
                    for row in rows {
                        let (board, time) = (row.board.as_deref().unwrap_or("unranked"), timestamp(row.finished_at));
                        writeln!(stdout(), "{}\t{}\t{board}\t{}\t{time}", row.id, row.game, row.score)?;
                        filter.before = row.id;
                    }
                }
            }
            Self::Remove { number, database } => {
                let store = open(&database).await?;
                if !store.delete_score(number).await? {
                    return Err(format!("there is no score number {number}").into());
                }
                store.do_chores().await?;
                writeln!(stdout(), "Removed score {number}.")?;
            }
        }
        Ok(())
    }
}

pub async fn back_up(database: &Address, file: &Path) -> Result {
    store::back_up(database, file).await?;
    Ok(writeln!(stdout(), "Backed up {database} to {}.", file.display())?)
}

pub async fn copy(from: &Address, to: &Address) -> Result {
    let rows = store::copy(from, to).await?;
    Ok(writeln!(stdout(), "Copied {rows} rows from {from} to {to}.")?)
}
