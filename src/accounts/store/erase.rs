//! Deleting a player. Each feature deletes its own part of what they had.

use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::chores::{Chore, ChoreKind, Progress, Slice};
use crate::db::pool::Transaction;
use crate::db::registration::Erasure;
use crate::db::{Result, Store};

/// The argument of [`ERASE`] when the player's name also goes from what others keep. Otherwise it is 0.
pub const WITH_NAME: i64 = 1;

/// Deletes all that a player had.
pub static ERASE: ChoreKind = ChoreKind {
    name: "erase",
    is_about_player: true,
    run: |slice, chore, argument| Box::pin(erase(slice, chore, argument)),
};

#[derive(Clone, Copy)]
pub enum DeletionReason {
    /// They, or whoever runs the site, asked for it. Their rounds stay in others' results with no name.
    Requested,
    /// They are a guest who has not come since this time. Their rounds stay as they are.
    IdleSince(Millis),
}

impl Store {
    /// Deletes a player with all that they have. A long history goes in the background.
    pub async fn delete_player(&self, player: PlayerId, reason: DeletionReason) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        let Some(chore) = self.begin_deletion(&mut transaction, player, reason).await? else { return Ok(()) };
        transaction.commit().await?;
        self.begin_chore(chore).await;
        Ok(())
    }

    /// Takes away what others could reach of a player, and gives the chore that deletes the rest. There is none for a
    /// guest who is no longer idle.
    pub async fn begin_deletion(
        &self,
        transaction: &mut Transaction,
        player: PlayerId,
        reason: DeletionReason,
    ) -> Result<Option<Chore>> {
        let argument = match reason {
            DeletionReason::Requested => {
                clear_names(transaction, player).await?;
                WITH_NAME
            }
            DeletionReason::IdleSince(time) if lock_idle_guest(transaction, player, time).await? => 0,
            DeletionReason::IdleSince(_) => return Ok(None),
        };
        sqlx::query("DELETE FROM tokens WHERE player_id = $1").bind(player).execute(&mut *transaction).await?;
        for feature in self.features.iter() {
            feature.begin_erasure(transaction, player).await?;
        }
        let chore = ERASE.of(player);
        chore.enqueue(transaction, argument).await?;
        Ok(Some(chore))
    }
}

/// A guest who has been cleared has no row, and may still be named in results, so a missing row is no failure.
async fn clear_names(transaction: &mut Transaction, player: PlayerId) -> Result<()> {
    let query = sqlx::query(
        "UPDATE players SET name = '', nickname = NULL, name_key = NULL, password_hash = NULL, look = NULL,
         folded_look = NULL, class_id = NULL, card_hash = NULL WHERE id = $1",
    );
    query.bind(player).execute(transaction).await?;
    Ok(())
}

/// False if the guest has come back or signed up since they were found to be idle.
async fn lock_idle_guest(transaction: &mut Transaction, guest: PlayerId, idle_since: Millis) -> Result<bool> {
    let query = sqlx::query(
        "UPDATE players SET name = name WHERE id = $1 AND name_key IS NULL AND class_id IS NULL AND seen_at < $2",
    );
    let locked = query.bind(guest).bind(idle_since).execute(transaction).await?;
    Ok(locked.rows_affected() > 0)
}

/// Deletes some of what is left of a player, and at last their row.
async fn erase(slice: &mut Slice<'_>, chore: &Chore, argument: i64) -> Result<Progress> {
    let erasure = Erasure { player: chore.player(), takes_name: argument == WITH_NAME };
    // Rows go before those that they refer to, or one deletion could cascade far beyond a slice.
    for feature in slice.store.features.iter().rev() {
        if feature.erase(slice, erasure).await? == Progress::Unfinished {
            return Ok(Progress::Unfinished);
        }
    }
    sqlx::query("DELETE FROM players WHERE id = $1").bind(erasure.player).execute(&mut *slice.transaction).await?;
    Ok(Progress::Done)
}
