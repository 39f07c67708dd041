//! A lesson or a homework as an assignment for a class.

use async_trait::async_trait;
use parlour_hangman::Hangman;
use parlour_hangman::lesson::{Lesson, Style};
use serde_json::Value;

use super::opening::{self, RoomOptions};
use super::styles::ActivityKind;
use crate::base::failure::Failure;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::classes::store::assignments::{AssignmentDraft, AssignmentRow};
use crate::classes::{AssignmentKind, AssignmentLinks, KindInfo};
use crate::rooms::assignment_links;
use crate::sessions::Hosted;
use crate::web::extract::from_json;
use crate::web::site::Site;

pub static ASSIGNMENT_KINDS: [LessonAssignments; 2] =
    [LessonAssignments(ActivityKind::Hangman), LessonAssignments(ActivityKind::Spelling)];

pub struct LessonAssignments(ActivityKind);

#[async_trait(?Send)]
impl AssignmentKind for LessonAssignments {
    fn info(&self) -> KindInfo {
        let hangman = KindInfo {
            id: self.0.id(),
            name: "Homework",
            can_reopen: true,
            form_path: |class| format!("/hangman/assignments/new?class={class}"),
            form_label: "assign-words",
            makes_lists: true,
            tab: None,
        };
        match self.0 {
            ActivityKind::Hangman => hangman,
            ActivityKind::Spelling => KindInfo {
                form_path: |class| format!("/hangman/assignments/new?class={class}&style=spelling_homework"),
                form_label: "assign-test",
                tab: Some(("/practice", "Practice")),
                ..hangman
            },
        }
    }

    fn is_turned_on(&self, site: &Site) -> bool {
        site.settings.has(Hangman::ID.0)
    }

    async fn set(&self, site: &Site, teacher: &Player, draft: &AssignmentDraft, mut options: Value) -> Result<()> {
        if options["style"].is_null() {
            options["style"] = Style::Homework.id().into();
        }
        if !options["activity"].is_null() && options["activity"] != self.0.id() {
            return Err(Failure::invalid("`activity` is wrong: an assignment's `kind` says what it is."));
        }
        options["activity"] = self.0.id().into();
        let options = from_json(options.to_string().as_bytes())?;
        assign(site, teacher, draft, options).await
    }

    fn links(&self, assignment: &AssignmentRow) -> Option<AssignmentLinks> {
        assignment_links::<Lesson>(assignment)
    }
}

/// Opens a draft's room.
pub async fn assign(site: &Site, teacher: &Player, draft: &AssignmentDraft, options: RoomOptions) -> Result<()> {
    let options = RoomOptions { title: draft.title.clone(), closes_at: draft.closes_at, ..options };
    opening::open(site, teacher, &options, Some(draft)).await?;
    Ok(())
}
