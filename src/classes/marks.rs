//! An assignment, and how a pupil stands at it, as the API and the pages show them.

use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::Classes;
use super::roster::Pupil;
use super::store::assignments::AssignmentRow;
use super::store::classes::ClassRow;
use super::store::marks::{MarkRow, WorkStatus};
use crate::base::clock::{Millis, timestamp};
use crate::base::failure::{Failure, Result};
use crate::base::player::{Player, PlayerId};

/// Work that has been set for a class.
#[derive(Clone, Serialize, ToSchema)]
pub struct Assignment {
    pub id: String,
    /// Its class's id.
    pub class: String,
    /// Such as `hangman`.
    pub kind: String,
    pub title: String,
    /// The code of the room where it is played, in which its pupils are seated already.
    #[schema(required)]
    pub room: Option<String>,
    /// Whether it is a live lesson rather than homework.
    pub live: bool,
    /// The highest mark. Once a live lesson has begun, it is the number of rounds so far.
    #[schema(required)]
    pub out_of: Option<i64>,
    /// When pupils first see it.
    #[schema(value_type = String, format = DateTime)]
    pub opens_at: Timestamp,
    /// When it closes, or when it did close.
    #[schema(value_type = String, format = DateTime)]
    pub closes_at: Timestamp,
    pub closed: bool,
    #[serde(skip)]
    pub has_opened: bool,
    /// Whether it has closed without ever opening, or as a live lesson with no round. Nobody has missed such work.
    #[serde(skip)]
    pub is_called_off: bool,
}

/// How one pupil stands at one assignment.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[schema(as = AssignmentMark)]
pub struct Mark {
    pub status: WorkStatus,
    /// Null until there is one. For words, it is how many are right so far, and for a contest the mean score.
    #[schema(required)]
    pub mark: Option<i64>,
    /// False if it was set for others only, or closed before this pupil joined the class, or never took place.
    pub is_set: bool,
    /// Whether it has closed with no mark and nothing handed in, for a pupil whom it was set for.
    pub missing: bool,
}

/// An assignment, with one pupil's mark.
#[derive(Serialize, ToSchema)]
pub struct Task {
    #[serde(flatten)]
    pub assignment: Assignment,
    #[serde(flatten)]
    pub mark: Mark,
    /// What the teacher has said of it.
    #[schema(required)]
    pub comment: Option<String>,
    #[serde(skip)]
    pub row: AssignmentRow,
}

/// A pupil, with their mark at one assignment.
#[derive(Serialize, ToSchema)]
pub struct MarkedPupil {
    #[serde(flatten)]
    pub pupil: Pupil,
    #[serde(flatten)]
    pub mark: Mark,
}

impl Assignment {
    pub fn of(row: &AssignmentRow, now: Millis) -> Self {
        let closed = row.closes_at <= now;
        let was_held = row.opens_at < row.closes_at && (row.has_begun || !row.is_live);
        Self {
            id: row.id.clone(),
            class: row.class_id.clone(),
            kind: row.kind.clone(),
            title: row.title.clone(),
            room: row.room.clone(),
            live: row.is_live,
            out_of: row.out_of,
            opens_at: timestamp(row.opens_at),
            closes_at: timestamp(row.closes_at),
            closed,
            has_opened: row.opens_at <= now,
            is_called_off: closed && !was_held,
        }
    }

    pub fn path(&self) -> String {
        format!("/assignments/{}", self.id)
    }
}

impl Mark {
    pub const NOT_SET: Self = Self { status: WorkStatus::NotStarted, mark: None, is_set: false, missing: false };

    pub fn of(row: &MarkRow, assignment: &Assignment) -> Self {
        if assignment.is_called_off && row.mark.is_none() {
            return Self::NOT_SET;
        }
        let status = row.status();
        let missing = assignment.closed && row.mark.is_none() && status != WorkStatus::Done;
        Self { status, mark: row.mark, is_set: true, missing }
    }

    pub fn is_done(&self) -> bool {
        self.status == WorkStatus::Done
    }

    pub fn has_started(&self) -> bool {
        self.status != WorkStatus::NotStarted
    }

    /// Whether it can no longer change by itself.
    pub fn is_settled(&self, assignment: &Assignment) -> bool {
        self.is_done() || assignment.closed
    }

    /// The mark and what it is out of, once it is settled.
    pub fn settled(&self, assignment: &Assignment) -> Option<(i64, i64)> {
        self.mark.zip(assignment.out_of).filter(|&(_, out_of)| self.is_settled(assignment) && out_of > 0)
    }
}

/// The share of all the marks on offer that some settled marks have earned, out of 100.
pub fn percentage(settled: impl IntoIterator<Item = (i64, i64)>) -> Option<i64> {
    let mut earned = 0;
    let mut on_offer = 0;
    for (mark, out_of) in settled {
        earned += mark;
        on_offer += out_of;
    }
    (100 * earned + on_offer / 2).checked_div(on_offer)
}

impl Classes {
    /// All that has been set for a pupil, in this class or an earlier one, oldest first.
    pub(super) async fn tasks(&self, pupil: PlayerId) -> Result<Vec<Task>> {
        let now = self.store.clock.now();
        let mut tasks = Vec::new();
        for row in self.store.marks_of_pupil(pupil).await? {
            let assignment = Assignment::of(&row.assignment, now);
            let mark = Mark::of(&row.mark, &assignment);
            tasks.push(Task { mark, assignment, comment: row.comment, row: row.assignment });
        }
        tasks.retain(|task| task.mark.is_set);
        Ok(tasks)
    }

    /// What a pupil may know of: what is open, soonest first, and then what has closed, latest first.
    pub async fn tasks_for(&self, pupil: PlayerId) -> Result<Vec<Task>> {
        let mut tasks = self.tasks(pupil).await?;
        tasks.retain(|task| task.assignment.has_opened);
        tasks.sort_by_key(|task| {
            let is_closed = task.assignment.closed;
            (is_closed, if is_closed { -task.row.closes_at } else { task.row.closes_at })
        });
        Ok(tasks)
    }

    /// One assignment, if the player is a pupil who may know of it.
    pub(super) async fn task_of(&self, player: &Player, id: &str) -> Result<Option<Task>> {
        if !player.is_pupil() {
            return Ok(None);
        }
        Ok(self.tasks_for(player.id).await?.into_iter().find(|task| task.assignment.id == id))
    }

    /// The pupil's assignment of one kind. To anyone whom it is not set for, there is no such thing.
    pub async fn task_of_kind(&self, player: &Player, id: &str, kind: &str) -> Result<Task> {
        let task = self.task_of(player, id).await?.filter(|task| task.row.kind == kind);
        task.ok_or_else(|| Failure::not_found(&format!("{kind} that is set for you")))
    }

    /// Each pupil of the class, by name, with their mark at one assignment.
    pub async fn marks_at(&self, class: &ClassRow, row: &AssignmentRow) -> Result<Vec<MarkedPupil>> {
        let assignment = Assignment::of(row, self.store.clock.now());
        let marks = self.store.marks_at(row.number).await?;
        let marked = |pupil: Pupil| {
            let row = marks.iter().find(|mark| mark.player_id == pupil.id);
            MarkedPupil { mark: row.map_or(Mark::NOT_SET, |row| Mark::of(row, &assignment)), pupil }
        };
        Ok(self.pupils(class).await?.into_iter().map(marked).collect())
    }
}
