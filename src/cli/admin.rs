//! Commands for whoever runs the site. Each works while the server is running.

use std::io::{Write, stdout};
use std::path::Path;

use clap::Subcommand;
use futures_util::TryStreamExt;

use super::reader::Reader;
use super::{Database, Result};
use crate::accounts::{PlayerChange, name_key};
use crate::admin::{Admin, ManagedPlayer};
use crate::base::clock::{Clock, timestamp};
use crate::base::limits::Limits;
use crate::db::address::Address;
use crate::db::open::IfNew;
use crate::db::{restore, transfer};
use crate::server::features;
use crate::web::settings::Settings;
use crate::web::site::Site;

#[derive(Subcommand)]
pub enum PlayerTask {
    /// List the accounts, with the day that each was made and last seen
    List(Database),
    /// Make an account, and print its random password
    Add {
        #[command(flatten)]
        account: Named,
        /// Let it run the site
        #[arg(long)]
        admin: bool,
    },
    /// Let an account run the site
    Promote(Named),
    /// Give an account a new random password, print it, and end its sign-ins and API tokens
    ResetPassword(Named),
    /// End all of an account's sign-ins and API tokens
    EndTokens(Named),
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
    fn missing(&self) -> String {
        format!("there is no account called {}", self.name)
    }

    /// Does something to the account.
    async fn with_account(&self, task: impl AsyncFnOnce(&Admin, &ManagedPlayer) -> Result) -> Result {
        at_the_desk(&self.database, IfNew::Refuse, async |desk| {
            let player = desk.player(&self.name).await;
            task(desk, &player.map_err(|it| if it.is_passing() { it.detail } else { self.missing() })?).await
        })
        .await
    }
}

/// Does something as an admin would, and then whatever long work that has left.
async fn at_the_desk(database: &Database, if_new: IfNew, task: impl AsyncFnOnce(&Admin) -> Result) -> Result {
    let store = features::open_store(&database.address, if_new, Clock::default()).await?;
    let settings = Settings { limits: Limits::Lifted, ..Settings::at(None) };
    let site = Site::open(store, settings, features::all()).await?;
    task(&Admin::at_command_line(&site)).await?;
    site.store.do_chores().await?;
    site.store.close().await;
    Ok(())
}

impl PlayerTask {
    pub async fn run(self) -> Result {
        let say = |line: String| Ok(writeln!(stdout(), "{line}")?);
        match self {
            Self::List(database) => {
                let mut reader = Reader::open(&database.address).await?;
                for account in reader.accounts().await? {
                    let [made, seen] = [account.created_at, account.seen_at].map(|time| timestamp(time).strftime("%F"));
                    say(format!("{}\t{made}\t{seen}", account.name))?;
                }
                Ok(reader.close().await?)
            }
            Self::Add { account, admin } => {
                let add = async |desk: &Admin| {
                    let added = desk.add_account(&account.name, admin).await?;
                    say(format!(
                        "Added {} to the database {}. The password is {}",
                        added.name, account.database.address, added.password
                    ))
                };
                at_the_desk(&account.database, IfNew::Create, add).await
            }
            Self::Promote(named) => {
                let change = &PlayerChange { admin: Some(true), ..PlayerChange::default() };
                let promote = async |desk: &Admin, player: &ManagedPlayer| {
                    say(format!("{} is an admin.", desk.change_player(player, change).await?.name))
                };
                named.with_account(promote).await
            }
            Self::ResetPassword(named) => {
                let reset =
                    async |desk: &Admin, player: &ManagedPlayer| say(desk.reset_password(player).await?.password);
                named.with_account(reset).await
            }
            Self::EndTokens(named) => {
                let end = async |desk: &Admin, player: &ManagedPlayer| {
                    desk.revoke_tokens(player).await?;
                    say(format!("Ended all the tokens of {}.", player.name))
                };
                named.with_account(end).await
            }
            Self::Remove(named) => {
                let remove = async |desk: &Admin, player: &ManagedPlayer| {
                    desk.remove_player(player).await?;
                    say(format!("Removed {}.", player.name))
                };
                named.with_account(remove).await
            }
        }
    }
}

impl ScoreTask {
    pub async fn run(self) -> Result {
        match self {
            Self::List(named) => {
                let (mut reader, key) = (Reader::open(&named.database.address).await?, name_key(&named.name));
                let mut scores = reader.scores(&key).await?.ok_or_else(|| named.missing())?;
                while let Some(row) = scores.try_next().await? {
                    let (board, time) = (row.board.as_deref().unwrap_or("unranked"), timestamp(row.finished_at));
                    writeln!(stdout(), "{}\t{}\t{board}\t{}\t{time}", row.id, row.game, row.score)?;
                }
                drop(scores);
                Ok(reader.close().await?)
            }
            Self::Remove { number, database } => {
                let remove = async |desk: &Admin| {
                    let missing = || format!("there is no score number {number}");
                    desk.remove_score(number)
                        .await
                        .map_err(|it| if it.is_passing() { it.detail } else { missing() })?;
                    Ok(writeln!(stdout(), "Removed score {number}.")?)
                };
                at_the_desk(&database, IfNew::Refuse, remove).await
            }
        }
    }
}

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
