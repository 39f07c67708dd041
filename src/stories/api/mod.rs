//! The API of stories.

mod authors;
mod companions;
pub mod data_files;
pub mod files;
mod games;
pub mod homework;
pub mod saves;
mod shelf;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    games::routes(config);
    saves::routes(config);
    companions::routes(config);
    homework::routes(config);
    shelf::routes(config);
    files::routes(config);
    data_files::routes(config);
    authors::routes(config);
}
