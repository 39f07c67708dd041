//! The room's part of an activity's state.

use std::sync::Arc;

use crate::error::RoomError;
use crate::seat::{Occupant, SeatId};
use crate::status::Status;
use crate::{PlayerId, Time};

/// A room's pupils and its status.
///
/// A clone shares each of them until it is changed. That makes a clone cheap in a full room, and tells which seats
/// have to be stored again.
#[derive(Clone, Debug)]
pub struct Roster<Pupil> {
    status: Arc<Status>,
    /// In the order that they came, which is also the order of their seats' numbers.
    pub(crate) pupils: Vec<Arc<Pupil>>,
    /// With none, everyone plays for themselves.
    pub(crate) team_count: u8,
}

impl<Pupil: Occupant> Roster<Pupil> {
    /// A room with nobody in it yet.
    pub fn new(team_count: u8, closes_at: Time) -> Self {
        let status = Status { closes_at, ..Status::default() };
        Self::restore(team_count, status, Vec::new())
    }

    /// A room that was stored. Its pupils must be in the order of their seats' numbers.
    pub fn restore(team_count: u8, status: Status, pupils: Vec<Pupil>) -> Self {
        let pupils = pupils.into_iter().map(Arc::new).collect();
        Self { status: Arc::new(status), pupils, team_count }
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Every pupil, in the order that they came.
    pub fn pupils(&self) -> impl ExactSizeIterator<Item = &Pupil> + Clone {
        self.pupils.iter().map(Arc::as_ref)
    }

    pub fn len(&self) -> usize {
        self.pupils.len()
    }

    pub fn is_empty(&self) -> bool {
        self.pupils.is_empty()
    }

    pub fn pupil_of(&self, player: PlayerId) -> Option<&Pupil> {
        self.pupils().find(|pupil| pupil.seat().player == player)
    }

    /// Where a player is among the pupils.
    pub fn index_of(&self, player: PlayerId) -> Result<usize, RoomError> {
        self.pupils().position(|pupil| pupil.seat().player == player).ok_or(RoomError::NotSeated)
    }

    pub fn pupil(&self, index: usize) -> &Pupil {
        &self.pupils[index]
    }

    /// A pupil who is about to change. Asking for them is enough to have their seat stored again.
    pub fn pupil_mut(&mut self, index: usize) -> &mut Pupil {
        Arc::make_mut(&mut self.pupils[index])
    }

    /// Starts or stops the activity's clock.
    pub fn set_deadline(&mut self, deadline: Option<Time>) {
        self.status_mut().deadline = deadline;
    }

    pub fn require_running(&self) -> Result<(), RoomError> {
        if self.status.has_ended { Err(RoomError::Ended) } else { Ok(()) }
    }

    /// The pupils who have come or changed since `earlier`, of which this is a clone.
    pub fn changed_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a Pupil> {
        self.pupils().filter(|&pupil| {
            let before = earlier.index_of_seat(pupil.seat().id).map(|index| earlier.pupil(index));
            !before.is_ok_and(|before| std::ptr::eq(before, pupil))
        })
    }

    /// The seats that have gone since `earlier`.
    pub fn removed_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = SeatId> {
        let earlier_seats = earlier.pupils().map(|pupil| pupil.seat().id);
        earlier_seats.filter(|&seat| self.index_of_seat(seat).is_err())
    }

    /// Whether nothing has changed between two clones.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let ours = self.pupils.iter().map(Arc::as_ptr);
        let theirs = other.pupils.iter().map(Arc::as_ptr);
        Arc::ptr_eq(&self.status, &other.status) && ours.eq(theirs)
    }

    pub(crate) fn index_of_seat(&self, seat: SeatId) -> Result<usize, RoomError> {
        self.pupils.binary_search_by_key(&seat, |pupil| pupil.seat().id).map_err(|_| RoomError::NoSuchSeat)
    }

    pub(crate) fn close(&mut self, now: Time) {
        let status = self.status_mut();
        status.has_ended = true;
        status.deadline = None;
        status.closes_at = status.closes_at.min(now);
    }

    pub(crate) fn status_mut(&mut self) -> &mut Status {
        Arc::make_mut(&mut self.status)
    }
}
