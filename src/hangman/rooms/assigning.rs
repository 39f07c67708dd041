//! A lesson or a homework as an assignment for a class.

use async_trait::async_trait;
use parlour_hangman::lesson::{Lesson, Style};
use parlour_hangman::{Figure, Hangman};
use serde_json::Value;

use super::opening::{self, RoomOptions};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::classes::store::assignments::{AssignmentDraft, AssignmentRow};
use crate::classes::{AssignmentKind, AssignmentLinks, KindInfo};
use crate::rooms::assignment_links;
use crate::sessions::Hosted;
use crate::web::extract::from_json;
use crate::web::site::Site;

pub const KIND: &str = "hangman";

pub struct HangmanAssignments;

#[async_trait(?Send)]
impl AssignmentKind for HangmanAssignments {
    fn info(&self) -> KindInfo {
        KindInfo {
            id: KIND,
            game: Hangman::ID,
            form_path: "/hangman/assignments/new",
            form_label: "assign-words",
            makes_lists: true,
        }
    }

    async fn set(&self, site: &Site, teacher: &Player, draft: &AssignmentDraft, mut options: Value) -> Result<()> {
        if options["style"].is_null() {
            options["style"] = Style::Homework.id().into();
        }
        let options = from_json(options.to_string().as_bytes())?;
        assign(site, teacher, draft, options).await
    }

    fn links(&self, assignment: &AssignmentRow) -> AssignmentLinks {
        assignment_links::<Lesson>(assignment)
    }
}

/// Opens a draft's room. It draws the snowman, unless the teacher or the list's owner has chosen.
pub async fn assign(site: &Site, teacher: &Player, draft: &AssignmentDraft, options: RoomOptions) -> Result<()> {
    let options = RoomOptions {
        title: draft.title.clone(),
        closes_at: draft.closes_at,
        figure: options.figure.or(Some(Figure::Snowman)),
        ..options
    };
    opening::open(site, teacher, &options, Some(draft)).await?;
    Ok(())
}
