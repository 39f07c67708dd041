//! Players: guests and the accounts that they become.

use sqlx::FromRow;

use super::{Millis, PlayerId, Result, Store, StoreError, TokenRow, Transaction, boards, scores, tokens};

/// A stored player.
#[derive(Clone, Debug, FromRow)]
pub struct PlayerRow {
    /// The key.
    pub id: PlayerId,
    /// The name as it was typed.
    pub name: String,
    /// In PHC form. A guest has none.
    pub password_hash: Option<String>,
    /// When the player first came.
    pub created_at: Millis,
    /// When the player last came, to within a day.
    pub seen_at: Millis,
}

impl Store {
    /// Adds a guest with a first token.
    pub async fn add_guest(&self, name: &str, token: &TokenRow) -> Result<PlayerId> {
        let mut transaction = self.pools.begin().await?;
        let id = insert(&mut transaction, name, token.created_at).await?;
        tokens::insert(&mut transaction, id, token).await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// Adds an account, or turns `guest` into it. The new token replaces the guest's.
    pub async fn add_account(
        &self,
        guest: Option<PlayerId>,
        (name, name_key): (&str, &str),
        password_hash: &str,
        token: &TokenRow,
    ) -> Result<PlayerId> {
        let mut transaction = self.pools.begin().await?;
        let id = match guest {
            Some(id) => id,
            None => insert(&mut transaction, name, token.created_at).await?,
        };
        sqlx::query(
            "UPDATE players SET name = $2, name_key = $3, password_hash = $4
             WHERE id = $1 AND name_key IS NULL RETURNING id",
        )
        .bind(id)
        .bind(name)
        .bind(name_key)
        .bind(password_hash)
        .fetch_optional(&mut *transaction)
        .await?
        .ok_or(StoreError::Gone)?;
        sqlx::query("UPDATE bests SET listed = 1 WHERE player_id = $1").bind(id).execute(&mut *transaction).await?;
        sqlx::query("DELETE FROM tokens WHERE player_id = $1").bind(id).execute(&mut *transaction).await?;
        tokens::insert(&mut transaction, id, token).await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// Adds a sign-in to an account, which takes over all that `guest` has.
    pub async fn sign_in(&self, account: PlayerId, guest: Option<PlayerId>, token: &TokenRow) -> Result<()> {
        let mut transaction = self.pools.begin().await?;
        lock(&mut transaction, account, token.created_at).await?;
        if let Some(guest) = guest {
            absorb(&mut transaction, account, guest, token.created_at).await?;
        }
        tokens::insert(&mut transaction, account, token).await?;
        Ok(transaction.commit().await?)
    }

    /// The account whose name folds to `name_key`.
    pub async fn account(&self, name_key: &str) -> Result<Option<PlayerRow>> {
        let query = sqlx::query_as("SELECT * FROM players WHERE name_key = $1").bind(name_key);
        Ok(query.fetch_optional(&self.pools.readers).await?)
    }

    /// Every account, by name.
    pub async fn accounts(&self) -> Result<Vec<PlayerRow>> {
        let query = sqlx::query_as("SELECT * FROM players WHERE name_key IS NOT NULL ORDER BY name_key");
        Ok(query.fetch_all(&self.pools.readers).await?)
    }

    /// Sets a password, and ends every sign-in but the one whose hash is `keep`.
    pub async fn set_password(&self, player: PlayerId, password_hash: &str, keep: &str) -> Result<()> {
        let mut transaction = self.pools.begin().await?;
        let update = sqlx::query("UPDATE players SET password_hash = $2 WHERE id = $1");
        update.bind(player).bind(password_hash).execute(&mut *transaction).await?;
        let revoke = sqlx::query("DELETE FROM tokens WHERE player_id = $1 AND name IS NULL AND hash <> $2");
        revoke.bind(player).bind(keep).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Deletes a player, with their games, scores, lists and stories.
    pub async fn delete_player(&self, player: PlayerId) -> Result<()> {
        sqlx::query("DELETE FROM players WHERE id = $1").bind(player).execute(&self.pools.writer).await?;
        Ok(())
    }
}

/// Holds the player's row until the transaction ends, so that two servers cannot rework one history at once.
pub(super) async fn lock(transaction: &mut Transaction, player: PlayerId, now: Millis) -> Result<()> {
    sqlx::query("UPDATE players SET seen_at = $2 WHERE id = $1")
        .bind(player)
        .bind(now)
        .execute(&mut **transaction)
        .await?;
    Ok(())
}

async fn insert(transaction: &mut Transaction, name: &str, now: Millis) -> Result<PlayerId> {
    let query = sqlx::query_scalar("INSERT INTO players (name, created_at, seen_at) VALUES ($1, $2, $2) RETURNING id");
    Ok(query.bind(name).bind(now).fetch_one(&mut **transaction).await?)
}

async fn absorb(transaction: &mut Transaction, account: PlayerId, guest: PlayerId, now: Millis) -> Result<()> {
    // A once-only game that both have started stays in the history, but the guest's try stops counting.
    const STEPS: [&str; 6] = [
        "UPDATE scores SET board = NULL WHERE player_id = $2 AND session_id IN (
             SELECT id FROM sessions WHERE player_id = $2 AND slot IN (SELECT slot FROM sessions WHERE player_id = $1))",
        "UPDATE sessions SET slot = NULL WHERE player_id = $2 AND slot IN (SELECT slot FROM sessions WHERE player_id = $1)",
        "UPDATE sessions SET player_id = $1 WHERE player_id = $2",
        "UPDATE scores SET player_id = $1 WHERE player_id = $2",
        "UPDATE lists SET owner_id = $1 WHERE owner_id = $2",
        "DELETE FROM players WHERE id = $2 AND id <> $1",
    ];
    let still_a_guest = sqlx::query("UPDATE players SET seen_at = $2 WHERE id = $1 AND name_key IS NULL");
    if still_a_guest.bind(guest).bind(now).execute(&mut **transaction).await?.rows_affected() == 0 {
        return Ok(());
    }
    for step in STEPS {
        sqlx::query(step).bind(account).bind(guest).execute(&mut **transaction).await?;
    }
    scores::mark_records(transaction, account).await?;
    boards::rebuild(transaction, account, now).await
}
