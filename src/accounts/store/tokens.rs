//! Tokens, of which only the hashes are kept.

use crate::base::clock::Millis;
use crate::base::player::PlayerId;
use crate::db::chores::lock_player;
use crate::db::columns::from_row;
use crate::db::lookup::{self, Lookup};
use crate::db::pool::Transaction;
use crate::db::sweep::step;
use crate::db::{Quota, Result, Store};

/// How many sign-ins an account keeps. Past it, those that were used least lately end.
const MAX_SIGN_INS: i64 = 200;

const HOLDERS: lookup::LookupQuery = lookup::LookupQuery {
    select: "player_id, players.name, visited_at, expires_at, admin, suspended, remembered, class_id,
        
        CAST(CASE WHEN tokens.name IS NULL THEN 1 ELSE 0 END AS BIGINT) AS is_sign_in,
        CAST(CASE WHEN name_key IS NULL AND class_id IS NULL THEN 1 ELSE 0 END AS BIGINT) AS guest",
    from: "tokens CROSS JOIN players WHERE hash = wanted_key AND players.id = player_id",
};

#[derive(Clone, Debug)]
pub struct TokenRow {
    /// SHA-256 of the secret.
    pub hash: String,
    /// A handle to revoke it by.
    pub id: String,
    /// An API token has a name; a sign-in has none.
    pub name: Option<String>,
    pub created_at: Millis,
    pub expires_at: Millis,
}
from_row!(TokenRow { hash, id, name, created_at, expires_at });

/// A player who has come with a live token.
pub struct TokenHolder {
    pub player_id: PlayerId,
    pub name: String,
    pub guest: bool,
    pub admin: bool,
    pub suspended: bool,
    pub class_id: Option<String>,
    /// When the token was last noted in use.
    pub visited_at: Millis,
    /// Whether the token is in a cookie that outlasts the browser's closing.
    pub remembered: bool,
    pub is_sign_in: bool,
    pub expires_at: Millis,
}
from_row!(TokenHolder {
    player_id,
    name,
    guest,
    admin,
    suspended,
    class_id,
    visited_at,
    remembered,
    is_sign_in,
    expires_at
});

impl Store {
    /// Finds tokens' holders by the tokens' hashes.
    pub fn start_token_lookup(&self) -> Lookup<TokenHolder> {
        lookup::start(self.loads.clone(), HOLDERS)
    }

    pub async fn clear_expired_api_tokens(&self) -> Result<()> {
        let expired = step!("DELETE FROM tokens", "tokens", "hash", "name IS NOT NULL AND expires_at <= $1");
        self.clear::<String>(&expired, self.clock.now()).await
    }

    /// Notes that a sign-in's cookie outlasts the browser's closing.
    pub async fn remember_token(&self, hash: &str) -> Result<()> {
        sqlx::query("UPDATE tokens SET remembered = 1 WHERE hash = $1").bind(hash).execute(&self.writer).await?;
        Ok(())
    }

    /// Notes that a player has come back, and renews the sign-in that they came with.
    pub async fn record_visit(&self, player: PlayerId, hash: &str, now: Millis, expires_at: Millis) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        let seen = sqlx::query("UPDATE players SET seen_at = $2 WHERE id = $1");
        seen.bind(player).bind(now).execute(&mut transaction).await?;
        let renew = sqlx::query(
            "UPDATE tokens SET visited_at = $2, expires_at = CASE WHEN name IS NULL THEN $3 ELSE expires_at END
             WHERE hash = $1",
        );
        renew.bind(hash).bind(now).bind(expires_at).execute(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Adds an API token, unless the quota refuses the number that the player would then have.
    pub async fn add_api_token(&self, player: PlayerId, token: &TokenRow, quota: impl Quota<i64>) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        lock_player(&mut transaction, player).await?;
        insert(&mut transaction, player, token).await?;
        let query = sqlx::query_scalar(
            "SELECT COUNT(*) FROM tokens WHERE player_id = $1 AND name IS NOT NULL AND expires_at > $2",
        );
        let count = query.bind(player).bind(token.created_at).fetch_one(&mut transaction).await?;
        quota(count)?;
        Ok(transaction.commit().await?)
    }

    /// A player's live API tokens, newest first.
    pub async fn api_tokens(&self, player: PlayerId, now: Millis) -> Result<Vec<TokenRow>> {
        let query = sqlx::query_as(
            "SELECT * FROM tokens WHERE player_id = $1 AND name IS NOT NULL AND expires_at > $2
             ORDER BY created_at DESC, id",
        );
        Ok(query.bind(player).bind(now).fetch_all(&self.readers).await?)
    }

    /// Deletes all of a player's sign-ins and API tokens.
    pub async fn delete_tokens(&self, player: PlayerId) -> Result<()> {
        sqlx::query("DELETE FROM tokens WHERE player_id = $1").bind(player).execute(&self.writer).await?;
        Ok(())
    }

    /// Deletes the player's token that has this id or hash. False if there is none.
    pub async fn delete_token(&self, player: PlayerId, id_or_hash: &str) -> Result<bool> {
        let query = sqlx::query("DELETE FROM tokens WHERE player_id = $1 AND (id = $2 OR hash = $2)");
        let deleted = query.bind(player).bind(id_or_hash).execute(&self.writer).await?;
        Ok(deleted.rows_affected() > 0)
    }
}

/// Adds a sign-in, and ends the oldest if there are too many. The caller has locked the player's row.
pub async fn sign_in(transaction: &mut Transaction, player: PlayerId, token: &TokenRow) -> Result<()> {
    let end_oldest = sqlx::query(
        "DELETE FROM tokens WHERE player_id = $1 AND name IS NULL AND hash NOT IN (
             SELECT hash FROM tokens WHERE player_id = $1 AND name IS NULL ORDER BY visited_at DESC LIMIT $2)",
    );
    end_oldest.bind(player).bind(MAX_SIGN_INS - 1).execute(&mut *transaction).await?;
    insert(transaction, player, token).await
}

pub async fn insert(transaction: &mut Transaction, player: PlayerId, token: &TokenRow) -> Result<()> {
    sqlx::query(
        "INSERT INTO tokens (hash, id, player_id, name, created_at, visited_at, expires_at)
         VALUES ($1, $2, $3, $4, $5, $5, $6)",
    )
    .bind(&token.hash)
    .bind(&token.id)
    .bind(player)
    .bind(&token.name)
    .bind(token.created_at)
    .bind(token.expires_at)
    .execute(&mut *transaction)
    .await?;
    Ok(())
}
