//! How a room stands, apart from its seats.

use std::sync::Arc;

use crate::Time;
use crate::seat::{Nickname, SeatId};

#[derive(Clone, Debug, Default)]
pub struct Status {
    /// When the activity's clock runs out, if it is running.
    pub deadline: Option<Time>,
    /// When the room ends by itself, or when it did end.
    pub closes_at: Time,
    pub has_ended: bool,
    /// Whether newcomers are turned away.
    pub is_locked: bool,
    /// The nicknames that the host has removed or changed, the latest last. No newcomer may take one.
    pub barred: Arc<Vec<Nickname>>,
    /// The highest number that has been given out.
    pub last_seat: SeatId,
}

impl Status {
    /// When the room next changes by itself.
    pub fn due_at(&self) -> Option<Time> {
        if self.has_ended {
            return None;
        }
        let deadline = self.deadline.unwrap_or(self.closes_at);
        Some(deadline.min(self.closes_at))
    }

    /// Whether a deadline has passed that has yet to be applied.
    pub fn is_due(&self, now: Time) -> bool {
        self.due_at().is_some_and(|time| time <= now)
    }
}
