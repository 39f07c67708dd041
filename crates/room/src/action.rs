//! What can be done in any room.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::seat::{Nickname, SeatId};
use crate::{PlayerId, Time};

/// Who is acting. A host may have a seat too.
#[derive(Clone, Copy)]
pub struct Actor {
    pub player: PlayerId,
    pub is_host: bool,
}

/// A change that the room makes itself. Anyone may join or arrive, and the rest are for the host alone.
#[derive(Clone)]
pub enum RoomAction {
    Join(Newcomer),
    /// Notes that a pupil has come to the seat that was laid out for them.
    Arrive,
    /// Renames a seat, or says whether the next to give its nickname takes it over. `None` leaves a field as it is.
    ChangeSeat {
        seat: SeatId,
        nickname: Option<Nickname>,
        is_released: Option<bool>,
    },
    /// Takes seats away, with their marks.
    Remove(Removal),
    /// Turns newcomers away, or lets them in again.
    SetLocked(bool),
    /// Moves the closing time. A time in the future opens a room that has ended.
    Reschedule(Time),
    /// Ends the room before its closing time.
    Finish,
}

/// Somebody who asks for a seat.
#[derive(Clone)]
pub struct Newcomer {
    pub nickname: Nickname,
    /// Whether another nickname could be mistaken for theirs.
    pub resembles: Arc<dyn Fn(&str) -> bool + Send + Sync>,
    /// The seat whose own code they have given, and which they may therefore take over.
    pub proven_seat: Option<SeatId>,
    /// What stands for their browser.
    pub browser: Option<String>,
}

/// Which seats are taken away.
#[derive(Clone, Debug)]
pub enum Removal {
    /// This one, which must be there.
    One(SeatId),
    /// Those of these that are still there.
    Several(BTreeSet<SeatId>),
    /// All that were taken after this one, which need not be there any more.
    After(SeatId),
}

impl Removal {
    pub(crate) fn includes(&self, seat: SeatId) -> bool {
        match self {
            Self::One(one) => seat == *one,
            Self::Several(seats) => seats.contains(&seat),
            Self::After(last_kept) => seat > *last_kept,
        }
    }
}
