//! Classes: their teachers, their pupils and cards, the work that is set, and the marks.
//!
//! This folder knows no game. A feature registers an [`AssignmentKind`], sets its work up itself, and records each
//! pupil's marks and answers as rows. Everything that a teacher reads here is a query over those rows.

pub mod access;
mod api;
mod assignments;
mod boards;
mod cards;
mod enrolment;
mod export;
mod gradebook;
mod kinds;
mod managing;
mod marks;
mod moderation;
mod pages;
mod registration;
mod report;
mod roster;
mod setting;
pub mod store;
mod words;

use crate::base::failure::{Failure, Kind, Result};
use crate::base::limits::Limiter;
use crate::base::player::Player;
use crate::base::rates;
use crate::db::Store;
use store::ClassChange;
use store::classes::ClassRow;

pub use assignments::{AssignmentRequest, MAX_TITLE_CHARS};
pub use kinds::{AssignmentKind, AssignmentLinks, KindInfo, WorkKeeper};
pub use marks::Task;
pub use roster::Pupil;
pub use setting::{SettingForm, require_within};
pub use words::Days;

/// The feature, as the site knows it. Its registration is in `registration.rs` and `store/lifecycle.rs`.
pub struct ClassesFeature;

/// How long an archived class is kept, with its pupils and their marks.
pub const ARCHIVED_DAYS: i64 = 400;

/// Every class.
pub struct Classes {
    store: Store,
    limiter: Limiter,
    kinds: Vec<&'static dyn AssignmentKind>,
    keepers: Vec<&'static dyn WorkKeeper>,
}

impl Classes {
    /// Begins a teacher's change to a class.
    async fn begin_change(&self, teacher: &Player, class: &ClassRow) -> Result<ClassChange> {
        self.limiter.spend(&[rates::CLASS_CHANGES.to(teacher.id)])?;
        self.lock(&class.id).await
    }

    /// Holds a class until the change is committed or dropped, and tells whoever keeps its pupils' work.
    async fn lock(&self, class: &str) -> Result<ClassChange> {
        let mut change = self.store.lock_class(class).await?;
        for keeper in &self.keepers {
            keeper.before_change(&mut change.transaction, class).await?;
        }
        Ok(change)
    }
}

impl ClassRow {
    pub fn path(&self) -> String {
        format!("/classes/{}", self.id)
    }

    pub fn is_archived(&self) -> bool {
        self.archived_at.is_some()
    }

    fn refuse_if_archived(&self) -> Result<()> {
        if self.is_archived() {
            let detail = format!("The class {} is archived. Bring it back first, in its settings.", self.name);
            return Err(Failure::new(Kind::Conflict, "archived", detail));
        }
        Ok(())
    }
}

/// Refuses what would take a class past one of its limits. They bound its pages, and so are never lifted.
fn check_limit(count: usize, most: usize, things: &str) -> Result<()> {
    if count > most {
        return Err(Failure::new(
            Kind::Conflict,
            "quota_reached",
            format!("A class can have {most} {things} at most."),
        ));
    }
    Ok(())
}
