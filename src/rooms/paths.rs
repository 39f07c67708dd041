//! The ways into a room for pupils, which are the same for every activity.

use actix_web::HttpRequest;
use parlour_room::SeatId;

use super::Rooms;
use super::room::Room;
use crate::base::text;
use crate::web::external_address::ExternalAddress;
use crate::web::site::Site;

/// The path where pupils come in, which shows nothing of any seat.
pub(super) fn door_path(code: &str) -> String {
    format!("/join/{code}")
}

/// The secret in a room's link. Unlike its code, it is too long to guess.
pub(super) fn link_key(rooms: &Rooms, code: &str) -> String {
    const HEX_DIGITS: usize = 20;
    text::digest(format!("{}{code}", rooms.link_secret))[..HEX_DIGITS].to_owned()
}

/// The door's path, with the secret that the room's link and QR code hold.
pub(super) fn link_path(site: &Site, code: &str) -> String {
    format!("{}?key={}", door_path(code), link_key(site.rooms(), code))
}

/// A room's link, as a pupil's device can reach it.
pub fn link_url(request: &HttpRequest, room: &Room) -> String {
    ExternalAddress::of(request).root + &link_path(Site::of(request), &room.code)
}

/// The path of one pupil's page. Its moves are posted there, so they can be played at no other seat.
pub(super) fn seat_path(code: &str, seat: SeatId) -> String {
    format!("/join/{code}/{seat}")
}
