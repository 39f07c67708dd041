//! What becomes of lists, results and practice when their player signs up, is merged or is erased.

use async_trait::async_trait;

use super::results::CLEAR_RESULTS;
use crate::base::limits::Limits;
use crate::base::player::PlayerId;
use crate::db::chores::{ChoreKind, Progress, Slice};
use crate::db::pool::Transaction;
use crate::db::registration::{Contents, Erasure, Merge, StoredData, Table};
use crate::db::space::Addition;
use crate::db::{Result, Store};
use crate::hangman::HangmanFeature;

const TABLES: [Table; 7] = [
    Table::new("editions", Contents::Exported("lists")),
    Table::new("phrase_pages", Contents::Exported("lists")),
    Table::new("lists", Contents::Exported("lists")),
    Table::new("results", Contents::Exported("rounds")).numbered_by("id"),
    Table::new("practice_lists", Contents::Exported("practice")),
    Table::new("practice_words", Contents::Exported("practice")),
    Table::new("practice_days", Contents::Exported("practice")),
];
static CHORES: [&ChoreKind; 1] = [&CLEAR_RESULTS];

#[async_trait(?Send)]
impl StoredData for HangmanFeature {
    fn tables(&self) -> &'static [Table] {
        &TABLES
    }

    fn chores(&self) -> &'static [&'static ChoreKind] {
        &CHORES
    }

    /// A guest, who has no way to sign in again, is needed while others play a list of theirs.
    fn needs_player(&self) -> Option<&'static str> {
        Some(
            "name_key IS NULL AND class_id IS NULL AND EXISTS (
                 SELECT 1 FROM lists JOIN editions ON list_id = lists.id JOIN sessions ON content_id = editions.id
                 WHERE lists.owner_id = players.id AND updated_at >= $1
             )",
        )
    }

    fn guests_bytes(&self) -> Option<&'static str> {
        Some("(SELECT COALESCE(SUM(bytes), 0) FROM editions WHERE guest_address IS NOT NULL)")
    }

    fn contest_title(&self) -> Option<&'static str> {
        Some("(SELECT name FROM lists WHERE lists.id = contest)")
    }

    /// A member's lists no longer count against the address that they were made from.
    async fn update_standing(&self, transaction: &mut Transaction, player: PlayerId) -> Result<()> {
        const FORGET_ADDRESS: &str = "UPDATE editions SET guest_address = NULL
            WHERE guest_address IS NOT NULL
             AND owner_id IN (SELECT id FROM players WHERE id = $1 AND COALESCE(name_key, class_id) IS NOT NULL)";
        sqlx::query(FORGET_ADDRESS).bind(player).execute(transaction).await?;
        Ok(())
    }

    async fn begin_merge(&self, transaction: &mut Transaction, Merge { guest, account }: Merge) -> Result<bool> {
        // Where both have practised the same thing, the account's own record stands.
        const STEPS: [&str; 5] = [
            "UPDATE lists SET owner_id = $1 WHERE owner_id = $2",
            "UPDATE editions SET owner_id = $1, guest_address = NULL WHERE owner_id = $2",
            "UPDATE practice_lists SET player_id = $1
             WHERE player_id = $2 AND list_id NOT IN (SELECT list_id FROM practice_lists WHERE player_id = $1)",
            "UPDATE practice_words SET player_id = $1
             WHERE player_id = $2 AND id NOT IN (SELECT id FROM practice_words WHERE player_id = $1)",
            "UPDATE practice_days SET player_id = $1
             WHERE player_id = $2 AND day NOT IN (SELECT day FROM practice_days WHERE player_id = $1)",
        ];
        let mut moved_rows = 0;
        for step in STEPS {
            moved_rows += sqlx::query(step).bind(account).bind(guest).execute(&mut *transaction).await?.rows_affected();
        }
        Ok(moved_rows > 0)
    }

    async fn check_merge(
        &self,
        store: &Store,
        transaction: &mut Transaction,
        merge: Merge,
        limits: Limits,
    ) -> Result<()> {
        let usage = store.list_usage(transaction, merge.account, Addition::NONE).await?;
        Ok(usage.check(limits)?)
    }

    async fn merge(&self, slice: &mut Slice<'_>, Merge { guest, account }: Merge) -> Result<Progress> {
        const RESULTS: &str =
            "UPDATE results SET player_id = $1, player_name = (SELECT name FROM players WHERE id = $1)
            WHERE id IN (SELECT id FROM results WHERE player_id = $2 AND player_name <> '' LIMIT $3)";
        slice.run_with_limit(sqlx::query(RESULTS).bind(account).bind(guest)).await
    }

    async fn begin_erasure(&self, transaction: &mut Transaction, player: PlayerId) -> Result<()> {
        const STEPS: [&str; 5] = [
            "DELETE FROM practice_lists WHERE player_id = $1",
            "DELETE FROM practice_words WHERE player_id = $1",
            "DELETE FROM practice_days WHERE player_id = $1",
            "INSERT INTO chores SELECT 'clear_results', id, 0 FROM lists WHERE owner_id = $1 AND result_count > 0",
            "DELETE FROM lists WHERE owner_id = $1",
        ];
        for step in STEPS {
            sqlx::query(step).bind(player).execute(&mut *transaction).await?;
        }
        Ok(())
    }

    /// The rounds that they played on others' lists stay with those lists.
    async fn erase(&self, slice: &mut Slice<'_>, erasure: Erasure) -> Result<Progress> {
        const FORGET_NAME: &str = "UPDATE results SET player_name = '', nickname = NULL
            WHERE id IN (SELECT id FROM results WHERE player_id = $1 AND player_name <> '' LIMIT $2)";
        if !erasure.takes_name {
            return Ok(Progress::Done);
        }
        slice.run_with_limit(sqlx::query(FORGET_NAME).bind(erasure.player)).await
    }
}
