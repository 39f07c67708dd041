//! Lessons and homework, on the web.

mod api;
mod events;
mod extract;
mod join;
mod listing;
mod live;
pub mod opening;
mod projector;
mod pupil;
mod results;
mod results_api;
mod roster;
mod seats_api;
mod setup;

use actix_web::{HttpRequest, web};
use parlour_hangman::lesson::SeatId;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::rooms::Room;
use crate::web::external_address::ExternalAddress;
use crate::web::site::Site;

pub use results_api::{export_hosted, export_joined};

/// Adds the routes under `/api/v1`.
pub fn api_routes(config: &mut ServiceConfig) {
    config.configure(api::routes).configure(seats_api::routes).configure(results_api::routes);
}

/// Adds the pages.
pub fn pages(config: &mut web::ServiceConfig) {
    // The form for a new room comes before the room whose code would be `new`.
    let for_hosts = [setup::routes, listing::routes, projector::routes, roster::routes, results::routes];
    for routes in for_hosts.into_iter().chain([join::routes, pupil::routes]) {
        routes(config);
    }
}

/// The path of a room's page for its host.
fn host_path(code: &str) -> String {
    format!("/hangman/rooms/{code}")
}

/// The path where pupils come in, which shows nothing of any seat.
fn door_path(code: &str) -> String {
    format!("/join/{code}")
}

/// The same, with the secret that the room's link and QR code hold.
fn link_path(site: &Site, code: &str) -> String {
    format!("{}?key={}", door_path(code), site.rooms().link_key(code))
}

/// That link, as a pupil's device can reach it.
fn link_url(request: &HttpRequest, room: &Room) -> String {
    ExternalAddress::of(request).root + &link_path(Site::of(request), &room.code)
}

/// The path of one pupil's page. Its moves are posted there, so they can be played at no other seat.
fn seat_path(code: &str, seat: SeatId) -> String {
    format!("/join/{code}/{seat}")
}
