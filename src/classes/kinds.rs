//! What other features tell classes about the work that can be set.

use async_trait::async_trait;
use serde_json::Value;

use super::Classes;
use super::store::assignments::{AssignmentDraft, AssignmentRow};
use crate::base::failure::Result;
use crate::base::player::{Player, PlayerId};
use crate::db;
use crate::db::pool::Transaction;
use crate::web::site::Site;

/// A kind of work that a teacher can set.
#[async_trait(?Send)]
pub trait AssignmentKind: Sync {
    fn info(&self) -> KindInfo;

    /// Turning its game off takes a kind out of reach.
    fn is_turned_on(&self, site: &Site) -> bool;

    /// Sets the work up, and stores its assignment in the same commit. `options` has the request's other fields.
    async fn set(&self, site: &Site, teacher: &Player, draft: &AssignmentDraft, options: Value) -> Result<()>;

    fn links(&self, assignment: &AssignmentRow) -> Option<AssignmentLinks>;
}

#[derive(Clone, Copy)]
pub struct KindInfo {
    /// Its name in the API and in the database.
    pub id: &'static str,
    /// What its teacher's page calls it, unless it is a live lesson.
    pub name: &'static str,
    /// Whether a later deadline opens it again once it has closed.
    pub can_reopen: bool,
    /// The path of the page that sets one for the class with an id.
    pub form_path: fn(&str) -> String,
    /// The key of the words on the button that leads there.
    pub form_label: &'static str,
    /// Whether its feature makes a list of a class's hardest words, at `/classes/{id}/words/list`.
    pub makes_lists: bool,
    /// A page that its feature adds to every class: the end of its path, and its name.
    pub tab: Option<(&'static str, &'static str)>,
}

impl KindInfo {
    pub fn form_for(&self, class: &str) -> String {
        (self.form_path)(class)
    }
}

/// The paths of an assignment's own pages.
pub struct AssignmentLinks {
    /// Where a pupil does it.
    pub pupil: String,
    /// What the teacher shows the class, if anything.
    pub screen: Option<String>,
    /// Everyone's work in detail.
    pub results: String,
    /// The words of the link to that.
    pub results_label: &'static str,
}

/// Whatever holds pupils' work under way, as a room does.
#[async_trait(?Send)]
pub trait WorkKeeper: Sync {
    /// The class's teachers, pupils or assignments are about to change.
    async fn before_change(&self, _transaction: &mut Transaction, _class: &str) -> db::Result<()> {
        Ok(())
    }

    /// Throws away what a pupil has done at an assignment, so that they start afresh.
    async fn clear_work(&self, transaction: &mut Transaction, assignment: i64, pupil: PlayerId) -> db::Result<()>;

    /// Records the marks of any of the class's work whose time ran out while nobody was looking.
    async fn settle(&self, _site: &Site, _class: &str) -> Result<()> {
        Ok(())
    }
}

impl Classes {
    /// What an assignment's kind says of itself, even if it is turned off.
    pub(super) fn kind_of(&self, assignment: &AssignmentRow) -> Option<KindInfo> {
        self.kinds.iter().map(|kind| kind.info()).find(|info| info.id == assignment.kind)
    }

    pub(super) fn can_reopen(&self, assignment: &AssignmentRow) -> bool {
        // Archiving a class closes even what has yet to open, and that has given nothing away.
        let never_opened = assignment.opens_at >= assignment.closes_at;
        never_opened || self.kind_of(assignment).is_none_or(|kind| kind.can_reopen)
    }
}

impl Site {
    /// Lets teachers set a kind of work.
    pub fn add_assignment_kind(&mut self, kind: &'static dyn AssignmentKind) {
        let kinds = &mut self.service_mut::<Classes>().kinds;
        kinds.push(kind);
        // Words are what most teachers set, so their buttons come first.
        kinds.sort_by_key(|kind| !kind.info().makes_lists);
    }

    pub fn add_work_keeper(&mut self, keeper: &'static dyn WorkKeeper) {
        self.service_mut::<Classes>().keepers.push(keeper);
    }

    /// Brings a class's marks up to date, before its teacher reads them.
    pub(super) async fn settle_work(&self, class: &str) -> Result<()> {
        for keeper in &self.service::<Classes>().keepers {
            keeper.settle(self, class).await?;
        }
        Ok(())
    }

    /// The kinds whose games are turned on.
    pub(super) fn assignment_kinds(&self) -> impl Iterator<Item = &'static dyn AssignmentKind> {
        let kinds = self.service::<Classes>().kinds.iter().copied();
        kinds.filter(|kind| kind.is_turned_on(self))
    }

    /// An assignment has no pages of its own while its game is turned off.
    pub(super) fn assignment_links(&self, assignment: &AssignmentRow) -> Option<AssignmentLinks> {
        let kind = self.assignment_kinds().find(|kind| kind.info().id == assignment.kind)?;
        kind.links(assignment)
    }
}
