//! The routes under `/admin`, which are 403 to everybody but admins.

mod invitations;
mod players;
mod records;
mod uploads;

use actix_web::middleware::from_fn;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::scope;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::web::identity::admit_admins;

pub fn routes(config: &mut ServiceConfig) {
    let resources = [players::routes, uploads::routes, invitations::routes, records::routes];
    let admin = resources.into_iter().fold(scope("/admin"), |scope, routes| scope.configure(routes));
    config.service(admin.map(|scope| scope.wrap(from_fn(admit_admins))));
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// Only those with this in a name. Among uploads, a player's id finds just theirs.
    #[serde(default)]
    q: String,
}
