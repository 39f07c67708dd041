//! What is done to an account without its password, by whoever runs the site.

use serde::Deserialize;
use utoipa::ToSchema;

use super::Accounts;
use super::store::erase::DeletionReason;
use super::store::players::{AccountName, NewAccount, PlayerUpdate};
use crate::base::failure::Result;
use crate::base::player::PlayerId;
use crate::base::shares::Owner;

const RANDOM_PASSWORD_BYTES: usize = 10;

/// Changes to a player. What is left out stays as it is.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"suspended": true}))]
pub struct PlayerChange {
    /// A new name. It takes the place of the player's nicknames too.
    pub name: Option<String>,
    /// Whether to keep them out, and off the leaderboards. Nothing of theirs is deleted.
    pub suspended: Option<bool>,
    /// Whether they may run the site.
    pub admin: Option<bool>,
}

impl Accounts {
    /// Makes an account, whoever may sign up. Gives its random password.
    pub async fn add(&self, name: &AccountName, admin: bool) -> Result<String> {
        let (password, hash) = self.random_password().await?;
        let account = NewAccount { guest: None, name, admin, invitation: None, password_hash: &hash };
        match self.store.add_account(account, None).await {
            Ok(_) => Ok(password),
            Err(error) => Err(self.explain_name_error(name, error).await),
        }
    }

    pub async fn update(&self, player: PlayerId, update: &PlayerUpdate) -> Result<()> {
        if let Err(error) = self.store.update_player(player, update).await {
            return match &update.name {
                Some(name) => Err(self.explain_name_error(name, error).await),
                None => Err(error.into()),
            };
        }
        self.cache.forget(player);
        Ok(())
    }

    /// Gives an account a random password, which is returned, and ends its sign-ins and API tokens.
    pub async fn reset_password(&self, account: PlayerId) -> Result<String> {
        let (password, hash) = self.random_password().await?;
        self.store.reset_password(account, &hash).await?;
        self.cache.forget(account);
        Ok(password)
    }

    /// Deletes a player and all that is theirs.
    pub async fn remove(&self, player: PlayerId) -> Result<()> {
        self.store.delete_player(player, DeletionReason::Requested).await?;
        self.cache.forget(player);
        // They may have been a class's last teacher.
        self.cache.forget_pupils();
        Ok(())
    }

    /// A new password, and its hash.
    async fn random_password(&self) -> Result<(String, String)> {
        let password = hex::encode(rand::random::<[u8; RANDOM_PASSWORD_BYTES]>());
        let hash = self.hasher.hash(Owner::Site, &password).await?;
        Ok((password, hash))
    }
}
