//! Classes and their teachers.

use sqlx::{Any, Executor};

use super::ClassChange;
use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::chores::lock_player;
use crate::db::columns::from_row;
use crate::db::{Quota, Result, Store};

/// Every class as an admin finds it. Its owner is the teacher whose account is oldest.
pub const ALL_CLASSES: &str = "SELECT id, name AS title, MIN(player_id) AS owner_id, created_at, 0 AS deleted
    FROM classes JOIN class_teachers ON class_id = id GROUP BY id";
/// Anyone can add a teacher to a class, so no more than this many of hers are read.
const MAX_LISTED: i64 = 500;

#[derive(Clone)]
pub struct ClassRow {
    pub id: String,
    pub name: String,
    pub has_boards: bool,
    /// There is one while pupils may ask to join.
    pub enrolment_code: Option<String>,
    pub created_at: Millis,
    pub archived_at: Option<Millis>,
}
from_row!(ClassRow { id, name, has_boards, enrolment_code, created_at, archived_at });

pub struct TeacherRow {
    pub id: PlayerId,
    pub name: String,
    /// When their account was made.
    pub created_at: Millis,
}
from_row!(TeacherRow { id, name, created_at });

impl Store {
    /// Adds a class, unless the quota refuses the number that its teacher would then have made.
    pub async fn add_class(&self, class: &ClassRow, teacher: PlayerId, quota: impl Quota<i64>) -> Result<()> {
        const CLASS: &str = "INSERT INTO classes (id, name, has_boards, created_at) VALUES ($1, $2, $3, $4)";
        const TEACHER: &str = "INSERT INTO class_teachers (class_id, player_id, is_maker) VALUES ($1, $2, 1)";
        const COUNT: &str = "SELECT COUNT(*) FROM class_teachers WHERE player_id = $1 AND is_maker = 1";
        let mut transaction = self.writer.begin().await?;
        lock_player(&mut transaction, teacher).await?;
        let insert = sqlx::query(CLASS).bind(&class.id).bind(&class.name).bind(i64::from(class.has_boards));
        insert.bind(class.created_at).execute(&mut transaction).await?;
        sqlx::query(TEACHER).bind(&class.id).bind(teacher).execute(&mut transaction).await?;
        quota(sqlx::query_scalar(COUNT).bind(teacher).fetch_one(&mut transaction).await?)?;
        Ok(transaction.commit().await?)
    }

    /// A class, unless it is being deleted.
    pub async fn class(&self, id: &str) -> Result<Option<ClassRow>> {
        let query = sqlx::query_as(
            "SELECT * FROM classes WHERE id = $1 AND EXISTS (SELECT 1 FROM class_teachers WHERE class_id = id)",
        );
        Ok(query.bind(id).fetch_optional(&self.readers).await?)
    }

    pub async fn class_taught_by(&self, teacher: PlayerId, id: &str) -> Result<Option<ClassRow>> {
        let query = sqlx::query_as(
            "SELECT classes.* FROM classes JOIN class_teachers ON class_id = id WHERE id = $1 AND player_id = $2",
        );
        Ok(query.bind(id).bind(teacher).fetch_optional(&self.readers).await?)
    }

    pub async fn class_with_code(&self, code: &str) -> Result<Option<ClassRow>> {
        let query = sqlx::query_as("SELECT * FROM classes WHERE enrolment_code = $1");
        Ok(query.bind(code).fetch_optional(&self.readers).await?)
    }

    /// A teacher's classes, by name, with the archived ones last.
    pub async fn classes_of(&self, teacher: PlayerId) -> Result<Vec<ClassRow>> {
        let query = sqlx::query_as(
            "SELECT classes.* FROM class_teachers JOIN classes ON id = class_id WHERE player_id = $1
             ORDER BY is_maker DESC, created_at LIMIT $2",
        );
        let mut classes: Vec<ClassRow> = query.bind(teacher).bind(MAX_LISTED).fetch_all(&self.readers).await?;
        classes.sort_by_cached_key(|class| (class.archived_at.is_some(), class.name.to_lowercase()));
        Ok(classes)
    }

    /// The classes that have no teacher but this one.
    pub async fn classes_taught_alone(&self, teacher: PlayerId) -> Result<Vec<ClassRow>> {
        let query = sqlx::query_as(
            "SELECT classes.* FROM class_teachers JOIN classes ON id = class_id WHERE player_id = $1
             AND NOT EXISTS (SELECT 1 FROM class_teachers others WHERE others.class_id = id AND others.player_id <> $1)
             ORDER BY name",
        );
        Ok(query.bind(teacher).fetch_all(&self.readers).await?)
    }

    /// The ids of the classes that were archived before a time, and of the deleted ones that have work left over for
    /// pupils who have since gone too.
    pub async fn classes_to_delete(&self, time: Millis) -> Result<Vec<String>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM classes WHERE archived_at < $1 AND EXISTS (SELECT 1 FROM class_teachers WHERE class_id = id)
             UNION SELECT id FROM classes WHERE NOT EXISTS (SELECT 1 FROM class_teachers WHERE class_id = id)
             AND EXISTS (SELECT 1 FROM assignments WHERE class_id = classes.id
                 AND NOT EXISTS (SELECT 1 FROM marks WHERE assignment = number))",
        );
        Ok(query.bind(time).fetch_all(&self.readers).await?)
    }

    pub async fn teachers(&self, database: impl Executor<'_, Database = Any>, class: &str) -> Result<Vec<TeacherRow>> {
        let query = sqlx::query_as(
            "SELECT id, name, created_at FROM class_teachers JOIN players ON id = player_id
             WHERE class_teachers.class_id = $1 ORDER BY name_key",
        );
        Ok(query.bind(class).fetch_all(database).await?)
    }
}

impl ClassChange {
    pub async fn put_settings(&mut self, class: &ClassRow) -> Result<()> {
        sqlx::query(
            "UPDATE classes SET name = $2, has_boards = $3, enrolment_code = $4, archived_at = $5 WHERE id = $1",
        )
        .bind(&self.class.id)
        .bind(&class.name)
        .bind(i64::from(class.has_boards))
        .bind(&class.enrolment_code)
        .bind(class.archived_at)
        .execute(&mut self.transaction)
        .await?;
        Ok(())
    }

    pub async fn add_teacher(&mut self, teacher: PlayerId) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO class_teachers (class_id, player_id, is_maker) VALUES ($1, $2, 0) ON CONFLICT DO NOTHING",
        );
        query.bind(&self.class.id).bind(teacher).execute(&mut self.transaction).await?;
        Ok(())
    }

    /// False if they were not one of its teachers.
    pub async fn remove_teacher(&mut self, teacher: PlayerId) -> Result<bool> {
        let query = sqlx::query("DELETE FROM class_teachers WHERE class_id = $1 AND player_id = $2");
        let removed = query.bind(&self.class.id).bind(teacher).execute(&mut self.transaction).await?;
        Ok(removed.rows_affected() > 0)
    }
}
