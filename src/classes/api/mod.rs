//! The API of classes. A handler's doc comment is its entry in the OpenAPI document.

mod assignments;
mod classes;
mod marks;
mod pupils;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    classes::routes(config);
    pupils::routes(config);
    assignments::routes(config);
    marks::routes(config);
}
