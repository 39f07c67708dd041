//! Who is playing: guests, accounts, and the tokens that stand for them.

mod names;
mod passwords;
mod throttle;
mod tokens;

use std::net::IpAddr;
use std::time::Duration;

use rand::RngExt;

pub use names::{is_same_name, key as name_key};
pub use passwords::{MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS};
pub use tokens::{ApiToken, SIGN_IN_DAYS};

use crate::base::failure::{Failure, Kind, Result};
use crate::base::limits::{Limits, Rate};
use crate::base::locale::Message;
use crate::base::work::{Owner, Scheduler};
use crate::store::{ListUsage, NewAccount, Parting, PlayerId, PlayerRow, Quota, Store, StoreError};
use passwords::Hasher;
use throttle::Throttle;
use tokens::{NewToken, TokenCache};

/// Whoever made a request.
#[derive(Clone, Debug)]
pub struct Player {
    /// Their key in the database.
    pub id: PlayerId,
    /// The name that others see.
    pub name: String,
    /// Whether they have yet to sign up.
    pub guest: bool,
    token_hash: String,
}

impl Player {
    /// Whose turn the player's slow work takes.
    pub fn owner(&self) -> Owner {
        Owner::Player(self.id)
    }

    /// Refuses a guest. `to` says what the account is needed for.
    pub fn require_account(&self, to: &str) -> Result<()> {
        if self.guest {
            let detail = format!("You need an account to {to}. Sign up, and your games come with you.");
            return Err(Failure::new(Kind::Forbidden, "account_needed", detail));
        }
        Ok(())
    }
}

/// A player, and the secret that they now go by.
pub struct SignedIn {
    /// Who it is.
    pub player: Player,
    /// The token. It is not stored, and cannot be shown again.
    pub token: String,
}

/// A name and a password, as they were typed.
#[derive(serde::Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Credentials {
    /// Letter case does not matter.
    #[schema(example = "ada")]
    pub name: String,
    /// 8 to 1,024 characters.
    #[schema(example = "plum kettle orbit")]
    pub password: String,
}

/// Everything to do with players.
pub struct Accounts {
    store: Store,
    limits: Limits,
    hasher: Hasher,
    cache: TokenCache,
    throttle: Throttle,
    arrivals: Rate<IpAddr>,
}

impl Accounts {
    /// The accounts in a store.
    pub fn new(store: Store, work: Scheduler, limits: Limits) -> Self {
        let cause = "Too many sign-ups and sign-ins have come from your address";
        let arrivals = Rate::new(limits, 600, Duration::from_secs(1), cause);
        Self {
            hasher: Hasher(work),
            cache: TokenCache::new(store.clock().clone()),
            throttle: Throttle::new(limits, store.clock().clone()),
            store,
            limits,
            arrivals,
        }
    }

    /// Makes a guest.
    pub async fn admit_guest(&self, from: IpAddr) -> Result<SignedIn> {
        self.arrivals.spend(&from)?;
        let name = format!("Guest {}", rand::rng().random_range(1000..10_000));
        let token = NewToken::for_sign_in(self.store.clock().now());
        let id = self.store.add_guest(&name, &token.row).await?;
        Ok(token.held_by(id, name, true))
    }

    /// Makes an account. If `visitor` is a guest, the account keeps their games and scores.
    pub async fn sign_up(&self, visitor: Option<&Player>, given: &Credentials, from: IpAddr) -> Result<SignedIn> {
        let name = names::accept(&given.name).map_err(|failure| failure.about("name"))?;
        passwords::check_strength(&given.password, &name).map_err(|failure| failure.about("password"))?;
        self.arrivals.spend(&from)?;
        let hash = self.hasher.hash(Owner::Address(from), &given.password).await?;
        let (token, guest) = (NewToken::for_sign_in(self.store.clock().now()), guest_id(visitor));
        let account = NewAccount { guest, name: &name, name_key: &names::key(&name), password_hash: &hash };
        let id = match self.store.add_account(account, &token.row).await {
            Err(StoreError::Duplicate) => {
                return Err(Failure::said(Kind::Conflict, "name_taken", Message::new("error-name-taken")).about("name"));
            }
            added => added?,
        };
        self.cache.forget(id);
        Ok(token.held_by(id, name, false))
    }

    /// Signs in. If `visitor` is a guest, their games and scores come along, and their lists if `quota` has room.
    pub async fn sign_in(
        &self,
        visitor: Option<&Player>,
        given: &Credentials,
        from: IpAddr,
        quota: impl Quota<ListUsage>,
    ) -> Result<SignedIn> {
        let wrong = || {
            Failure::said(Kind::Unauthenticated, "wrong_credentials", Message::new("error-credentials"))
                .about("password")
        };
        let account = self.verify(&given.name, &given.password, from).await?.ok_or_else(wrong)?;
        let (token, guest) = (NewToken::for_sign_in(self.store.clock().now()), guest_id(visitor));
        self.store.sign_in(account.id, guest, &token.row, quota).await?;
        guest.inspect(|&guest| self.cache.forget(guest));
        Ok(token.held_by(account.id, account.name, false))
    }

    /// Gives all that a guest has to an account that is signed in, if `quota` has room for their lists.
    pub async fn take_over(&self, account: &Player, guest: &Player, quota: impl Quota<ListUsage>) -> Result<()> {
        account.require_account("keep a guest's games")?;
        self.store.take_over(account.id, guest.id, quota).await?;
        self.cache.forget(guest.id);
        Ok(())
    }

    /// The nickname that a player last gave.
    pub async fn nickname(&self, player: &Player) -> Result<Option<String>> {
        Ok(self.store.nickname(player.id).await?)
    }

    /// Changes the password, and ends the player's other sign-ins.
    pub async fn change_password(&self, player: &Player, current: &str, new: &str, from: IpAddr) -> Result<()> {
        player.require_account("have a password")?;
        passwords::check_strength(new, &player.name).map_err(|failure| failure.about("new_password"))?;
        self.confirm(player, current, from).await?;
        self.store.set_password(player.id, &self.hasher.hash(player.owner(), new).await?, &player.token_hash).await?;
        self.cache.forget(player.id);
        Ok(())
    }

    /// Gives an account a random password, which is returned, and ends its sign-ins.
    pub async fn reset_password(&self, account: PlayerId) -> Result<String> {
        let password = hex::encode(rand::random::<[u8; 10]>());
        self.store.set_password(account, &self.hasher.hash(Owner::Site, &password).await?, "").await?;
        Ok(password)
    }

    /// Deletes a player and all that is theirs. An account must give its password.
    pub async fn delete(&self, player: &Player, password: &str, from: IpAddr) -> Result<()> {
        if !player.guest {
            self.confirm(player, password, from).await?;
        }
        self.store.delete_player(player.id, Parting::Asked).await?;
        self.cache.forget(player.id);
        Ok(())
    }

    /// The account with this name, in any letter case.
    pub async fn find(&self, name: &str) -> Result<Option<PlayerRow>> {
        Ok(self.store.account(&names::key(name)).await?)
    }

    /// The same, when there ought to be one.
    pub async fn named(&self, name: &str) -> Result<PlayerRow> {
        self.find(name).await?.ok_or_else(|| Failure::not_found("player"))
    }

    async fn confirm(&self, player: &Player, password: &str, from: IpAddr) -> Result<()> {
        let wrong =
            || Failure::new(Kind::Forbidden, "wrong_password", "That is not your current password.").about("password");
        self.verify(&player.name, password, from).await?.map(drop).ok_or_else(wrong)
    }

    async fn verify(&self, name: &str, password: &str, from: IpAddr) -> Result<Option<PlayerRow>> {
        let key = names::key(name);
        self.throttle.attempt(&key, from)?;
        self.arrivals.spend(&from)?;
        let account = self.store.account(&key).await?;
        let hash = account.as_ref().and_then(|account| account.password_hash.clone());
        if !self.hasher.verify(Owner::Address(from), password, hash).await? {
            return Ok(None);
        }
        self.throttle.forgive(&key, from);
        Ok(account)
    }
}

fn guest_id(visitor: Option<&Player>) -> Option<PlayerId> {
    visitor.filter(|player| player.guest).map(|player| player.id)
}
