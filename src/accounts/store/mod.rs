//! The SQL of players, their tokens and invitations.

pub(super) mod cards;
pub mod erase;
mod idleness;
pub mod invitations;
mod lifecycle;
mod merge;
pub mod players;
pub mod tokens;
