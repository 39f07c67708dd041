//! The pages of Space Invasion.

mod games;
pub mod replays;
pub mod together;

use actix_web::web::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    games::routes(config);
    replays::routes(config);
    together::routes(config);
}
