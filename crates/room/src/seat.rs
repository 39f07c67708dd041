//! One seat in a room.

use crate::PlayerId;

/// A seat's number in its room, from 1. None is given out twice.
pub type SeatId = u32;

/// What a pupil is called.
#[derive(Clone, Debug, PartialEq)]
pub struct Nickname {
    pub text: String,
    /// Two nicknames count as one if they have the same key.
    pub key: String,
}

/// What the room knows of a pupil.
#[derive(Clone, Debug)]
pub struct Seat {
    pub id: SeatId,
    /// Who sits there, who may since have been deleted.
    pub player: PlayerId,
    pub nickname: Nickname,
    /// From 1, if there are teams.
    pub team: Option<u8>,
    /// Whether the next to give this nickname takes the seat over.
    pub is_released: bool,
}

/// An activity's record of one pupil: their seat, and whatever they have done there.
pub trait Occupant: Clone {
    /// A pupil who has just sat down.
    fn new(seat: Seat) -> Self;

    fn seat(&self) -> &Seat;

    fn seat_mut(&mut self) -> &mut Seat;
}
