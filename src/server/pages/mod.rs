//! The pages that belong to the whole site.

mod api_reference;
mod examples;
pub mod failure;
mod home;
mod language;
mod manual;
mod privacy;

use actix_web::web::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    home::routes(config);
    language::routes(config);
    api_reference::routes(config);
    examples::routes(config);
    manual::routes(config);
    privacy::routes(config);
}
