//! The API of Space Invasion.

pub mod games;
mod together;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    games::routes(config);
    together::routes(config);
}
