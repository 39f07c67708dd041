//! The ways into a room for pupils, which are the same for every activity.

use actix_web::HttpRequest;
use parlour_room::SeatId;

use super::room::Room;
use crate::web::external_address::ExternalAddress;
use crate::web::site::Site;

/// The path where pupils come in, which shows nothing of any seat.
pub(super) fn door_path(code: &str) -> String {
    format!("/join/{code}")
}

/// The door's path, with the secret that the room's link and QR code hold.
pub(super) fn link_path(site: &Site, code: &str) -> String {
    format!("{}?key={}", door_path(code), site.rooms().code_limiter.link_key(code))
}

/// A room's link, as a pupil's device can reach it.
pub fn link_url(request: &HttpRequest, room: &Room) -> String {
    ExternalAddress::of(request).root + &link_path(Site::of(request), &room.code)
}

/// The path of one pupil's page. Its moves are posted there, so they can be played at no other seat.
pub(super) fn seat_path(code: &str, seat: SeatId) -> String {
    format!("/join/{code}/{seat}")
}
