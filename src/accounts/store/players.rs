//! Players: guests and the accounts that they become.

use async_trait::async_trait;

use super::invitations;
use super::tokens::{self, TokenRow};
use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::columns::from_row;
use crate::db::error::StoreError;
use crate::db::pool::Transaction;
use crate::db::small_writes::Write;
use crate::db::{Result, Store};

#[derive(Clone, Debug)]
pub struct PlayerRow {
    pub id: PlayerId,
    pub name: String,
    /// The hash is in PHC form. A guest has none.
    pub password_hash: Option<String>,
    pub admin: bool,
    pub suspended: bool,
}
from_row!(PlayerRow { id, name, password_hash, admin, suspended });

/// An account's name, and the forms of it that no other account may have.
pub struct AccountName {
    /// The name as it was typed.
    pub text: String,
    /// The name with its case folded.
    pub key: String,
    /// A digest of what `text` looks like.
    pub look: String,
    /// A digest of what `key` looks like.
    pub folded_look: String,
}

pub struct NewAccount<'a> {
    /// The guest who becomes it, if any.
    pub guest: Option<PlayerId>,
    pub name: &'a AccountName,
    pub admin: bool,
    /// The code of an invitation to use up.
    pub invitation: Option<&'a str>,
    pub password_hash: &'a str,
}

/// Changes to a player. What is left out stays as it is.
pub struct PlayerUpdate {
    /// A new name, which takes the place of their nicknames too.
    pub name: Option<AccountName>,
    pub suspended: Option<bool>,
    pub admin: Option<bool>,
}

/// What is stored about a player's nickname and visits.
pub struct PlayerRecord {
    pub nickname: Option<String>,
    pub created_at: Millis,
    /// When they last came, to within a day.
    pub seen_at: Millis,
}
from_row!(PlayerRecord { nickname, created_at, seen_at });

struct NewGuest {
    name: String,
    token: TokenRow,
}

#[async_trait]
impl Write for NewGuest {
    async fn write(&self, transaction: &mut Transaction, _: Millis) -> Result<PlayerId> {
        let id = insert(transaction, &self.name, self.token.created_at).await?;
        tokens::insert(transaction, id, &self.token).await?;
        Ok(id)
    }
}

impl Store {
    /// Adds a guest with a first token.
    pub async fn add_guest(&self, name: &str, token: &TokenRow) -> Result<PlayerId> {
        self.write_small(NewGuest { name: name.to_owned(), token: token.clone() }).await
    }

    pub async fn player_record(&self, player: PlayerId) -> Result<Option<PlayerRecord>> {
        let query = sqlx::query_as("SELECT nickname, created_at, seen_at FROM players WHERE id = $1 AND name <> ''");
        Ok(query.bind(player).fetch_optional(&self.readers).await?)
    }

    /// Changes a player. A name that is taken is a `Duplicate`.
    pub async fn update_player(&self, player: PlayerId, update: &PlayerUpdate) -> Result<()> {
        const FLAGS: &str =
            "UPDATE players SET suspended = COALESCE($2, suspended), admin = COALESCE($3, admin) WHERE id = $1";
        const KEYS: &str =
            "UPDATE players SET name_key = $2, look = $3, folded_look = $4 WHERE id = $1 AND name_key IS NOT NULL";
        const NAME: &str = "UPDATE players SET name = $2, nickname = CASE WHEN nickname IS NOT NULL THEN $2 END
            WHERE id = $1 AND name <> ''";
        let suspended = update.suspended.map(i64::from);
        let admin = update.admin.map(i64::from);
        let mut transaction = self.writer.begin().await?;
        sqlx::query(FLAGS).bind(player).bind(suspended).bind(admin).execute(&mut transaction).await?;
        self.update_standing(&mut transaction, player).await?;
        if let Some(AccountName { text, key, look, folded_look }) = &update.name {
            sqlx::query(KEYS).bind(player).bind(key).bind(look).bind(folded_look).execute(&mut transaction).await?;
            sqlx::query(NAME).bind(player).bind(text).execute(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn update_standing(&self, transaction: &mut Transaction, player: PlayerId) -> Result<()> {
        for feature in self.features.iter() {
            feature.update_standing(transaction, player).await?;
        }
        Ok(())
    }

    /// Adds an account. The new token replaces any that it had as a guest. `None` if its invitation is no good.
    pub async fn add_account(&self, account: NewAccount<'_>, token: Option<&TokenRow>) -> Result<Option<PlayerId>> {
        let NewAccount { guest, name, admin, invitation, password_hash } = account;
        let mut transaction = self.writer.begin().await?;
        let now = self.clock.now();
        if let Some(code) = invitation
            && !invitations::spend(&mut transaction, code, now).await?
        {
            return Ok(None);
        }
        let id = match guest {
            Some(id) => id,
            None => insert(&mut transaction, &name.text, now).await?,
        };
        // A guest who is already being erased or merged cannot become an account.
        sqlx::query(
            "UPDATE players SET name = $2, name_key = $3, password_hash = $4, look = $5, folded_look = $6, admin = $7
             WHERE id = $1 AND name_key IS NULL AND class_id IS NULL AND NOT EXISTS (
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
        self.update_standing(&mut transaction, id).await?;
        sqlx::query("DELETE FROM tokens WHERE player_id = $1").bind(id).execute(&mut transaction).await?;
        if let Some(token) = token {
            tokens::insert(&mut transaction, id, token).await?;
        }
        transaction.commit().await?;
        Ok(Some(id))
    }

    /// Stores the looks of the accounts that have none yet. Where old names look alike, all are kept: each after the
    /// first gets a placeholder, since looks must be unique.
    pub async fn fill_in_looks(&self, forms_of: impl Fn(&str) -> AccountName) -> Result<()> {
        const WITHOUT_LOOKS: &str =
            "SELECT id, name FROM players WHERE name_key IS NOT NULL AND look IS NULL LIMIT 200";
        const SET_LOOKS: &str = "UPDATE players SET
            look = CASE WHEN EXISTS (SELECT 1 FROM players WHERE look = $2) THEN $4 ELSE $2 END,
            folded_look = CASE WHEN EXISTS (SELECT 1 FROM players WHERE folded_look = $3) THEN $4 ELSE $3 END
            WHERE id = $1 AND look IS NULL";
        loop {
            let accounts: Vec<(PlayerId, String)> = sqlx::query_as(WITHOUT_LOOKS).fetch_all(&self.readers).await?;
            if accounts.is_empty() {
                return Ok(());
            }
            let mut transaction = self.writer.begin().await?;
            for (id, name) in accounts {
                let AccountName { look, folded_look, .. } = forms_of(&name);
                let placeholder = format!("#{id}");
                let query = sqlx::query(SET_LOOKS).bind(id).bind(look).bind(folded_look).bind(placeholder);
                query.execute(&mut transaction).await?;
            }
            transaction.commit().await?;
        }
    }

    /// The nickname that a player last gave.
    pub async fn nickname(&self, player: PlayerId) -> Result<Option<String>> {
        let query = sqlx::query_scalar("SELECT nickname FROM players WHERE id = $1").bind(player);
        Ok(query.fetch_optional(&self.readers).await?.flatten())
    }

    pub async fn set_nickname(&self, player: PlayerId, nickname: &str) -> Result<()> {
        let query = sqlx::query("UPDATE players SET nickname = $2 WHERE id = $1 AND name <> ''");
        query.bind(player).bind(nickname).execute(&self.writer).await?;
        Ok(())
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
}

/// Adds a player who is so far a guest.
pub async fn insert(transaction: &mut Transaction, name: &str, now: Millis) -> Result<PlayerId> {
    let query = sqlx::query_scalar("INSERT INTO players (name, created_at, seen_at) VALUES ($1, $2, $2) RETURNING id");
    Ok(query.bind(name).bind(now).fetch_one(&mut *transaction).await?)
}

async fn set_password(transaction: &mut Transaction, player: PlayerId, password_hash: &str) -> Result<()> {
    let update = sqlx::query("UPDATE players SET password_hash = $2 WHERE id = $1");
    update.bind(player).bind(password_hash).execute(transaction).await?;
    Ok(())
}
