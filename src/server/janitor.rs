//! The work that no request asks for: finishing chores, clearing out what has expired, and each feature's own.

use std::pin::pin;
use std::time::Duration;

use futures_util::future::{join_all, join3, select};
use tokio::time::sleep;

use crate::web::feature::Feature;
use crate::web::site::{Site, SiteData};

/// Another process, such as an admin's command, leaves its chores without a word, so they are looked for this often.
const CHORE_INTERVAL: Duration = Duration::from_secs(5);

/// Runs for as long as the server does. Each task starts at once, and is tried again if it fails.
pub async fn work(site: SiteData) {
    let expiries = join_all(site.features().iter().map(|&feature| keep_expiring(&site, feature)));
    let own_work = join_all(site.features().iter().map(|feature| feature.run(&site)));
    join3(keep_doing_chores(&site), expiries, own_work).await;
}

async fn keep_doing_chores(site: &Site) {
    loop {
        if let Err(cause) = site.store.do_chores().await {
            tracing::warn!(%cause, "upkeep has been put off");
        }
        select(pin!(site.store.chore_left()), pin!(sleep(CHORE_INTERVAL))).await;
    }
}

async fn keep_expiring(site: &Site, feature: &dyn Feature) {
    loop {
        if let Err(cause) = feature.expire(site).await {
            tracing::warn!(%cause, "upkeep has been put off");
        }
        sleep(feature.expiry_interval()).await;
    }
}
