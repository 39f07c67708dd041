//! The pages of accounts.

mod account;
mod guests;
pub mod signing;

use actix_web::web::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    signing::routes(config);
    guests::routes(config);
    account::routes(config);
}
