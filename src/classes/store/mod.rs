//! The SQL of classes, their pupils, their assignments and the marks.

mod archiving;
pub mod assignments;
pub mod classes;
mod deletion;
mod lifecycle;
pub mod marks;
pub mod pupils;
pub mod set_words;

use crate::base::clock::Millis;
use crate::db::error::StoreError;
use crate::db::pool::Transaction;
use crate::db::{Result, Store};
use classes::ClassRow;

/// A `SELECT` of the assignments that a change to the class `$1` can affect: its own, and those of any class that
/// its pupils have come from.
pub const AFFECTED_ASSIGNMENTS: &str = "SELECT number FROM assignments WHERE class_id = $1
    UNION SELECT assignment FROM players JOIN marks ON player_id = players.id WHERE class_id = $1";

/// A class that nobody else can change until this is committed or dropped.
pub struct ClassChange {
    pub transaction: Transaction,
    /// As it stood when it was locked.
    pub class: ClassRow,
    pub now: Millis,
}

impl Store {
    pub async fn lock_class(&self, id: &str) -> Result<ClassChange> {
        let mut transaction = self.writer.begin().await?;
        let class = lock(&mut transaction, id).await?.ok_or(StoreError::Gone)?;
        Ok(ClassChange { transaction, class, now: self.clock.now() })
    }
}

impl ClassChange {
    pub async fn commit(mut self) -> Result<()> {
        set_open_work(&mut self.transaction, &self.class.id, self.now).await?;
        excuse_leavers(&mut self.transaction, &self.class.id, self.now).await?;
        Ok(self.transaction.commit().await?)
    }
}

async fn lock(transaction: &mut Transaction, id: &str) -> Result<Option<ClassRow>> {
    let query = sqlx::query_as("UPDATE classes SET name = name WHERE id = $1 RETURNING *");
    Ok(query.bind(id).fetch_optional(transaction).await?)
}

/// Gives every pupil the work that closes after a time, and is for the whole class or for them by name. That covers new
/// work, work that is opened again, and pupils who are new or have come back.
async fn set_open_work(transaction: &mut Transaction, class: &str, after: Millis) -> Result<()> {
    let query = sqlx::query(
        "INSERT INTO marks (assignment, player_id)
         SELECT number, players.id FROM assignments JOIN players USING (class_id)
         WHERE class_id = $1 AND closes_at > $2 AND (is_for_all = 1
             OR EXISTS (SELECT 1 FROM chosen_pupils WHERE assignment = number AND player_id = players.id))
         ON CONFLICT DO NOTHING",
    );
    query.bind(class).bind(after).execute(transaction).await?;
    Ok(())
}

/// Work that is opened again does not go back to a pupil who never began it, and has since moved to another class.
async fn excuse_leavers(transaction: &mut Transaction, class: &str, now: Millis) -> Result<()> {
    let query = sqlx::query(
        "DELETE FROM marks WHERE status = 0
         AND assignment IN (SELECT number FROM assignments WHERE class_id = $1 AND closes_at > $2)
         AND player_id NOT IN (SELECT id FROM players WHERE class_id = $1)",
    );
    query.bind(class).bind(now).execute(transaction).await?;
    Ok(())
}
