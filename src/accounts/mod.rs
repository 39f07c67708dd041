//! Who is playing: guests, accounts, and the tokens that stand for them.

mod api;
mod browsers;
mod names;
mod overruling;
pub mod pages;
mod passwords;
pub mod registration;
pub mod store;
mod tokens;
pub mod visitors;

use std::net::IpAddr;

use rand::RngExt;

use crate::base::failure::{Failure, Kind, Result};
use crate::base::limits::{Charge, Limiter, Limits};
use crate::base::locale::Message;
use crate::base::player::{Player, PlayerId, suspended};
use crate::base::policy::{Policy, SignUps};
use crate::base::shares::Owner;
use crate::base::work::Scheduler;
use crate::base::{rates, text};
use crate::db::Store;
use crate::db::error::StoreError;
use crate::db::lookup::Lookup;
use passwords::Hasher;
use store::players::{AccountName, NewAccount, PlayerRecord, PlayerRow};
use store::tokens::Holder;
use tokens::{NewToken, TokenCache};

pub use browsers::Claimant;
pub use names::{accept as accept_name, are_alike, is_same_name, key as name_key};
pub use overruling::PlayerChange;
pub use passwords::{MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS};
pub use tokens::API_TOKEN_DAYS;
pub use tokens::ApiToken;
pub use tokens::SIGN_IN_DAYS;

/// The feature, as the site knows it. Its registration is in `registration.rs` and `store/lifecycle.rs`.
pub struct AccountsFeature;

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
    policy: Policy,
    site_mark: String,
    hasher: Hasher,
    holders: Lookup<Holder>,
    cache: TokenCache,
    limiter: Limiter,
    /// What the seals in browsers' cookies are made from.
    browser_secret: String,
}

impl Accounts {
    /// The accounts in a store.
    pub async fn open(store: Store, work: Scheduler, limits: Limits, policy: Policy) -> Result<Self> {
        store.note_looks(names::forms).await?;
        Ok(Self {
            site_mark: store.secret::<3>("site_mark").await?,
            policy,
            hasher: Hasher(work),
            holders: store.start_token_lookup(),
            cache: TokenCache::new(store.clock.clone()),
            limiter: Limiter::new(limits, &store.clock),
            browser_secret: store.secret::<32>("browser_secret").await?,
            store,
            limits,
        })
    }

    /// Makes a guest, who counts against their address or against the room that they are made for.
    pub async fn admit_guest(&self, from: IpAddr, payer: Owner) -> Result<SignedIn> {
        self.limiter.spend(&[charge_for_guest(payer)])?;
        let name = format!("Guest {}", rand::rng().random_range(1000..10_000));
        let token = self.new_token(None, SIGN_IN_DAYS);
        let id = self.store.add_guest(&name, &token.row).await?;
        Ok(self.signed_in(token, id, name, Standing::Guest, from))
    }

    /// Undoes that, for a guest who was refused what they were made for, and whose token nobody has been given.
    pub async fn withdraw_guest(&self, guest: &Player, payer: Owner) -> Result<()> {
        self.limiter.refund(&charge_for_guest(payer));
        self.remove(guest.id).await
    }

    /// Refuses an invitation that would not let anyone sign up. Gives its code, unless the site needs none.
    pub async fn check_invitation<'c>(&self, typed: &'c str) -> Result<Option<&'c str>> {
        let code = typed.trim();
        match self.policy.sign_ups {
            SignUps::Open => Ok(None),
            SignUps::Invited if text::is_id(code) && self.store.invitation(code).await?.is_some() => Ok(Some(code)),
            sign_ups => Err(sign_ups.refusal()),
        }
    }

    /// Makes an account. If `visitor` is a guest, the account keeps their games and scores.
    pub async fn sign_up(
        &self,
        visitor: Option<&Player>,
        given: &Credentials,
        invitation: &str,
        from: IpAddr,
    ) -> Result<SignedIn> {
        let invitation = self.check_invitation(invitation).await?;
        let name = names::accept(&given.name)?;
        passwords::check_strength(&given.password, &name.text).map_err(|failure| failure.about("password"))?;
        self.limiter.spend(&[rates::SIGN_UPS.to(from)])?;
        let password_hash = &self.hasher.hash(Owner::Address(from), &given.password).await?;
        let (token, guest) = (self.new_token(None, SIGN_IN_DAYS), guest_id(visitor));
        let account = NewAccount { guest, name: &name, admin: false, invitation, password_hash };
        let id = match self.store.add_account(account, Some(&token.row)).await {
            Ok(Some(id)) => id,
            Ok(None) => return Err(self.policy.sign_ups.refusal()),
            Err(error) => return Err(self.refuse_name(&name, error).await),
        };
        self.cache.forget(id);
        Ok(self.signed_in(token, id, name.text, Standing::Member, from))
    }

    /// Signs in. If `visitor` is a guest, all that they have comes along, if the account's quotas have room for it.
    pub async fn sign_in(
        &self,
        visitor: Option<&Player>,
        given: &Credentials,
        from: IpAddr,
        claimant: Claimant,
    ) -> Result<SignedIn> {
        let wrong = || {
            Failure::said(Kind::Unauthenticated, "wrong_credentials", Message::new("error-credentials"))
                .about("password")
        };
        let account = self.verify(&given.name, &given.password, claimant).await?.ok_or_else(wrong)?;
        if account.suspended {
            return Err(suspended());
        }
        let (token, guest) = (self.new_token(None, SIGN_IN_DAYS), guest_id(visitor));
        self.store.sign_in(account.id, guest, &token.row, self.limits).await?;
        guest.inspect(|&guest| self.cache.forget(guest));
        let standing = if account.admin { Standing::Admin } else { Standing::Member };
        Ok(self.signed_in(token, account.id, account.name, standing, from))
    }

    /// Gives all that a guest has to an account that is signed in, if its quotas have room.
    pub async fn take_over(&self, account: &Player, guest: &Player) -> Result<()> {
        account.require_account("keep a guest's games")?;
        self.store.take_over(account.id, guest.id, self.limits).await?;
        self.cache.forget(guest.id);
        Ok(())
    }

    /// What is stored about a player's name and visits.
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
        passwords::check_strength(new, &player.name).map_err(|failure| failure.about("new_password"))?;
        self.confirm(player, current).await?;
        let password_hash = self.hasher.hash(player.owner(), new).await?;
        self.store.change_password(player.id, &password_hash, &player.token_hash).await?;
        self.cache.forget(player.id);
        Ok(())
    }

    /// Deletes a player and all that is theirs. An account must give its password.
    pub async fn delete(&self, player: &Player, password: &str) -> Result<()> {
        if !player.guest {
            self.confirm(player, password).await?;
        }
        self.remove(player.id).await
    }

    /// The account with this name, in any letter case.
    pub async fn find(&self, name: &str) -> Result<Option<PlayerRow>> {
        Ok(self.store.account(&names::key(name)).await?)
    }

    /// The same, when there ought to be one. One that is suspended is not shown.
    pub async fn named(&self, name: &str) -> Result<PlayerRow> {
        self.find(name).await?.filter(|account| !account.suspended).ok_or_else(|| Failure::not_found("player"))
    }

    fn signed_in(&self, token: NewToken, id: PlayerId, name: String, standing: Standing, address: IpAddr) -> SignedIn {
        let player = Player {
            id,
            name,
            guest: standing == Standing::Guest,
            admin: standing == Standing::Admin,
            address,
            is_cookie_due: false,
            uploaders: self.policy.uploaders,
            token_hash: token.row.hash,
        };
        SignedIn { player, token: token.secret }
    }

    /// Why a name could not be stored: another account has it, or has one that looks like it.
    async fn refuse_name(&self, name: &AccountName, error: StoreError) -> Failure {
        if !matches!(error, StoreError::Duplicate) {
            return error.into();
        }
        let key = match self.store.account(&name.key).await {
            Ok(Some(_)) => "error-name-taken",
            Ok(None) => "error-name-alike",
            Err(error) => return error.into(),
        };
        Failure::said(Kind::Conflict, "name_taken", Message::new(key)).about("name")
    }

    async fn confirm(&self, player: &Player, password: &str) -> Result<()> {
        let wrong =
            || Failure::new(Kind::Forbidden, "wrong_password", "That is not your current password.").about("password");
        self.verify(&player.name, password, Claimant::Member(player.id)).await?.map(drop).ok_or_else(wrong)
    }

    /// A try is counted before its password is checked, so that trying many at once gains nothing.
    async fn verify(&self, name: &str, password: &str, claimant: Claimant) -> Result<Option<PlayerRow>> {
        let key = names::key(name);
        let for_name = || rates::WRONG_PASSWORDS_FOR_A_NAME.iter().map(|rate| rate.to((&key, claimant)));
        let for_address = || match claimant {
            Claimant::Stranger(address) => Some(rates::WRONG_PASSWORDS_AT_AN_ADDRESS.to(address)),
            Claimant::KnownBrowser { .. } | Claimant::Member(_) => None,
        };
        let charges: Vec<Charge> = for_name().chain(for_address()).collect();
        self.limiter.spend(&charges)?;

        let account = self.store.account(&key).await?;
        let hash = account.as_ref().and_then(|account| account.password_hash.clone());
        if !self.hasher.verify(claimant.owner(), password, hash).await? {
            return Ok(None);
        }
        for charge in for_name() {
            self.limiter.forgive(&charge);
        }
        if let Some(charge) = for_address() {
            self.limiter.refund(&charge);
        }
        Ok(account)
    }
}

fn charge_for_guest(payer: Owner) -> Charge {
    match payer {
        Owner::Room(_) => rates::NEW_PUPILS.to(payer),
        _ => rates::NEW_GUESTS.to(payer.share()),
    }
}

#[derive(PartialEq)]
enum Standing {
    Guest,
    Member,
    Admin,
}

fn guest_id(visitor: Option<&Player>) -> Option<PlayerId> {
    visitor.filter(|player| player.guest).map(|player| player.id)
}
