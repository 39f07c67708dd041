//! The rules of a room, whatever is played in it: seats, nicknames, teams, the lock and deadlines.
//!
//! What is played is an [`Activity`]. Each activity holds a [`Roster`], and leaves those rules to it. There is no
//! clock here: the time is a value that each change is given.

mod action;
mod activity;
mod attendance;
mod error;
mod roster;
mod seat;
mod seating;
mod status;
pub mod stored;
#[cfg(test)]
mod tests;

pub use action::{Actor, Newcomer, Removal, RoomAction};
pub use activity::{Activity, StoredActivity};
pub use error::RoomError;
pub use roster::Roster;
pub use seat::{Attendance, Nickname, Occupant, Seat, SeatId};
pub use seating::MAX_SEATS;
pub use status::Status;

/// Milliseconds since 1970.
pub type Time = i64;

/// A player's key on the site.
pub type PlayerId = i64;
