//! Setting work, and changing it afterwards.

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::Classes;
use super::access::OwnAssignment;
use super::cards::choose;
use super::store::assignments::{AssignmentDraft, AssignmentRow, opens_too_late};
use super::store::classes::ClassRow;
use crate::base::clock::{Millis, timestamp};
use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::{Player, PlayerId};
use crate::base::{deadline, text};
use crate::web::site::Site;

pub const MAX_TITLE_CHARS: usize = 100;

/// What is asked for in any assignment, whatever its kind.
#[derive(Default)]
pub struct AssignmentRequest {
    pub title: Option<String>,
    pub opens_at: Option<Timestamp>,
    pub closes_at: Option<Timestamp>,
    /// Without these, it is for the whole class.
    pub pupils: Option<Vec<PlayerId>>,
}

/// Changes to an assignment. What is left out stays as it is.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"title": "Week 2"}))]
pub struct AssignmentChange {
    /// A new title.
    pub title: Option<String>,
    /// When pupils first see it.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub opens_at: Option<Timestamp>,
    /// A new deadline, in the future and within a year. It opens a closed assignment again, but not a contest.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub closes_at: Option<Timestamp>,
}

fn title(typed: &str) -> Result<String> {
    text::label(typed, "A title", MAX_TITLE_CHARS).map_err(|failure| failure.about("title"))
}

impl AssignmentRow {
    pub fn path(&self) -> String {
        format!("/assignments/{}", self.id)
    }

    pub fn opening_time(&self) -> Timestamp {
        timestamp(self.opens_at)
    }

    pub fn closing_time(&self) -> Timestamp {
        timestamp(self.closes_at)
    }

    /// Refuses a pupil's work before it opens, and once it has closed.
    pub fn check_open(&self, now: Millis) -> Result<()> {
        if now < self.opens_at {
            return Err(Failure::new(Kind::Conflict, "not_open", "This assignment has not opened yet."));
        }
        if now >= self.closes_at {
            return Err(Failure::new(Kind::Conflict, "finished", "This assignment has closed."));
        }
        Ok(())
    }
}

impl Classes {
    /// Checks what all kinds of assignment share. The kind's own feature then stores it.
    pub async fn draft(
        &self,
        class: &ClassRow,
        kind: &'static str,
        request: &AssignmentRequest,
    ) -> Result<AssignmentDraft> {
        class.refuse_if_archived()?;
        if let Some(pupils) = &request.pupils {
            choose(&self.roster(class).await?, pupils)?;
        }
        let now = self.store.clock.now();
        let opens_at = request.opens_at.map_or(now, Timestamp::as_millisecond).max(now);
        if let Some(closes_at) = request.closes_at
            && deadline::check(closes_at, now)? <= opens_at
        {
            return Err(opens_too_late());
        }
        Ok(AssignmentDraft {
            id: text::new_id(),
            class_id: class.id.clone(),
            kind,
            title: request.title.as_deref().map(title).transpose()?,
            opens_at,
            closes_at: request.closes_at,
            pupils: request.pupils.clone(),
        })
    }

    /// Sets work of any kind. `options` are that kind's own.
    pub(super) async fn set(
        &self,
        site: &Site,
        teacher: &Player,
        class: &ClassRow,
        kind: &str,
        request: &AssignmentRequest,
        options: Value,
    ) -> Result<AssignmentRow> {
        let Some(kind) = site.assignment_kinds().find(|known| known.info().id == kind) else {
            let ids: Vec<_> = site.assignment_kinds().map(|kind| format!("`{}`", kind.info().id)).collect();
            return Err(Failure::invalid(format!("`kind` is wrong: this site has {}.", listed(&ids))));
        };
        let draft = self.draft(class, kind.info().id, request).await?;
        kind.set(site, teacher, &draft, options).await?;
        self.find_assignment(&draft.id).await
    }

    pub(super) async fn change_assignment(
        &self,
        own: &OwnAssignment,
        wanted: &AssignmentChange,
    ) -> Result<AssignmentRow> {
        let title = wanted.title.as_deref().map(title).transpose()?;
        let mut change = self.begin_change(&own.teacher, &own.class).await?;
        let mut assignment = change.assignment(own.assignment.number).await?;
        assignment.title = title.unwrap_or(assignment.title);
        let has_new_times = wanted.opens_at.is_some() || wanted.closes_at.is_some();
        if has_new_times {
            change.class.refuse_if_archived()?;
        }
        if let Some(opens_at) = wanted.opens_at {
            assignment.opens_at = opens_at.as_millisecond().max(assignment.created_at);
        }
        if let Some(closes_at) = wanted.closes_at {
            if assignment.closes_at <= change.now && !self.can_reopen(&assignment) {
                return Err(stays_closed());
            }
            assignment.closes_at = deadline::check(closes_at, change.now)?;
        }
        if has_new_times && assignment.opens_at >= assignment.closes_at {
            return Err(opens_too_late());
        }
        change.put_assignment(&assignment).await?;
        change.commit().await?;
        Ok(assignment)
    }

    pub(super) async fn close_assignment(&self, own: &OwnAssignment) -> Result<()> {
        let mut change = self.begin_change(&own.teacher, &own.class).await?;
        let mut assignment = change.assignment(own.assignment.number).await?;
        assignment.closes_at = assignment.closes_at.min(change.now);
        assignment.opens_at = assignment.opens_at.min(change.now);
        change.put_assignment(&assignment).await?;
        Ok(change.commit().await?)
    }

    /// Its marks and answers go with it.
    pub(super) async fn delete_assignment(&self, own: &OwnAssignment) -> Result<()> {
        let mut change = self.begin_change(&own.teacher, &own.class).await?;
        change.delete_assignment(own.assignment.number).await?;
        Ok(change.commit().await?)
    }

    /// Clears a pupil's mark, so that they start afresh. Their earlier answers stay on their page.
    pub(super) async fn give_another_try(&self, own: &OwnAssignment, pupil: PlayerId) -> Result<()> {
        let mut change = self.begin_change(&own.teacher, &own.class).await?;
        let assignment = change.assignment(own.assignment.number).await?;
        if assignment.is_live {
            let detail = "A live lesson is played once, by everyone together. Set its words as homework instead.";
            return Err(Failure::new(Kind::Conflict, "wrong_style", detail));
        }
        if assignment.closes_at <= change.now && !self.can_reopen(&assignment) {
            return Err(stays_closed());
        }
        if assignment.closes_at <= change.now {
            return Err(Failure::new(Kind::Conflict, "finished", "This has closed. Give it a later deadline first."));
        }
        choose(&self.store.pupils(&mut change.transaction, &own.class.id).await?, &[pupil])?;
        for keeper in &self.keepers {
            keeper.clear_work(&mut change.transaction, assignment.number, pupil).await?;
        }
        change.reset_mark(assignment.number, pupil).await?;
        Ok(change.commit().await?)
    }
}

fn stays_closed() -> Failure {
    Failure::new(Kind::Conflict, "finished", "This cannot be opened again, since its secrets are out. Set a new one.")
}

fn listed(ids: &[String]) -> String {
    if ids.is_empty() { "no kind of assignment turned on".to_owned() } else { ids.join(", ") }
}
