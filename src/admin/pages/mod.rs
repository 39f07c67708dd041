//! The admins' pages. The server puts them under `/admin`, where nobody else can open them.

mod classes;
mod invitations;
mod players;
mod records;
mod uploads;

use actix_web::web;

pub fn routes(config: &mut web::ServiceConfig) {
    records::routes(config);
    players::routes(config);
    invitations::routes(config);
    classes::routes(config);
    // The uploads come last, since their routes take any word for a kind.
    uploads::routes(config);
}
