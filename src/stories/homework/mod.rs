//! Stories as homework: a teacher sets a brief and a rubric, and each pupil hands in a story with its walkthrough.

pub mod setting;
pub mod submissions;

pub use submissions::Submission;

use parlour_fiction::Counts;

use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::classes::store::assignments::AssignmentRow;
use crate::web::site::Site;

/// The assignment's `kind`.
pub const KIND: &str = "story";

/// An assignment to write a story.
pub struct Homework {
    pub assignment: AssignmentRow,
    pub brief: String,
    /// The least that a story must have.
    pub rubric: Counts,
}

impl Homework {
    /// It is not found if the assignment is of another kind.
    pub async fn of(site: &Site, assignment: AssignmentRow) -> Result<Self> {
        let row = site.store.brief(assignment.number).await?.ok_or_else(|| Failure::not_found("story assignment"))?;
        Ok(Self { assignment, rubric: row.rubric(), brief: row.brief })
    }

    /// One that is set for this pupil, and has opened.
    pub async fn for_pupil(site: &Site, pupil: &Player, id: &str) -> Result<Self> {
        let task = site.classes().task_of_kind(pupil, id, KIND).await?;
        Self::of(site, task.row).await
    }

    /// Those that a player can hand in for just now, the soonest due first.
    pub async fn open_for(site: &Site, player: &Player) -> Result<Vec<Self>> {
        let mut open = Vec::new();
        if player.is_pupil() {
            for task in site.classes().tasks_for(player.id).await? {
                if task.row.kind == KIND && !task.assignment.closed {
                    open.push(Self::of(site, task.row).await?);
                }
            }
        }
        Ok(open)
    }

    pub fn out_of(&self) -> i64 {
        self.assignment.out_of.unwrap_or_default()
    }
}

/// A text of several lines as it will be stored. `what` names it in the refusal.
fn paragraphs(typed: &str, what: &str, limit: usize) -> Result<String> {
    let text = typed.trim().replace("\r\n", "\n");
    if text.chars().count() > limit {
        return Err(Failure::invalid(format!("{what} can have {limit} characters at most.")));
    }
    if text.contains(|character: char| character.is_control() && !character.is_whitespace()) {
        return Err(Failure::invalid(format!("{what} cannot hold control characters.")));
    }
    Ok(text)
}
