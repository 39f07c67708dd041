//! `parlour players`.

use std::io::{Write, stdout};

use clap::Subcommand;

use super::admin::{AccountArguments, as_admin};
use super::read_only::ReadOnlyDatabase;
use super::{Database, Result};
use crate::accounts::PlayerChange;
use crate::admin::{Admin, ManagedPlayer};
use crate::base::clock::timestamp;
use crate::db::open::IfNew;

#[derive(Subcommand)]
pub enum Task {
    /// List the accounts, with the day that each was made and last seen
    List(Database),
    /// Make an account, and print its random password
    Add {
        #[command(flatten)]
        account: AccountArguments,
        /// Let it run the site
        #[arg(long)]
        admin: bool,
    },
    /// Let an account run the site
    Promote(AccountArguments),
    /// Give an account a new random password, print it, and end its sign-ins and API tokens
    ResetPassword(AccountArguments),
    /// End all of an account's sign-ins and API tokens
    EndTokens(AccountArguments),
    /// Delete an account, with its games, scores, lists and stories
    Remove(AccountArguments),
}

impl Task {
    pub async fn run(self) -> Result {
        match self {
            Self::List(database) => list(&database).await,
            Self::Add { account, admin } => add(&account, admin).await,
            Self::Promote(account) => account.with_account(promote).await,
            Self::ResetPassword(account) => account.with_account(reset_password).await,
            Self::EndTokens(account) => account.with_account(end_tokens).await,
            Self::Remove(account) => account.with_account(remove).await,
        }
    }
}

async fn list(database: &Database) -> Result {
    let mut database = ReadOnlyDatabase::open(&database.address).await?;
    for account in database.accounts().await? {
        let created = timestamp(account.created_at).strftime("%F");
        let seen = timestamp(account.seen_at).strftime("%F");
        writeln!(stdout(), "{}\t{created}\t{seen}", account.name)?;
    }
    Ok(database.close().await?)
}

async fn add(account: &AccountArguments, is_admin: bool) -> Result {
    let address = &account.database.address;
    let add = async |admin: &Admin| {
        let added = admin.add_account(&account.name, is_admin).await?;
        Ok(writeln!(stdout(), "Added {} to the database {address}. The password is {}", added.name, added.password)?)
    };
    as_admin(&account.database, IfNew::Create, add).await
}

async fn promote(admin: &Admin<'_>, player: &ManagedPlayer) -> Result {
    let change = PlayerChange { admin: Some(true), ..PlayerChange::default() };
    let promoted = admin.change_player(player, &change).await?;
    Ok(writeln!(stdout(), "{} is an admin.", promoted.name)?)
}

async fn reset_password(admin: &Admin<'_>, player: &ManagedPlayer) -> Result {
    let reset = admin.reset_password(player).await?;
    Ok(writeln!(stdout(), "{}", reset.password)?)
}

async fn end_tokens(admin: &Admin<'_>, player: &ManagedPlayer) -> Result {
    admin.revoke_tokens(player).await?;
    Ok(writeln!(stdout(), "Ended all the tokens of {}.", player.name)?)
}

async fn remove(admin: &Admin<'_>, player: &ManagedPlayer) -> Result {
    admin.remove_player(player).await?;
    Ok(writeln!(stdout(), "Removed {}.", player.name)?)
}
