//! The SQL by which admins find rooms and the players in them.

/// A class's rooms are found by way of the class.
pub const ALL_ROOMS: &str =
    "SELECT code AS id, title, host_id AS owner_id, created_at, 0 AS deleted FROM rooms WHERE assignment IS NULL";

pub const NICKNAMES: &str = "SELECT player_id, nickname FROM room_seats WHERE nickname <> ''";
