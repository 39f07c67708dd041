//! The JSON API that all games share: one file for each resource. A handler's doc comment is its entry in the OpenAPI
//! document.

mod admin;
pub mod answers;
mod export;
mod manual;
mod operations;
mod outcomes;
pub mod paging;
mod players;
mod reports;
mod scores;
mod sessions;
mod tokens;

use utoipa_actix_web::scope;
use utoipa_actix_web::service_config::ServiceConfig;

use super::registration::Registry;

pub use manual::{describe, refuse_unrouted};

/// Adds every route for programs but the hot ones.
pub fn routes(config: &mut ServiceConfig, registry: &Registry) {
    let shared = [
        players::routes,
        export::routes,
        tokens::routes,
        scores::routes,
        reports::routes,
        admin::routes,
        sessions::routes,
    ];
    let resources = registry.on.iter().map(|game| game.api).chain(shared);
    config.service(resources.fold(scope("/api/v1"), |scope, routes| scope.configure(routes)));
    config.configure(operations::routes).service(manual::get_openapi);
}
