//! The ways to get a token: as a guest, by signing up, and by signing in with a password or a card.

use std::net::IpAddr;

use rand::RngExt;

use super::browsers::{Claimant, Identity};
use super::store::players::{NewAccount, PlayerRow};
use super::tokens::{NewToken, SIGN_IN_DAYS};
use super::{Accounts, names, passwords};
use crate::base::code::CARD;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::limits::Charge;
use crate::base::locale::Message;
use crate::base::player::{Player, PlayerId, suspended};
use crate::base::policy::SignUps;
use crate::base::shares::Owner;
use crate::base::{rates, text};

pub struct SignedIn {
    pub player: Player,
    /// The token is not stored, and cannot be shown again.
    pub token: String,
}

/// A name and a password, as they were typed.
pub struct Credentials {
    pub name: String,
    pub password: String,
}

#[derive(PartialEq)]
enum Role {
    Guest,
    Member,
    Admin,
    Pupil { class: String },
}

impl Accounts {
    /// Makes a guest, who counts against their address or against the room or class that they are made for.
    pub async fn admit_guest(&self, from: IpAddr, payer: Owner) -> Result<SignedIn> {
        self.limiter.spend(&[charge_for_guest(payer)])?;
        let name = format!("Guest {}", rand::rng().random_range(1000..10_000));
        let token = self.new_token(None, SIGN_IN_DAYS);
        let id = self.store.add_guest(&name, &token.row).await?;
        Ok(self.signed_in(token, id, name, Role::Guest, from))
    }

    /// Deletes a new guest who was refused what they were made for, and whose token nobody has been given.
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
        let token = self.new_token(None, SIGN_IN_DAYS);
        let account = NewAccount { guest: guest_id(visitor), name: &name, admin: false, invitation, password_hash };
        let id = match self.store.add_account(account, Some(&token.row)).await {
            Ok(Some(id)) => id,
            Ok(None) => return Err(self.policy.sign_ups.refusal()),
            Err(error) => return Err(self.explain_name_error(&name, error).await),
        };
        self.cache.forget(id);
        Ok(self.signed_in(token, id, name.text, Role::Member, from))
    }

    /// If `visitor` is a guest, all that they have comes along, if the account's quotas have room for it.
    pub async fn sign_in(&self, visitor: Option<&Player>, given: &Credentials, claimant: Claimant) -> Result<SignedIn> {
        let Some(account) = self.verify_password(&given.name, &given.password, claimant).await? else {
            let message = Message::new("error-credentials");
            return Err(Failure::translatable(Kind::Unauthenticated, "wrong_credentials", message).about("password"));
        };
        if account.suspended {
            return Err(suspended());
        }
        let token = self.new_token(None, SIGN_IN_DAYS);
        let guest = guest_id(visitor);
        self.store.sign_in(account.id, guest, &token.row, self.limiter.limits).await?;
        if let Some(guest) = guest {
            self.cache.forget(guest);
        }
        let role = if account.admin { Role::Admin } else { Role::Member };
        Ok(self.signed_in(token, account.id, account.name, role, claimant.address))
    }

    /// Signs in the pupil whose card this is. A card cannot be guessed, so wrong ones are not counted.
    pub async fn sign_in_with_card(&self, typed: &str, from: IpAddr) -> Result<SignedIn> {
        let card_hash = card_hash(&CARD.read(typed).ok_or_else(wrong_card)?);
        let pupil = self.card_holders.ask(card_hash.clone()).await?.ok_or_else(wrong_card)?;
        if pupil.suspended {
            return Err(suspended());
        }
        if pupil.archived {
            return Err(Failure::translatable(Kind::Forbidden, "archived", Message::new("error-card-archived")));
        }
        let token = self.new_token(None, SIGN_IN_DAYS);
        if !self.store.sign_in_with_card(card_hash, &token.row).await? {
            return Err(wrong_card());
        }
        let signed_in = self.signed_in(token, pupil.id, pupil.name, Role::Pupil { class: pupil.class_id }, from);
        signed_in.player.owner().make_current();
        Ok(signed_in)
    }

    /// The account with this name, if this is its password.
    pub(super) async fn verify_password(
        &self,
        name: &str,
        password: &str,
        claimant: Claimant,
    ) -> Result<Option<PlayerRow>> {
        let name_key = names::key(name);
        // A try is counted before its password is checked, so that trying many at once gains nothing.
        let mut charges = charges_for_name(&name_key, claimant);
        charges.extend(charge_for_address(claimant));
        self.limiter.spend(&charges)?;

        let account = self.store.account(&name_key).await?;
        let hash = account.as_ref().and_then(|account| account.password_hash.clone());
        if !self.hasher.verify(claimant.owner(), password, hash).await? {
            return Ok(None);
        }
        for charge in charges_for_name(&name_key, claimant) {
            self.limiter.forgive(&charge);
        }
        if let Some(charge) = charge_for_address(claimant) {
            self.limiter.refund(&charge);
        }
        Ok(account)
    }

    fn signed_in(&self, token: NewToken, id: PlayerId, name: String, role: Role, address: IpAddr) -> SignedIn {
        let player = Player {
            id,
            name,
            guest: role == Role::Guest,
            admin: role == Role::Admin,
            class: if let Role::Pupil { class } = role { Some(class) } else { None },
            is_remembered: false,
            address,
            is_cookie_due: false,
            uploaders: self.policy.uploaders,
            token_hash: token.row.hash,
        };
        SignedIn { player, token: token.secret }
    }
}

/// What is stored of a card, given as [`CARD`] reads it.
pub fn card_hash(card: &str) -> String {
    text::digest(card)
}

pub(super) fn wrong_card() -> Failure {
    Failure::translatable(Kind::Unauthenticated, "wrong_credentials", Message::new("error-card")).about("card")
}

fn charge_for_guest(payer: Owner) -> Charge {
    match payer {
        Owner::Room(_) | Owner::Class(_) => rates::NEW_PUPILS.to(payer),
        _ => rates::NEW_GUESTS.to(payer.share()),
    }
}

fn charges_for_name(name_key: &str, claimant: Claimant) -> Vec<Charge> {
    rates::WRONG_PASSWORDS_FOR_A_NAME.iter().map(|rate| rate.to((name_key, claimant.identity))).collect()
}

/// Only strangers draw on their address's allowance, so they cannot lock out anyone who has proved something.
fn charge_for_address(claimant: Claimant) -> Option<Charge> {
    match claimant.identity {
        Identity::Stranger(address) => Some(rates::WRONG_PASSWORDS_AT_AN_ADDRESS.to(address)),
        Identity::KnownBrowser { .. } | Identity::Member(_) => None,
    }
}

fn guest_id(visitor: Option<&Player>) -> Option<PlayerId> {
    visitor.filter(|player| player.guest).map(|player| player.id)
}
