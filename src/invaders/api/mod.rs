//! The API of Space Invasion.

pub mod games;
mod replays;
mod together;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    games::routes(config);
    replays::routes(config);
    together::routes(config);
}
