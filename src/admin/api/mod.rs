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
    let admin = scope("/admin")
        .configure(players::routes)
        .configure(uploads::routes)
        .configure(invitations::routes)
        .configure(records::routes);
    config.service(admin.map(|scope| scope.wrap(from_fn(admit_admins))));
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// Only those with this in a name. Among uploads, a player's id finds just theirs.
    #[serde(default)]
    q: String,
}
