//! Lessons and homework, on the web.

mod api;
mod events;
mod extract;
mod join;
mod listing;
mod live;
mod projector;
mod pupil;
mod results;
mod results_api;
mod roster;
mod setup;

use actix_web::web;
use utoipa_actix_web::service_config::ServiceConfig;

pub use results_api::{export_hosted, export_joined};

/// Adds the routes under `/api/v1`.
pub fn api_routes(config: &mut ServiceConfig) {
    config.configure(api::routes).configure(results_api::routes);
}

/// Adds the pages.
pub fn pages(config: &mut web::ServiceConfig) {
    // The form for a new room comes before the room whose code would be `new`.
    for routes in [setup::routes, listing::routes, projector::routes, roster::routes, results::routes, join::routes] {
        routes(config);
    }
}

/// The path of a room's page for its host.
fn host_path(code: &str) -> String {
    format!("/hangman/rooms/{code}")
}

/// The path of its page for pupils.
fn pupil_path(code: &str) -> String {
    format!("/join/{code}")
}
