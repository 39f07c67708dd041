//! Giving all that a guest has to the account that they have signed in to. Each feature hands over its own part.

use super::erase::{ERASE, WITH_NAME};
use super::tokens::{self, TokenRow};
use crate::base::limits::Limits;
use crate::base::player::PlayerId;
use crate::db::chores::{ChoreKind, Progress, Slice, lock_player};
use crate::db::error::StoreError;
use crate::db::pool::Transaction;
use crate::db::registration::Merge;
use crate::db::{Result, Store};

/// Gives all that a guest had to an account, whose key is the argument.
pub static MERGE: ChoreKind = ChoreKind {
    name: "merge",
    is_about_player: true,
    run: |slice, chore, account| Box::pin(merge_some(slice, Merge { guest: chore.player(), account })),
};

impl Store {
    /// Adds a sign-in to an account, which takes over all that `guest` has, if its quotas have room.
    pub async fn sign_in(
        &self,
        account: PlayerId,
        guest: Option<PlayerId>,
        token: &TokenRow,
        limits: Limits,
    ) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        let mark_seen =
            sqlx::query("UPDATE players SET seen_at = $2 WHERE id = $1 AND name_key IS NOT NULL RETURNING id");
        let marked = mark_seen.bind(account).bind(token.created_at).fetch_optional(&mut transaction).await?;
        if marked.is_none() {
            return Err(StoreError::Gone);
        }
        tokens::sign_in(&mut transaction, account, token).await?;
        match guest {
            Some(guest) => self.commit_with_merge(transaction, Merge { guest, account }, limits).await,
            None => Ok(transaction.commit().await?),
        }
    }

    /// Gives all that a guest has to an account, if its quotas have room.
    pub async fn take_over(&self, account: PlayerId, guest: PlayerId, limits: Limits) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        lock_player(&mut transaction, account).await?;
        self.commit_with_merge(transaction, Merge { guest, account }, limits).await
    }

    async fn commit_with_merge(&self, mut transaction: Transaction, merge: Merge, limits: Limits) -> Result<()> {
        let chore = MERGE.of(merge.guest);
        if close_guest(&mut transaction, merge.guest).await? {
            self.begin_merge(&mut transaction, merge, limits).await?;
            chore.enqueue(&mut transaction, merge.account).await?;
        }
        transaction.commit().await?;
        self.begin_chore(chore).await;
        Ok(())
    }

    async fn begin_merge(&self, transaction: &mut Transaction, merge: Merge, limits: Limits) -> Result<()> {
        let mut counts_against_quota = false;
        for feature in self.features.iter() {
            counts_against_quota |= feature.begin_merge(transaction, merge).await?;
        }
        // An account that is already over a quota must still be able to sign in.
        if counts_against_quota {
            for feature in self.features.iter() {
                feature.check_merge(self, transaction, merge, limits).await?;
            }
        }
        Ok(())
    }
}

/// Ends a guest's sign-in, and holds their row. False if they are no longer a guest who can be merged.
async fn close_guest(transaction: &mut Transaction, guest: PlayerId) -> Result<bool> {
    const TOKENS: &str = "DELETE FROM tokens
        WHERE player_id IN (SELECT id FROM players WHERE id = $1 AND name_key IS NULL AND class_id IS NULL)";
    lock_player(transaction, guest).await?;
    let deleted = sqlx::query(TOKENS).bind(guest).execute(transaction).await?;
    Ok(deleted.rows_affected() > 0)
}

/// Moves some of what is left of a guest, and at last deletes their row.
async fn merge_some(slice: &mut Slice<'_>, merge: Merge) -> Result<Progress> {
    if !lock_player(slice.transaction, merge.account).await? {
        // The account has been deleted meanwhile, and what the guest had was by then the account's.
        ERASE.of(merge.guest).enqueue(slice.transaction, WITH_NAME).await?;
        return Ok(Progress::Done);
    }
    for feature in slice.store.features.iter() {
        if feature.merge(slice, merge).await? == Progress::Unfinished {
            return Ok(Progress::Unfinished);
        }
    }
    sqlx::query("DELETE FROM players WHERE id = $1").bind(merge.guest).execute(&mut *slice.transaction).await?;
    Ok(Progress::Done)
}
