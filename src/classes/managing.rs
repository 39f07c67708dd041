//! Making, changing and deleting a class, and choosing its teachers.

use serde::Deserialize;
use utoipa::ToSchema;

use super::store::ClassChange;
use super::store::classes::{ClassRow, TeacherRow};
use super::{Classes, check_limit};
use crate::accounts::Accounts;
use crate::base::code::ENROLMENT_CODE;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::{Player, PlayerId};
use crate::base::{rates, text};

pub const MAX_CLASS_NAME_CHARS: usize = 60;
/// How many classes one teacher may have made, with those that are archived.
const MAX_CLASSES: i64 = 50;
const MAX_TEACHERS: usize = 20;

/// Changes to a class. What is left out stays as it is.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "5B"}))]
pub struct ClassSettings {
    /// A new name.
    pub name: Option<String>,
    /// Whether its pupils see leaderboards of their own.
    pub boards: Option<bool>,
    /// Whether pupils can ask to join with a code. Opening it again gives a new code.
    pub enrolling: Option<bool>,
    /// Archiving closes its work and ends its pupils' sign-ins. If it is brought back, their cards work again, and
    /// homework that is not yet due has the times that it had.
    pub archived: Option<bool>,
}

fn class_name(typed: &str) -> Result<String> {
    text::label(typed, "A class's name", MAX_CLASS_NAME_CHARS).map_err(|failure| failure.about("name"))
}

/// Refuses somebody who cannot have a class of their own.
pub fn require_teacher(player: &Player) -> Result<()> {
    player.require_account("make a class")?;
    player.refuse_pupil()?;
    player.require_uploader()
}

impl Classes {
    pub(super) async fn create(&self, teacher: &Player, name: &str) -> Result<ClassRow> {
        require_teacher(teacher)?;
        let class = ClassRow {
            id: text::new_id(),
            name: class_name(name)?,
            has_boards: true,
            enrolment_code: None,
            created_at: self.store.clock.now(),
            archived_at: None,
        };
        self.limiter.spend(&[rates::CLASS_CHANGES.to(teacher.id)])?;
        self.store.require_space_for_member(0).await?;
        let quota = |count| self.limiter.limits.check_quota(count, MAX_CLASSES, "classes, counting archived ones");
        self.store.add_class(&class, teacher.id, quota).await?;
        Ok(class)
    }

    /// The classes that a player teaches, by name, with the archived ones last.
    pub async fn of(&self, player: &Player) -> Result<Vec<ClassRow>> {
        if player.guest || player.is_pupil() {
            return Ok(Vec::new());
        }
        Ok(self.store.classes_of(player.id).await?)
    }

    pub(super) async fn change(
        &self,
        accounts: &Accounts,
        teacher: &Player,
        class: &ClassRow,
        settings: &ClassSettings,
    ) -> Result<ClassRow> {
        let name = settings.name.as_deref().map(class_name).transpose()?;
        let mut change = self.begin_change(teacher, class).await?;
        let mut class = change.class.clone();
        class.name = name.unwrap_or(class.name);
        class.has_boards = settings.boards.unwrap_or(class.has_boards);
        let mut signed_out = Vec::new();
        match (settings.archived, class.is_archived()) {
            (Some(true), false) => {
                class.archived_at = Some(change.now);
                class.enrolment_code = None;
                signed_out = change.archive().await?;
            }
            (Some(false), true) => {
                class.archived_at = None;
                self.bring_back(&mut change).await?;
            }
            _ => {}
        }
        match settings.enrolling {
            Some(true) => {
                class.refuse_if_archived()?;
                class.enrolment_code.get_or_insert_with(|| ENROLMENT_CODE.random());
            }
            Some(false) => class.enrolment_code = None,
            None => {}
        }
        change.put_settings(&class).await?;
        change.commit().await?;
        accounts.forget(signed_out);
        Ok(class)
    }

    /// Gives the class's work the times that it had, unless it has ended for good.
    async fn bring_back(&self, change: &mut ClassChange) -> Result<()> {
        for work in change.bring_back().await? {
            let mut assignment = work.assignment;
            // A live lesson that was under way has been ended, and its open round marked.
            let was_under_way = assignment.is_live && assignment.has_begun;
            if was_under_way || !self.can_reopen(&assignment) {
                continue;
            }
            assignment.opens_at = work.planned_opens_at;
            assignment.closes_at = work.planned_closes_at;
            change.put_assignment(&assignment).await?;
        }
        Ok(())
    }

    /// Deletes a class, with its pupils and all that is theirs. It is out of reach at once, and goes in the background.
    pub(super) async fn delete(&self, accounts: &Accounts, class: &str) -> Result<()> {
        let mut change = self.lock(class).await?;
        let (signed_out, chore) = change.begin_deletion().await?;
        change.commit().await?;
        accounts.forget(signed_out);
        self.store.begin_chore(chore).await;
        Ok(())
    }

    pub async fn teachers(&self, class: &ClassRow) -> Result<Vec<TeacherRow>> {
        Ok(self.store.teachers(&self.store.readers, &class.id).await?)
    }

    /// The account that a name stands for, if it could be made a teacher.
    pub async fn colleague(&self, accounts: &Accounts, name: &str) -> Result<TeacherRow> {
        let missing = || {
            let detail = "No account has that name. Your colleague must sign up first, and then tell you their name.";
            Failure::new(Kind::NotFound, "not_found", detail).about("teacher")
        };
        let account = accounts.find(name).await?.filter(|account| !account.suspended).ok_or_else(missing)?;
        let record = self.store.player_record(account.id).await?.ok_or_else(missing)?;
        Ok(TeacherRow { id: account.id, name: account.name, created_at: record.created_at })
    }

    /// Nothing changes if they teach the class already.
    pub(super) async fn add_teacher(&self, teacher: &Player, class: &ClassRow, colleague: PlayerId) -> Result<()> {
        let mut change = self.begin_change(teacher, class).await?;
        change.add_teacher(colleague).await?;
        let teachers = self.store.teachers(&mut change.transaction, &class.id).await?;
        check_limit(teachers.len(), MAX_TEACHERS, "teachers")?;
        Ok(change.commit().await?)
    }

    pub(super) async fn remove_teacher(&self, teacher: &Player, class: &ClassRow, colleague: PlayerId) -> Result<()> {
        let mut change = self.begin_change(teacher, class).await?;
        if !change.remove_teacher(colleague).await? {
            return Err(Failure::not_found("teacher of this class"));
        }
        if self.store.teachers(&mut change.transaction, &class.id).await?.is_empty() {
            let detail = "A class needs a teacher. Add a colleague first, or delete the class.";
            return Err(Failure::new(Kind::Conflict, "last_teacher", detail));
        }
        Ok(change.commit().await?)
    }

    /// Makes an account a teacher of a class, as an admin does.
    pub async fn hand_over(&self, class: &ClassRow, successor: PlayerId, keeps_teachers: bool) -> Result<()> {
        let mut change = self.lock(&class.id).await?;
        change.add_teacher(successor).await?;
        for teacher in self.store.teachers(&mut change.transaction, &class.id).await? {
            if !keeps_teachers && teacher.id != successor {
                change.remove_teacher(teacher.id).await?;
            }
        }
        Ok(change.commit().await?)
    }
}
