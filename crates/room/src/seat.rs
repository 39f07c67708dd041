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
    pub attendance: Attendance,
    /// It is the same for seats that were taken from one browser.
    pub browser: Option<String>,
}

/// Whether a seat's pupil has come. A class's seats are laid out beforehand, and some of its pupils may be off school.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attendance {
    /// They took the seat themselves.
    Joined,
    /// They are on the class's roster, and have yet to come.
    Expected,
    /// They are on the roster, and the lesson has gone on without them.
    Away,
    /// They are on the roster, and have come.
    Arrived,
}

impl Seat {
    pub fn is_present(&self) -> bool {
        matches!(self.attendance, Attendance::Joined | Attendance::Arrived)
    }
}

/// An activity's record of one pupil: their seat, and whatever they have done there.
pub trait Occupant: Clone {
    /// A pupil who has just sat down.
    fn new(seat: Seat) -> Self;

    fn seat(&self) -> &Seat;

    fn seat_mut(&mut self) -> &mut Seat;
}
