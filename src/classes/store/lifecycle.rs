//! What becomes of classes when a teacher, a pupil or an applicant signs up or is erased.

use async_trait::async_trait;

use super::deletion::{DELETE_CLASS, begin_deletion};
use crate::base::player::PlayerId;
use crate::classes::ClassesFeature;
use crate::db::Result;
use crate::db::chores::{ChoreKind, Progress, Slice};
use crate::db::pool::Transaction;
use crate::db::registration::{Contents, Erasure, StoredData, Table};

const TABLES: [Table; 8] = [
    Table::new("classes", Contents::Exported("classes")),
    Table::new("class_teachers", Contents::Exported("classes")),
    Table::new("class_applicants", Contents::Exported("class")),
    Table::new("assignments", Contents::Exported("classes")).numbered_by("number"),
    Table::new("assignment_words", Contents::Exported("classes")),
    Table::new("chosen_pupils", Contents::Exported("assignments")),
    Table::new("marks", Contents::Exported("assignments")),
    Table::new("answers", Contents::Exported("words")).numbered_by("id"),
];
static CHORES: [&ChoreKind; 1] = [&DELETE_CLASS];

#[async_trait(?Send)]
impl StoredData for ClassesFeature {
    fn tables(&self) -> &'static [Table] {
        &TABLES
    }

    fn chores(&self) -> &'static [&'static ChoreKind] {
        &CHORES
    }

    /// An applicant who has signed up, or has been let in, is no longer waiting.
    async fn update_standing(&self, transaction: &mut Transaction, player: PlayerId) -> Result<()> {
        const STOP_WAITING: &str = "DELETE FROM class_applicants
            WHERE player_id IN (SELECT id FROM players WHERE id = $1 AND COALESCE(name_key, class_id) IS NOT NULL)";
        sqlx::query(STOP_WAITING).bind(player).execute(transaction).await?;
        Ok(())
    }

    /// A class outlives any of its teachers but the last.
    async fn begin_erasure(&self, transaction: &mut Transaction, player: PlayerId) -> Result<()> {
        const TAUGHT: &str = "SELECT class_id FROM class_teachers WHERE player_id = $1 ORDER BY class_id";
        const LEAVE: &str = "DELETE FROM class_teachers WHERE class_id = $1 AND player_id = $2";
        const OTHERS: &str = "SELECT COUNT(*) FROM class_teachers WHERE class_id = $1";
        const OWN_ROWS: [&str; 3] = [
            "DELETE FROM class_applicants WHERE player_id = $1",
            "DELETE FROM chosen_pupils WHERE player_id = $1",
            "DELETE FROM marks WHERE player_id = $1",
        ];
        let classes: Vec<String> = sqlx::query_scalar(TAUGHT).bind(player).fetch_all(&mut *transaction).await?;
        for class in classes {
            // Without the lock, two teachers who leave at once could each count on the other staying.
            super::lock(transaction, &class).await?;
            sqlx::query(LEAVE).bind(&class).bind(player).execute(&mut *transaction).await?;
            let others: i64 = sqlx::query_scalar(OTHERS).bind(&class).fetch_one(&mut *transaction).await?;
            if others == 0 {
                begin_deletion(transaction, &class).await?;
            }
        }
        for step in OWN_ROWS {
            sqlx::query(step).bind(player).execute(&mut *transaction).await?;
        }
        Ok(())
    }

    async fn erase(&self, slice: &mut Slice<'_>, erasure: Erasure) -> Result<Progress> {
        const DELETE: &str = "DELETE FROM answers WHERE id IN (SELECT id FROM answers WHERE player_id = $1 LIMIT $2)";
        slice.run_with_limit(sqlx::query(DELETE).bind(erasure.player)).await
    }
}
