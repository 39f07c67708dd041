//! What becomes of scores when their player signs up, is merged or is erased.

use async_trait::async_trait;

use super::recalculation::{RECALCULATE, recalculate_from};
use crate::base::player::PlayerId;
use crate::db::Result;
use crate::db::chores::{ChoreKind, Progress, Slice};
use crate::db::pool::Transaction;
use crate::db::registration::{Contents, Erasure, Merge, StoredData, Table};
use crate::scores::ScoresFeature;

const TABLES: [Table; 2] = [
    Table::new("scores", Contents::Exported("scores")).numbered_by("id"),
    Table::new("bests", Contents::NotExported("it is worked out from the scores")),
];
static CHORES: [&ChoreKind; 1] = [&RECALCULATE];

#[async_trait(?Send)]
impl StoredData for ScoresFeature {
    fn tables(&self) -> &'static [Table] {
        &TABLES
    }

    fn chores(&self) -> &'static [&'static ChoreKind] {
        &CHORES
    }

    /// Only members who are not suspended are listed on the leaderboards.
    async fn update_standing(&self, transaction: &mut Transaction, player: PlayerId) -> Result<()> {
        const LIST: &str = "UPDATE bests SET listed = (
            SELECT CASE WHEN name_key IS NULL THEN 0 ELSE 1 - suspended END FROM players WHERE id = $1
        ) WHERE player_id = $1";
        sqlx::query(LIST).bind(player).execute(transaction).await?;
        Ok(())
    }

    async fn merge(&self, slice: &mut Slice<'_>, Merge { guest, account }: Merge) -> Result<Progress> {
        const MOVE: &str =
            "UPDATE scores SET player_id = $1 WHERE id IN (SELECT id FROM scores WHERE player_id = $2 LIMIT $3)";
        const ADD_COUNT: &str = "UPDATE players
            SET score_count = score_count + COALESCE((SELECT score_count FROM players WHERE id = $2), 0) WHERE id = $1";
        // This step is run again if another feature needs a further slice, and must not count the scores twice.
        const CLEAR_COUNT: &str = "UPDATE players SET score_count = 0 WHERE id = $1";

        if slice.run_with_limit(sqlx::query(MOVE).bind(account).bind(guest)).await? == Progress::Unfinished {
            return Ok(Progress::Unfinished);
        }
        sqlx::query(ADD_COUNT).bind(account).bind(guest).execute(&mut *slice.transaction).await?;
        sqlx::query(CLEAR_COUNT).bind(guest).execute(&mut *slice.transaction).await?;
        let clock = &slice.store.clock;
        recalculate_from(slice.transaction, account, 0, &clock.local(clock.now())).await?;
        Ok(Progress::Done)
    }

    async fn begin_erasure(&self, transaction: &mut Transaction, player: PlayerId) -> Result<()> {
        sqlx::query("DELETE FROM bests WHERE player_id = $1").bind(player).execute(transaction).await?;
        Ok(())
    }

    async fn erase(&self, slice: &mut Slice<'_>, erasure: Erasure) -> Result<Progress> {
        const DELETE: &str = "DELETE FROM scores WHERE id IN (SELECT id FROM scores WHERE player_id = $1 LIMIT $2)";
        slice.run_with_limit(sqlx::query(DELETE).bind(erasure.player)).await
    }
}
