//! Who is playing: guests, accounts, pupils, and the tokens that stand for them.

mod api;
mod browsers;
mod management;
mod names;
pub mod pages;
mod passwords;
mod registration;
mod sign_in;
pub mod store;
mod token_cache;
mod tokens;
pub mod visitors;

use crate::base::failure::{Failure, Kind, Result};
use crate::base::limits::{Limiter, Limits};
use crate::base::locale::Message;
use crate::base::player::{Player, PlayerId};
use crate::base::policy::Policy;
use crate::base::work::Scheduler;
use crate::db::Store;
use crate::db::error::StoreError;
use crate::db::lookup::Lookup;
use browsers::Claimant;
use passwords::{Hasher, MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS};
use sign_in::{Credentials, SignedIn};
use store::cards::CardHolder;
use store::players::{AccountName, PlayerRecord, PlayerRow};
use store::tokens::TokenHolder;
use token_cache::TokenCache;
use tokens::ApiToken;

pub use management::PlayerChange;
pub use names::{accept as accept_name, is_same_name, key as name_key, resembling};
pub use sign_in::card_hash;
pub use tokens::{API_TOKEN_DAYS, SIGN_IN_DAYS};

/// The feature, as the site knows it. Its registration is in `registration.rs` and `store/lifecycle.rs`.
pub struct AccountsFeature;

pub struct Accounts {
    store: Store,
    policy: Policy,
    site_mark: String,
    hasher: Hasher,
    holders: Lookup<TokenHolder>,
    card_holders: Lookup<CardHolder>,
    cache: TokenCache,
    limiter: Limiter,
    /// What the signatures in browsers' cookies are made from.
    browser_secret: String,
}

impl Accounts {
    pub async fn open(store: Store, work: Scheduler, limits: Limits, policy: Policy) -> Result<Self> {
        store.fill_in_looks(names::forms).await?;
        Ok(Self {
            site_mark: store.secret::<3>("site_mark").await?,
            policy,
            hasher: Hasher { work },
            holders: store.start_token_lookup(),
            card_holders: store.start_card_lookup(),
            cache: TokenCache::new(store.clock.clone()),
            limiter: Limiter::new(limits, &store.clock),
            browser_secret: store.secret::<32>("browser_secret").await?,
            store,
        })
    }

    /// Gives all that a guest has to an account that is signed in, if its quotas have room.
    pub async fn take_over(&self, account: &Player, guest: &Player) -> Result<()> {
        account.require_account("keep a guest's games")?;
        account.refuse_pupil()?;
        self.store.take_over(account.id, guest.id, self.limiter.limits).await?;
        self.cache.forget(guest.id);
        Ok(())
    }

    pub async fn record_of(&self, player: &Player) -> Result<PlayerRecord> {
        self.store.player_record(player.id).await?.ok_or_else(|| Failure::not_found("player"))
    }

    /// The nickname that a player last gave.
    pub async fn nickname(&self, player: &Player) -> Result<Option<String>> {
        Ok(self.store.nickname(player.id).await?)
    }

    /// Changes the password, and ends the player's other sign-ins.
    pub async fn change_password(&self, player: &Player, current: &str, new: &str) -> Result<()> {
        player.require_account("have a password")?;
        player.refuse_pupil()?;
        passwords::check_strength(new, &player.name).map_err(|failure| failure.about("new_password"))?;
        self.require_password(player, current).await?;
        let password_hash = self.hasher.hash(player.owner(), new).await?;
        self.store.change_password(player.id, &password_hash, &player.token_hash).await?;
        self.cache.forget(player.id);
        Ok(())
    }

    /// Deletes a player and all that is theirs. An account must give its password. A pupil is removed by their teacher.
    pub async fn delete(&self, player: &Player, password: &str) -> Result<()> {
        player.refuse_pupil()?;
        if !player.guest {
            self.require_password(player, password).await?;
        }
        self.remove(player.id).await
    }

    /// Has this server see at once a change to players or their tokens that has been committed.
    pub fn forget(&self, players: impl IntoIterator<Item = PlayerId>) {
        for player in players {
            self.cache.forget(player);
        }
    }

    /// The account with this name, in any letter case.
    pub async fn find(&self, name: &str) -> Result<Option<PlayerRow>> {
        Ok(self.store.account(&names::key(name)).await?)
    }

    /// The account with this name, as the public may see it. One that is suspended is not found.
    pub async fn named(&self, name: &str) -> Result<PlayerRow> {
        match self.find(name).await? {
            Some(account) if !account.suspended => Ok(account),
            _ => Err(Failure::not_found("player")),
        }
    }

    /// Why a name could not be stored: another account has it, or has one that looks like it.
    async fn explain_name_error(&self, name: &AccountName, error: StoreError) -> Failure {
        if !matches!(error, StoreError::Duplicate) {
            return error.into();
        }
        let key = match self.store.account(&name.key).await {
            Ok(Some(_)) => "error-name-taken",
            Ok(None) => "error-name-alike",
            Err(error) => return error.into(),
        };
        Failure::translatable(Kind::Conflict, "name_taken", Message::new(key)).about("name")
    }

    async fn require_password(&self, player: &Player, password: &str) -> Result<()> {
        let account = self.verify_password(&player.name, password, Claimant::member(player)).await?;
        if account.is_none() {
            let detail = "That is not your current password.";
            return Err(Failure::new(Kind::Forbidden, "wrong_password", detail).about("password"));
        }
        Ok(())
    }
}
