//! Archiving a class, and bringing it back.

use super::ClassChange;
use super::assignments::AssignmentRow;
use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::Result;
use crate::db::columns::from_row;
use crate::db::pool::Transaction;

/// An assignment that was closed by archiving, with the times that it had until then.
pub struct InterruptedWork {
    pub assignment: AssignmentRow,
    pub planned_opens_at: Millis,
    pub planned_closes_at: Millis,
}
from_row!(InterruptedWork { planned_opens_at, planned_closes_at } flatten { assignment });

impl ClassChange {
    /// Closes the class's work, and shuts its pupils out. Gives their keys.
    pub async fn archive(&mut self) -> Result<Vec<PlayerId>> {
        const KEEP_PLANS: &str = "UPDATE assignments SET planned_opens_at = opens_at, planned_closes_at = closes_at
            WHERE class_id = $1 AND closes_at > $2";
        sqlx::query(KEEP_PLANS).bind(&self.class.id).bind(self.now).execute(&mut self.transaction).await?;
        close_work(&mut self.transaction, &self.class.id, self.now).await?;
        shut_out_pupils(&mut self.transaction, &self.class.id).await
    }

    /// Makes the cards of an archived class work again. Gives the work whose planned time has not run out.
    pub async fn bring_back(&mut self) -> Result<Vec<InterruptedWork>> {
        const WORK: &str = "SELECT * FROM assignments WHERE class_id = $1 AND planned_closes_at > $2";
        const STEPS: [&str; 2] = [
            "UPDATE assignments SET planned_opens_at = NULL, planned_closes_at = NULL WHERE class_id = $1",
            "UPDATE players SET archived = 0 WHERE class_id = $1",
        ];
        let work = sqlx::query_as(WORK).bind(&self.class.id).bind(self.now).fetch_all(&mut self.transaction).await?;
        for step in STEPS {
            sqlx::query(step).bind(&self.class.id).execute(&mut self.transaction).await?;
        }
        Ok(work)
    }
}

/// Work that has yet to open is left with no time in which it was open, so that nobody has missed it.
pub(super) async fn close_work(transaction: &mut Transaction, class: &str, now: Millis) -> Result<()> {
    let query = sqlx::query(
        "UPDATE assignments SET closes_at = $2, opens_at = CASE WHEN opens_at > $2 THEN $2 ELSE opens_at END
         WHERE class_id = $1 AND closes_at > $2",
    );
    query.bind(class).bind(now).execute(transaction).await?;
    Ok(())
}

pub(super) async fn shut_out_pupils(transaction: &mut Transaction, class: &str) -> Result<Vec<PlayerId>> {
    const CARDS: &str = "UPDATE players SET archived = 1 WHERE class_id = $1 RETURNING id";
    const TOKENS: &str = "DELETE FROM tokens WHERE player_id IN (SELECT id FROM players WHERE class_id = $1)";
    const APPLICANTS: &str = "DELETE FROM class_applicants WHERE class_id = $1";
    let pupils = sqlx::query_scalar(CARDS).bind(class).fetch_all(&mut *transaction).await?;
    sqlx::query(TOKENS).bind(class).execute(&mut *transaction).await?;
    sqlx::query(APPLICANTS).bind(class).execute(transaction).await?;
    Ok(pupils)
}
