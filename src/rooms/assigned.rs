//! Rooms that are set for a class.
//!
//! The class has the only copy of who teaches, who takes part and when the work closes. A change to any of that gives
//! the class's rooms new versions, in the same commit, and each room follows it when it is next read.

use async_trait::async_trait;

use super::RoomsFeature;
use super::activity::HostedActivity;
use super::paths::door_path;
use super::store::assigned;
use crate::base::player::PlayerId;
use crate::classes::store::assignments::AssignmentRow;
use crate::classes::{AssignmentLinks, WorkKeeper};
use crate::db::Result;
use crate::db::pool::Transaction;

#[async_trait(?Send)]
impl WorkKeeper for RoomsFeature {
    async fn before_change(&self, transaction: &mut Transaction, class: &str) -> Result<()> {
        assigned::touch_rooms_of_class(transaction, class).await
    }

    async fn clear_work(&self, transaction: &mut Transaction, assignment: i64, pupil: PlayerId) -> Result<()> {
        assigned::delete_seat(transaction, assignment, pupil).await
    }
}

/// The pages of an assignment that is played in a room. It has none once its class has been deleted.
pub fn assignment_links<A: HostedActivity>(assignment: &AssignmentRow) -> Option<AssignmentLinks> {
    let code = assignment.room.as_deref()?;
    let screen = A::INFO.host_path(code);
    Some(AssignmentLinks { pupil: door_path(code), results: format!("{screen}/results"), screen })
}
