//! Players: guests and the accounts that they become.

use super::chores::{Chore, Parting, lock_player, shut_out};
use super::columns::from_row;
use super::error::StoreError;
use super::pool::Transaction;
use super::space::{self, Addition, ListUsage};
use super::tokens::{self, TokenRow};
use super::{PlayerId, Quota, Result, Store, invitations, lists, rooms};
use crate::base::clock::Millis;

/// A stored player.
#[derive(Clone, Debug)]
pub struct PlayerRow {
    /// The key.
    pub id: PlayerId,
    /// The name as it was typed.
    pub name: String,
    /// In PHC form. A guest has none.
    pub password_hash: Option<String>,
    /// Whether they may run the site.
    pub admin: bool,
    /// Whether an admin keeps them out.
    pub suspended: bool,
}
from_row!(PlayerRow { id, name, password_hash, admin, suspended });

/// An account's name, and the forms of it that no other account may have.
pub struct AccountName {
    /// As it was typed.
    pub text: String,
    /// With its case folded.
    pub key: String,
    /// What the text looks like,
    pub look: String,
    /// and what the key does.
    pub folded_look: String,
}

/// An account about to be stored.
pub struct NewAccount<'a> {
    /// The guest who becomes it, if any.
    pub guest: Option<PlayerId>,
    /// What it is called.
    pub name: &'a AccountName,
    /// Whether it may run the site.
    pub admin: bool,
    /// The code of an invitation to use up.
    pub invitation: Option<&'a str>,
    /// In PHC form.
    pub password_hash: &'a str,
}

impl Store {
    /// Adds an account. The new token replaces any that it had as a guest. `None` if its invitation is no good.
    pub async fn add_account(&self, account: NewAccount<'_>, token: Option<&TokenRow>) -> Result<Option<PlayerId>> {
        let NewAccount { guest, name, admin, invitation, password_hash } = account;
        let (mut transaction, now) = (self.writer.begin().await?, self.clock.now());
        if let Some(code) = invitation
            && !invitations::spend(&mut transaction, code, now).await?
        {
            return Ok(None);
        }
        let id = match guest {
            Some(id) => id,
            None => insert(&mut transaction, &name.text, now).await?,
        };
        sqlx::query(
            "UPDATE players SET name = $2, name_key = $3, password_hash = $4, look = $5, folded_look = $6, admin = $7
             WHERE id = $1 AND name_key IS NULL AND NOT EXISTS (
                 SELECT 1 FROM chores WHERE kind IN ('erase', 'merge') AND subject = CAST($1 AS TEXT)
             ) RETURNING id",
        )
        .bind(id)
        .bind(&name.text)
        .bind(&name.key)
        .bind(password_hash)
        .bind(&name.look)
        .bind(&name.folded_look)
        .bind(i64::from(admin))
        .fetch_optional(&mut transaction)
        .await?
        .ok_or(StoreError::Gone)?;
        space::forget_guest_address(&mut transaction, id).await?;
        sqlx::query("UPDATE bests SET listed = 1 WHERE player_id = $1").bind(id).execute(&mut transaction).await?;
        sqlx::query("DELETE FROM tokens WHERE player_id = $1").bind(id).execute(&mut transaction).await?;
        if let Some(token) = token {
            tokens::insert(&mut transaction, id, token).await?;
        }
        transaction.commit().await?;
        Ok(Some(id))
    }

    /// Notes how each account's name looks, where that is not known yet. Of old names that look alike, all are kept.
    pub async fn note_looks(&self, forms_of: impl Fn(&str) -> AccountName) -> Result<()> {
        const SOME: &str = "SELECT id, name FROM players WHERE name_key IS NOT NULL AND look IS NULL LIMIT 200";
        const NOTE: &str = "UPDATE players SET
            look = CASE WHEN EXISTS (SELECT 1 FROM players WHERE look = $2) THEN $4 ELSE $2 END,
            folded_look = CASE WHEN EXISTS (SELECT 1 FROM players WHERE folded_look = $3) THEN $4 ELSE $3 END
            WHERE id = $1 AND look IS NULL";
        loop {
            let accounts: Vec<(PlayerId, String)> = sqlx::query_as(SOME).fetch_all(&self.readers).await?;
            if accounts.is_empty() {
                return Ok(());
            }
            let mut transaction = self.writer.begin().await?;
            for (id, name) in accounts {
                let AccountName { look, folded_look, .. } = forms_of(&name);
                let query = sqlx::query(NOTE).bind(id).bind(look).bind(folded_look).bind(format!("#{id}"));
                query.execute(&mut transaction).await?;
            }
            transaction.commit().await?;
        }
    }

    /// Adds a sign-in to an account, which takes over all that `guest` has, if the quota allows their lists together.
    pub async fn sign_in(
        &self,
        account: PlayerId,
        guest: Option<PlayerId>,
        token: &TokenRow,
        quota: impl Quota<ListUsage>,
    ) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        let seen = sqlx::query("UPDATE players SET seen_at = $2 WHERE id = $1 AND name_key IS NOT NULL RETURNING id");
        seen.bind(account).bind(token.created_at).fetch_optional(&mut transaction).await?.ok_or(StoreError::Gone)?;
        tokens::sign_in(&mut transaction, account, token).await?;
        self.commit_with_guest(transaction, account, guest, quota).await
    }

    /// Gives all that a guest has to an account, if the quota allows their lists together.
    pub async fn take_over(&self, account: PlayerId, guest: PlayerId, quota: impl Quota<ListUsage>) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        lock_player(&mut transaction, account).await?;
        self.commit_with_guest(transaction, account, Some(guest), quota).await
    }

    async fn commit_with_guest(
        &self,
        mut transaction: Transaction,
        account: PlayerId,
        guest: Option<PlayerId>,
        quota: impl Quota<ListUsage>,
    ) -> Result<()> {
        if let Some(guest) = guest
            && close_guest(&mut transaction, guest).await?
        {
            space::forget_guest_address(&mut transaction, guest).await?;
            let had_lists = lists::hand_over(&mut transaction, guest, account).await?;
            if rooms::hand_over(&mut transaction, guest, account).await? || had_lists {
                quota(self.list_usage(&mut transaction, account, Addition::NONE).await?)?;
            }
            Chore::Merge(guest).promise(&mut transaction, account).await?;
        }
        transaction.commit().await?;
        if let Some(guest) = guest {
            self.begin_chore(Chore::Merge(guest)).await;
        }
        Ok(())
    }

    /// The nickname that a player last gave.
    pub async fn nickname(&self, player: PlayerId) -> Result<Option<String>> {
        let query = sqlx::query_scalar("SELECT nickname FROM players WHERE id = $1").bind(player);
        Ok(query.fetch_optional(&self.readers).await?.flatten())
    }

    /// Notes it.
    pub async fn set_nickname(&self, player: PlayerId, nickname: &str) -> Result<()> {
        let query = sqlx::query("UPDATE players SET nickname = $2 WHERE id = $1 AND name <> ''");
        Ok(query.bind(player).bind(nickname).execute(&self.writer).await.map(drop)?)
    }

    /// The account whose name folds to `name_key`.
    pub async fn account(&self, name_key: &str) -> Result<Option<PlayerRow>> {
        let query = sqlx::query_as("SELECT * FROM players WHERE name_key = $1").bind(name_key);
        Ok(query.fetch_optional(&self.readers).await?)
    }

    /// Sets a password, and ends every sign-in but the one whose hash is `keep`.
    pub async fn change_password(&self, player: PlayerId, password_hash: &str, keep: &str) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        set_password(&mut transaction, player, password_hash).await?;
        let revoke = sqlx::query("DELETE FROM tokens WHERE player_id = $1 AND name IS NULL AND hash <> $2");
        revoke.bind(player).bind(keep).execute(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Sets a password, and ends every token, since somebody else may have had the account.
    pub async fn reset_password(&self, player: PlayerId, password_hash: &str) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        set_password(&mut transaction, player, password_hash).await?;
        sqlx::query("DELETE FROM tokens WHERE player_id = $1").bind(player).execute(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Deletes a player, with their games, scores, lists and stories. A long history goes in the background.
    pub async fn delete_player(&self, player: PlayerId, parting: Parting) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        if shut_out(&mut transaction, player, parting).await? {
            transaction.commit().await?;
            self.begin_chore(Chore::Erase(player)).await;
        }
        Ok(())
    }
}

pub(super) async fn insert(transaction: &mut Transaction, name: &str, now: Millis) -> Result<PlayerId> {
    let query = sqlx::query_scalar("INSERT INTO players (name, created_at, seen_at) VALUES ($1, $2, $2) RETURNING id");
    Ok(query.bind(name).bind(now).fetch_one(&mut *transaction).await?)
}

async fn set_password(transaction: &mut Transaction, player: PlayerId, password_hash: &str) -> Result<()> {
    let update = sqlx::query("UPDATE players SET password_hash = $2 WHERE id = $1");
    update.bind(player).bind(password_hash).execute(transaction).await?;
    Ok(())
}

/// Ends a guest's sign-in, and holds their row. False if they are no longer a guest who can be merged.
async fn close_guest(transaction: &mut Transaction, guest: PlayerId) -> Result<bool> {
    const TOKENS: &str =
        "DELETE FROM tokens WHERE player_id IN (SELECT id FROM players WHERE id = $1 AND name_key IS NULL)";
    lock_player(transaction, guest).await?;
    Ok(sqlx::query(TOKENS).bind(guest).execute(transaction).await?.rows_affected() > 0)
}
