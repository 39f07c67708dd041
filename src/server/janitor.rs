//! The work that no request asks for: finishing chores, watching rooms, and clearing out what has expired.

use std::pin::pin;
use std::time::Duration;

use actix_web::web;
use futures_util::future::{join4, select};
use tokio::time::sleep;

use super::registration::Registry;
use super::site::{Shared, Site};
use crate::base::failure::Result;

const MINUTE: Duration = Duration::from_secs(60);

/// Runs for as long as the server does. Each task starts at once, and is tried again if it fails.
pub async fn work(site: Shared, registry: web::Data<Registry>) {
    let chores = async {
        loop {
            report(site.store.do_chores().await.map_err(Into::into));
            // Another process, such as an admin's command, leaves its chores without a word.
            select(pin!(site.store.chore_left()), pin!(sleep(MINUTE / 12))).await;
        }
    };
    let games = async {
        loop {
            report(tend_games(&site, &registry).await);
            sleep(MINUTE).await;
        }
    };
    let players = async {
        loop {
            report(sweep_players(&site).await);
            sleep(60 * MINUTE).await;
        }
    };
    let _: ((), (), (), ()) = join4(chores, games, players, site.rooms.watch()).await;
}

/// Does each game's upkeep.
pub async fn tend_games(site: &Site, registry: &Registry) -> Result<()> {
    for upkeep in registry.all().filter_map(|game| game.upkeep) {
        upkeep(site).await?;
    }
    Ok(())
}

/// Clears idle guests, and whatever else of players' has expired.
pub async fn sweep_players(site: &Site) -> Result<()> {
    Ok(site.store.sweep_players(site.accounts.idle_since()).await?)
}

fn report(outcome: Result<()>) {
    if let Err(cause) = outcome {
        tracing::warn!(%cause, "upkeep has been put off");
    }
}
