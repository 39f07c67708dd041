//! The API of accounts. A handler's doc comment is its entry in the OpenAPI document.

mod export;
mod players;
mod tokens;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    players::routes(config);
    export::routes(config);
    tokens::routes(config);
}
