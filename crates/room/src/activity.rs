//! What a room asks of whatever is played in it.

use std::sync::Arc;

use parlour_core::stored::{Damaged, Stored};

use crate::action::{Actor, RoomAction};
use crate::error::RoomError;
use crate::roster::Roster;
use crate::seat::{Nickname, Occupant};
use crate::{PlayerId, Time};

/// A room's whole state, with the rules of what is played there.
///
/// Every change is made to a clone, so a refused one leaves nothing behind. Keep each part in an `Arc` and change it
/// through `Arc::make_mut`: a part that two clones still share is known to be unchanged, and is not stored again.
pub trait Activity: Clone {
    /// What is the same for everyone and changes as they play, such as which round it is.
    type Stage;
    type Pupil: Occupant;
    type Move;
    type Error: From<RoomError>;

    fn stage(&self) -> &Arc<Self::Stage>;

    fn roster(&self) -> &Roster<Self::Pupil>;

    fn roster_mut(&mut self) -> &mut Roster<Self::Pupil>;

    /// Whether play has begun. From then on nobody changes team, since their points would move with them.
    fn has_begun(&self) -> bool;

    /// Plays one of the activity's own moves, for the host or for a pupil.
    fn play(&mut self, actor: Actor, chosen: &Self::Move, now: Time) -> Result<(), Self::Error>;

    /// Called after every move and every [`RoomAction`], such as the removal of the last pupil who was being awaited.
    fn on_change(&mut self, _now: Time) {}

    /// Called when the clock that was started with [`Roster::set_deadline`] has run out.
    fn on_deadline(&mut self, _now: Time) {}

    /// Called just before the room ends, whatever ends it.
    fn on_finish(&mut self) {}

    /// Called just after a room that had ended has been opened again.
    fn on_reopen(&mut self) {}

    // The methods from here on are the room's own rules. An activity does not override them.

    /// The state after one of the activity's own moves.
    fn after_move(&self, actor: Actor, chosen: &Self::Move, now: Time) -> Result<Self, Self::Error> {
        let mut next = self.clone();
        next.roster_mut().arrive(actor.player);
        next.play(actor, chosen, now)?;
        next.on_change(now);
        Ok(next)
    }

    /// The state after a change that any room can make.
    fn after_action(&self, actor: Actor, action: &RoomAction, now: Time) -> Result<Self, RoomError> {
        let is_for_anyone = matches!(action, RoomAction::Join(_) | RoomAction::Arrive);
        if !is_for_anyone && !actor.is_host {
            return Err(RoomError::NotHost);
        }
        let mut next = self.clone();
        let roster = next.roster_mut();
        match action {
            RoomAction::Join(newcomer) => roster.join(actor.player, newcomer)?,
            RoomAction::Arrive => roster.arrive(actor.player),
            RoomAction::ChangeSeat { seat, nickname, is_released } => {
                roster.change_seat(*seat, nickname.as_ref(), *is_released)?;
            }
            RoomAction::Remove(removal) => {
                roster.remove(removal)?;
                if !self.has_begun() {
                    roster.even_out_teams();
                }
            }
            RoomAction::SetLocked(is_locked) => roster.status_mut().is_locked = *is_locked,
            RoomAction::Reschedule(closes_at) => next.reschedule(*closes_at, now),
            RoomAction::Finish => {
                roster.require_running()?;
                next.finish(now);
            }
        }
        next.on_change(now);
        Ok(next)
    }

    /// The state of a class's room, once it has just the class's pupils and the closing time that their teacher has set.
    fn after_roll_call(&self, names: &[(PlayerId, Nickname)], closes_at: Time, now: Time) -> Self {
        let mut next = self.clone();
        next.roster_mut().seat_exactly(names);
        next.reschedule(closes_at, now);
        if !next.is_same_as(self) {
            next.on_change(now);
        }
        next
    }

    /// Moves the closing time. A time in the future opens a room that has ended.
    fn reschedule(&mut self, closes_at: Time, now: Time) {
        if self.roster().status().closes_at == closes_at {
            return;
        }
        let status = self.roster_mut().status_mut();
        status.closes_at = closes_at;
        if status.has_ended && closes_at > now {
            status.has_ended = false;
            self.on_reopen();
        }
    }

    /// Applies a deadline that has passed. A clock that this starts runs from now, so an outage uses up only one.
    fn catch_up(&mut self, now: Time) {
        let status = self.roster().status();
        if !status.is_due(now) {
            return;
        }
        if status.closes_at <= now {
            self.finish(now);
        } else {
            self.roster_mut().set_deadline(None);
            self.on_deadline(now);
        }
    }

    /// Ends the room.
    fn finish(&mut self, now: Time) {
        self.on_finish();
        self.roster_mut().close(now);
    }

    /// Whether nothing has changed between two clones.
    fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(self.stage(), other.stage()) && self.roster().is_same_as(other.roster())
    }
}

/// An activity that is stored in parts, so that a move rewrites little: its plan, its stage and each pupil.
///
/// The stage is stored together with the roster's status, and a pupil with their seat. The [`stored`](crate::stored)
/// module has frozen types for those two.
pub trait StoredActivity: Activity<Pupil: Stored> {
    /// What is fixed when the room is opened.
    type Plan: Stored;

    /// The format that [`encode_stage`](Self::encode_stage) writes.
    const LATEST_STAGE_FORMAT: i64;

    fn plan(&self) -> &Arc<Self::Plan>;

    /// The stage and the roster's status.
    fn encode_stage(&self) -> Vec<u8>;

    /// Reads a stage in any format that was ever released, and puts the parts together. It refuses parts that could
    /// not have come from one room.
    fn restore(
        plan: Arc<Self::Plan>,
        stage_format: i64,
        stage: &[u8],
        pupils: Vec<Self::Pupil>,
    ) -> Result<Self, Damaged>;
}
