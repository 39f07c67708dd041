//! The API of hangman and its lists.

mod games;
pub mod lists;
pub mod results;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    games::routes(config);
    lists::routes(config);
    results::routes(config);
}
