//! The pages of accounts.

mod account;
mod card;
mod guests;
pub mod signing;

use actix_web::web::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    signing::routes(config);
    card::routes(config);
    guests::routes(config);
    account::routes(config);
}
