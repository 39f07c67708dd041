//! What the commands for whoever runs the site share. Each works while the server is running.

use super::{Database, Result};
use crate::admin::{Admin, ManagedPlayer};
use crate::base::clock::Clock;
use crate::base::limits::Limits;
use crate::db::open::IfNew;
use crate::server::features;
use crate::web::settings::Settings;
use crate::web::site::Site;

#[derive(clap::Args)]
pub struct AccountArguments {
    /// The account's name
    pub name: String,
    #[command(flatten)]
    pub database: Database,
}

impl AccountArguments {
    pub fn not_found(&self) -> String {
        format!("there is no account called {}", self.name)
    }

    /// Finds the account, and does something to it as an admin would.
    pub async fn with_account(&self, task: impl AsyncFnOnce(&Admin, &ManagedPlayer) -> Result) -> Result {
        let find_and_run = async |admin: &Admin| match admin.player(&self.name).await {
            Ok(player) => task(admin, &player).await,
            Err(failure) if failure.is_passing() => Err(failure.detail.into()),
            Err(_) => Err(self.not_found().into()),
        };
        as_admin(&self.database, IfNew::Refuse, find_and_run).await
    }
}

/// Does something as an admin would, and then whatever long work that has left.
pub async fn as_admin(database: &Database, if_new: IfNew, task: impl AsyncFnOnce(&Admin) -> Result) -> Result {
    let store = features::open_store(&database.address, if_new, Clock::default()).await?;
    let settings = Settings { limits: Limits::Lifted, ..Settings::at(None) };
    let site = Site::open(store, settings, features::all()).await?;
    task(&Admin::at_command_line(&site)).await?;
    site.store.do_chores().await?;
    site.store.close().await;
    Ok(())
}
