//! Making, checking and revoking tokens.

use std::net::IpAddr;

use async_trait::async_trait;
use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::Accounts;
use super::store::tokens::{TokenHolder, TokenRow};
use crate::base::clock::{DAY, Millis, timestamp};
use crate::base::failure::{Failure, Result};
use crate::base::player::{Player, PlayerId, suspended};
use crate::base::shares::Owner;
use crate::base::text;
use crate::web::site::Authenticator;

/// A sign-in ends, and a guest is cleared, after this many days without a visit.
pub const SIGN_IN_DAYS: i64 = 90;
/// How long a named token lasts.
pub const API_TOKEN_DAYS: i64 = 365;
const MAX_API_TOKENS: i64 = 20;
const MAX_TOKEN_NAME_CHARS: usize = 60;
/// How many hex digits every token has.
const TOKEN_LENGTH: usize = 64;
/// In a token, this is followed by its site's mark. Older tokens are random throughout.
const MARKED_PREFIX: &str = "ba5eba";

/// A named token for a program.
#[derive(Serialize, ToSchema)]
pub struct ApiToken {
    /// The handle to revoke it by.
    pub id: String,
    /// What its owner calls it.
    pub name: String,
    /// When it was made.
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
    /// When it stops working.
    #[schema(value_type = String, format = DateTime)]
    pub expires_at: Timestamp,
    /// The secret. It is given once, when the token is made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
}

impl ApiToken {
    fn of(row: TokenRow, token: Option<String>) -> Self {
        Self {
            id: row.id,
            name: row.name.unwrap_or_default(),
            created_at: timestamp(row.created_at),
            expires_at: timestamp(row.expires_at),
            token,
        }
    }
}

impl Accounts {
    /// Has a sign-in's cookie set again as its player visits, so that the browser never drops it.
    pub async fn remember(&self, player: &Player) -> Result<()> {
        self.store.remember_token(&player.token_hash).await?;
        self.cache.forget(player.id);
        Ok(())
    }

    /// A sign-in ends, and a guest is cleared, if they have not been seen since this time.
    pub(super) fn idle_since(&self) -> Millis {
        self.store.clock.now() - SIGN_IN_DAYS * DAY
    }

    /// Ends all of a player's sign-ins and API tokens.
    pub async fn revoke_all_tokens(&self, player: PlayerId) -> Result<()> {
        self.store.delete_tokens(player).await?;
        self.cache.forget(player);
        Ok(())
    }

    /// Whether the token that a player came with is still a live one.
    pub async fn is_still_signed_in(&self, player: &Player) -> Result<bool> {
        let holder = self.token_holder(&player.token_hash).await?;
        Ok(holder.is_some_and(|holder| !holder.suspended))
    }

    /// Whom a token stands for, unless it has expired. A sign-in goes on past its time while its player is needed.
    pub(super) async fn token_holder(&self, hash: &str) -> Result<Option<TokenHolder>> {
        let Some(holder) = self.holders.ask(hash.to_owned()).await? else { return Ok(None) };
        if holder.expires_at > self.store.clock.now() {
            return Ok(Some(holder));
        }
        let is_kept_on = holder.is_sign_in && self.store.is_needed(holder.player_id, self.idle_since()).await?;
        Ok(is_kept_on.then_some(holder))
    }

    async fn look_up(&self, token_hash: String, address: IpAddr) -> Result<Option<Player>> {
        let now = self.store.clock.now();
        let revocations = self.cache.revocation_count();
        let Some(holder) = self.token_holder(&token_hash).await? else { return Ok(None) };
        let is_new_visit = now - holder.visited_at > DAY;
        if is_new_visit {
            self.store.record_visit(holder.player_id, &token_hash, now, now + SIGN_IN_DAYS * DAY).await?;
        }
        if holder.suspended {
            return Err(suspended());
        }
        let player = Player {
            id: holder.player_id,
            name: holder.name,
            guest: holder.guest,
            admin: holder.admin,
            class: holder.class_id,
            is_remembered: holder.remembered,
            address,
            is_cookie_due: false,
            uploaders: self.policy.uploaders,
            token_hash,
        };
        self.cache.put(&player, now, revocations);
        let is_cookie_due = is_new_visit && (player.guest || holder.remembered);
        Ok(Some(Player { is_cookie_due, ..player }))
    }

    /// Revokes the token that the player came with.
    pub async fn sign_out(&self, player: &Player) -> Result<()> {
        self.store.delete_token(player.id, &player.token_hash).await?;
        self.cache.forget(player.id);
        Ok(())
    }

    pub async fn create_api_token(&self, player: &Player, name: &str) -> Result<ApiToken> {
        player.require_account("make API tokens")?;
        let name =
            text::label(name, "A token's name", MAX_TOKEN_NAME_CHARS).map_err(|failure| failure.about("name"))?;
        let token = self.new_token(Some(name), API_TOKEN_DAYS);
        let quota = |count| self.limiter.limits.check_quota(count, MAX_API_TOKENS, "API tokens");
        self.store.add_api_token(player.id, &token.row, quota).await?;
        Ok(ApiToken::of(token.row, Some(token.secret)))
    }

    /// The player's named tokens, without their secrets.
    pub async fn api_tokens(&self, player: &Player) -> Result<Vec<ApiToken>> {
        let rows = self.store.api_tokens(player.id, self.store.clock.now()).await?;
        Ok(rows.into_iter().map(|row| ApiToken::of(row, None)).collect())
    }

    pub async fn revoke_api_token(&self, player: &Player, id: &str) -> Result<()> {
        let was_deleted = text::is_id(id) && self.store.delete_token(player.id, id).await?;
        if !was_deleted {
            return Err(Failure::not_found("token"));
        }
        self.cache.forget(player.id);
        Ok(())
    }

    pub(super) fn new_token(&self, name: Option<String>, days: i64) -> NewToken {
        let random_part = hex::encode(rand::random::<[u8; 26]>());
        let secret = format!("{MARKED_PREFIX}{}{random_part}", self.site_mark);
        let created_at = self.store.clock.now();
        let expires_at = created_at + days * DAY;
        let row = TokenRow { hash: text::digest(&secret), id: text::new_id(), name, created_at, expires_at };
        NewToken { secret, row }
    }
}

#[async_trait(?Send)]
impl Authenticator for Accounts {
    async fn identify(&self, token: &str, from: IpAddr) -> Result<Option<Player>> {
        let token_hash = text::digest(token);
        match self.cache.get(&token_hash) {
            Some(player) => Ok(Some(Player { address: from, ..player })),
            // Unboxed, this large future would be copied about with every request, needed or not.
            // Until it is done nobody knows whose share the request draws on, so it waits in none.
            None => Box::pin(Owner::Site.during(self.look_up(token_hash, from))).await,
        }
    }

    fn site_mark(&self) -> &str {
        &self.site_mark
    }

    fn is_anothers(&self, token: &str) -> bool {
        token.strip_prefix(MARKED_PREFIX).is_some_and(|rest| !rest.starts_with(&self.site_mark))
    }

    fn is_unmarked(&self, token: &str) -> bool {
        token.len() == TOKEN_LENGTH && !token.starts_with(MARKED_PREFIX)
    }
}

/// A secret, and the row that will recognise it.
pub(super) struct NewToken {
    pub secret: String,
    pub row: TokenRow,
}
