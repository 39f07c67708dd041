//! Archiving a class, and deleting one.

use super::ClassChange;
use crate::accounts::store::erase::DeletionReason;
use crate::base::clock::Millis;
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
    /// Closes the class's work, and shuts its pupils out. Gives their keys.
    pub async fn archive(&mut self) -> Result<Vec<PlayerId>> {
        close_work(&mut self.transaction, &self.class.id, self.now).await?;
        shut_out_pupils(&mut self.transaction, &self.class.id).await
    }

    /// Makes the cards of an archived class work again.
    pub async fn bring_back(&mut self) -> Result<()> {
        let query = sqlx::query("UPDATE players SET archived = 0 WHERE class_id = $1");
        query.bind(&self.class.id).execute(&mut self.transaction).await?;
        Ok(())
    }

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

/// Work that has yet to open is left with no time in which it was open, so that nobody has missed it.
async fn close_work(transaction: &mut Transaction, class: &str, now: Millis) -> Result<()> {
    let query = sqlx::query(
        "UPDATE assignments SET closes_at = $2, opens_at = CASE WHEN opens_at > $2 THEN $2 ELSE opens_at END
         WHERE class_id = $1 AND closes_at > $2",
    );
    query.bind(class).bind(now).execute(transaction).await?;
    Ok(())
}

async fn shut_out_pupils(transaction: &mut Transaction, class: &str) -> Result<Vec<PlayerId>> {
    const CARDS: &str = "UPDATE players SET archived = 1 WHERE class_id = $1 RETURNING id";
    const TOKENS: &str = "DELETE FROM tokens WHERE player_id IN (SELECT id FROM players WHERE class_id = $1)";
    const APPLICANTS: &str = "DELETE FROM class_applicants WHERE class_id = $1";
    let pupils = sqlx::query_scalar(CARDS).bind(class).fetch_all(&mut *transaction).await?;
    sqlx::query(TOKENS).bind(class).execute(&mut *transaction).await?;
    sqlx::query(APPLICANTS).bind(class).execute(transaction).await?;
    Ok(pupils)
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
