//! The list of features. It is the one place that names them all.

use super::ServerFeature;
use crate::accounts::AccountsFeature;
use crate::admin::AdminFeature;
use crate::base::clock::Clock;
use crate::classes::ClassesFeature;
use crate::contests::ContestsFeature;
use crate::db::Store;
use crate::db::address::{Address, OpenError};
use crate::db::open::IfNew;
use crate::db::registration::{StoredData, Table};
use crate::hangman::HangmanFeature;
use crate::invaders::InvadersFeature;
use crate::rooms::RoomsFeature;
use crate::scores::ScoresFeature;
use crate::sessions::SessionsFeature;
use crate::stories::StoriesFeature;
use crate::web::feature::Feature;
use crate::web::settings::BOARDS;

/// Every feature, each after those whose tables and services it needs. The site shows the games in this order.
pub fn all() -> Vec<&'static dyn Feature> {
    vec![
        &ServerFeature,
        &AccountsFeature,
        &SessionsFeature,
        &ScoresFeature,
        &ClassesFeature,
        &RoomsFeature,
        &ContestsFeature,
        &HangmanFeature,
        &InvadersFeature,
        &StoriesFeature,
        &AdminFeature,
    ]
}

/// Every table, each after those that it refers to.
pub fn tables() -> Vec<Table> {
    all().into_iter().flat_map(|feature| feature.tables()).copied().collect()
}

/// Opens a database that holds every feature's data.
pub async fn open_store(address: &Address, if_new: IfNew, clock: Clock) -> Result<Store, OpenError> {
    let stored_data = all().into_iter().map(|feature| feature as &dyn StoredData).collect();
    Store::open(address, if_new, clock, stored_data).await
}

/// What `--turn-off` can name.
pub fn optional_parts() -> Vec<&'static str> {
    let games = all().into_iter().filter_map(|feature| feature.game());
    games.map(|game| game.id.0).chain([BOARDS]).collect()
}
