//! Deleting a class.

use super::ClassChange;
use super::archiving::{close_work, shut_out_pupils};
use crate::accounts::store::erase::DeletionReason;
use crate::base::player::PlayerId;
use crate::db::Result;
use crate::db::chores::{Chore, ChoreKind, Progress, Slice};
use crate::db::pool::Transaction;

/// How many pupils or assignments one slice deletes. Each takes some hundreds of rows with it.
const AT_ONCE: i64 = 8;

/// Deletes a class that has been put out of reach, with its pupils. An assignment stays while it has the mark of a
/// pupil who has moved to another class.
pub static DELETE_CLASS: ChoreKind = ChoreKind {
    name: "delete_class",
    is_about_player: false,
    run: |slice, chore, _| Box::pin(delete_some(slice, &chore.subject)),
};

impl ClassChange {
    /// Puts the class out of reach. Gives its pupils' keys, and the chore that deletes it.
    pub async fn begin_deletion(&mut self) -> Result<(Vec<PlayerId>, Chore)> {
        begin_deletion(&mut self.transaction, &self.class.id).await
    }
}

pub(super) async fn begin_deletion(transaction: &mut Transaction, class: &str) -> Result<(Vec<PlayerId>, Chore)> {
    const STEPS: [&str; 4] = [
        "DELETE FROM class_teachers WHERE class_id = $1",
        "UPDATE classes SET name = '', enrolment_code = NULL WHERE id = $1",
        "UPDATE assignments SET room = NULL WHERE class_id = $1",
        "UPDATE players SET card_hash = NULL WHERE class_id = $1",
    ];
    for step in STEPS {
        sqlx::query(step).bind(class).execute(&mut *transaction).await?;
    }
    let pupils = shut_out_pupils(transaction, class).await?;
    let chore = DELETE_CLASS.of(class);
    chore.enqueue(transaction, 0).await?;
    Ok((pupils, chore))
}

/// The pupils go first, since theirs are the names. Each leaves a chore of its own for their games and stories.
async fn delete_some(slice: &mut Slice<'_>, class: &str) -> Result<Progress> {
    const PUPILS: &str = "SELECT id FROM players WHERE class_id = $1 LIMIT $2";
    const ASSIGNMENTS: &str = "DELETE FROM assignments WHERE number IN (SELECT number FROM assignments
        WHERE class_id = $1 AND NOT EXISTS (SELECT 1 FROM marks WHERE assignment = number) LIMIT $2)";
    const CLASS: &str =
        "DELETE FROM classes WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM assignments WHERE class_id = $1)";
    let find = sqlx::query_scalar(PUPILS).bind(class).bind(AT_ONCE);
    let pupils: Vec<PlayerId> = find.fetch_all(&mut *slice.transaction).await?;
    for &pupil in &pupils {
        slice.store.begin_deletion(slice.transaction, pupil, DeletionReason::Requested).await?;
    }
    if !pupils.is_empty() {
        return Ok(Progress::Unfinished);
    }
    let deleted = sqlx::query(ASSIGNMENTS).bind(class).bind(AT_ONCE).execute(&mut *slice.transaction).await?;
    if deleted.rows_affected() > 0 {
        return Ok(Progress::Unfinished);
    }
    close_work(slice.transaction, class, slice.store.clock.now()).await?;
    sqlx::query(CLASS).bind(class).execute(&mut *slice.transaction).await?;
    Ok(Progress::Done)
}
