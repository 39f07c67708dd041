//! The API of stories.

mod authors;
pub mod files;
mod games;
pub mod homework;
mod shelf;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    games::routes(config);
    homework::routes(config);
    shelf::routes(config);
    files::routes(config);
    authors::routes(config);
}
