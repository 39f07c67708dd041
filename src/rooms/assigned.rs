//! Rooms that are set for a class.
//!
//! The class has the only copy of who teaches, who takes part and when the work closes. A change to any of that gives
//! the class's rooms new versions, in the same commit, and each room follows it when it is next read.

use async_trait::async_trait;

use super::activity::HostedActivity;
use super::paths::door_path;
use super::store::assigned;
use super::{Rooms, RoomsFeature};
use crate::base::failure;
use crate::base::player::PlayerId;
use crate::classes::store::assignments::AssignmentRow;
use crate::classes::{AssignmentLinks, WorkKeeper};
use crate::db::Result;
use crate::db::pool::Transaction;
use crate::web::site::Site;

#[async_trait(?Send)]
impl WorkKeeper for RoomsFeature {
    async fn before_change(&self, transaction: &mut Transaction, class: &str) -> Result<()> {
        assigned::touch_rooms_of_class(transaction, class).await
    }

    async fn clear_work(&self, transaction: &mut Transaction, assignment: i64, pupil: PlayerId) -> Result<()> {
        assigned::delete_seat(transaction, assignment, pupil).await
    }

    async fn settle(&self, site: &Site, class: &str) -> failure::Result<()> {
        site.rooms().end_overdue_lessons(Some(class)).await
    }
}

impl Rooms {
    /// Ends the live lessons, of one class or of all, that have closed since they were last read. A round that was
    /// open is marked only then.
    pub(super) async fn end_overdue_lessons(&self, class: Option<&str>) -> failure::Result<()> {
        for code in self.store.overdue_lessons(class).await? {
            self.load_listed(&code).await?;
        }
        Ok(())
    }
}

/// The pages of an assignment that is played in a room. It has none once its class has been deleted.
pub fn assignment_links<A: HostedActivity>(assignment: &AssignmentRow) -> Option<AssignmentLinks> {
    let code = assignment.room.as_deref()?;
    let screen = A::INFO.host_path(code);
    Some(AssignmentLinks {
        pupil: door_path(code),
        results: format!("{screen}/results"),
        results_label: "Results, word by word",
        screen: assignment.is_live.then_some(screen),
    })
}
