//! The pages of scores.

mod boards;
mod chart;
mod history;

use actix_web::web::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    history::routes(config);
    boards::routes(config);
}
